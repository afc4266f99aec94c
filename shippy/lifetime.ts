import { deferred } from '../worker/waiting.ts';

export interface Lifetime {
  /** Registers something to close. Things close in the reverse of this order. */
  defer(close: () => unknown): void;
  /** Resolves on SIGINT, SIGTERM or SIGHUP, even one that came during start-up. */
  stopped: Promise<void>;
}

/** Runs a command, and closes all that it opened however it ends. */
export async function withLifetime(command: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const closers: (() => unknown)[] = [];
  const stop = deferred<void>();
  // Not `once`: npm passes on the Ctrl-C that the terminal has already sent, and that must not cut the closing short.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.resolve());
  try {
    await command({ defer: (close) => closers.push(close), stopped: stop.promise });
  } finally {
    for (const close of closers.reverse()) {
      await Promise.resolve()
        .then(close)
        .catch((error: unknown) => console.error(error));
    }
  }
}
