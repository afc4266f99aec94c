import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Backbone } from '../core/backbone.ts';
import { type Environment, readSettings, sharedSettings } from '../core/settings.ts';
import { startSimulator } from '../simulator/server.ts';
import { demoZones } from '../simulator/zones.ts';
import { importRegions } from '../skylight/regions/import.ts';
import { connect } from './connect.ts';
import type { Lifetime } from './lifetime.ts';
import { startLocalRedis } from './local-redis.ts';

/**
 * A deployment that lasts for one command. It has a key and a namespace of its own, so it shares nothing with a real one
 * even on the same Redis, and it leaves nothing there.
 */
export async function privateBackbone(
  given: Environment,
  lifetime: Lifetime,
): Promise<{ backbone: Backbone; environment: Environment }> {
  const redis = given.REDIS_URL ? undefined : await startLocalRedis();
  lifetime.defer(() => redis?.stop());
  const environment = {
    ...given,
    LOG_LEVEL: given.LOG_LEVEL ?? 'warn',
    REDIS_URL: redis?.url ?? given.REDIS_URL,
    SHIPPY_NAMESPACE: `shippy-private-${randomBytes(8).toString('hex')}`,
    SHIPPY_SECRET_KEY: randomBytes(32).toString('base64'),
    SHIPPY_PREVIOUS_SECRET_KEYS: undefined,
  };
  const backbone = await connect(readSettings(sharedSettings, environment), lifetime);
  lifetime.defer(async () => {
    if (backbone.redis.status !== 'ready') return;
    for await (const keys of backbone.redis.scanStream({ match: `${backbone.prefix}:*`, count: 1000 })) {
      if (keys.length > 0) await backbone.redis.unlink(keys);
    }
  });
  return { backbone, environment };
}

/** The simulator with its approximate zones, and the settings that point at them instead of at anything real. */
export async function syntheticSea(lifetime: Lifetime): Promise<{ environment: Environment; token: string }> {
  const simulator = await startSimulator();
  lifetime.defer(() => simulator.close());
  const dataDir = await mkdtemp(join(tmpdir(), 'shippy-demo-'));
  lifetime.defer(() => rm(dataDir, { recursive: true, force: true }));
  await importRegions({ dataDir, featureCollection: demoZones, kind: 'eez', source: 'Shippy demo', approximate: true });
  return {
    environment: {
      ...process.env,
      SKYLIGHT_API_URL: simulator.url,
      SHIPPY_DATA_DIR: dataDir,
      GFW_API_TOKEN: undefined,
    },
    token: simulator.accounts[0]?.token ?? '',
  };
}
