import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import type { LaneHost } from '../../core/lanes.ts';
import type { Engine } from './engine.ts';

const SWEEP_MS = 10_000;
const SWEEPS_PER_LEASE = 3;

export interface ReaperOptions {
  backbone: Pick<LaneHost, 'redis' | 'prefix' | 'log'>;
  engine: Pick<Engine, 'list' | 'remove'>;
  worker: string;
  /** Whether this worker still uses one of its own sandboxes. */
  isInUse(name: string): boolean;
  signal: AbortSignal;
  sweepMs?: number;
}

/**
 * Holds this worker's lease in Redis, and removes the sandboxes of any worker whose lease has run out. Resolves with the
 * deployment's label, which is kept in Redis too, so that deployments can share an engine.
 */
export async function startReaper(options: ReaperOptions): Promise<string> {
  const { engine, worker, signal, sweepMs = SWEEP_MS } = options;
  const { redis, prefix, log } = options.backbone;
  const deploymentKey = `${prefix}:sandboxes:deployment`;
  await redis.setnx(deploymentKey, randomUUID());
  const deployment = String(await redis.get(deploymentKey));

  const leaseKey = (id: string): string => `${prefix}:sandboxes:worker:${id}`;
  const renewLease = (): Promise<unknown> => redis.set(leaseKey(worker), 1, 'PX', sweepMs * SWEEPS_PER_LEASE);

  async function unowned(): Promise<string[]> {
    const found = await engine.list(deployment);
    const leases = found.length > 0 ? await redis.mget(found.map((sandbox) => leaseKey(sandbox.worker))) : [];
    return found
      .filter((sandbox, at) => (sandbox.worker === worker ? !options.isInUse(sandbox.name) : !leases[at]))
      .map(({ name }) => name);
  }

  // A sandbox must be unowned twice running: after Redis has been away, living workers need a moment to renew.
  async function sweepUntilClosed(): Promise<void> {
    let suspects = new Set<string>();
    do {
      try {
        const names = await unowned();
        const orphans = names.filter((name) => suspects.has(name));
        suspects = new Set(names);
        if (orphans.length > 0) log.info({ count: orphans.length }, 'removing orphaned sandboxes');
        await Promise.all(orphans.map(engine.remove));
      } catch (error) {
        suspects.clear();
        if (!signal.aborted) log.warn({ err: error }, 'could not look for orphaned sandboxes');
      }
    } while (await sleep(sweepMs, true, { signal }).catch(() => false));
  }

  await renewLease();
  // On a timer of its own, so that a slow engine cannot cost this worker its lease.
  const renewal = setInterval(() => renewLease().catch(() => {}), sweepMs);
  signal.addEventListener('abort', () => clearInterval(renewal));
  void sweepUntilClosed();
  return deployment;
}
