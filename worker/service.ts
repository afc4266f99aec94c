import { userOf } from '../core/request.ts';
import { type AccountOptions, accountsOf } from './accounts/accounts.ts';
import { createSignIn } from './accounts/sign-in.ts';
import { createBriefPool, startBriefs } from './briefs/service.ts';
import { startTimetable } from './briefs/timetable.ts';
import { warmUp } from './broker/warm-up.ts';
import { loadBundle } from './bundle.ts';
import { handleUrgent } from './commands/interrupts.ts';
import { respond } from './commands/respond.ts';
import { createMetrics } from './metrics.ts';
import type { SandboxDriver } from './sandboxes/driver.ts';
import { createPool } from './sandboxes/pool.ts';
import type { Services } from './services.ts';
import { createHalts } from './sessions/halts.ts';
import { startMaps } from './sessions/maps.ts';
import { takeTurn } from './sessions/take-turn.ts';

const URGENT_CONCURRENCY = 20;

export interface WorkerOptions extends AccountOptions {
  settings: Services['settings'];
  /** The worker closes it. */
  driver: SandboxDriver;
}

export interface RunningWorker {
  services: Services;
  isReady(): boolean;
  /** Finishes what it can by the deadline, and hands the rest back to the queue. */
  close(deadlineMs?: number): Promise<void>;
}

export async function startWorker(options: WorkerOptions): Promise<RunningWorker> {
  const { backbone, settings, driver, now = () => new Date() } = options;
  const { log } = backbone;
  const [bundle, pool] = await loadBundle(settings.SHIPPY_AGENT_DIR)
    .then(async (loaded) => {
      const limits = { warm: settings.SHIPPY_WARM_SANDBOXES, maxSessions: settings.SHIPPY_MAX_SESSIONS };
      return [
        loaded,
        await createPool({ ...limits, idleMs: settings.SHIPPY_IDLE_SECONDS * 1000, driver, warmUp, log }),
      ] as const;
    })
    .catch(async (error: unknown) => {
      await driver.close();
      throw error;
    });
  const accounts = accountsOf(options);
  const signIn = createSignIn(backbone, accounts);
  const briefPool = createBriefPool(driver, settings.SHIPPY_IDLE_SECONDS * 1000, log);
  const halts = await createHalts(backbone, (who) => {
    pool.evictAll(`${who}:`);
    briefPool.evictAll(`${who}:`);
  });
  const maps = startMaps(backbone, settings.SHIPPY_DATA_DIR);
  const metrics = createMetrics(backbone, [pool, briefPool]);
  const timetable = startTimetable(backbone, now);
  const services: Services = {
    backbone,
    settings,
    bundle,
    pool,
    accounts,
    signIn,
    halts,
    maps,
    metrics,
    timetable,
    now,
  };

  const consumers = [
    // More turns than sandboxes, so that commands that need none are answered, and those who wait can be told.
    backbone.requests.consume(settings.SHIPPY_MAX_SESSIONS * 2 + 10, async (request, claim) => {
      metrics.requestTaken(Date.now() - request.receivedAt);
      const record = await takeTurn(services, request, claim, respond);
      if (!record) return;
      metrics.answered(record.milliseconds);
      metrics.modelUsed(record);
      log.info({ request: request.id, ms: record.milliseconds, ...record.usage }, 'answered');
    }),
    backbone.urgent.consume(URGENT_CONCURRENCY, (request, claim) => handleUrgent(services, request, claim)),
    backbone.calls.serve({
      signIn: signIn.submit,
      isSignedIn: async (person) => (await accounts.kindOf(userOf(person))) !== undefined,
    }),
    maps,
    startBriefs(services, briefPool),
  ];
  return {
    services,
    isReady: () => backbone.redis.status === 'ready' && pool.isHealthy() && briefPool.isHealthy(),
    async close(deadlineMs) {
      await Promise.all(consumers.map((consumer) => consumer.close(deadlineMs)));
      halts.close();
      await timetable.close();
      await pool.close();
      await driver.close();
    },
  };
}
