import { type Failure, SkylightError, upstreamFailed, upstreamFailureOf } from '../errors.ts';
import { MAX_IN_FLIGHT } from '../host.ts';
import { type Axis, type Cell, cutAt, evenCuts, splitTies } from './cells.ts';

/** Skylight's totals stop here, and it refuses an offset beyond. */
export const RESULT_CAP = 10_000;
const MAX_ROWS = 500_000;
const MAX_REQUESTS = 3000;
const MAX_FAILURES = 16;
const ATTEMPTS = 3;
/** Pieces are cut to fill this share of a page, because rows are never spread evenly. */
const PAGE_FILL = 0.85;
/** A revision can become searchable a little after the time that it is stamped with. */
const INDEXING_LAG_MS = 60_000;

export interface Page<Row> {
  rows: Row[];
  /** How many rows match, up to `RESULT_CAP`. */
  total: number;
  /** How many more rows came but could not be read. */
  unreadable: number;
}

export interface Source<Row> {
  fetch(cell: Cell, offset: number): Promise<Page<Row>>;
  idOf(row: Row): string;
  valueOn(axis: Axis, row: Row): number;
  /** A row's key moves to the present when the row is revised. */
  revisable?: boolean;
}

export interface Collected<Row> {
  rows: Row[];
  /** Why rows may be missing. */
  failure?: Failure;
}

/**
 * Reads every row in `roots` from a live index. A row that exists throughout is returned exactly once.
 *
 * Offsets slip when rows come and go, so each page is instead the top of a cell, and what it leaves becomes smaller
 * cells. Rejects when nothing at all could be read.
 */
export async function collect<Row>(source: Source<Row>, roots: readonly Cell[]): Promise<Collected<Row>> {
  const found = new Map<string, Row>();
  const failures: Failure[] = [];
  const keyOf = (row: Row | undefined) => (row ? source.valueOn('key', row) : Number.NaN);
  const giveUp = (code: string, message: string) => void failures.push(upstreamFailed(code, message).failure);
  let requests = 0;
  let inFlight = 0;
  let fatal: unknown;

  /** Undefined when the page could not be read, which leaves a failure on record. */
  async function read(cell: Cell, offset = 0, attempt = 1): Promise<Page<Row> | undefined> {
    if (fatal || failures.length >= MAX_FAILURES) return undefined;
    if (found.size > MAX_ROWS || requests++ > MAX_REQUESTS) {
      return giveUp('too_many_records', 'The search passed its limit of 500,000 records or 3,000 requests. Narrow it.');
    }
    let page: Page<Row>;
    inFlight++;
    try {
      page = await source.fetch(cell, offset);
    } catch (error) {
      fatal ??= error instanceof SkylightError && error.failure.kind === 'upstream_failed' ? undefined : error;
      return void failures.push(upstreamFailureOf(error));
    } finally {
      inFlight--;
    }
    if (page.unreadable > 0) giveUp('bad_records', 'Skylight sent records that could not be read.');
    if (page.rows.length === 0 && page.total > offset) {
      if (attempt < ATTEMPTS && page.unreadable === 0) return read(cell, offset, attempt + 1);
      return giveUp('empty_page', 'Skylight counted records but did not send them.');
    }
    for (const row of page.rows) {
      const id = source.idOf(row);
      const known = found.get(id);
      if (!known || !(keyOf(known) > keyOf(row))) found.set(id, row);
    }
    return page;
  }

  const isWhole = (page: Page<Row>) => page.rows.length + page.unreadable >= page.total;
  const visitAll = (cells: Cell[]) => Promise.all(cells.map(async (cell) => finish(cell, await read(cell))));

  /** Reads what `page`, the top of `cell`, left out. */
  async function finish(cell: Cell, page: Page<Row> | undefined): Promise<unknown> {
    if (!page || isWhole(page)) return;
    if (!cell.key) return finishTies(cell, page);
    const [low, high] = cell.key;
    const cursor = keyOf(page.rows.at(-1));
    if (!(cursor >= low && cursor < high && cursor <= keyOf(page.rows[0]))) {
      return giveUp('bad_order', 'Skylight ignored the order or the bounds of a search.');
    }
    if (cursor === keyOf(page.rows[0])) {
      const older: Cell[] = cursor > low ? [{ ...cell, key: [low, cursor] }] : [];
      return Promise.all([finishTies({ ...cell, key: [cursor, cursor + 1] }, page), visitAll(older)]);
    }
    // Every extra piece ends in a part-filled page, so there are only as many as would otherwise stand idle.
    const pagesLeft = page.total >= RESULT_CAP ? MAX_IN_FLIGHT : Math.ceil(page.total / page.rows.length) - 1;
    const pieces = Math.max(1, Math.min(MAX_IN_FLIGHT - inFlight, pagesLeft));
    const likelyLow = Math.max(low, Math.min(cell.time?.[0] ?? low, cursor));
    return visitAll(cutAt({ ...cell, key: [low, cursor + 1] }, 'key', evenCuts([likelyLow, cursor], 'key', pieces)));
  }

  function finishTies(cell: Cell, page: Page<Row>): Promise<unknown> {
    const pieces = page.total >= RESULT_CAP ? 4 : Math.ceil(page.total / (page.rows.length * PAGE_FILL));
    const sampleOn = (axis: Axis) => page.rows.map((row) => source.valueOn(axis, row));
    const cells = splitTies(cell, sampleOn, Math.min(pieces, MAX_IN_FLIGHT));
    return cells.length > 0 ? visitAll(cells) : readByOffset(cell);
  }

  /** For rows at one instant and one spot. Pages overlap, and each must start inside the last to rule out a slip. */
  async function readByOffset(cell: Cell): Promise<void> {
    const seen = new Set<string>();
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      let previous: string[] = [];
      for (let offset = 0; offset < RESULT_CAP; offset += Math.ceil(previous.length / 2)) {
        const page = await read(cell, offset);
        if (!page) return;
        const ids = page.rows.map(source.idOf);
        for (const id of ids) seen.add(id);
        if (offset > 0 && !ids.some((id) => previous.includes(id))) break;
        if (offset + ids.length >= page.total) {
          if (page.total < RESULT_CAP && seen.size >= page.total) return;
          break;
        }
        previous = ids;
      }
    }
    giveUp('too_dense', 'Skylight could not list all the records that share one time and one place.');
  }

  /** A row revised meanwhile has jumped above the first page, so the top is read again until it fits one page. */
  async function visitRoot(root: Cell, round = 1): Promise<void> {
    const page = await read(root);
    await finish(root, page);
    if (!page || isWhole(page) || !source.revisable || !root.key) return;
    if (round > ATTEMPTS * 2)
      return giveUp('unsettled', 'Skylight kept changing the records faster than they were read.');
    const since = Math.max(keyOf(page.rows[0]) - INDEXING_LAG_MS, keyOf(page.rows[page.rows.length >> 2]));
    await visitRoot({ ...root, key: [since + 1, root.key[1]] }, round + 1);
  }

  await Promise.all(roots.map((root) => visitRoot(root)));
  const [failure] = failures;
  if (failure && found.size === 0) throw new SkylightError(failure);
  return { rows: [...found.values()], failure };
}

/** Joins searches for different rows. One that failed outright makes the whole partial, unless none found a row. */
export async function collectAll<Row>(searches: readonly Promise<Collected<Row>>[]): Promise<Collected<Row>> {
  const parts = await Promise.all(searches.map(orNothing));
  const rows = ([] as Row[]).concat(...parts.map((part) => part.rows));
  const failure = parts.find((part) => part.failure)?.failure;
  if (failure && rows.length === 0) throw new SkylightError(failure);
  return { rows, failure };
}

/** For a search that an answer can do without: a failed upstream gives no rows and the failure. */
export function orNothing<Row>(search: Promise<Collected<Row>>): Promise<Collected<Row>> {
  return search.catch((error: unknown) => ({ rows: [], failure: upstreamFailureOf(error) }));
}
