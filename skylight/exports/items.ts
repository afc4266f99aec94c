import * as z from 'zod';
import type { Polygons, Vertex } from '../geo/polygons.ts';
import type { ResultFile } from '../result.ts';

export type Scalar = string | number | boolean;

export type Geometry =
  | { type: 'Point'; coordinates: Vertex }
  | { type: 'MultiLineString'; coordinates: Vertex[][] }
  | { type: 'MultiPolygon'; coordinates: Polygons };

/** A record of any command, in the form that every format is written from. */
export interface Item {
  /** Nested values under joined keys, such as `vessel1_name` and `end_time`. */
  fields: Record<string, Scalar>;
  title: string;
  geometry?: Geometry;
}

const vertexSchema = z.tuple([z.number(), z.number()]);
const pathSchema = z.array(vertexSchema).min(2);
const polygonsSchema = z.object({
  type: z.literal('MultiPolygon'),
  coordinates: z.array(z.array(z.array(vertexSchema))),
});
const MAX_DEPTH = 6;

export function itemsOf({ records }: ResultFile): Item[] {
  return records.map(({ geometry, path, ...record }) => {
    const fields: Item['fields'] = {};
    for (const [key, value] of Object.entries(record)) flatten(key, value, fields, 0);
    return { fields, title: titleOf(fields), geometry: geometryOf(geometry, path, fields) };
  });
}

/** What a reader of the file alone must be told, one sentence each. */
export function provenanceOf({
  command,
  count,
  complete,
  area,
  window,
  filters,
  queriedAt,
  dataCutoff,
  notes,
  credits,
}: ResultFile): string[] {
  const sources = area?.sources.map(({ name, version }) => (version ? `${name}, ${version}` : name)).join('; ');
  const filterTexts = Object.entries(filters ?? {}).map(([key, value]) => `${key} ${value}`);
  return [
    `skylight ${command}: ${complete ? '' : 'INCOMPLETE, at least '}${count} ${count === 1 ? 'record' : 'records'}.`,
    area &&
      `Area: ${area.name}${area.bufferNm ? ` and ${area.bufferNm} nm around it` : ''}${sources ? ` (${sources})` : ''}.`,
    window && `Window: ${window.from} to ${window.to}.`,
    filterTexts.length > 0 && `Filters: ${filterTexts.join('; ')}.`,
    `Retrieved: ${queriedAt}.${dataCutoff ? ` Estimated data cut-off: ${dataCutoff}.` : ''}`,
    ...notes.map(({ message }) => message),
    credits.length > 0 && `Sources: ${credits.join('; ')}`,
  ].filter((line) => typeof line === 'string');
}

function flatten(key: string, value: unknown, into: Item['fields'], depth: number): void {
  if (value === null || value === undefined || depth > MAX_DEPTH) return;
  if (typeof value !== 'object') into[key] = value as Scalar;
  else if (!Array.isArray(value))
    for (const [name, inner] of Object.entries(value)) flatten(`${key}_${name}`, inner, into, depth + 1);
  else if (value.some((item) => typeof item === 'object')) {
    for (const [i, item] of value.entries()) flatten(`${key.replace(/s$/, '')}${i + 1}`, item, into, depth + 1);
  } else if (value.length > 0) into[key] = value.join('; ');
}

function titleOf(fields: Item['fields']): string {
  const vessels = ['vessel1_', 'vessel2_', ''].flatMap(
    (prefix) => fields[`${prefix}name`] ?? fields[`${prefix}mmsi`] ?? [],
  );
  return (
    vessels.join(' + ') ||
    String(fields.type ?? fields.sensor ?? fields.key ?? fields.position ?? fields.id ?? 'Record')
  );
}

function geometryOf(geometry: unknown, path: unknown, { lat, lon }: Item['fields']): Geometry | undefined {
  const area = geometry ? polygonsSchema.safeParse(geometry).data : undefined;
  const line = path ? pathSchema.safeParse(path).data : undefined;
  if (area) return area;
  if (line) return { type: 'MultiLineString', coordinates: cutLine(line) };
  return typeof lat === 'number' && typeof lon === 'number' ? { type: 'Point', coordinates: [lon, lat] } : undefined;
}

/** Cuts a line at 180°, where a flat map would otherwise draw it right round the world. */
function cutLine(path: Vertex[]): Vertex[][] {
  let line: Vertex[] = [];
  const lines = [line];
  for (const [lon, lat] of path) {
    const [lastLon, lastLat] = line.at(-1) ?? [lon, lat];
    if (Math.abs(lon - lastLon) > 180) {
      const edge = Math.sign(lastLon) * 180;
      const crossing = lastLat + (lat - lastLat) * ((edge - lastLon) / (lon + 2 * edge - lastLon) || 0);
      line.push([edge, crossing]);
      line = [[-edge, crossing]];
      lines.push(line);
    }
    line.push([lon, lat]);
  }
  return lines;
}
