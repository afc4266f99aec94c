import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { answerText } from '../../core/answer-text.ts';
import { routeRequest } from '../../core/backbone.ts';
import { digest } from '../../core/digest.ts';
import { readSettings } from '../../core/settings.ts';
import { openDriver } from '../../shippy/sandbox-driver.ts';
import { allWorkerSettings } from '../../shippy/start-worker.ts';
import { startSimulator } from '../../simulator/server.ts';
import { demoZones } from '../../simulator/zones.ts';
import { importRegions } from '../../skylight/regions/import.ts';
import { startWorker } from '../../worker/service.ts';
import { testBackbone, testEnvironment } from './backbone.ts';
import { startFakeModel } from './fake-model.ts';
import { recorder } from './recorder.ts';

export const NOW = new Date('2026-03-11T06:00:00Z');

export async function temporaryFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'shippy-test-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** A simulator, a boundary store with its zones and, given a script, a model: all that a worker needs outside Redis. */
export async function testWorld({ script, now = () => NOW, settings = {}, world, accounts } = {}) {
  const simulator = await startSimulator({ now, world, accounts });
  onTestFinished(() => simulator.close());
  const dataDir = await temporaryFolder();
  await importRegions({ dataDir, featureCollection: demoZones, kind: 'eez', source: 'Test zones' });
  const model = script && (await startFakeModel(script));
  onTestFinished(() => model?.close());
  const environment = testEnvironment({
    SKYLIGHT_API_URL: simulator.url,
    SHIPPY_DATA_DIR: dataDir,
    SHIPPY_WARM_SANDBOXES: '1',
    ...model?.environment,
    ...settings,
  });
  return { simulator, model, environment, now };
}

/** A worker in this process, with real sandboxes. */
export async function addWorker({ environment, now }) {
  const settings = readSettings(allWorkerSettings, environment);
  const worker = await startWorker({
    backbone: testBackbone(environment),
    settings,
    driver: await openDriver(settings, true),
    now,
  });
  let closing;
  const close = () => (closing ??= worker.close());
  onTestFinished(close);
  return { ...worker, close };
}

/**
 * A worker with the test in the place of `bots`. `ana` and `ben` are signed in, to the simulator's first two accounts.
 * `ask` resolves with the answer's step, its `id`, and its plain `text`.
 */
export async function testWorker(options = {}) {
  const world = await testWorld(options);
  const worker = await addWorker(world);
  const backbone = testBackbone(world.environment);
  const replies = recorder();
  const consumer = backbone.replies.consume(20, async (reply) => replies.add(reply));
  onTestFinished(() => consumer.close());
  for (const [at, id] of ['ana', 'ben'].entries()) {
    await worker.services.accounts.link(`slack:T1:${id}`, { type: 'token', token: world.simulator.accounts[at].token });
  }

  async function send(
    content,
    { user = 'ana', thread = 'thread', conversation = 'C1', audience = 'internal', ...more } = {},
  ) {
    const request = {
      id: digest(randomUUID()),
      receivedAt: Date.now(),
      person: { platform: 'slack', tenant: 'T1', id: user, name: user },
      guest: false,
      address: { platform: 'slack', tenant: 'T1', conversation, thread },
      threadKey: digest(conversation, thread),
      audience: { kind: audience, outsiders: audience === 'outsiders' ? ['guest'] : [] },
      unseen: false,
      content: typeof content === 'string' ? { type: 'text', text: content, attachments: [] } : content,
      ...more,
    };
    const handovers = routeRequest(backbone, request);
    await backbone.store.apply(handovers.flatMap(({ writes }) => writes));
    await Promise.all(handovers.map((each) => each.wake()));
    return request.id;
  }

  async function answerTo(id) {
    const { step } = await replies.find((reply) => reply.id === id && reply.step.type === 'answer');
    return { ...step, id, text: answerText(step.answer) };
  }

  const ask = async (content, from) => answerTo(await send(content, from));
  const click = (action, reply, from, value) => ask({ type: 'click', action, reply, value }, from);
  return { ...world, worker, backbone, replies, send, answerTo, ask, click };
}
