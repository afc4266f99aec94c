import * as z from 'zod';
import { upstreamFailed } from '../errors.ts';
import type { Box } from '../geo/polygons.ts';
import type { Host } from '../host.ts';
import type { Cell, Range } from '../paging/cells.ts';
import { type Page, RESULT_CAP } from '../paging/collect.ts';
import { toIso } from './fields.ts';
import type { QUERIES } from './queries.ts';

/** About 10 cm, so that a point on the line between two cells is inside both. */
const OVERLAP_DEGREES = 1e-6;

const pageSchema = z.object({
  records: z.array(z.unknown()),
  meta: z.object({ total: z.number().nullish() }).nullish(),
});

/** One page of a search. `readRow` returns undefined for a record that it cannot read. */
export async function fetchPage<Row>(
  host: Host,
  field: keyof typeof QUERIES,
  input: { limit: number; offset?: number; [filter: string]: unknown },
  readRow: (record: unknown) => Row | undefined,
): Promise<Page<Row>> {
  const { offset = 0, ...rest } = input;
  const limit = Math.min(input.limit, RESULT_CAP - offset);
  const variables = { input: { ...rest, limit, sortDirection: 'desc', ...(offset > 0 && { offset }) } };
  const page = pageSchema.safeParse(await host.call('skylight', field, variables, host.signal)).data;
  if (!page) throw upstreamFailed('bad_response', `Skylight's answer to ${field} had an unknown shape.`);
  const rows = page.records.map(readRow).filter((row) => row !== undefined);
  const total = page.meta?.total ?? (page.records.length < limit ? offset + page.records.length : RESULT_CAP);
  return { rows, total, unreadable: page.records.length - rows.length };
}

export function dateFilter([from, to]: Range = [-Infinity, Infinity]): { gte?: string; lt?: string } | undefined {
  if (from === -Infinity && to === Infinity) return undefined;
  return { ...(from > -Infinity && { gte: toIso(from) }), ...(to < Infinity && { lt: toIso(to) }) };
}

export function boxCell([west, south, east, north]: Box): Cell {
  return { lon: [west, east], lat: [south, north] };
}

export function rectangleOf({ lon, lat }: Cell): object | undefined {
  if (!lon || !lat) return undefined;
  const [west, east] = [Math.max(-180, lon[0] - OVERLAP_DEGREES), Math.min(180, lon[1] + OVERLAP_DEGREES)];
  const [south, north] = [Math.max(-90, lat[0] - OVERLAP_DEGREES), Math.min(90, lat[1] + OVERLAP_DEGREES)];
  const ring = [
    [west, south],
    [east, south],
    [east, north],
    [west, north],
    [west, south],
  ];
  return { type: 'Polygon', coordinates: [ring] };
}
