import { Redis } from 'ioredis';
import type { Logger } from 'pino';
import type { z } from 'zod';
import { type Calls, createCalls } from './calls.ts';
import { digest } from './digest.ts';
import { createLanes, type Handover, type LaneHost, type Lanes } from './lanes.ts';
import { type Receipt, type Reply, receiptSchema, replySchema } from './reply.ts';
import { type Request, requestSchema, sessionOf, tenantOf, userOf } from './request.ts';
import type { SharedSettings } from './settings.ts';
import { createStore, type Store } from './store.ts';
import { createSweeper } from './sweeper.ts';
import { interruptOf, mentionsDistress } from './urgency.ts';
import { createVault } from './vault.ts';

/** All that `bots` and `worker` share: one Redis, with its encrypted records and its queues. */
export interface Backbone extends LaneHost {
  store: Store;
  /** A lane per session. */
  requests: Lanes<Request, z.input<typeof requestSchema>>;
  /** What must not wait behind a running turn. A lane per user. */
  urgent: Lanes<Request, z.input<typeof requestSchema>>;
  /** A lane per session. */
  replies: Lanes<Reply, z.input<typeof replySchema>>;
  receipts: Lanes<Receipt>;
  calls: Calls;
  close(): Promise<void>;
}

export function connectBackbone(settings: SharedSettings, log: Logger): Backbone {
  // Commands wait out an outage. A caller with a deadline checks `redis.status` and sets its own timer.
  const redis = new Redis(settings.REDIS_URL, { maxRetriesPerRequest: null });
  let isDown = false;
  redis.on('error', (error) => {
    if (!isDown) log.warn({ err: error }, 'Redis is unreachable');
    isDown = true;
  });
  redis.on('ready', () => {
    if (isDown) log.info('Redis is back');
    isDown = false;
  });
  const vault = createVault(settings.SHIPPY_SECRET_KEY, settings.SHIPPY_PREVIOUS_SECRET_KEYS);
  const host: LaneHost = { redis, vault, prefix: `{${settings.SHIPPY_NAMESPACE}}`, log, sweeper: createSweeper(redis) };
  const queues = {
    requests: createLanes(host, 'requests', requestSchema, tenantOf),
    urgent: createLanes(host, 'urgent', requestSchema),
    replies: createLanes(host, 'replies', replySchema, tenantOf),
    receipts: createLanes(host, 'receipts', receiptSchema),
    calls: createCalls(host),
  };
  return {
    ...host,
    ...queues,
    store: createStore(redis, vault, host.prefix),
    async close() {
      await Promise.all(Object.values(queues).map((queue) => queue.close()));
      redis.disconnect();
    },
  };
}

/** To the urgent queue if the request is an interrupt or `overtakes`, and otherwise to its session's lane. */
export function handOver(backbone: Backbone, request: Request, overtakes = false): Handover {
  return overtakes || interruptOf(request)
    ? backbone.urgent.handover(digest(userOf(request.person)), request)
    : backbone.requests.handover(sessionOf(request), request);
}

/** Where a request goes. A distress message goes both ways: the pointer is urgent, and the question still stands. */
export function routeRequest(backbone: Backbone, request: Request): Handover[] {
  const own = handOver(backbone, request);
  return mentionsDistress(request) && !interruptOf(request) ? [handOver(backbone, request, true), own] : [own];
}

/** Queues a request that comes from no other queue. */
export async function submitRequest(backbone: Backbone, request: Request): Promise<void> {
  const handovers = routeRequest(backbone, request);
  await backbone.store.apply(handovers.flatMap(({ writes }) => writes));
  await Promise.all(handovers.map((each) => each.wake()));
}
