import { closest, distance } from 'fastest-levenshtein';
import { operationsOf, RESOURCES } from '../catalog.ts';
import { badInput, SkylightError } from '../errors.ts';
import type { Operation } from '../operation.ts';
import { type Flag, flagsOf, OUT_FLAG } from './flags.ts';
import { operationHelp, resourceHelp } from './help.ts';
import { asksForOverview, isHelpFlag, overview } from './overview.ts';

export type Invocation =
  | { type: 'help'; text: string }
  | { type: 'command'; operation: Operation; input: Record<string, unknown>; out?: string };

/** Throws a `SkylightError` that lists the right commands, flags or values, and offers one that is near. */
export async function parseArgs(args: readonly string[]): Promise<Invocation> {
  if (asksForOverview(args)) return { type: 'help', text: overview() };
  if (args[0] === 'help') return parseArgs([...args.slice(1), '--help']);
  const [resourceName = '', operationName, ...words] = args;
  const resource = pick(RESOURCES, resourceName, 'unknown_command', 'a skylight resource');
  const operations = await operationsOf(resource);
  if (operationName === undefined || isHelpFlag(operationName)) {
    return { type: 'help', text: resourceHelp(resource, operations) };
  }
  const operation = pick(operations, operationName, 'unknown_command', `an operation of "skylight ${resource.name}"`);
  if (words.some(isHelpFlag)) return { type: 'help', text: operationHelp(operation) };

  const flags = [...flagsOf(operation), OUT_FLAG];
  const { out: given, ...values } = readWords(words, flags, operation);
  const field = typeof given === 'string' ? operation.divertOut?.(given) : undefined;
  const out = field === undefined || field in values ? given : undefined;
  if (field !== undefined) values[field] ??= given;
  const parsed = operation.input.safeParse(values);
  if (parsed.success) return { type: 'command', operation, input: parsed.data, out: out as string | undefined };
  const issue = parsed.error.issues[0];
  const flag = flags.find(({ key }) => key === issue?.path[0]);
  if (flag?.required && values[flag.key] === undefined) {
    const label = operation.positionals?.includes(flag.key) ? flag.key.toUpperCase() : flag.name;
    throw badInput('missing_value', `${label} is needed. ${flag.description}`);
  }
  throw badInput('invalid_value', `${flag ? `${flag.name}: ` : ''}${issue?.message}`);
}

function pick<Named extends { name: string }>(known: readonly Named[], typed: string, code: string, what: string) {
  const found = known.find(({ name }) => name === typed);
  if (found) return found;
  const names = known.map(({ name }) => name);
  const input = typed.slice(0, 80);
  const nearest = names.find((name) => input.length > 3 && name.startsWith(input)) ?? closest(input, names);
  const isNear = nearest.startsWith(input) || distance(input, nearest) <= Math.max(2, input.length / 3);
  const offer = isNear ? ` Did you mean "${nearest}"?` : '';
  throw new SkylightError({
    kind: 'bad_input',
    code,
    message: `"${input}" is not ${what}.${offer} Choose from: ${names.join(', ')}.`,
    input,
    candidates: isNear ? [{ id: nearest, name: nearest }] : undefined,
  });
}

// Only `--` starts a flag, because a position may start with a minus sign.
const isFlag = (word: string): boolean => word.startsWith('--');

function readWords(words: readonly string[], flags: Flag[], operation: Operation): Record<string, unknown> {
  const command = `"skylight ${operation.resource} ${operation.name}"`;
  const values: Record<string, unknown> = {};
  const loose: string[] = [];
  const remaining = words.toReversed();
  for (let word = remaining.pop(); word !== undefined; word = remaining.pop()) {
    if (word === '--') loose.push(...remaining.splice(0).reverse());
    else if (!isFlag(word)) loose.push(word);
    else {
      const [name = '', inline] = word.split(/=(.*)/s);
      const flag = pick(flags, name, 'unknown_flag', `a flag of ${command}`);
      const text = inline ?? (flag.kind === 'switch' ? 'true' : remaining.pop());
      if (!text || (!inline && isFlag(text))) {
        throw badInput('missing_value', `${flag.name} needs a value. ${flag.description}`);
      }
      assign(values, flag, text);
    }
  }
  const open = (operation.positionals ?? []).flatMap((key) => flags.filter((flag) => flag.key === key));
  open.forEach((flag, index) => {
    const taken = loose.splice(0, index === open.length - 1 ? loose.length : 1);
    for (const text of flag.repeats || taken.length === 0 ? taken : [taken.join(' ')]) assign(values, flag, text);
  });
  if (loose[0] !== undefined) {
    const input = loose[0].slice(0, 80);
    throw badInput('unexpected_word', `${command} has no use for "${input}". Quote a value that has spaces.`, input);
  }
  return values;
}

function assign(values: Record<string, unknown>, flag: Flag, text: string): void {
  if (flag.repeats) {
    values[flag.key] ??= [];
    for (const item of flag.choices ? text.split(',') : [text])
      (values[flag.key] as unknown[]).push(convert(flag, item));
  } else if (flag.key in values) throw badInput('repeated_flag', `${flag.name} may be given only once.`);
  else values[flag.key] = convert(flag, text);
}

function convert(flag: Flag, text: string): unknown {
  const choices = flag.kind === 'switch' ? ['true', 'false'] : flag.choices;
  if (choices) {
    const typed = choices.find((choice) => choice.toLowerCase() === text.trim().toLowerCase()) ?? text;
    const named = choices.map((name) => ({ name }));
    const { name } = pick(named, typed, 'invalid_value', `a value of ${flag.name}`);
    return flag.kind === 'switch' ? name === 'true' : name;
  }
  if (flag.kind === 'text') return text;
  if (text.trim() && Number.isFinite(Number(text))) return Number(text);
  const input = text.slice(0, 80);
  throw badInput('invalid_value', `${flag.name} takes a plain number, not "${input}". ${flag.description}`, input);
}
