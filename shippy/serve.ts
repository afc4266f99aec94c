import { collectDefaultMetrics, Registry } from 'prom-client';
import { botSettings } from '../bots/settings.ts';
import { compileEarly } from '../core/compile-early.ts';
import { readSettings, sharedSettings } from '../core/settings.ts';
import { connect } from './connect.ts';
import { health, listen } from './http.ts';
import { type Lifetime, withLifetime } from './lifetime.ts';
import { redisFaults } from './redis-faults.ts';
import { checkSettings } from './role-settings.ts';

interface Part {
  isReady(): boolean;
  close(deadlineMs: number): Promise<void>;
}

async function serveMetrics(lifetime: Lifetime, port: number, registries: Registry[]): Promise<number> {
  const registry = Registry.merge([new Registry(), ...registries]);
  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 500 });
  const { app, port: bound } = await listen(lifetime, 'METRICS_PORT', port);
  app.get('/metrics', async (_request, response) => response.type(registry.contentType).send(await registry.metrics()));
  return bound;
}

export function serve(role: 'bots' | 'worker' | 'serve'): Promise<void> {
  return withLifetime(async (lifetime) => {
    const [runsBots, runsWorker] = [role !== 'worker', role !== 'bots'];
    checkSettings(role);
    const settings = readSettings(sharedSettings, process.env);

    const backbone = await connect(settings, lifetime);
    // Only a warning: a provider may keep the data in a way of its own, and officers are better served than refused.
    for (const fault of await backbone.redis.info().then(redisFaults, () => [])) backbone.log.warn(fault);
    const parts: Part[] = [];
    let serving = false;
    const { app, port } = await listen(lifetime, 'PORT', settings.PORT);
    app.use(health(() => serving && parts.every((part) => part.isReady())));
    if (runsWorker) await (await import('./boundaries.ts')).loadFirstBoundaries(backbone, lifetime);
    lifetime.defer(() => Promise.all(parts.map((part) => part.close(settings.SHIPPY_SHUTDOWN_SECONDS * 1000))));

    const registries: Registry[] = [];
    if (runsWorker) {
      const worker = await (await import('./start-worker.ts')).startConfiguredWorker(backbone, process.env);
      parts.push(worker);
      registries.push(worker.services.metrics.registry);
    }
    if (runsBots) {
      const { startBots } = await import('../bots/service.ts');
      const bots = await startBots({ backbone, settings: { ...settings, ...readSettings(botSettings, process.env) } });
      parts.push(bots);
      app.use(bots.router);
    }
    const { METRICS_PORT } = settings;
    const metricsPort = METRICS_PORT === undefined ? undefined : await serveMetrics(lifetime, METRICS_PORT, registries);
    // Only now, so that what runs once at start-up is not compiled too.
    compileEarly();
    serving = true;
    backbone.log.info({ role, port, metricsPort }, 'ready');
    await lifetime.stopped;
    serving = false;
    backbone.log.info('closing');
  });
}
