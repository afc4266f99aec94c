import { SetupError } from '../core/settings.ts';
import { deferred } from '../worker/waiting.ts';

export interface Lifetime {
  /** Registers something to close. Things close in the reverse of this order. */
  defer(close: () => unknown): void;
  /** Resolves on SIGINT, SIGTERM or SIGHUP, even one that came during start-up. */
  stopped: Promise<void>;
}

/** Runs `work`, and closes all that it opened however it ends. */
export async function closingAfter<T>(stopped: Promise<void>, work: (lifetime: Lifetime) => Promise<T>): Promise<T> {
  const closers: (() => unknown)[] = [];
  try {
    return await work({ defer: (close) => closers.push(close), stopped });
  } finally {
    for (const close of closers.reverse()) {
      await Promise.resolve()
        .then(close)
        .catch((error: unknown) => console.error(error));
    }
  }
}

/** For a command that sees to `stopped` itself. */
export function withLifetime(command: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  const stop = deferred<void>();
  // Not `once`: npm passes on the Ctrl-C that the terminal has already sent, and that must not cut the closing short.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => stop.resolve());
  return closingAfter(stop.promise, command);
}

/** For a command that ends by itself, unless a signal cuts it short. */
export function unlessStopped(command: (lifetime: Lifetime) => Promise<void>): Promise<void> {
  return withLifetime((lifetime) => {
    const stopped = lifetime.stopped.then(() => Promise.reject(new SetupError('Stopped before it had finished.')));
    return Promise.race([command(lifetime), stopped]);
  });
}
