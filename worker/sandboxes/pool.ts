import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import type { Logger } from 'pino';
import { deferred, unlessAborted } from '../waiting.ts';
import { type AgentLink, linkTo, SandboxError } from './agent-link.ts';
import type { SandboxDriver } from './driver.ts';

const START_TIMEOUT_MS = 60_000;
/** Starting a sandbox takes a core, so the pool refills only once the answer has had time to leave. */
const REFILL_DELAY_MS = 50;
const RETRY_REFILL_MS = 5_000;

export interface PoolOptions {
  driver: SandboxDriver;
  /** How many sandboxes wait, started and warmed up, for a new session. */
  warm: number;
  /** How many sessions may have a sandbox at once. */
  maxSessions: number;
  idleMs: number;
  warmUp(agent: AgentLink, signal: AbortSignal): Promise<void>;
  log: Logger;
}

export interface Pool {
  /**
   * Lends the session's own sandbox, which no other session has used or ever will. At the session limit the longest
   * idle session loses its sandbox; if none is idle, `onWait` is called and the caller waits its turn.
   */
  use<T>(session: string, signal: AbortSignal, onWait: () => void, work: (agent: AgentLink) => Promise<T>): Promise<T>;
  /** Destroys the idle sandboxes of the sessions whose names begin so. */
  evictAll(beginning: string): void;
  counts(): { warm: number; idle: number; busy: number; waiting: number };
  /** False while the driver fails to start sandboxes. */
  isHealthy(): boolean;
  close(): Promise<void>;
}

/** Rejects, with the sandbox's own last words as the cause, unless a first sandbox starts and takes a turn. */
export async function createPool(options: PoolOptions): Promise<Pool> {
  const { driver, maxSessions, log } = options;
  const closed = new AbortController();
  const living = new Set<AgentLink>();
  const warm = new Set<AgentLink>();
  /** In order of last use. */
  const idle = new Map<string, { agent: AgentLink; timer: NodeJS.Timeout }>();
  const slots = pLimit(maxSessions);
  // More starts at once than cores would only starve the worker of the time to renew its locks.
  const starts = pLimit(availableParallelism() * 2);
  let healthy = true;
  let refilling: Promise<void> | undefined;
  let refillTimer: NodeJS.Timeout | undefined;

  async function start(warmUp: boolean): Promise<AgentLink> {
    closed.signal.throwIfAborted();
    let agent: AgentLink | undefined;
    try {
      const started = linkTo(await driver.start());
      agent = started;
      living.add(started);
      void started.ended.then(() => {
        living.delete(started);
        if (warm.delete(started)) scheduleRefill(RETRY_REFILL_MS);
      });
      const signal = AbortSignal.any([closed.signal, AbortSignal.timeout(START_TIMEOUT_MS)]);
      await unlessAborted(started.ready, signal);
      if (warmUp) await options.warmUp(started, signal);
      healthy = true;
      return started;
    } catch (error) {
      healthy = false;
      await agent?.destroy();
      throw new SandboxError(`A sandbox did not start: ${(await agent?.ended) || (error as Error).message}`);
    }
  }

  async function refill(): Promise<void> {
    try {
      // With no warm pool, a start is still tried until one works, so that readiness recovers.
      while ((warm.size < options.warm || !healthy) && starts.activeCount === 0) keep(await start(true));
    } catch (error) {
      if (!closed.signal.aborted) log.error({ err: error }, 'could not refill the pool');
      scheduleRefill(RETRY_REFILL_MS);
    }
  }

  function keep(agent: AgentLink): void {
    if (warm.size < options.warm) warm.add(agent);
    else void agent.destroy();
  }

  function scheduleRefill(delayMs: number): void {
    clearTimeout(refillTimer);
    if (closed.signal.aborted) return;
    refillTimer = setTimeout(() => {
      refilling ??= refill().finally(() => {
        refilling = undefined;
      });
    }, delayMs);
  }

  function takeIdle(session: string): AgentLink | undefined {
    const entry = idle.get(session);
    idle.delete(session);
    clearTimeout(entry?.timer);
    return entry && living.has(entry.agent) ? entry.agent : undefined;
  }
  const evict = (session: string): void => void takeIdle(session)?.destroy();

  async function obtain(session: string, signal: AbortSignal): Promise<AgentLink> {
    const own = takeIdle(session);
    if (own) return own;
    const [longestIdle] = idle.keys();
    if (longestIdle !== undefined && idle.size + slots.activeCount > maxSessions) evict(longestIdle);
    const [spare] = warm;
    if (spare && warm.delete(spare)) return spare;
    return starts(() => {
      signal.throwIfAborted();
      return start(false);
    });
  }

  keep(await start(true));
  scheduleRefill(0);

  return {
    evictAll(beginning) {
      for (const session of idle.keys()) if (session.startsWith(beginning)) evict(session);
    },
    async use(session, signal, onWait, work) {
      if (slots.activeCount + slots.pendingCount >= maxSessions) onWait();
      const [granted, done] = [deferred<void>(), deferred<void>()];
      void slots(() => {
        granted.resolve();
        return done.promise;
      });
      let agent: AgentLink | undefined;
      try {
        await unlessAborted(granted.promise, signal);
        agent = await obtain(session, signal);
        const result = await work(agent);
        evict(session);
        idle.set(session, { agent, timer: setTimeout(evict, options.idleMs, session).unref() });
        return result;
      } catch (error) {
        await agent?.destroy();
        throw error;
      } finally {
        done.resolve();
        scheduleRefill(REFILL_DELAY_MS);
      }
    },
    counts: () => ({ warm: warm.size, idle: idle.size, busy: slots.activeCount, waiting: slots.pendingCount }),
    isHealthy: () => healthy,
    async close() {
      closed.abort();
      clearTimeout(refillTimer);
      await refilling;
      await Promise.all([...living].map((agent) => agent.destroy()));
    },
  };
}
