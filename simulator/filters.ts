import { GraphQLError } from 'graphql';
import { type Box, boundsOf } from './geometry.ts';
import { instant } from './time.ts';

export type KeywordFilter = { eq?: string | null; inc?: string[] | null } | null | undefined;
export type DateFilter = { gte?: string | null; lte?: string | null; lt?: string | null } | null | undefined;
export type GeometryInput = { type: string; coordinates: unknown } | null | undefined;

export interface Paging {
  limit?: number | null;
  offset?: number | null;
  sortDirection?: 'asc' | 'desc' | null;
}

export const apiError = (message: string, code = 'BAD_USER_INPUT'): GraphQLError =>
  new GraphQLError(message, { extensions: { code } });

/** The values that a filter admits; undefined when it admits all. */
export function keywords(filter: KeywordFilter): string[] | undefined {
  const { eq, inc } = filter ?? {};
  if (eq == null) return inc ?? undefined;
  return !inc || inc.includes(eq) ? [eq] : [];
}

export const admits = (values: string[] | undefined, value: unknown): boolean =>
  !values || (value != null && values.includes(String(value)));

const ISO_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{1,6})?(Z|\+00:00)$/;

function bound(text: string | null | undefined, absent: number): number {
  if (text == null) return absent;
  const time = ISO_TIME.test(text) ? instant(text) : Number.NaN;
  // Date.parse rolls 30 February over into March.
  if (Number.isNaN(time) || !new Date(time).toISOString().startsWith(text.slice(0, 10))) {
    throw apiError(`"${text}" is not an ISO 8601 time in UTC`);
  }
  return time;
}

export function dateRange(filter: DateFilter): { from: number; to: number; has(time: string): boolean } {
  const from = bound(filter?.gte, -Infinity);
  const upTo = bound(filter?.lte, Infinity);
  const before = bound(filter?.lt, Infinity);
  const has = (text: string): boolean => {
    const time = instant(text);
    return time >= from && time <= upTo && time < before;
  };
  return { from, to: Math.min(upTo, before), has: filter ? has : () => true };
}

const isPosition = (value: unknown): value is [number, number] =>
  Array.isArray(value) &&
  value.length === 2 &&
  value.every(Number.isFinite) &&
  Math.abs(value[0]) <= 180 &&
  Math.abs(value[1]) <= 90;

/** Only a rectangle is known to work on the real service, so nothing else works here. */
export function rectangle(geometry: GeometryInput): Box | undefined {
  if (!geometry) return undefined;
  const { type, coordinates } = geometry;
  const ring: unknown = type === 'Polygon' && Array.isArray(coordinates) && coordinates.length === 1 && coordinates[0];
  if (Array.isArray(ring) && ring.length === 5 && ring.every(isPosition)) {
    const closed = String(ring[0]) === String(ring[4]);
    const fourCorners = new Set(ring.map(String)).size === 4;
    const box = boundsOf(ring);
    const onCorners = ring.every(([x, y]) => (x === box[0] || x === box[2]) && (y === box[1] || y === box[3]));
    const upright = ring.slice(1).every(([x, y], i) => x === ring[i]?.[0] || y === ring[i]?.[1]);
    if (closed && fourCorners && onCorners && upright) return box;
  }
  throw apiError('intersectsGeometry must be a Polygon of one closed, upright rectangle within ±180 and ±90');
}

const RESULT_WINDOW = 10_000;
const DEFAULT_LIMIT = 100;

export interface Page<T> {
  records: T[];
  meta: { total: number; snapshotId: null };
}

export function page<T>(matches: T[], paging: Paging, sortKey: (record: T) => number | string): Page<T> {
  const limit = paging.limit ?? DEFAULT_LIMIT;
  const offset = paging.offset ?? 0;
  if (limit < 0 || offset < 0) throw apiError('limit and offset must not be negative');
  if (offset + limit > RESULT_WINDOW) throw apiError(`offset + limit must be at most ${RESULT_WINDOW}`);
  const direction = paging.sortDirection === 'asc' ? 1 : -1;
  const records = matches
    .map((record) => ({ record, key: sortKey(record) }))
    .sort((a, b) => direction * (Number(a.key > b.key) - Number(a.key < b.key)))
    .slice(offset, offset + limit)
    .map(({ record }) => record);
  return { records, meta: { total: Math.min(matches.length, RESULT_WINDOW), snapshotId: null } };
}
