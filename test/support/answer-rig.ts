import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startSimulator } from '../../simulator/server.ts';
import { demoZones } from '../../simulator/zones.ts';
import { runSkylight } from '../../skylight/run.ts';
import { createUpstreams } from '../../skylight/upstreams.ts';

export const NOW = new Date('2026-03-11T06:00:00Z');

/** The real CLI on a simulator and a boundary store of its own, giving tool runs as a sandbox would. */
export async function startAnswerRig({
  world = undefined,
  zones = JSON.stringify(demoZones),
  approximate = true,
} = {}) {
  const simulator = await startSimulator({ now: () => NOW, world });
  const dataDir = await mkdtemp(join(tmpdir(), 'shippy-answer-'));
  const files = new Map([['zones.geojson', Buffer.from(zones)]]);
  const host = {
    call: createUpstreams({ apiUrl: simulator.url, token: async () => simulator.accounts[0].token, dataDir }),
    files: {
      read: async (name) => files.get(name),
      async write(name, content) {
        files.set(name, Buffer.from(content));
        return name;
      },
    },
    now: () => NOW,
    timeZone: 'UTC',
    appUrl: 'https://skylight.example',
    dataDir,
  };
  const run = async (...args) => ({ tool: 'skylight', args, outcome: await runSkylight(args, host) });
  const marked = approximate ? ['--approximate', '--source', 'Demo sketches'] : [];
  const { outcome } = await run('regions', 'import', 'zones.geojson', '--kind', 'eez', ...marked);
  if (outcome.type !== 'result') throw new Error(JSON.stringify(outcome));
  return {
    simulator,
    dataDir,
    run,
    fileOf: ({ outcome }) => files.get(outcome.summary.file),
    async close() {
      await simulator.close();
      await rm(dataDir, { recursive: true });
    },
  };
}
