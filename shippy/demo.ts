import { spawn } from 'node:child_process';
import * as z from 'zod';
import { startBots } from '../bots/service.ts';
import { botSettings } from '../bots/settings.ts';
import { readSettings, sharedSettings } from '../core/settings.ts';
import { health, listen, loopbackOnly } from './http.ts';
import { withLifetime } from './lifetime.ts';
import { privateBackbone, syntheticSea } from './private-run.ts';
import { startConfiguredWorker } from './start-worker.ts';

export const demoSettings = sharedSettings.pick({ PORT: true }).extend({
  SHIPPY_DEMO_LISTEN: z
    .ipv4('is not an IPv4 address')
    .default('127.0.0.1')
    .describe("`0.0.0.0` in a container whose port is published on the host's loopback, under the same number."),
});

const EXAMPLES = [
  "Show me fishing activity in Panama's EEZ last month",
  'dark Ghana last 7 days',
  'rendezvous Fiji last 30 days',
  '¿Cuántos barcos pescaron en Galápagos esta semana?',
  'help',
];

function openInBrowser(url: string): void {
  const opener = process.platform === 'darwin' ? 'open' : 'xdg-open';
  // Without a desktop there is no opener, and the printed address serves.
  spawn(opener, [url], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

export function runDemo(open: boolean): Promise<void> {
  return withLifetime(async (lifetime) => {
    const { PORT, SHIPPY_DEMO_LISTEN } = readSettings(demoSettings, process.env);
    const { app, port } = await listen(lifetime, 'PORT', PORT, SHIPPY_DEMO_LISTEN);
    const url = `http://127.0.0.1:${port}`;
    let isReady = (): boolean => false;
    app.use(
      loopbackOnly(port),
      health(() => isReady()),
    );

    const sea = await syntheticSea(lifetime);
    const { backbone, environment } = await privateBackbone({ ...sea.environment, PUBLIC_URL: url }, lifetime);
    const worker = await startConfiguredWorker(backbone, environment, { token: sea.token, synthetic: true });
    lifetime.defer(() => worker.close(0));
    const settings = readSettings(sharedSettings.extend(botSettings.shape), environment);
    const bots = await startBots({ backbone, settings, demo: { examples: EXAMPLES } });
    lifetime.defer(() => bots.close(0));
    app.use(bots.router);
    isReady = () => worker.isReady() && bots.isReady();

    const model = environment.ANTHROPIC_API_KEY
      ? 'Free text goes to the model.'
      : 'Set ANTHROPIC_API_KEY to have a model answer free text.';
    console.log(
      `Shippy's demo is at ${url}\nIts vessels are invented and its zones approximate. ${model}\nCtrl-C stops it.`,
    );
    if (open && process.stdout.isTTY) openInBrowser(url);
    await lifetime.stopped;
  });
}
