import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmod, copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { createServer, get } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { VERSION } from '../../core/version.ts';
import { demoZones } from '../../simulator/zones.ts';
import { BASE_IMAGE, BUILD_BASE_IMAGE, client, docker, dockerHost } from '../support/engines.ts';
import { startSurroundings } from '../support/surroundings.ts';
import { temporaryFolder } from '../support/worker.ts';

const EVENTUALLY = { timeout: 60_000, interval: 500 };
const lines = (text) => text.split('\n').filter(Boolean);

test.each(['docker-compose.yml', 'infra/Dockerfile', 'infra/harness-pi/Dockerfile'])(
  '%s names this version',
  async (file) => {
    const tags = (await readFile(file, 'utf8')).match(/(?<=shippy(-pi)?:)\d[\d.]*/g);
    expect(new Set(tags)).toEqual(new Set([VERSION]));
  },
);

/** The project's Compose file in a folder of its own, so that the test neither reads nor writes anyone's `.env`. */
async function project(built, more) {
  const cwd = await temporaryFolder();
  await copyFile('docker-compose.yml', join(cwd, 'docker-compose.yml'));
  await mkdir(join(cwd, 'infra/mount'), { recursive: true });
  await chmod(join(cwd, 'infra/mount'), 0o755);
  const environment = {
    HOME: cwd,
    COMPOSE_PROJECT_NAME: `shippy-test-${randomBytes(4).toString('hex')}`,
    SHIPPY_IMAGE: 'localhost/shippy:compose',
    SHIPPY_BASE_IMAGE: BASE_IMAGE,
    SHIPPY_BUILD_BASE_IMAGE: BUILD_BASE_IMAGE,
    SHIPPY_REDIS_IMAGE: BASE_IMAGE,
    ...more,
  };
  const compose = (args, input) => client('docker-compose', args, { environment, cwd, input });
  onTestFinished(async ({ task }) => {
    if (task.result.state === 'fail') console.error(await compose(['--profile', 'demo', 'logs', '--tail=40']));
    await compose(['--profile', 'demo', 'down', '--volumes', '--rmi=local']);
  }, 120_000);
  await client('docker-compose', ['--env-file=/dev/null', 'build', ...built], { environment });
  return { cwd, compose };
}

describe.skipIf(!dockerHost)('Compose', { timeout: 300_000 }, () => {
  test('with a filled-in .env answers signed Slack questions, each session in its own container', async () => {
    const { slack, people, expectAnswer, botsSecrets, workerSecrets, settings } = await startSurroundings();
    const socket = dockerHost.replace('unix://', '');
    const { cwd, compose } = await project(['bots', 'worker']);
    await writeFile(join(cwd, 'infra/mount/eez.geojson'), JSON.stringify(demoZones), { mode: 0o644 });
    const filled = {
      ...{ ...botsSecrets, ...workerSecrets, ...settings },
      SHIPPY_SECRET_KEY: randomBytes(32).toString('base64'),
      SHIPPY_EEZ_FILE: '/mount/eez.geojson',
      PUBLIC_URL: 'https://shippy.example',
      PORT: '0',
      DOCKER_SOCKET: socket,
      DOCKER_GID: await client('stat', ['-c', '%g', socket]),
    };
    const added = Object.entries(filled).map(([name, value]) => `${name}=${value}\n`);
    await writeFile(join(cwd, '.env'), [await readFile('.env.example', 'utf8'), ...added].join(''));
    const sandboxes = async () =>
      lines(
        await docker('ps', '-aq', '--filter', 'ancestor=localhost/shippy:compose', '--filter', 'label=shippy/worker'),
      );
    async function up() {
      await compose(['up', '--no-build', '--wait']);
      slack.connect(`http://${await compose(['port', 'bots', '3000'])}`);
    }

    await up();
    for (const { name, token } of people)
      await compose(['exec', '-T', 'worker', 'shippy', 'accounts', 'link', name], token);
    for (const [at, person] of people.entries()) {
      await expectAnswer(person);
      await expect.poll(sandboxes, EVENTUALLY).toHaveLength(at + 1);
    }
    await expect.poll(() => slack.files[0]?.bytes?.subarray(1, 4).toString(), EVENTUALLY).toBe('PNG');

    const diagnosis = await compose(['exec', '-T', 'worker', 'shippy', 'doctor']).catch(({ stdout }) => stdout);
    expect(diagnosis).toMatch(/^ok +Sandbox: docker/m);

    const inspect = async (service) => JSON.parse(await docker('inspect', await compose(['ps', '-q', service])))[0];
    const [bots, worker, redis] = await Promise.all(['bots', 'worker', 'redis'].map(inspect));
    expect([bots, worker, redis].map(({ Mounts }) => Mounts.some(({ Source }) => Source === socket))).toEqual([
      false,
      true,
      false,
    ]);
    expect(bots.Config.Env.join()).not.toContain(workerSecrets.ANTHROPIC_API_KEY);
    expect(worker.Config.Env.join()).not.toMatch(
      new RegExp(`${botsSecrets.SLACK_BOT_TOKEN}|${botsSecrets.SLACK_SIGNING_SECRET}`),
    );
    for (const { HostConfig } of [worker, redis]) expect(HostConfig.PortBindings ?? {}).toEqual({});
    expect(await compose(['exec', '-T', 'redis', 'redis-cli', 'config', 'get', 'maxmemory-policy'])).toContain(
      'noeviction',
    );

    // New containers on the old volumes: the sandboxes have gone, and the sign-ins have not.
    await compose(['down']);
    expect(await sandboxes()).toEqual([]);
    await up();
    await expectAnswer(people[0]);
  });

  test('runs the demo with no .env, for this machine alone', async () => {
    const free = createServer().listen(0, '127.0.0.1');
    await once(free, 'listening');
    const { port } = free.address();
    free.close();
    const { compose } = await project(['demo'], { SHIPPY_DEMO_PORT: port });
    await compose(['up', '--no-build', '--wait', 'demo']);
    const url = `http://127.0.0.1:${port}`;
    expect(await compose(['port', 'demo', port])).toBe(`127.0.0.1:${port}`);
    expect(await (await fetch(url)).text()).toContain('chat.js');
    const [foreign] = await once(get(url, { headers: { host: 'elsewhere.example' } }), 'response');
    expect(foreign.resume().statusCode).toBe(403);

    const user = crypto.randomUUID();
    const events = await fetch(`${url}/chat/events/${user}`);
    const message = { user, thread: crypto.randomUUID(), id: crypto.randomUUID(), text: 'fishing panama last month' };
    const headers = { 'content-type': 'application/json' };
    expect(
      (await fetch(`${url}/chat/messages`, { method: 'POST', headers, body: JSON.stringify(message) })).status,
    ).toBe(202);
    let shown = '';
    for await (const chunk of events.body.pipeThrough(new TextDecoderStream())) {
      shown += chunk;
      if (/\d+ apparent fishing events/.test(shown)) break;
    }
    expect(shown).toMatch(/\d+ apparent fishing events/);
  });
});
