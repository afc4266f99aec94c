import type { Redis } from 'ioredis';

export const SWEEP_MS = 3_000;

/** Calls `sweep` every few seconds while `key` exists. Returns the function that stops it. */
export type Sweeper = (key: string, sweep: () => void) => () => void;

/** All of a process's queues share one timer and, while they are empty, one command. Idle, that is most of its work. */
export function createSweeper(redis: Redis): Sweeper {
  const watches = new Set<{ key: string; sweep(): void }>();
  let timer: NodeJS.Timeout | undefined;

  async function tick(): Promise<void> {
    if (redis.status !== 'ready') return;
    const existing = await redis.exists([...watches].map(({ key }) => key)).catch(() => 0);
    if (existing > 0) for (const { sweep } of watches) sweep();
  }

  return (key, sweep) => {
    const watch = { key, sweep };
    if (watches.add(watch).size === 1) timer = setInterval(tick, SWEEP_MS);
    return () => {
      if (watches.delete(watch) && watches.size === 0) clearInterval(timer);
    };
  };
}
