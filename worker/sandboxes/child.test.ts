import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../../core/settings.ts';
import { openDriver } from '../../shippy/sandbox-driver.ts';
import { sandboxSettings } from './settings.ts';

test('a sandbox can be destroyed at any moment of its start', async () => {
  const driver = await openDriver(readSettings(sandboxSettings, {}), true);
  onTestFinished(() => driver.close());
  for (let round = 0; round < 300; round++) {
    const sandbox = await driver.start();
    if (round % 6 > 0) await sleep(round % 6);
    await sandbox.destroy();
    expect(sandbox.channel.destroyed).toBe(true);
  }
});
