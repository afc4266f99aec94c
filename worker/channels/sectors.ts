import * as z from 'zod';
import type { Store } from '../../core/store.ts';
import { fold } from '../../skylight/fold.ts';
import { boundingBox, type Polygons } from '../../skylight/geo/polygons.ts';
import type { UpstreamCall } from '../../skylight/host.ts';
import { createGazetteer } from '../../skylight/regions/gazetteer.ts';
import type { Boundary } from '../../skylight/regions/region.ts';
import { polygonsSchema } from '../../skylight/result.ts';

/** A patrol sector that a conversation has drawn. Its outline is a record of its own, read only when it is used. */
export const sectorSchema = z.object({
  name: z.string(),
  outline: z.string(),
  addedBy: z.string(),
  addedAt: z.string(),
});
export type Sector = z.infer<typeof sectorSchema>;

const lookUpSchema = z.object({ name: z.string().max(200).optional(), id: z.string().optional() });
const knownSchema = z.object({ verdict: z.enum(['clear', 'ambiguous']) });

export const sectorId = (name: string): string => `sector:${fold(name).replaceAll(' ', '-')}`;

export async function saveOutline(store: Store, outline: string, polygons: Polygons): Promise<void> {
  await store.set(`outline:${outline}`, polygons);
}

export async function deleteOutline(store: Store, outline: string): Promise<void> {
  await store.delete(`outline:${outline}`);
}

/** Lays a conversation's sectors over the shared boundary store, which they never enter. */
export function withSectors(call: UpstreamCall, store: Store, sectors: Sector[]): UpstreamCall {
  if (sectors.length === 0) return call;
  const places = sectors.map((sector) => ({ id: sectorId(sector.name), name: sector.name, kind: 'custom' as const }));

  async function boundaryOf(at: number): Promise<Boundary | undefined> {
    const [sector, place] = [sectors[at], places[at]];
    const polygons = sector && (await store.get(`outline:${sector.outline}`, polygonsSchema));
    if (!sector || !place || !polygons) return undefined;
    const source = { name: sector.addedBy, version: sector.addedAt.slice(0, 10) };
    return { region: { ...place, source, bbox: boundingBox(polygons) }, polygons };
  }

  return async (upstream, operation, input, signal) => {
    const { name, id } = (upstream === 'boundaries' && lookUpSchema.safeParse(input).data) || {};
    if (operation === 'search' && name !== undefined) {
      const match = createGazetteer(places)(name);
      if (match.verdict === 'clear') {
        const ofSector = { ...match, stored: places.length };
        if (match.chosen.some((place) => [name.trim().toLowerCase(), sectorId(name)].includes(place.id)))
          return ofSector;
        // "Fiji" is the country's zone even beside a sector called "Fiji bank".
        const ofStore = await call(upstream, operation, input, signal);
        return knownSchema.safeParse(ofStore).success ? ofStore : ofSector;
      }
    }
    const boundary = operation === 'get' && (await boundaryOf(places.findIndex((place) => place.id === id)));
    return boundary || call(upstream, operation, input, signal);
  };
}
