import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Backbone, connectBackbone } from '../../core/backbone.ts';
import { createLog } from '../../core/log.ts';
import { type Environment, readSettings } from '../../core/settings.ts';
import { startLocalRedis } from '../../shippy/local-redis.ts';
import { obtainProgram } from '../../shippy/programs.ts';
import { allWorkerSettings } from '../../shippy/start-worker.ts';
import { startSimulator } from '../../simulator/server.ts';
import type { World } from '../../simulator/world.ts';
import { demoZones } from '../../simulator/zones.ts';
import { importRegions } from '../../skylight/regions/import.ts';
import { accountsOf } from '../../worker/accounts/accounts.ts';
import { type Script, startModel } from './model.ts';
import { type Chat, launchService, type Service, startFakeSlack, startFakeTeams } from './support.ts';

export interface DeploymentOptions {
  script: Script;
  /** Unset, the simulator's seeded world. */
  world?: World;
  settings?: Environment;
}

export interface Deployment {
  slack: Chat;
  teams: Chat;
  backbone: Backbone;
  /** Points a program at the stand-ins, and nowhere else. */
  environment: Environment;
  folder: string;
  signIn(user: string): Promise<void>;
  /** Starts the built `shippy` in that role. The platforms send to the last one that has bots. */
  start(role: 'serve' | 'bots' | 'worker' | 'demo', settings?: Environment): Promise<Service>;
}

/** Redis, a boundary store and every outside service on loopback, for as long as `work` takes. */
export async function withDeployment<T>(
  options: DeploymentOptions,
  work: (deployment: Deployment) => Promise<T>,
): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), 'shippy-bench-'));
  const dataDir = join(folder, 'boundaries');
  const [redis, simulator, model, slack, teams] = await Promise.all([
    startLocalRedis(),
    startSimulator({ world: options.world }),
    startModel(options.script),
    startFakeSlack({ autoClose: false }),
    startFakeTeams({ autoClose: false }),
    importRegions({ dataDir, featureCollection: demoZones, kind: 'eez', source: 'Test zones' }),
    obtainProgram('bubblewrap'),
  ]);
  const token = simulator.accounts[0]?.token ?? '';
  const environment = {
    ...{ ...slack.environment, ...teams.environment, PUBLIC_URL: 'https://shippy.example' },
    ...{ REDIS_URL: redis.url, SHIPPY_SECRET_KEY: randomBytes(32).toString('base64'), SHIPPY_DATA_DIR: dataDir },
    ...{ SKYLIGHT_API_URL: simulator.url, SKYLIGHT_TOKEN: token, SHIPPY_SHUTDOWN_SECONDS: '0' },
    ...{ ANTHROPIC_API_KEY: 'bench', ANTHROPIC_BASE_URL: model.url },
    ...options.settings,
  };
  const settings = readSettings(allWorkerSettings, environment);
  const backbone = connectBackbone(settings, createLog('silent'));
  const accounts = accountsOf({ backbone, settings });
  const services: Service[] = [];

  async function start(role: string, more?: Environment): Promise<Service> {
    const service = await launchService(role, { ...environment, ...more });
    services.push(service);
    if (role === 'serve' || role === 'bots') for (const chat of [slack, teams]) chat.connect(service.url);
    return service;
  }

  try {
    const signIn = (user: string): Promise<void> => accounts.link(user, { type: 'token', token });
    return await work({ slack, teams, backbone, environment, folder, signIn, start });
  } finally {
    await Promise.all(services.map((service) => service.stop()));
    await backbone.close();
    await Promise.all([redis.stop(), simulator.close()]);
    for (const server of [model, slack, teams]) server.close();
    await rm(folder, { recursive: true });
  }
}

/** Resolves once a service that was given a `METRICS_PORT` has that many sandboxes waiting. */
export async function untilWarm(service: Service, count: number): Promise<void> {
  const { metricsPort } = JSON.parse(await service.line(/"msg":"ready"/));
  const metrics = async (): Promise<string> => (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  while (!(await metrics()).includes(`shippy_sandboxes{state="warm"} ${count}\n`)) await sleep(100);
}
