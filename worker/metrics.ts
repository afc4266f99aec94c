import { Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Backbone } from '../core/backbone.ts';
import type { AuditRecord } from './audit.ts';
import type { Pool } from './sandboxes/pool.ts';

const BUCKETS = [0.05, 0.25, 1, 2.5, 5, 10, 20, 40, 80, 160, 320];
const LATE_SECONDS = 300;

/** No label holds a user, a tenant or a word of a question. */
export interface Metrics {
  registry: Registry;
  requestTaken(waitedMs: number): void;
  answered(tookMs: number): void;
  /** For a question, asked or saved. */
  modelUsed(record: Pick<AuditRecord, 'usage' | 'dollars' | 'grounding'>): void;
  /** How long after its due time a digest was posted. */
  digestPosted(delayMs: number): void;
}

export function createMetrics(backbone: Backbone, pools: Pool[]): Metrics {
  const registry = new Registry();
  const about = (name: string, help: string) => ({ name: `shippy_${name}`, help, registers: [registry] });
  const wait = new Histogram({
    ...about('queue_wait_seconds', 'From a message to the start of its turn.'),
    buckets: BUCKETS,
  });
  const answer = new Histogram({
    ...about('answer_seconds', 'From a message to its answer being queued.'),
    buckets: BUCKETS,
  });
  const tokens = new Counter({ ...about('model_tokens_total', 'Tokens used.'), labelNames: ['kind'] });
  const dollars = new Counter(about('model_dollars_total', 'Model spend at the configured prices.'));
  const grounding = new Counter({
    ...about('grounding_total', 'Checks of prose: passed, mended or dropped.'),
    labelNames: ['outcome'],
  });
  const delay = new Histogram({ ...about('digest_delay_seconds', 'From a due time to its post.'), buckets: BUCKETS });
  const late = new Counter(
    about('late_digests_total', `Digests posted more than ${LATE_SECONDS} s after their due time.`),
  );
  new Gauge({
    ...about('sandboxes', 'Sandboxes that are warm, idle or busy, and turns waiting for one.'),
    labelNames: ['state'],
    collect() {
      this.reset();
      for (const [state, count] of pools.flatMap((pool) => Object.entries(pool.counts()))) this.inc({ state }, count);
    },
  });
  new Gauge({
    ...about('backlog_sessions', 'Sessions with a request or reply that is waiting or in progress, on any worker.'),
    labelNames: ['queue'],
    async collect() {
      if (backbone.redis.status !== 'ready') return;
      for (const queue of ['requests', 'replies'] as const) this.set({ queue }, await backbone[queue].backlog());
    },
  });
  return {
    registry,
    requestTaken: (waitedMs) => wait.observe(waitedMs / 1000),
    answered: (tookMs) => answer.observe(tookMs / 1000),
    modelUsed(record) {
      for (const kind of ['input', 'output', 'cacheWrite', 'cacheRead'] as const)
        tokens.inc({ kind }, record.usage[kind]);
      dollars.inc(record.dollars);
      if (record.grounding) grounding.inc({ outcome: record.grounding });
    },
    digestPosted(delayMs) {
      delay.observe(delayMs / 1000);
      if (delayMs > LATE_SECONDS * 1000) late.inc();
    },
  };
}
