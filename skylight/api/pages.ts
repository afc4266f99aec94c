import * as z from 'zod';
import { upstreamFailed } from '../errors.ts';
import type { Box } from '../geo/polygons.ts';
import type { Host } from '../host.ts';
import type { Cell, Range } from '../paging/cells.ts';
import { type Page, RESULT_CAP } from '../paging/collect.ts';
import { toIso } from '../time/units.ts';
import type { QUERIES } from './queries.ts';

/** About 10 cm, so that a point on the line between two cells is inside both. */
const OVERLAP_DEGREES = 1e-6;

const pageSchema = z.object({
  records: z.custom<unknown[]>(Array.isArray),
  meta: z.object({ total: z.number().nullish() }).nullish(),
});

/**
 * One page of a search. `readRow` returns undefined for a record that it cannot read. A search that takes no offset
 * gives `filterAfter`, the filter for the records that follow a row.
 */
export async function fetchPage<Row>(
  host: Host,
  field: keyof typeof QUERIES,
  input: { limit: number; offset?: number; [filter: string]: unknown },
  readRow: (record: unknown) => Row | undefined,
  filterAfter?: (last: Row) => object,
): Promise<Page<Row>> {
  const { offset = 0, ...rest } = input;
  const limit = Math.min(input.limit, RESULT_CAP - offset);
  async function ask(paging: object) {
    const variables = { input: { ...rest, sortDirection: 'desc', ...paging } };
    const page = pageSchema.safeParse(await host.call('skylight', field, variables, host.signal)).data;
    if (!page) throw upstreamFailed('bad_response', `Skylight's answer to ${field} had an unknown shape.`);
    return page;
  }
  const { records, meta } = await ask({ limit, ...(offset > 0 && { offset }) });
  const sent = records.length;
  const rows = records.map(readRow).filter((row) => row !== undefined);
  // The promises that waited for the page are in V8's old generation by now, and would keep it until a full collection.
  records.length = 0;
  const end = offset + sent;
  /** A short page may be the end, or Skylight's own limit on a page. */
  async function hasMore(): Promise<boolean> {
    const last = rows.at(-1);
    if (sent >= limit) return true;
    return (
      last !== undefined && (await ask({ limit: 1, ...(filterAfter?.(last) ?? { offset: end }) })).records.length > 0
    );
  }
  const total = meta?.total ?? ((await hasMore()) ? RESULT_CAP : end);
  return { rows, total, unreadable: sent - rows.length };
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
