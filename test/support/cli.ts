import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { eventRecord, listWorld } from '../../simulator/list-world.ts';
import { startSimulator } from '../../simulator/server.ts';
import { runSkylight } from '../../skylight/run.ts';
import { createUpstreams } from '../../skylight/upstreams.ts';

export const NOW = new Date('2026-03-11T06:00:00Z');
export const BOX = ['--bbox', '0,0,10,10'];
export const hoursAgo = (hours) => new Date(NOW.getTime() - hours * 3_600_000).toISOString();

/** By default, fishing ten hours ago in the middle of `BOX`. */
export const event = (eventId, given = {}) => eventRecord({ eventId, time: hoursAgo(10), lat: 5, lon: 5, ...given });

/**
 * The CLI on a simulator of its own, which lasts until the test ends. With `events` or other lists of records the
 * world is those alone; with `seeded` it is the simulator's own.
 */
export async function startCli({ events = [], seeded = false, now = NOW, testedPoint, gfw, ...lists } = {}) {
  const simulator = await startSimulator({
    now: () => now,
    world: seeded ? undefined : listWorld(events, lists),
    testedPoint,
  });
  const dataDir = await mkdtemp(join(tmpdir(), 'skylight-cli-'));
  onTestFinished(() => Promise.all([simulator.close(), rm(dataDir, { recursive: true })]));
  const files = new Map();
  const host = {
    call: createUpstreams({
      apiUrl: simulator.url,
      token: async () => simulator.accounts[0].token,
      dataDir,
      gfwUrl: gfw?.url ?? simulator.url,
      gfwToken: gfw?.token,
    }),
    files: {
      read: async (name) => (files.has(name) ? Buffer.from(files.get(name)) : readFile(name)),
      write: async (name, content) => files.set(name, content) && name,
    },
    now: () => now,
    timeZone: 'UTC',
    appUrl: 'https://app.example',
    dataDir,
  };

  /** The outcome, with the result file's contents and the ids of its records spread into it. */
  async function run(...args) {
    const outcome = await runSkylight(args, host);
    if (outcome.type !== 'result') return outcome;
    const file = JSON.parse(files.get(outcome.summary.file));
    const noteCodes = file.notes.map(({ code }) => code);
    return { ...outcome, ...file, noteCodes, ids: file.records.map(({ id }) => id).sort() };
  }
  return { run, simulator, host, files };
}

/** A piece of track between two `[hours ago, lat, lon]`. */
export function subpath([startHours, startLat, startLon], [endHours, endLat, endLon], given = {}) {
  return {
    subpathId: crypto.randomUUID(),
    mmsi: '999000001',
    numPositions: 50,
    activityClassification: 'transiting',
    startTime: hoursAgo(startHours),
    endTime: hoursAgo(endHours),
    startLocation: { lat: startLat, lon: startLon },
    endLocation: { lat: endLat, lon: endLon },
    ...given,
  };
}
