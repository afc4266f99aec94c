import type { Logger } from 'pino';
import type { Consumer } from '../../core/lanes.ts';
import { warmUp } from '../broker/warm-up.ts';
import type { SandboxDriver } from '../sandboxes/driver.ts';
import { createPool, type Pool } from '../sandboxes/pool.ts';
import type { Services } from '../services.ts';
import { startMaps } from '../sessions/maps.ts';
import { settleReceipt } from './receipts.ts';
import { runDue } from './runner.ts';

const CONCURRENCY = { digests: 3, alerts: 2, receipts: 10 };
/** The runs in progress, and a few owners' sandboxes kept for their alerts' next check. */
const MAX_SANDBOXES = 8;

/** A pool that starts nothing until it is first used, so that a worker without digests pays nothing for it. */
export function createBriefPool(driver: SandboxDriver, idleMs: number, log: Logger): Pool {
  let starting: Promise<Pool> | undefined;
  let pool: Pool | undefined;
  return {
    async use(...order) {
      starting ??= createPool({ warm: 0, maxSessions: MAX_SANDBOXES, idleMs, driver, warmUp, log });
      pool = await starting.catch((error: unknown) => {
        starting = undefined;
        throw error;
      });
      return pool.use(...order);
    },
    evictAll: (beginning) => pool?.evictAll(beginning),
    counts: () => pool?.counts() ?? { warm: 0, idle: 0, busy: 0, waiting: 0 },
    isHealthy: () => pool?.isHealthy() ?? true,
    close: async () => pool?.close(),
  };
}

/** Digests and alerts have queues, sandboxes and a map painter of their own, so a question never waits for one. */
export function startBriefs(shared: Services, pool: Pool): Consumer {
  const { backbone, settings, timetable } = shared;
  const maps = startMaps({ ...backbone, prefix: `${backbone.prefix}:briefs` }, settings.SHIPPY_DATA_DIR);
  const services = { ...shared, pool, maps };
  const consumers = [
    timetable.runs.digest.consume(CONCURRENCY.digests, (run, claim) => runDue(services, run, claim)),
    timetable.runs.alert.consume(CONCURRENCY.alerts, (run, claim) => runDue(services, run, claim)),
    backbone.receipts.consume(CONCURRENCY.receipts, (receipt, claim) => settleReceipt(services, receipt, claim)),
    maps,
  ];
  return {
    async close(deadlineMs) {
      await Promise.all(consumers.map((consumer) => consumer.close(deadlineMs)));
      await pool.close();
    },
  };
}
