import { Queue, type RepeatOptions, Worker } from 'bullmq';
import * as z from 'zod';
import type { Backbone } from '../../core/backbone.ts';
import { closeWorker } from '../../core/close-worker.ts';
import { digest } from '../../core/digest.ts';
import { createLanes, type Lanes } from '../../core/lanes.ts';
import { userOf } from '../../core/request.ts';
import type { Write } from '../../core/store.ts';
import { loadDispatch } from './ledger.ts';
import { nextDue, type Schedule, scheduleSchema } from './schedule.ts';
import { loadSubscription, type Subscription } from './subscriptions.ts';

const QUEUE = 'schedules';
const SWEEP_MS = 30_000;
const FIRING_CONCURRENCY = 4;

const runSchema = z.object({ key: z.string(), dueAt: z.number() });
export type Run = z.infer<typeof runSchema>;

/**
 * When each digest and alert is due. The stored due time is the truth, and moves on only in the commit that queues the
 * post. A BullMQ job scheduler says when to look at it, and a sweep finds what a lost scheduler would miss.
 */
export interface Timetable {
  /** Alerts have a queue of their own, so that the morning's digests do not hold them up. */
  runs: Record<Subscription['kind'], Lanes<Run>>;
  dueAt(key: string): Promise<number | undefined>;
  /** For a new, changed or, without a schedule, stopped subscription. A change leaves a run that is already due. */
  moveWrites(key: string, schedule: Schedule | undefined): Promise<Write[]>;
  /** Passes over every due time up to `after`, which makes one run of all those that an outage missed. */
  advanceWrites(key: string, schedule: Schedule, after: Date): Write[];
  arm(key: string, schedule: Schedule | undefined): Promise<void>;
  /** Queues whatever is due by the worker's clock, each due time once. */
  fireDue(): Promise<void>;
  close(): Promise<void>;
}

// A cron pattern can hold neither "06:30 and 18:00" nor an offset such as UTC+12, so the pattern is the schedule itself.
const settings = {
  repeatStrategy: (after: number, { pattern = '' }: RepeatOptions): number =>
    nextDue(scheduleSchema.parse(JSON.parse(pattern)), after),
};

export function startTimetable(backbone: Backbone, now: () => Date): Timetable {
  const { redis, prefix, log } = backbone;
  const due = `${prefix}:due`;
  const report = (err: unknown): void => log.warn({ err, queue: QUEUE }, 'queue error');
  const runs = {
    digest: createLanes(backbone, 'digests', runSchema),
    alert: createLanes(backbone, 'alerts', runSchema),
  };
  const options = { connection: redis, prefix, settings };
  const queue = new Queue<string>(QUEUE, { ...options, streams: { events: { maxLen: 100 } } }).on('error', report);

  async function dueAt(key: string): Promise<number | undefined> {
    const score = await redis.zscore(due, key);
    return score === null ? undefined : Number(score);
  }

  const isDue = (time: number | undefined): time is number => time !== undefined && time <= now().getTime();

  async function fire(key: string): Promise<void> {
    const time = await dueAt(key);
    const subscription = isDue(time) && (await loadSubscription(backbone, key));
    if (!subscription) return;
    // While its last post is stuck on the way, it stays due, and so does not pile up more for the day the bots return.
    const { lastPost } = subscription.health;
    if (lastPost && (await loadDispatch(backbone, lastPost))) return;
    // A lane for each owner, whose runs then follow one another through one sandbox. A model may take minutes.
    const lane = subscription.subject.type === 'question' ? key : digest(userOf(subscription.owner));
    await runs[subscription.kind].push(lane, { key, dueAt: time }, `${key}-${time}`);
  }

  async function fireDue(): Promise<void> {
    for (const key of await redis.zrangebyscore(due, 0, now().getTime())) await fire(key);
  }

  const advanceWrites: Timetable['advanceWrites'] = (key, schedule, after) => [
    ['ZADD', due, nextDue(schedule, after.getTime()), key],
  ];
  const worker = new Worker<string>(QUEUE, ({ data }) => fire(data), { ...options, concurrency: FIRING_CONCURRENCY });
  worker.on('error', report);
  const sweeper = setInterval(() => redis.status === 'ready' && fireDue().catch(report), SWEEP_MS);

  return {
    runs,
    dueAt,
    fireDue,
    advanceWrites,
    async moveWrites(key, schedule) {
      if (!schedule) return [['ZREM', due, key]];
      return isDue(await dueAt(key)) ? [] : advanceWrites(key, schedule, now());
    },
    async arm(key, schedule) {
      const job = { data: key, opts: { removeOnComplete: true, removeOnFail: true } };
      const pattern = JSON.stringify(schedule);
      await (schedule ? queue.upsertJobScheduler(key, { pattern }, job) : queue.removeJobScheduler(key)).catch(report);
    },
    async close() {
      clearInterval(sweeper);
      await closeWorker(worker, redis);
      await Promise.all([queue.close(), runs.digest.close(), runs.alert.close()]);
    },
  };
}
