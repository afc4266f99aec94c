import { SkylightError } from '../../../skylight/errors.ts';
import type { Polygons } from '../../../skylight/geo/polygons.ts';
import type { Upstream } from '../../../skylight/host.ts';
import { callBoundaries } from '../../../skylight/regions/boundaries.ts';
import { regionsAtFiguresSchema } from '../../../skylight/regions/figures.ts';
import type { ResultFile } from '../../../skylight/result.ts';

/** The outline of a result's area. Empty for a zone that has since been removed. */
export async function boundaryOf(file: ResultFile, boundaries: Upstream): Promise<Polygons> {
  if (file.boundary) return file.boundary;
  const host = { call: (_: string, operation: string, input: unknown) => boundaries(operation, input) };
  try {
    const zones = await Promise.all([...new Set(zoneIdsOf(file))].map((id) => callBoundaries(host, 'get', { id })));
    return zones.flatMap(({ polygons }) => polygons);
  } catch (error) {
    if (error instanceof SkylightError && error.failure.kind === 'bad_input') return [];
    throw error;
  }
}

function zoneIdsOf({ command, area, figures, records }: ResultFile): string[] {
  if (command === 'regions get') return records.map(({ id }) => String(id));
  const at = regionsAtFiguresSchema.safeParse(figures).data;
  const around = at && [...at.inside, ...at.nearby].filter(({ kind }) => kind !== 'aoi' && kind !== 'high-seas');
  return (area?.zones ?? around ?? []).map(({ id }) => id);
}
