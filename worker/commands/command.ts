import type { Phrase } from '../../core/language.ts';
import { SkylightError } from '../../skylight/errors.ts';
import type { Response, Turn } from '../sessions/turn.ts';

/** `member` is someone signed in who is not a guest: only they change what a channel shares. */
export type Access = 'anyone' | 'signed-in' | 'member';

export type Clock = Pick<Turn, 'now' | 'timeZone'>;

interface Described {
  /** As `help` and the reference show it. */
  usage: string;
  summary: Phrase;
  access: Access;
}

export interface Definition<Args> extends Described {
  /** Pure. Undefined unless the text is this command to its last word. */
  parse(text: string, clock: Clock): Args | undefined;
  /** Undefined if the words turn out to be free text after all, as when they name no known area. */
  run(args: Args, turn: Turn): Promise<Response | undefined>;
  /** Only for a command that the agent may propose: what confirming it would do. Rejects with a `SkylightError`. */
  preview?(args: Args, turn: Turn): Promise<string>;
}

export interface Invocation {
  access: Access;
  run(turn: Turn): Promise<Response | undefined>;
  preview?(turn: Turn): Promise<string>;
}

export interface Command extends Described {
  match(text: string, clock: Clock): Invocation | undefined;
}

export function defineCommand<Args>({ parse, run, preview, ...described }: Definition<Args>): Command {
  return {
    ...described,
    match(text, clock) {
      const args = parse(text, clock);
      if (args === undefined) return undefined;
      return {
        access: described.access,
        run: (turn) => run(args, turn),
        preview: preview && ((turn) => preview(args, turn)),
      };
    },
  };
}

/** A parser for a command that is only these words. */
export function only(pattern: string): (text: string) => true | undefined {
  const whole = new RegExp(`^(?:${pattern})[\\s.!?]*$`, 'i');
  return (text) => whole.test(text) || undefined;
}

/** A parser that gives whatever follows the command's words, which may be nothing. */
export function after(pattern: string): (text: string) => string | undefined {
  const opening = new RegExp(`^(?:${pattern})(?:[\\s:,]+|$)`, 'i');
  return (text) => (opening.test(text) ? text.replace(opening, '').trim() : undefined);
}

/** The code with which one of the CLI's parsers refuses a text, if it does. */
export function faultOf(parse: () => unknown): string | undefined {
  try {
    parse();
    return undefined;
  } catch (error) {
    if (!(error instanceof SkylightError)) throw error;
    return error.failure.code;
  }
}

export function unquoted(text: string): string {
  return text.replace(/^(["'])(.*)\1$/s, '$2').trim();
}
