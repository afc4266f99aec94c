import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import isInside from '@turf/boolean-point-in-polygon';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startLocalRedis } from '../shippy/local-redis.ts';
import { demoZones } from '../simulator/zones.ts';
import { lastResult, runs, says } from './support/fake-model.ts';
import { startFakeSlack } from './support/fake-slack.ts';
import { descendantsOf, isRunning, run, startService } from './support/processes.ts';
import { temporaryFolder, testWorld } from './support/worker.ts';

const QUESTION = "show me fishing activity in Panama's EEZ last month";
const DATA = process.env.SHIPPY_TEST_DATA;

/** The built programs, each in its own process, between a stand-in Slack and the simulator on the real clock. */
async function deploy({ script, socketMode, settings, link = true } = {}) {
  const slack = await startFakeSlack({ socketMode });
  const world = await testWorld({ script, now: () => new Date(), settings: { ...slack.environment, ...settings } });
  const { environment, simulator } = world;
  const linking =
    link &&
    run('shippy', ['accounts', 'link', slack.userName()], environment, { input: `${simulator.accounts[0].token}\n` });
  const [bots, worker] = await Promise.all([
    startService('bots', environment),
    startService('worker', environment),
    linking,
  ]);
  slack.connect(bots.url);
  return { ...world, slack, bots, worker };
}

/** Last month's fishing in a zone, from the simulator's own records and Turf's geometry. */
function truthIn(zone, simulator) {
  const today = new Date();
  const [from, to] = [-1, 0].map((months) => new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() + months)));
  const events = simulator.world
    .events({ from, to, types: ['fishing_activity_history'] })
    .filter(({ start, end }) => [start, end].some(({ point }) => isInside([point.lon, point.lat], zone)));
  const ships = events.map(({ vessels }) => vessels.vessel0).filter(({ name }) => !/BUOY|NET|%/.test(name));
  return {
    events,
    vessels: new Set(ships.map(({ mmsi }) => mmsi)).size,
    names: new Set(ships.map(({ name }) => name)),
  };
}

async function expectTheAnswer({ slack, simulator }, zone, boundarySource) {
  const sent = await slack.mention(QUESTION);
  await slack.deliver(sent.payload, { headers: { 'x-slack-retry-num': '1' } });
  const { text, links } = await slack.answerTo(sent);
  const truth = truthIn(zone, simulator);
  expect(truth.events.length).toBeGreaterThan(100);
  expect(text).toContain(`${truth.events.length} apparent fishing events by ${truth.vessels} vessels`);
  for (const name of truth.names) expect(text).toContain(name);
  const linked = links.flatMap((link) => /\/event_id\/([^?]+)/.exec(link)?.[1] ?? []);
  expect(linked.length).toBeGreaterThanOrEqual(5);
  expect(truth.events.map(({ eventId }) => eventId)).toEqual(expect.arrayContaining(linked));
  for (const part of [
    'Panamanian Exclusive Economic Zone',
    boundarySource,
    '00:00 UTC',
    'complete',
    'cut-off',
    'Queried',
    'Sources: Skylight',
  ]) {
    expect(text).toContain(part);
  }

  const followUp = await slack.answerTo(await slack.mention('and rendezvous?', { thread: sent.thread }));
  expect(followUp.text).toMatch(/Panamanian.*rendezvous.*00:00 UTC/s);
  expect((await slack.file()).thread).toBe(sent.thread);
  expect(slack.messages.map(({ thread }) => thread)).toEqual([sent.thread, sent.thread]);
}

describe('a signed Slack question is answered once in its thread', () => {
  const panamaIn = ({ features }) => features.find(({ properties }) => properties.geoname.startsWith('Panamanian'));

  test.each([
    ['HTTP', false],
    ['Socket Mode', true],
  ])('over %s, with no model', async (_, socketMode) => {
    await expectTheAnswer(await deploy({ socketMode }), panamaIn(demoZones), 'Test zones');
  });

  test.skipIf(!DATA)('on the real boundary', async () => {
    const file = join(DATA, 'eez/world-eez-with-land.geojson');
    const settings = { SHIPPY_DATA_DIR: await temporaryFolder() };
    const imported = await run('skylight', ['regions', 'import', file, '--kind', 'eez'], settings, {
      cwd: settings.SHIPPY_DATA_DIR,
    });
    expect(JSON.parse(imported.stdout).count).toBe(277);
    await expectTheAnswer(
      await deploy({ settings }),
      panamaIn(JSON.parse(await readFile(file, 'utf8'))),
      'Marine Regions',
    );
  });

  test('by the model, whose worker is killed halfway, leaving no sandbox and no secret in the logs', async () => {
    let hang = true;
    const script = (request) => {
      if (!lastResult(request))
        return runs('events', 'search', '--region', 'Panama EEZ', '--type', 'fishing', '--when', 'last month');
      return hang ? new Promise(() => {}) : says(`I count ${lastResult(request).count} apparent fishing events.`);
    };
    const { slack, model, simulator, environment, worker, bots } = await deploy({ script });
    const sent = await slack.dm(QUESTION);
    await model.requests.until((all) => all.length === 2);
    const sandboxes = descendantsOf(worker.child.pid);
    expect(sandboxes.length).toBeGreaterThan(2);
    await worker.stop('SIGKILL');
    hang = false;
    const next = await startService('worker', environment);
    expect((await slack.answerTo(sent)).text).toContain(
      `I count ${truthIn(panamaIn(demoZones), simulator).events.length} apparent`,
    );
    expect(slack.messages).toHaveLength(1);
    expect(sandboxes.filter(isRunning)).toEqual([]);
    const logs = [worker, next, bots].map(({ output }) => output.stderr).join('');
    for (const line of logs.trim().split('\n')) expect(JSON.parse(line)).toHaveProperty('level');
    const secrets = ['Panama', simulator.accounts[0].token, environment.ANTHROPIC_API_KEY, environment.SLACK_BOT_TOKEN];
    expect(secrets.filter((secret) => logs.includes(secret))).toEqual([]);
  });
});

test('someone signs in through the page, and SKYLIGHT_TOKEN never stands in for them', async () => {
  const { slack, bots, simulator } = await deploy({
    link: false,
    settings: { SKYLIGHT_TOKEN: 'simulator-token-panama' },
  });
  const sent = await slack.mention(QUESTION);
  const [link] = (await slack.privateAnswerTo(sent)).links;
  expect(JSON.stringify(slack.messages.filter(({ channel }) => channel === sent.channel))).not.toContain('/login/');
  expect(simulator.requests).toEqual([]);

  const page = link.replace('https://shippy.example', bots.url);
  for (const _ of ['a link preview', 'the person']) expect(await (await fetch(page)).text()).toContain('U0ANA');
  const { username, password } = simulator.accounts[1];
  const form = await fetch(page, { method: 'POST', body: new URLSearchParams({ username, password }) });
  const [command] = /login \w{4}-\w{4}/.exec(await form.text());
  expect((await slack.answerTo(await slack.dm(command))).text).toContain('You are signed in');
  expect((await slack.answerTo(await slack.mention(QUESTION))).text).toContain('apparent fishing events');
});

test('with Redis down Slack gets a 500, and its retry is answered once Redis is back', async () => {
  const folder = await temporaryFolder();
  let redis = await startLocalRedis(folder);
  onTestFinished(() => redis.stop());
  const { slack, bots, worker } = await deploy({ settings: { REDIS_URL: redis.url } });
  const statuses = (path) => Promise.all([bots, worker].map(async ({ url }) => (await fetch(url + path)).status));
  expect((await slack.mention(QUESTION, { secret: 'wrong' })).status).toBe(401);
  expect(await statuses('/readyz')).toEqual([200, 200]);
  expect(await statuses('/')).toEqual([404, 404]);

  await redis.stop();
  await Promise.all([bots, worker].map((service) => service.line(/Redis is unreachable/)));
  const sent = await slack.mention(QUESTION);
  expect(sent.status).toBe(500);
  expect([await statuses('/healthz'), await statuses('/readyz')]).toEqual([
    [200, 200],
    [503, 503],
  ]);

  redis = await startLocalRedis(folder);
  await bots.line(/Redis is back/);
  expect((await slack.deliver(sent.payload)).status).toBe(200);
  expect((await slack.answerTo(sent)).text).toContain('apparent fishing events');
});
