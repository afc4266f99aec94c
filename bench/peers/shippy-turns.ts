import { setTimeout as sleep } from 'node:timers/promises';
import type { Environment } from '../../core/settings.ts';
import { sum } from '../../core/sum.ts';
import { workerSettings } from '../../worker/settings.ts';
import { untilWarm } from '../rig/deployment.ts';
import { median, repeat } from '../rig/figures.ts';
import { engines } from '../rig/support.ts';
import { childrenOf, cpuMs, pssMib } from '../rig/usage.ts';
import { FOLLOW_UPS, IDLE_SESSIONS, REST_MS, UNRECORDED_TURNS } from './method.ts';
import { answered, mapped, QUESTION, signInPeople, withPanama } from './question.ts';

const NEW_SESSIONS = 20;
const DEFAULT_POOL = workerSettings.parse({}).SHIPPY_WARM_SANDBOXES;

/** Medians, but for `firstOfAllMs`: the first turn that the service ever took. */
export interface Turns {
  ms: number;
  firstOfAllMs: number;
  /** Of the service, its sandboxes under bubblewrap, and Redis. */
  cpuMs: number;
  /** CPU time of this process, which is Slack, Skylight and the model. It is within `ms`. */
  standInMs: number;
}

type Engine = keyof typeof engines.SANDBOXES;

async function settingsFor(engine: Engine): Promise<Environment> {
  const { environment, prepare } = engines.SANDBOXES[engine];
  await prepare?.();
  // A cluster for tests enforces no NetworkPolicy.
  return { ...environment, SHIPPY_SANDBOX_IMAGE: engines.IMAGE, SHIPPY_UNSAFE_ALLOW_SANDBOX_NETWORK: 'true' };
}

/**
 * Times questions from the signed event to the answer's text, each in a new session or all in one thread. Between them
 * the map arrives and the pool refills.
 */
export async function timeTurns(options: { pool: boolean; oneThread?: boolean; engine?: Engine }): Promise<Turns> {
  const { oneThread, engine } = options;
  const warm = options.pool ? DEFAULT_POOL : 0;
  const settings = { ...(engine && (await settingsFor(engine))), SHIPPY_WARM_SANDBOXES: `${warm}`, METRICS_PORT: '0' };
  return withPanama({ settings }, async (deployment) => {
    const { slack, backbone } = deployment;
    const count = UNRECORDED_TURNS + (oneThread ? FOLLOW_UPS : NEW_SESSIONS);
    const users = await signInPeople(deployment, count);
    const service = await deployment.start('serve');
    const redisPid = Number(/process_id:(\d+)/.exec(await backbone.redis.info('server'))?.[1]);
    const spent = (): number => cpuMs(service.child.pid) + cpuMs(redisPid);
    let thread: string | undefined;

    const turns = await repeat(count, async (index) => {
      await untilWarm(service, warm);
      const [spentBefore, ownBefore, started] = [spent(), process.cpuUsage(), performance.now()];
      const sent = await slack.mention(QUESTION, oneThread ? { user: users[0], thread } : { user: users[index] });
      await answered(deployment, sent);
      const [ms, own] = [performance.now() - started, process.cpuUsage(ownBefore)];
      const turn = { ms, cpuMs: spent() - spentBefore, standInMs: (own.user + own.system) / 1000 };
      thread = sent.thread;
      await mapped(deployment, index + 1);
      return turn;
    });
    const middle = (name: keyof (typeof turns)[0]): number =>
      median(turns.slice(UNRECORDED_TURNS).map((turn) => turn[name]));
    const firstOfAllMs = turns[0]?.ms ?? Number.NaN;
    return { ms: middle('ms'), cpuMs: middle('cpuMs'), standInMs: middle('standInMs'), firstOfAllMs };
  });
}

export interface Memory {
  sessionMib: number;
  /** Bots, worker, warm pool and the sessions together. */
  serviceMib: number;
}

export function measureMemory(): Promise<Memory> {
  return withPanama({ settings: { METRICS_PORT: '0' } }, async (deployment) => {
    const service = await deployment.start('serve');
    for (const user of await signInPeople(deployment, IDLE_SESSIONS)) {
      await untilWarm(service, DEFAULT_POOL);
      await answered(deployment, await deployment.slack.mention(QUESTION, { user }));
    }
    await sleep(REST_MS);
    // A session takes the sandbox that has waited longest, so the newest are the pool's.
    const sessions = childrenOf(service.child.pid).slice(0, -DEFAULT_POOL);
    if (sessions.length !== IDLE_SESSIONS) throw new Error(`${sessions.length} sessions have a sandbox.`);
    return { sessionMib: sum(sessions.map(pssMib)) / IDLE_SESSIONS, serviceMib: pssMib(service.child.pid) };
  });
}
