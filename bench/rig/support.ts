// The tests' stand-ins have no types. Importing them by a computed path keeps them out of the type check.
import type { ChildProcess } from 'node:child_process';
import type { Environment } from '../../core/settings.ts';

export interface Sent {
  status: number;
  user: string;
  channel: string;
  thread?: string;
  since: Set<Posted>;
}

export interface Posted {
  text: string;
  thread?: string;
  picture?: { url: string };
}

export interface From {
  user?: string;
  channel?: string;
  thread?: string;
  files?: { name: string; bytes: string | Uint8Array }[];
}

export interface Chat {
  environment: Environment;
  messages: Posted[];
  /** Slack's uploads. */
  files?: { name: string; thread?: string }[];
  connect(url: string): void;
  userName(user: string): string;
  mention(text: string, from?: From): Promise<Sent>;
  dm(text: string, from?: From): Promise<Sent>;
  answerTo(sent: Sent): Promise<Posted>;
  until<T>(check: () => T): Promise<NonNullable<T>>;
  close(): void;
}

interface Ending {
  code: number | null;
  stdout: string;
  stderr: string;
}

export interface Service {
  url: string;
  child: ChildProcess & { pid: number };
  line(pattern: RegExp): Promise<string>;
  stop(signal?: NodeJS.Signals): Promise<Ending>;
}

interface Support {
  processes: {
    run(program: string, args: string[], environment: Environment, options?: { cwd: string }): Promise<Ending>;
    launchService(role: string, environment: Environment): Promise<Service>;
    descendantsOf(pid: number): number[];
  };
  'fake-chat': { isPlaceholder(message: { text: string; buttons: { action: string }[] }): boolean };
  'fake-slack': { startFakeSlack(options: { autoClose: false }): Promise<Chat> };
  'fake-teams': { startFakeTeams(options: { autoClose: false }): Promise<Chat> };
  engines: {
    IMAGE: string;
    SANDBOXES: Record<
      'docker' | 'kubernetes',
      { atHand: boolean; environment: Environment; prepare?(): Promise<void> }
    >;
  };
}

const load = <Name extends keyof Support>(name: Name): Promise<Support[Name]> =>
  import(`../../test/support/${name}.ts`);

export const { run, launchService, descendantsOf } = await load('processes');
export const { isPlaceholder } = await load('fake-chat');
export const { startFakeSlack } = await load('fake-slack');
export const { startFakeTeams } = await load('fake-teams');
export const engines = await load('engines');
