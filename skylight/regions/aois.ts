import { badInput, SkylightError } from '../errors.ts';
import { boundingBox, type Polygons } from '../geo/polygons.ts';
import type { Host } from '../host.ts';
import type { Note } from '../notes.ts';
import { readFeatures } from './features.ts';
import { type Boundary, type Named, zoneOf } from './region.ts';

const PAGE_SIZE = 100;
const MAX_AOIS = 10_000;

/** An area of interest of the signed-in Skylight account. It never enters the boundary store. */
export interface Aoi extends Named {
  geometry: unknown;
}

interface AoiPage {
  records: ({ id: string | null; geometry: unknown; properties: { aoiId?: string; name?: string } | null } | null)[];
  meta?: { total?: number | null } | null;
}

export async function listAois(host: Pick<Host, 'call' | 'signal'>): Promise<Aoi[]> {
  const aois = new Map<string, Aoi>();
  for (let offset = 0; offset < MAX_AOIS; ) {
    const input = { limit: PAGE_SIZE, offset, sortBy: 'name', sortDirection: 'asc' };
    const { records, meta } = (await host.call('skylight', 'searchAOIs', { input }, host.signal)) as AoiPage;
    for (const record of records) {
      const id = record?.id ?? record?.properties?.aoiId;
      if (id) aois.set(id, { id, name: record?.properties?.name ?? id, kind: 'aoi', geometry: record?.geometry });
    }
    offset += records.length;
    if (records.length === 0 || offset >= (meta?.total ?? Infinity)) break;
  }
  return [...aois.values()];
}

/** The account's AOIs, or why they could not be listed, for callers that can answer without them. */
export async function tryAois(host: Pick<Host, 'call' | 'signal'>): Promise<{ aois: Aoi[]; error?: SkylightError }> {
  try {
    return { aois: await listAois(host) };
  } catch (error) {
    if (error instanceof SkylightError) return { aois: [], error };
    throw error;
  }
}

/** Says so when `tryAois` failed. */
export function unsearchedAoiNotes(error: SkylightError | undefined): Note[] {
  if (!error) return [];
  return [
    { code: 'not_checked', message: `Your Skylight AOIs were not searched: ${error.message}`, subjects: ['aois'] },
  ];
}

export function aoiPolygons({ geometry }: Aoi): Polygons {
  return readFeatures({ type: 'Feature', geometry }).flatMap((feature) => feature.polygons);
}

export function aoiBoundary(aoi: Aoi): Boundary {
  const polygons = aoiPolygons(aoi);
  if (polygons.length === 0)
    throw badInput('no_area', 'Skylight gave no polygon for that AOI, so it cannot be searched.');
  return { region: { ...zoneOf(aoi), source: { name: 'Your Skylight AOI' }, bbox: boundingBox(polygons) }, polygons };
}
