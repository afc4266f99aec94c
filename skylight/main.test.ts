import { execFile } from 'node:child_process';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { BOX, event, startCli } from '../test/support/cli.ts';

it('prints a summary that names the file, and exits by what happened', async () => {
  const { simulator, host } = await startCli({
    events: [event('one', { time: new Date(Date.now() - 60_000).toISOString() })],
    now: new Date(),
  });
  const skylight = (token, ...args) =>
    new Promise((resolve) => {
      const env = { SKYLIGHT_API_URL: simulator.url, SKYLIGHT_TOKEN: token, SHIPPY_DATA_DIR: host.dataDir };
      const command = ['--import', 'tsx', 'skylight/main.ts', 'events', 'search', ...BOX, ...args];
      execFile(process.execPath, command, { env }, (error, stdout, stderr) =>
        resolve({ code: error?.code ?? 0, stdout, stderr }),
      );
    });
  const out = join(host.dataDir, 'new folder', 'result.json');
  const found = await skylight(simulator.accounts[0].token, '--out', out);
  expect([found.code, JSON.parse(found.stdout)]).toMatchObject([0, { file: out, count: 1, complete: true }]);
  expect(JSON.parse(await readFile(out, 'utf8')).records).toMatchObject([{ id: 'one' }]);
  expect(await skylight('')).toEqual({ code: 3, stdout: '', stderr: expect.stringContaining('Set SKYLIGHT_TOKEN') });
});
