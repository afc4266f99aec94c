import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as z from 'zod';
import { type Environment, readSettings, SetupError } from '../core/settings.ts';
import type { Lifetime } from '../shippy/lifetime.ts';
import { ringOf } from '../simulator/geometry.ts';
import { importRegions } from '../skylight/regions/import.ts';
import { workerSettings } from '../worker/settings.ts';
import type { Seas, TrueEvent } from './sea.ts';
import { zonesOf } from './zones.ts';

const PAGE = 500;
const RESULT_WINDOW = 10_000;
const TIMEOUT_MS = 60_000;

const liveSettings = workerSettings.pick({ SKYLIGHT_API_URL: true }).extend({
  SKYLIGHT_TOKEN: z.string().describe('A live run needs your Skylight token.'),
  SHIPPY_EEZ_FILE: z.string().describe("A live run needs Marine Regions' EEZs as a GeoJSON file."),
});

const VESSEL = '{ mmsi name countryCode category class }';
const PLACE = '{ time point { lat lon } }';
const QUERY = `query truth($input: SearchEventsV2Input!) { searchEventsV2(input: $input) { meta { total }
  records { eventId eventType start ${PLACE} end ${PLACE} vessels { vessel0 ${VESSEL} vessel1 ${VESSEL} } } } }`;

const pageSchema = z.object({
  errors: z.undefined().or(z.null()).optional(),
  data: z.object({
    searchEventsV2: z.object({ meta: z.object({ total: z.number() }), records: z.array(z.custom<TrueEvent>()) }),
  }),
});

/** The plainest paging there is. Where that cannot be exact it throws, since a wrong truth is worse than none. */
async function readAll(url: string, token: string, filter: object): Promise<TrueEvent[]> {
  const events = new Map<string, TrueEvent>();
  for (let offset = 0; ; offset += PAGE) {
    const input = { ...filter, limit: PAGE, offset, sortBy: 'created', sortDirection: 'asc' };
    const response = await fetch(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${token}` },
      body: JSON.stringify({ query: QUERY, variables: { input } }),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    const page = response.ok && pageSchema.safeParse(await response.json()).data?.data.searchEventsV2;
    if (!page) throw new Error(`Skylight refused the query for the truth (HTTP ${response.status}).`);
    const { total } = page.meta;
    if (total >= RESULT_WINDOW) throw new Error('The truth has 10,000 events or more. Narrow the scenario.');
    for (const event of page.records) events.set(event.eventId, event);
    if (offset + PAGE < total) continue;
    if (events.size !== total) throw new Error('The events changed while the truth was read.');
    return [...events.values()];
  }
}

/** Real Skylight, with one token and the publisher's boundaries. */
export async function liveSeas(given: Environment, lifetime: Lifetime): Promise<Seas> {
  const { SKYLIGHT_API_URL: url, SKYLIGHT_TOKEN: token, SHIPPY_EEZ_FILE: file } = readSettings(liveSettings, given);
  const dataDir = await mkdtemp(join(tmpdir(), 'shippy-eval-'));
  lifetime.defer(() => rm(dataDir, { recursive: true, force: true }));
  const zones = await readFile(file)
    .then(async (bytes) => {
      const featureCollection = JSON.parse(new TextDecoder().decode(bytes));
      await importRegions({ dataDir, featureCollection, kind: 'eez', source: 'Marine Regions' });
      return zonesOf(featureCollection, 'eez');
    })
    .catch((cause: Error) => {
      throw new SetupError(`SHIPPY_EEZ_FILE cannot be read as a GeoJSON collection: ${cause.message}`, { cause });
    });
  return {
    name: 'live',
    open: async () => ({
      environment: { SHIPPY_DATA_DIR: dataDir },
      tokenOf: () => token,
      zones,
      async events({ types, from, to, boxes }) {
        const found: TrueEvent[] = [];
        for (const box of boxes) {
          const intersectsGeometry = { type: 'Polygon', coordinates: [ringOf(box)] };
          const filter = { eventType: { inc: types }, startTime: { gte: from, lt: to }, intersectsGeometry };
          found.push(...(await readAll(url, token, filter)));
        }
        return [...new Map(found.map((event) => [event.eventId, event])).values()];
      },
      close: async () => {},
    }),
  };
}
