import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { SkylightError } from '../../skylight/errors.ts';
import { importRegions } from '../../skylight/regions/import.ts';
import { createBoundaries } from '../../skylight/regions/upstream.ts';
import { runSkylight } from '../../skylight/run.ts';

export const TEST_DATA = process.env.SHIPPY_TEST_DATA;

export const square = (west, south, east, north) => [
  [west, south],
  [east, south],
  [east, north],
  [west, north],
  [west, south],
];

export const feature = (properties, ...rings) => ({
  type: 'Feature',
  properties,
  geometry: { type: 'Polygon', coordinates: rings.length > 0 ? rings : [square(0, 0, 1, 1)] },
});

export const collection = (...features) => ({ type: 'FeatureCollection', features });

/** The failure that the work ends in. */
export async function failureOf(work) {
  try {
    await work();
  } catch (error) {
    if (error instanceof SkylightError) return error.failure;
    throw error;
  }
  throw new Error('It did not fail.');
}

/** A host with an empty boundary store and files in memory. Without `aois`, nobody is signed in. */
export function storeHost({ aois = undefined } = {}) {
  const dataDir = mkdtempSync(join(tmpdir(), 'skylight-store-'));
  onTestFinished(() => rmSync(dataDir, { recursive: true, force: true }));
  const boundaries = createBoundaries({ dataDir });
  const files = new Map();
  const aoiRequests = [];
  const host = {
    dataDir,
    timeZone: 'UTC',
    appUrl: 'https://skylight.test',
    now: () => new Date('2026-03-11T06:00Z'),
    files: {
      read: async (name) => files.get(name),
      async write(name, content) {
        files.set(name, Buffer.from(content));
        return name;
      },
    },
    async call(upstream, operation, variables) {
      // Through JSON, as from a sandbox.
      if (upstream === 'boundaries') return JSON.parse(JSON.stringify(await boundaries(operation, variables)));
      aoiRequests.push(variables);
      if (!aois) throw new SkylightError({ kind: 'not_signed_in', code: 'no_token', message: 'Not signed in.' });
      const { offset, limit } = variables.input;
      return { records: aois.slice(offset, offset + limit), meta: { total: aois.length } };
    },
  };
  return {
    host,
    dataDir,
    files,
    aoiRequests,
    load: (kind, ...features) =>
      importRegions({ dataDir, kind, source: 'Test survey', featureCollection: collection(...features) }),
    async run(...args) {
      const outcome = await runSkylight(args, host);
      return { ...outcome, result: outcome.summary && JSON.parse(files.get(outcome.summary.file)) };
    },
  };
}
