import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import * as z from 'zod';
import { assetPath } from '../core/assets.ts';
import type { Backbone } from '../core/backbone.ts';
import { readSettings, SetupError } from '../core/settings.ts';
import { readRegions } from '../skylight/regions/store.ts';
import { withLock } from '../worker/lock.ts';
import { workerSettings } from '../worker/settings.ts';
import type { Lifetime } from './lifetime.ts';

const RETRY_MS = 5 * 60_000;

export const boundarySettings = workerSettings.pick({ SHIPPY_DATA_DIR: true }).extend({
  SHIPPY_EEZ_FILE: z
    .string()
    .optional()
    .describe(
      "A file of Marine Regions' EEZs, for a store that has none. Unset, they are fetched from Marine Regions.",
    ),
});

/** In a process of its own, because reading the world's boundaries would hold up the worker for many seconds. */
async function runRegions(args: string[], signal: AbortSignal): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'shippy-regions-'));
  const command = [assetPath('dist/skylight.js'), 'regions', ...args, '--out', join(folder, 'result.json')];
  await promisify(execFile)(process.execPath, command, { signal }).finally(() => rm(folder, { recursive: true }));
}

/** Gives a new deployment its EEZs: from a file before it starts, or from their publisher while it runs. */
export async function loadFirstBoundaries(backbone: Backbone, lifetime: Lifetime): Promise<void> {
  const { SHIPPY_DATA_DIR: dataDir, SHIPPY_EEZ_FILE: file } = readSettings(boundarySettings, process.env);
  const isLoaded = async (): Promise<boolean> => (await readRegions(dataDir)).some(({ kind }) => kind === 'eez');
  if (await isLoaded()) return;
  const closing = new AbortController();
  lifetime.defer(() => closing.abort());
  const load = (...args: string[]): Promise<void> =>
    withLock(backbone, 'first-boundaries', async () => {
      if (!(await isLoaded())) await runRegions(args, closing.signal);
      backbone.log.info('the EEZs are loaded');
    });

  if (file) {
    return load('import', file, '--kind', 'eez').catch((cause: { stderr?: string }) => {
      throw new SetupError(`SHIPPY_EEZ_FILE could not be imported into SHIPPY_DATA_DIR.\n${cause.stderr}`, { cause });
    });
  }
  async function fetchUntilLoaded(): Promise<void> {
    backbone.log.info('the boundary store has no EEZs, so they are being fetched from Marine Regions');
    for (;;) {
      try {
        return await load('sync', '--only', 'eez');
      } catch (error) {
        closing.signal.throwIfAborted();
        backbone.log.error({ err: error }, 'could not fetch the EEZs; set SHIPPY_EEZ_FILE to load them from a file');
        await sleep(RETRY_MS, undefined, { signal: closing.signal });
      }
    }
  }
  // It rejects only because the worker is closing.
  fetchUntilLoaded().catch(() => {});
}
