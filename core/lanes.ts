import { randomUUID } from 'node:crypto';
import { Queue, Worker } from 'bullmq';
import type { Redis } from 'ioredis';
import type { Logger } from 'pino';
import * as z from 'zod';
import { closeWorker } from './close-worker.ts';
import { createFairShare } from './fair-share.ts';
import { CLAIM, COMMIT, PUSH } from './lane-scripts.ts';
import type { Write } from './store.ts';
import { SWEEP_MS, type Sweeper } from './sweeper.ts';
import type { Vault } from './vault.ts';

// A killed consumer's lanes resume within LOCK_MS + STALLED_CHECK_MS. The lock outlasts four missed renewals.
const LOCK_MS = 11_000;
const LOCK_RENEWAL_MS = 2_000;
const STALLED_CHECK_MS = 2_000;
/** A wait for a job is renewed this often, which is also how soon a connection that died in silence is noticed. */
const WAIT_SECONDS = 12;
/** Slack redelivers for up to 24 hours. */
const REMEMBER_ID_SECONDS = 48 * 3600;

/** An item bound for a lane, to be queued only if the commit that carries it succeeds. */
export interface Handover {
  writes: Write[];
  wake(): Promise<void>;
}

export interface Claim {
  /** 1 the first time; more after a crash, a hand-back or a throw. */
  attempt: number;
  /** How many items waited behind this one when it was claimed. */
  behind: number;
  /** Fires when the consumer is closing or has lost its lock. The handler should then throw. */
  signal: AbortSignal;
  /** False once another consumer has taken the item over. Ask before an effect that cannot be undone. */
  isHeld(): Promise<boolean>;
  /**
   * Removes the item and applies its effects in one step. Does nothing and returns false if another consumer has taken
   * the item over. A handler that returns without committing has its item committed for it.
   */
  commit(effects?: { writes?: Write[]; handovers?: Handover[] }): Promise<boolean>;
}

export interface Consumer {
  /** Takes no more items, gives those in progress until the deadline, and hands back the rest. */
  close(deadlineMs?: number): Promise<void>;
}

/** A queue whose items are handled in order within a lane and in parallel across lanes. */
export interface Lanes<Item, Input = Item> {
  /** Durable once it resolves. False if an item with the same `id` has been pushed before. */
  push(lane: string, item: Input, id?: string): Promise<boolean>;
  handover(lane: string, item: Input): Handover;
  /** An item whose handler throws stays at the head of its lane and is tried again a few seconds later. */
  consume(concurrency: number, handle: (item: Item, claim: Claim) => Promise<void>): Consumer;
  /** Whether the lane has an item waiting or in progress. */
  holds(lane: string): Promise<boolean>;
  /** How many lanes hold an item. */
  backlog(): Promise<number>;
  close(): Promise<void>;
}

export interface LaneHost {
  redis: Redis;
  vault: Vault;
  prefix: string;
  log: Logger;
  sweeper: Sweeper;
}

/**
 * BullMQ orders nothing per key, so each lane is a Redis list, and a BullMQ job only says "drain this lane". The list
 * is the truth: a sweep re-adds lost jobs, and a fencing token keeps a stalled consumer from committing.
 */
export function createLanes<Schema extends z.ZodType>(
  { redis, vault, prefix, log, sweeper }: LaneHost,
  name: string,
  schema: Schema,
  /** Whose item it is. With it, one busy share cannot starve another. */
  shareOf?: (item: z.input<Schema>) => string,
): Lanes<z.output<Schema>, z.input<Schema>> {
  const base = `${prefix}:lanes:${name}`;
  const pending = `${base}:pending`;
  const keysOf = (lane: string): [string, string, string] => [
    `${base}:items:${lane}`,
    pending,
    `${base}:claim:${lane}`,
  ];
  const seal = (lane: string, item: unknown): Buffer => vault.seal(JSON.stringify(item), `${name}:${lane}`);
  function report(error: unknown): void {
    // An outage is logged once, by the connection itself.
    if (redis.status === 'ready') log.warn({ err: error, queue: name }, 'queue error');
  }
  const queue = new Queue<string>(name, { connection: redis, prefix, streams: { events: { maxLen: 100 } } });
  queue.on('error', report);

  const rank = createFairShare();

  async function wake(lane: string, item?: z.input<Schema>): Promise<void> {
    const priority = item === undefined || !shareOf ? undefined : rank(shareOf(item));
    const deduplication = { id: lane, keepLastIfActive: true };
    const options = { deduplication, priority, removeOnComplete: true, removeOnFail: true };
    await queue.add('drain', lane, options).catch(report);
  }

  async function sweep(): Promise<void> {
    await Promise.all((await redis.zrangebyscore(pending, 0, Date.now() - SWEEP_MS)).map((lane) => wake(lane)));
  }

  /** Handles the lane's first item, and says whether to look for another. */
  async function handleHead(
    lane: string,
    signal: AbortSignal,
    compiled: Schema,
    handle: (item: z.output<Schema>, claim: Claim) => Promise<void>,
  ): Promise<boolean> {
    const keys = keysOf(lane);
    const token = randomUUID();
    const head = (await redis.callBuffer('EVAL', CLAIM, 3, ...keys, lane, token)) as [Buffer, number, number] | null;
    if (!head) return false;
    const [sealed, attempt, behind] = head;
    let left: number | undefined;
    const commit: Claim['commit'] = async ({ writes = [], handovers = [] } = {}) => {
      const flat = [...writes, ...handovers.flatMap((each) => each.writes)].flatMap((write) => [
        write.length,
        ...write,
      ]);
      left = (await redis.call('EVAL', [COMMIT, 3, ...keys, lane, token, ...flat])) as number;
      await Promise.all(handovers.map((each) => each.wake()));
      return left >= 0;
    };
    const isHeld = async (): Promise<boolean> => (await redis.hget(keys[2], 'token')) === token;
    const item = compiled.parse(JSON.parse(vault.open(sealed, `${name}:${lane}`).toString()));
    await handle(item, { attempt, behind, signal, isHeld, commit });
    if (left === undefined) await commit();
    return left !== undefined && left > 0;
  }

  return {
    async push(lane, item, id) {
      const [items] = keysOf(lane);
      const args = [lane, seal(lane, item), Date.now(), id === undefined ? 0 : REMEMBER_ID_SECONDS];
      const added = await redis.eval(PUSH, 3, items, pending, `${base}:seen:${id}`, ...args);
      await wake(lane, item);
      return added === 1;
    },
    handover: (lane, item) => ({
      writes: [
        ['RPUSH', keysOf(lane)[0], seal(lane, item)],
        ['ZADD', pending, 'NX', Date.now(), lane],
      ],
      wake: () => wake(lane, item),
    }),
    consume(concurrency, handle) {
      const compiled = z.compile(schema);
      let closing = false;
      const worker = new Worker<string>(
        name,
        // BullMQ passes a signal to a processor that declares three parameters.
        async ({ data: lane }, _token, given) => {
          const signal = given as AbortSignal;
          let more = true;
          while (more && !closing && !signal.aborted) more = await handleHead(lane, signal, compiled, handle);
        },
        {
          connection: redis,
          prefix,
          concurrency,
          lockDuration: LOCK_MS,
          lockRenewTime: LOCK_RENEWAL_MS,
          stalledInterval: STALLED_CHECK_MS,
          drainDelay: WAIT_SECONDS,
          // Handlers see `attempt` and give up with a reply; BullMQ would give up in silence.
          maxStalledCount: Number.MAX_SAFE_INTEGER,
        },
      );
      worker.on('error', report).on('failed', (_job, error) => closing || report(error));
      worker.on('lockRenewalFailed', (jobs) => {
        for (const job of jobs) worker.cancelJob(job, 'lock lost');
      });
      const stopSweeping = sweeper(pending, () => sweep().catch(report));
      return {
        async close(deadlineMs = 0) {
          closing = true;
          stopSweeping();
          await closeWorker(worker, redis, deadlineMs);
        },
      };
    },
    holds: async (lane) => (await redis.exists(keysOf(lane)[0])) === 1,
    backlog: () => redis.zcard(pending),
    close: () => queue.close(),
  };
}
