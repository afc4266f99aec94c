import { fork } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmod, readdir, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { build } from 'esbuild';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { createLog } from '../../core/log.ts';
import { createUpstreams } from '../../skylight/upstreams.ts';
import { testBackbone, testEnvironment } from '../../test/support/backbone.ts';
import { docker, kubectl, SANDBOXES, sandboxKinds } from '../../test/support/engines.ts';
import { MODEL_KEY, says } from '../../test/support/fake-model.ts';
import { HANG, LIMITS, openProbeDriver, startProbe } from '../../test/support/probe-driver.ts';
import { temporaryFolder, testWorld } from '../../test/support/worker.ts';
import { createBroker } from '../broker/broker.ts';
import { modelBroker } from '../broker/model.ts';
import { noUsage } from '../broker/usage.ts';
import { SandboxError } from './agent-link.ts';

// The contract that every driver meets, each part shown from inside a real sandbox.

const SECRET = 'a-secret-of-the-worker';
const EVENTUALLY = { timeout: 60_000, interval: 250 };

/** A deployment with one driver, whose sandboxes run scripts. */
async function probes(kind, sweepMs) {
  vi.stubEnv('SHIPPY_SECRET_KEY', SECRET);
  onTestFinished(() => vi.unstubAllEnvs());
  const agentDir = await temporaryFolder();
  const bundling = { bundle: true, format: 'esm', platform: 'node' };
  await build({ ...bundling, entryPoints: ['test/support/probe-agent.ts'], outfile: join(agentDir, 'main.mjs') });
  const options = { environment: testEnvironment(SANDBOXES[kind].environment), agentDir, sweepMs };
  const backbone = testBackbone(options.environment);
  const driver = await openProbeDriver({ ...options, backbone });
  const started = [];
  onTestFinished(async () => {
    await Promise.all(started.map((sandbox) => sandbox.destroy()));
    await driver.close();
  });
  const tracked = { start: async () => started[started.push(await driver.start()) - 1] };

  /** How many hung sandboxes of this title the machine has; on an engine, how many sandboxes the deployment has. */
  async function count(title) {
    if (kind === 'bubblewrap') {
      const read = (id) => readFile(`/proc/${id}/comm`, 'utf8').catch(() => '');
      return (await Promise.all((await readdir('/proc')).map(read))).filter((name) => name.trim() === title).length;
    }
    const label = `shippy/deployment=${await backbone.redis.get(`${backbone.prefix}:sandboxes:deployment`)}`;
    const names = await (kind === 'kubernetes'
      ? kubectl(['get', 'pods', '--all-namespaces', '--output=name', '--selector', label])
      : docker('ps', '--all', '--quiet', '--filter', `label=${label}`));
    return names.split('\n').filter(Boolean).length;
  }
  return { options, count, start: (broker) => startProbe(tracked, broker) };
}

const opened = (folder) => chmod(folder, 0o755).then(() => folder);
const newTitle = () => `hung-${randomBytes(4).toString('hex')}`;
const noting =
  (paths) =>
  async ({ path }) => ({ status: 200, body: String(paths.push(path)) });

for (const kind of sandboxKinds) {
  describe.skipIf(!SANDBOXES[kind].atHand)(`a ${kind} sandbox`, { timeout: 180_000 }, () => {
    beforeAll(() => SANDBOXES[kind].prepare?.());

    // A pod has an interface, and it is the cluster that closes it. See kubernetes.test.ts.
    if (kind !== 'kubernetes') {
      test('has no network', async () => {
        const listener = createServer((socket) => socket.end());
        await once(listener.listen(0, '127.0.0.1'), 'listening');
        onTestFinished(() => listener.close());
        const run = await (await probes(kind)).start();
        expect(await run(`return require('fs').readFileSync('/proc/net/dev', 'utf8').match(/\\w+(?=:)/g)`)).toEqual([
          'lo',
        ]);
        const connect = `await require('events').once(require('net').connect(input, '127.0.0.1'), 'connect')`;
        expect(await run(connect, listener.address().port)).toEqual({ error: 'ECONNREFUSED' });
      });
    }

    test("sees none of the worker's environment, processes or files, and no engine's credentials", async () => {
      const folder = await temporaryFolder();
      await chmod(folder, 0o755);
      await writeFile(join(folder, '.env'), SECRET);
      const run = await (await probes(kind)).start();
      const seen = await run(`const fs = require('fs');
    const read = (path) => { try { return fs.readFileSync(path, 'utf8') } catch (error) { return error.code } };
    const processes = fs.readdirSync('/proc').filter((name) => /^\\d+$/.test(name));
    return { environment: process.env, processes: processes.map((id) => read('/proc/' + id + '/environ') + read('/proc/' + id + '/cmdline')) };`);
      const harmless =
        /^(PATH|PWD|HOME|HOSTNAME|LD_LIBRARY_PATH|NODE_ENV|SHIPPY_DATA_DIR|KUBERNETES_(SERVICE|PORT).*)$/;
      expect(Object.keys(seen.environment).filter((name) => !harmless.test(name))).toEqual([]);
      expect(seen.processes).toHaveLength(kind === 'kubernetes' ? 3 : 2);
      expect(JSON.stringify(seen)).not.toContain(SECRET);
      const credentials = ['/var/run/secrets', '/run/secrets', '/var/run/docker.sock', '/run/docker.sock'];
      for (const path of [join(folder, '.env'), join(process.cwd(), 'package.json'), ...credentials]) {
        expect(await run(`return require('fs').statSync(input).mode`, path), path).toEqual({ error: 'ENOENT' });
      }
    });

    test("is unprivileged, writes only to its own small /tmp, and has no sight of another's", async () => {
      const { start } = await probes(kind);
      const [first, second] = await Promise.all([start(), start()]);
      const write = `require('fs').writeFileSync(input, 'result'); return require('fs').readdirSync('/tmp')`;
      expect(await first(write, '/tmp/mine.json')).toEqual(['mine.json']);
      expect(await second(write, '/tmp/other.json')).toEqual(['other.json']);
      for (const path of ['/file', '/app/file', '/dev/file', '/dev/shm/file']) {
        expect(await first(write, path), path).toEqual({ error: expect.stringMatching(/^(EROFS|EACCES|ENOENT)$/) });
      }
      const mounts = await first(`return require('fs').readFileSync('/proc/self/mounts', 'utf8')`);
      expect(mounts).toMatch(/^\S+ \/ \S+ ro\b/m);
      const fill = `for (let n = 0; n <= input; n++) require('fs').writeFileSync('/tmp/' + n, Buffer.alloc(1 << 20))`;
      expect(await first(fill, LIMITS.tmpMb)).toEqual({ error: 'ENOSPC' });

      const status = await first(`return require('fs').readFileSync('/proc/self/status', 'utf8')`);
      expect(status).toMatch(/^Uid:\s+\d{5}\s/m);
      expect(status).toMatch(/^CapEff:\s+0+$/m);
      expect(status).toMatch(/^CapBnd:\s+0+$/m);
    });

    test('cannot take more memory than its limit, even outside the heap', async () => {
      const taken = [];
      const run = await (await probes(kind)).start(noting(taken));
      const take = `const kept = [];
    while (kept.length * 16 < input * 2) { kept.push(Buffer.alloc(16 << 20, 1)); await send('POST', '/16') }`;
      await run(take, LIMITS.memoryMb).catch((error) => expect(error).toBeInstanceOf(SandboxError));
      expect(taken.length * 16).toBeGreaterThanOrEqual(64);
      expect(taken.length * 16).toBeLessThan(LIMITS.memoryMb);
    });

    test("cannot start more processes than its limit, and does not use up another's", async () => {
      const { start } = await probes(kind);
      const spawnAll = `let started = 0;
    for (; started < input * 2; started++) {
      const child = require('child_process').spawn('sleep', ['600'], { stdio: 'ignore' }).on('error', () => {});
      if (!child.pid) break;
    }
    return started`;
      for (const run of await Promise.all([start(), start()])) {
        const started = await run(spawnAll, LIMITS.processes);
        expect(started).toBeGreaterThan(LIMITS.processes / 2);
        expect(started).toBeLessThan(LIMITS.processes);
      }
    });

    test('that hangs is gone once its time is up', async () => {
      const { start, count } = await probes(kind);
      const [title, clock, outOfTime] = [newTitle(), new AbortController(), new Error('out of time')];
      const begun = [];
      const hanging = (await start(noting(begun)))(HANG, title, clock.signal);
      await expect.poll(() => begun, EVENTUALLY).toHaveLength(1);
      expect(await count(title)).toBe(1);
      clock.abort(outOfTime);
      await expect(hanging).rejects.toBe(outOfTime);
      await expect.poll(() => count(title), EVENTUALLY).toBe(0);
    });

    test("that hangs is reaped once its worker is killed, while a living worker's is kept", async () => {
      const { start, count, options } = await probes(kind, 2_000);
      const title = newTitle();
      const doomed = fork('test/support/doomed-worker.ts', [JSON.stringify({ ...options, title })], {
        execArgv: ['--import', 'tsx'],
        env: { PATH: process.env.PATH, HOME: process.env.HOME, TMPDIR: await temporaryFolder().then(opened) },
      });
      onTestFinished(() => doomed.kill('SIGKILL'));
      const [run] = await Promise.all([start(), once(doomed, 'message')]);
      const before = await count(title);
      expect(before).toBe(kind === 'bubblewrap' ? 1 : 2);
      doomed.kill('SIGKILL');
      await expect.poll(() => count(title), EVENTUALLY).toBe(before - 1);
      expect(await run('return 1 + 1')).toBe(2);
    });

    test('passes a large file both ways unharmed', async () => {
      const bytes = randomBytes(20 << 20);
      let returned;
      const run = await (await probes(kind)).start(async ({ method, body }) => {
        if (method === 'PUT') returned = body;
        return { status: 200, body: method === 'GET' ? bytes : '' };
      });
      await run(`await send('PUT', '/file', (await send('GET', '/file')).body)`);
      expect(returned.equals(bytes)).toBe(true);
    });

    test('has known read-only requests answered as its user, and the rest refused', async () => {
      const { simulator, model, environment } = await testWorld({ script: () => says('hello') });
      const [account] = simulator.accounts;
      const access = {
        baseUrl: environment.ANTHROPIC_BASE_URL,
        apiKey: MODEL_KEY,
        id: 'fixed',
        maxOutputTokens: 99,
        maxCalls: 9,
        maxTokens: 1e6,
      };
      const run = await (await probes(kind)).start(
        createBroker({
          call: createUpstreams({
            apiUrl: simulator.url,
            token: async () => account.token,
            dataDir: environment.SHIPPY_DATA_DIR,
          }),
          model: modelBroker(access, noUsage(), createLog('silent')),
        }),
      );
      const post = (path, body) =>
        run(
          `const reply = await send('POST', input.path, JSON.stringify(input.body));
      return { status: reply.status, seen: String(reply.body) }`,
          { path, body },
        );
      const messages = [{ role: 'user', content: 'hi' }];

      const aois = await post('/call', {
        upstream: 'skylight',
        operation: 'searchAOIs',
        input: { input: { limit: 5 } },
      });
      expect(aois).toMatchObject({ status: 200, seen: expect.stringContaining(account.aois[0].name) });
      const reply = await post('/v1/messages', {
        model: 'another',
        max_tokens: 1e6,
        messages,
        inference_geo: 'elsewhere',
      });
      expect(reply.status).toBe(200);
      expect(aois.seen + reply.seen).not.toMatch(new RegExp(`${account.token}|${MODEL_KEY}`));

      const image = { type: 'image', source: { type: 'url', url: simulator.url } };
      for (const [path, body] of [
        [
          '/call',
          {
            upstream: 'skylight',
            operation: 'getToken',
            input: { username: account.username, password: account.password },
          },
        ],
        ['/call', { upstream: 'skylight', operation: '{ searchAOIs(input: {}) { records { id } } }', input: {} }],
        ['/call', { upstream: simulator.url, operation: 'searchAOIs', input: {} }],
        ['/call', { upstream: 'constructor', operation: 'name', input: {} }],
        ['/v1/files', {}],
        ['/v1/messages', { messages, tools: [{ type: 'web_fetch_20250910', name: 'web_fetch', input_schema: {} }] }],
        ['/v1/messages', { messages, mcp_servers: [{ type: 'url', url: simulator.url, name: 'server' }] }],
        ['/v1/messages', { messages: [{ role: 'user', content: [image] }] }],
        [
          '/v1/messages',
          { messages: [{ role: 'user', content: [{ type: 'tool_result', tool_use_id: 'a', content: [image] }] }] },
        ],
      ]) {
        expect((await post(path, body)).status, JSON.stringify(body)).toBe(403);
      }
      expect(simulator.requests.map(({ operation, username }) => [operation, username])).toEqual([
        ['searchAOIs', account.username],
      ]);
      expect(model.requests.items).toEqual([{ model: 'fixed', max_tokens: 99, messages, stream: true }]);
    });

    test.each([
      ['exits', 'process.exit(1)'],
      [
        'floods its channel with rubbish',
        `for (;;) await new Promise((done) => process.stdout.write('x'.repeat(1 << 20), done))`,
      ],
      ['sends too much', `await send('POST', '/call', Buffer.alloc(9 << 20))`],
      ['runs out of memory', 'const kept = []; for (;;) kept.push(new Array(1e6).fill(0.5))'],
    ])('that %s fails its own task and no other', async (_, script) => {
      const { start } = await probes(kind);
      const [faulty, other] = await Promise.all([start(), start()]);
      await expect(faulty(script)).rejects.toThrow(SandboxError);
      expect(await other('return 1 + 1')).toBe(2);
    });
  });
}
