import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { cp, readdir, symlink, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { startLocalRedis } from '../shippy/local-redis.ts';
import { findOnPath, findProgram } from '../shippy/programs.ts';
import { demoZones } from '../simulator/zones.ts';
import { testBackbone } from './support/backbone.ts';
import { remarks, says } from './support/fake-model.ts';
import { startFakeSlack } from './support/fake-slack.ts';
import { launch, run, startService } from './support/processes.ts';
import { temporaryFolder, testWorld } from './support/worker.ts';

async function setUp(options = {}) {
  const slack = await startFakeSlack();
  const world = await testWorld({
    now: () => new Date(),
    ...options,
    settings: { ...slack.environment, ...options.settings },
  });
  const shippy = (args, more, input) => run('shippy', args, { ...world.environment, ...more }, { input });
  const link = () => shippy(['accounts', 'link', slack.userName()], {}, world.simulator.accounts[0].token);
  async function serve(more) {
    const service = await startService('serve', { ...world.environment, ...more });
    slack.connect(service.url);
    return service;
  }
  const ask = async (text, from) => (await slack.answerTo(await slack.mention(text, from))).text;
  return { ...world, slack, shippy, link, serve, ask };
}

async function listening(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

test('a missing or wrong setting stops start-up with its name and the mend, and never its value', async () => {
  const wrong = { SHIPPY_SECRET_KEY: 'c2hvcnQ=', PORT: 'eighty', SHIPPY_SANDBOX: 'none' };
  const { code, stderr } = await run('shippy', ['serve'], wrong);
  expect(code).toBe(1);
  for (const line of [
    /^REDIS_URL is not set\. .*redis:\/\//m,
    /^SHIPPY_SECRET_KEY is not 32 bytes.*openssl/m,
    /^PORT is not a number/m,
    /^SHIPPY_SANDBOX .*bubblewrap/m,
  ]) {
    expect(stderr).toMatch(line);
  }
  expect(stderr).not.toMatch(/c2hvcnQ| {4}at /);
});

test('what is missing is named in one go, before anything starts, and doctor explains it once', async () => {
  expect((await run('shippy', ['serve'])).stderr).toMatch(/^REDIS_URL.*\nSHIPPY_SECRET_KEY.*\nPUBLIC_URL.*\n$/);
  const { stdout } = await run('shippy', ['doctor', 'bots']);
  expect(stdout.match(/REDIS_URL is not set/g)).toHaveLength(1);
  expect(stdout).toMatch(/^-- +Redis: not checked/m);

  const { environment } = await testWorld({ settings: { REDIS_URL: '/nonexistent' } });
  expect(await run('shippy', ['serve'], environment)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^No chat platform is set up.*\n$/),
  });
  expect(await run('shippy', ['serve'], { ...environment, SLACK_BOT_TOKEN: 'xoxb-alone' })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^SLACK_SIGNING_SECRET is not set.*\n$/),
  });
});

test('the Teams package is refused, with the reason, for an id that Teams would refuse or a missing folder', async () => {
  const cwd = await temporaryFolder();
  const write = (TEAMS_APP_ID, ...more) =>
    run('shippy', ['manifest', 'teams', ...more], { TEAMS_APP_ID, PUBLIC_URL: 'https://shippy.example' }, { cwd });
  expect((await write('Shippy')).stderr).toMatch(/^TEAMS_APP_ID is not a GUID/);
  expect((await write(randomUUID(), '--out', 'absent/app.zip')).stderr).toMatch(/^absent.app.zip cannot be.*\n$/);
  expect(await readdir(cwd)).toEqual([]);
  expect((await write(randomUUID())).code).toBe(0);
  expect(await readdir(cwd)).toEqual(['shippy-teams.zip']);
});

test('an audit export refuses an empty range, and ends quietly when its reader does', async () => {
  const { shippy, serve, ask, environment } = await setUp();
  await serve();
  await ask('help');
  expect(await shippy(['audit', 'export', '--from', '2020-02-01', '--to', '2020-01-01'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--from must be earlier'),
  });
  expect(JSON.parse((await shippy(['audit', 'export'])).stdout)).toMatchObject({ question: 'help' });
  const unread = launch('shippy', ['audit', 'export'], environment);
  unread.child.stdout.destroy();
  expect(await unread.ended).toMatchObject({ code: 0, stderr: '' });
});

test('without bubblewrap a worker refuses to start, and says what to install', async () => {
  const { environment } = await testWorld();
  const { code, stderr } = await run('shippy', ['worker'], {
    ...environment,
    PATH: '/nonexistent',
    XDG_CACHE_HOME: '/nonexistent',
  });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/SHIPPY_SANDBOX.*install.*bubblewrap/s)]);
});

test('a worker uses the bubblewrap in the cache folder when the machine has none', async () => {
  const [{ environment }, XDG_CACHE_HOME, PATH] = await Promise.all([
    testWorld(),
    temporaryFolder(),
    temporaryFolder(),
  ]);
  await cp(findProgram('bubblewrap'), join(XDG_CACHE_HOME, 'shippy/bubblewrap/usr/bin/bwrap'));
  await symlink(findOnPath(['prlimit']), join(PATH, 'prlimit'));
  const { code, stdout } = await run('shippy', ['doctor', 'worker'], { ...environment, PATH, XDG_CACHE_HOME });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/ok +Sandbox/)]);
});

test('Ctrl-C ends a command that waits on something', async () => {
  const { environment } = await testWorld();
  const silent = createServer();
  const SKYLIGHT_API_URL = `http://127.0.0.1:${await listening(silent)}`;
  const doctor = launch('shippy', ['doctor', 'worker'], { ...environment, SKYLIGHT_API_URL });
  await once(silent, 'request');
  expect(await doctor.stop('SIGINT')).toMatchObject({ code: 1, stderr: expect.stringContaining('Stopped') });
});

test('doctor passes a sound set-up, and names every fault of an unsound one', async () => {
  const { shippy } = await setUp({ script: () => says('ready') });
  expect(await shippy(['doctor'])).toMatchObject({ code: 0, stdout: expect.not.stringContaining('FAIL') });
  expect((await shippy(['doctor', 'worker'], { SLACK_BOT_TOKEN: '' })).code).toBe(0);
  expect((await shippy(['doctor', 'bots'], { SHIPPY_DATA_DIR: '/nonexistent' })).code).toBe(0);
  const { code, stdout } = await shippy(['doctor'], {
    SHIPPY_SECRET_KEY: randomBytes(32).toString('base64'),
    SHIPPY_DATA_DIR: await temporaryFolder(),
    SKYLIGHT_API_URL: `http://127.0.0.1:${await listening(createServer((_, response) => response.end('a web page')))}`,
    ANTHROPIC_API_KEY: 'wrong',
    SLACK_BOT_TOKEN: 'xoxb-wrong',
  });
  expect(code).toBe(1);
  const named = stdout.match(/^FAIL.*/gm).map((line) => /[A-Z]+_[A-Z_]+/.exec(line)[0]);
  expect(named).toEqual([
    'SHIPPY_SECRET_KEY',
    'SHIPPY_DATA_DIR',
    'SKYLIGHT_API_URL',
    'ANTHROPIC_API_KEY',
    'SLACK_BOT_TOKEN',
  ]);
});

test('a Redis that would lose questions fails doctor until it is mended, and a service warns of it', async () => {
  const redis = await startLocalRedis();
  onTestFinished(() => redis.stop());
  const { shippy, environment } = await setUp({ settings: { REDIS_URL: redis.url } });
  const { redis: client } = testBackbone(environment);
  await client.config('SET', 'appendonly', 'no');
  expect(await shippy(['doctor', 'bots'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^FAIL +Redis: .*REDIS_URL.*CONFIG SET appendonly yes/m),
  });
  const warned = await (await startService('bots', environment)).stop();
  expect(warned.stderr).toMatch(/"level":40.*appendonly yes/);

  await client.config('SET', 'maxmemory-policy', 'allkeys-lru');
  expect((await shippy(['doctor', 'bots'])).stdout).toMatch(/noeviction.*\n.*appendonly yes/);

  await client.config('SET', 'maxmemory-policy', 'noeviction');
  await client.config('SET', 'appendonly', 'yes');
  expect((await shippy(['doctor', 'bots'])).code).toBe(0);
  expect((await (await startService('bots', environment)).stop()).stderr).not.toContain('REDIS_URL');
});

test('a new deployment loads its EEZs from a mounted file, and serves metrics only on their own port', async () => {
  const dataDir = await temporaryFolder();
  await writeFile(join(dataDir, 'eez.geojson'), JSON.stringify(demoZones));
  const { link, serve, ask } = await setUp({
    settings: { SHIPPY_DATA_DIR: dataDir, SHIPPY_EEZ_FILE: join(dataDir, 'eez.geojson') },
  });
  await link();
  const service = await serve({ METRICS_PORT: '0' });
  expect(await ask('fishing ghana 7d')).toContain('apparent fishing events');
  await service.line(/"msg":"answered"/);
  const { metricsPort } = JSON.parse(await service.line(/"msg":"ready"/));
  const metrics = await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text();
  for (const line of [
    'shippy_answer_seconds_count 1',
    'shippy_queue_wait_seconds_count 1',
    'shippy_sandboxes{state="idle"} 1',
  ])
    expect(metrics).toContain(line);
  expect((await fetch(`${service.url}/metrics`)).status).toBe(404);
});

test('bots serves metrics, and exits on SIGTERM even if Redis goes away meanwhile', async () => {
  const redis = await startLocalRedis();
  const { environment, slack } = await setUp({
    settings: { REDIS_URL: redis.url, METRICS_PORT: '0', SHIPPY_SHUTDOWN_SECONDS: '2' },
  });
  const bots = await startService('bots', environment);
  const { metricsPort } = JSON.parse(await bots.line(/"msg":"ready"/));
  expect(await (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text()).toContain('process_cpu_seconds_total');
  slack.connect(bots.url);
  slack.fail('chat.postMessage', { status: 503, times: Infinity });
  await slack.mention('help');
  await bots.line(/waiting for the chat platform/);
  const ended = bots.stop();
  await bots.line(/"msg":"closing"/);
  await redis.stop();
  expect((await ended).code).toBe(0);
});

test('the whole service exits on SIGTERM while Redis is down', async () => {
  const redis = await startLocalRedis();
  const { environment } = await setUp({ settings: { REDIS_URL: redis.url, SHIPPY_SHUTDOWN_SECONDS: '2' } });
  const service = await startService('serve', environment);
  await redis.stop();
  await service.line(/Redis is unreachable/);
  expect((await service.stop()).code).toBe(0);
});

test('accounts are linked only with a token that Skylight takes, listed without it, and unlinked', async () => {
  const { shippy, link, slack } = await setUp();
  expect((await shippy(['accounts', 'link', slack.userName()], {}, 'wrong')).stderr).toContain('Nothing was stored');
  expect((await shippy(['accounts', 'link', 'ana'], {}, 'token')).stderr).toContain('slack:TEAM:USER');
  await link();
  expect((await shippy(['accounts', 'list'])).stdout).toMatch(
    new RegExp(`^${slack.userName()}\ttoken\t[\\dTZ:.-]+\n$`),
  );
  expect((await shippy(['accounts', 'unlink', slack.userName().toLowerCase()])).code).toBe(0);
  expect((await shippy(['accounts', 'list'])).stdout).toContain('Nobody');
});

test('sign-ins, history and the audit survive a backup, a restore and a change of key', async () => {
  const [live, backup] = [await temporaryFolder(), await temporaryFolder()];
  const first = await startLocalRedis(live);
  onTestFinished(() => first.stop());
  const { shippy, link, serve, ask, slack, environment } = await setUp({ settings: { REDIS_URL: first.url } });
  await link();
  const before = await serve();
  const sent = await slack.mention('fishing ghana 7d');
  await slack.answerTo(sent);
  await slack.file();
  await before.stop();
  await first.stop();
  await cp(live, backup, { recursive: true });
  const restored = await startLocalRedis(backup);
  onTestFinished(() => restored.stop());

  const renewed = { REDIS_URL: restored.url, SHIPPY_SECRET_KEY: randomBytes(32).toString('base64') };
  expect((await shippy(['audit', 'export'], renewed)).stderr).toContain('SHIPPY_PREVIOUS_SECRET_KEYS');
  expect(
    (await shippy(['rotate-key'], { ...renewed, SHIPPY_PREVIOUS_SECRET_KEYS: environment.SHIPPY_SECRET_KEY })).code,
  ).toBe(0);
  expect(JSON.parse((await shippy(['audit', 'export', '--from', 'yesterday'], renewed)).stdout)).toMatchObject({
    user: slack.userName(),
    question: 'fishing ghana 7d',
  });
  expect((await shippy(['audit', 'export', '--to', '2020-01-01'], renewed)).stdout).toBe('');
  await serve(renewed);
  expect(await ask('and rendezvous?', { thread: sent.thread })).toContain('Ghanaian');
});

test('SIGTERM lets the question in progress finish', async () => {
  const held = {};
  const script = () => new Promise((resolve) => Object.assign(held, { resolve }));
  const { link, serve, slack, model } = await setUp({ script });
  await link();
  const leaving = await serve({ SHIPPY_SHUTDOWN_SECONDS: '50' });
  const sent = await slack.mention('are you there?');
  await model.requests.until((all) => all.length === 1);
  const ended = leaving.stop();
  await leaving.line(/"msg":"closing"/);
  held.resolve(remarks('Still here.'));
  expect((await ended).code).toBe(0);
  await serve();
  expect((await slack.answerTo(sent)).text).toContain('Still here.');
  expect(model.requests.items).toHaveLength(1);
});
