import { setTimeout as sleep } from 'node:timers/promises';
import type { Worker } from 'bullmq';
import type { Redis } from 'ioredis';

/** How long a cancelled job has to hand itself back. */
const GRACE_MS = 3_000;

/** BullMQ's own `close` waits for ever, on a job that does not end and on a Redis that goes away meanwhile. */
export async function closeWorker(worker: Worker, redis: Redis, deadlineMs = 0): Promise<void> {
  const deadline = setTimeout(() => worker.cancelAllJobs('closing'), deadlineMs);
  const closed = new AbortController();
  await Promise.race([worker.close(redis.status !== 'ready'), sleep(deadlineMs + GRACE_MS, undefined, closed)]);
  closed.abort();
  clearTimeout(deadline);
  worker.cancelAllJobs('closed');
}
