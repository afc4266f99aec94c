import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Backbone } from '../core/backbone.ts';

const HOLD_MS = 10_000;
const RENEW_MS = 2_000;
const RETRY_MS = 25;
const IF_MINE = "if redis.call('GET', KEYS[1]) == ARGV[1] then return redis.call('PEXPIRE', KEYS[1], ARGV[2]) end";

/** Runs `work` while no other worker runs work under the same name. A killed holder frees the lock within seconds. */
export async function withLock<T>({ redis, prefix }: Backbone, name: string, work: () => Promise<T>): Promise<T> {
  const key = `${prefix}:lock:${name}`;
  const mine = randomUUID();
  const expireIn = (ms: number): Promise<unknown> => redis.eval(IF_MINE, 1, key, mine, ms).catch(() => {});
  while (!(await redis.set(key, mine, 'PX', HOLD_MS, 'NX'))) await sleep(RETRY_MS);
  const renewal = setInterval(expireIn, RENEW_MS, HOLD_MS);
  try {
    return await work();
  } finally {
    clearInterval(renewal);
    await expireIn(0);
  }
}
