import { type Duplex, Writable } from 'node:stream';

const STDERR_KEPT = 2_000;

/** A running copy of the agent with no network, no secret and no files but its own. */
export interface Sandbox {
  /** Its standard input and output: all that passes in or out. */
  channel: Duplex;
  /** Resolves once it has gone, for whatever reason, with the last of its standard error. Never rejects. */
  ended: Promise<string>;
  /** Kills it and frees all that it held. Safe to call again. Never rejects. */
  destroy(): Promise<void>;
}

export interface SandboxDriver {
  start(): Promise<Sandbox>;
  close(): Promise<void>;
}

export interface SandboxLimits {
  memoryMb: number;
  /** Threads count too, and Node needs about a dozen. */
  processes: number;
  tmpMb: number;
}

/** Node's flags in a sandbox. The heap's limit is below the sandbox's, so that V8 collects before it is killed. */
export function nodeFlags({ memoryMb }: SandboxLimits): string[] {
  return [`--max-old-space-size=${Math.floor(memoryMb * 0.75)}`, '--max-semi-space-size=4', '--v8-pool-size=1'];
}

/** Keeps the end of what a sandbox writes to standard error, however much that is. */
export function lastWords(): { stream: Writable; text(): string } {
  let kept = '';
  const stream = new Writable({
    write(chunk: Buffer, _encoding, done) {
      kept = (kept + chunk.toString()).slice(-STDERR_KEPT);
      done();
    },
  });
  return { stream, text: () => kept };
}
