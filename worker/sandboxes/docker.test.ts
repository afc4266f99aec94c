import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../core/settings.ts';
import { openDriver } from '../../shippy/sandbox-driver.ts';
import { testBackbone } from '../../test/support/backbone.ts';
import { docker, IMAGE, SANDBOXES } from '../../test/support/engines.ts';
import { says } from '../../test/support/fake-model.ts';
import { COUNT, SEARCH } from '../../test/support/harness.ts';
import { startProbe } from '../../test/support/probe-driver.ts';
import { temporaryFolder, testWorker } from '../../test/support/worker.ts';
import { sandboxSettings } from './settings.ts';

async function open(settings) {
  const environment = { ...SANDBOXES.docker.environment, ...settings };
  const driver = await openDriver(readSettings(sandboxSettings, environment), false, testBackbone());
  onTestFinished(() => driver.close());
  return driver;
}

test('an engine that is not there is named, with the mend', async () => {
  const DOCKER_HOST = `unix://${join(await temporaryFolder(), 'absent.sock')}`;
  await expect(open({ DOCKER_HOST })).rejects.toThrow(/absent\.sock cannot be used \(ENOENT\).*DOCKER_HOST/);
  await expect(open({ DOCKER_HOST: 'absent.sock' })).rejects.toThrow('unix:///path');
});

describe.skipIf(!SANDBOXES.docker.atHand)('on Docker', () => {
  const sandboxes = () => docker('ps', '--all', '--quiet', '--filter', 'label=shippy/deployment');

  test('a missing image is named at start-up', async () => {
    await expect(open({ SHIPPY_SANDBOX_IMAGE: 'localhost/absent:1' })).rejects.toThrow('is not on the Docker engine');
  });

  test('an unknown runtime fails the start and leaves nothing', async () => {
    const before = await sandboxes();
    await expect((await open({ SHIPPY_SANDBOX_RUNTIME: 'absent' })).start()).rejects.toThrow(/runtime/i);
    expect((await sandboxes()).split('\n').filter((id) => !before.includes(id))).toEqual([]);
  });

  test("the engine keeps no log of a sandbox's channel", async () => {
    await startProbe(await open());
    const [newest] = (await sandboxes()).split('\n');
    await expect(docker('logs', newest)).rejects.toThrow('does not support reading');
  });

  test("a harness in the image's sandbox has the CLI on its path", async () => {
    const program = await readFile('test/support/scripted-harness.mjs', 'base64');
    const SHIPPY_HARNESS = `echo ${program} | base64 -d >harness.mjs && exec node harness.mjs`;
    const { ask } = await testWorker({
      settings: { ...SANDBOXES.docker.environment, SHIPPY_SANDBOX_IMAGE: IMAGE, SHIPPY_HARNESS },
      script: () => says(`${SEARCH} >/dev/null && echo "I found $(${COUNT}) events."`),
    });
    expect((await ask('what happened off Panama?')).text).toMatch(/I found \d+ events/);
  });

  test.skipIf(!SANDBOXES.gvisor.atHand)('the runtime setting puts the sandbox under gVisor', async () => {
    const run = await startProbe(await open(SANDBOXES.gvisor.environment));
    expect(await run(`return require('child_process').execSync('dmesg').toString()`)).toContain('gVisor');
  });
});
