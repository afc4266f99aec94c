/** `[low, high)`: milliseconds on `key` and `time`, degrees on `lon` and `lat`. */
export type Range = readonly [low: number, high: number];

/**
 * A part of a search, with the axes that its source can filter on. `key` is also what pages are sorted by, newest
 * first. For events it is the time of the last update, and `time` is the start.
 */
export interface Cell {
  key?: Range;
  time?: Range;
  lon?: Range;
  lat?: Range;
}
export type Axis = keyof Cell;

const TEN_METRES = 1e-4;
const FINEST = { key: 1, time: 1, lon: TEN_METRES, lat: TEN_METRES };
/** A page that lies within this share of its cell is a cluster, and is cut out in one step. */
const CLUSTER_SHARE = 1 / 500;

const widthOf = (range: Range | undefined): number => (range ? range[1] - range[0] : 0);

export function cutAt(cell: Cell, axis: Axis, cuts: readonly number[]): Cell[] {
  const [low, high] = cell[axis] ?? [0, 0];
  const edges = [low, ...new Set(cuts.filter((cut) => cut > low && cut < high)), high];
  return edges.slice(1).map((edge, index) => ({ ...cell, [axis]: [edges[index], edge] }));
}

export function evenCuts([low, high]: Range, axis: Axis, pieces: number): number[] {
  const cuts = Array.from({ length: pieces - 1 }, (_, index) => low + ((high - low) * (index + 1)) / pieces);
  return FINEST[axis] === 1 ? cuts.map(Math.round) : cuts;
}

/** Divides a cell whose rows all share one key: by time while it can, then by space. Empty when it is too small. */
export function splitTies(cell: Cell, sampleOn: (axis: Axis) => number[], pieces: number): Cell[] {
  const longerSide = widthOf(cell.lon) >= widthOf(cell.lat) ? 'lon' : 'lat';
  const axis = widthOf(cell.time) > FINEST.time ? 'time' : longerSide;
  const range = cell[axis];
  if (!range || (axis !== 'time' && widthOf(range) < 3 * FINEST[axis])) return [];
  const sample = sampleOn(axis).sort((a, b) => a - b);
  const first = sample[Math.floor(sample.length * 0.1)] ?? range[0];
  const last = sample[Math.floor(sample.length * 0.9)] ?? range[1];
  if (last - first <= widthOf(range) * CLUSTER_SHARE) {
    const cells = cutAt(cell, axis, [axis === 'time' ? first : first - FINEST[axis], last + FINEST[axis]]);
    if (cells.length > 1) return cells;
  }
  return cutAt(cell, axis, evenCuts(range, axis, pieces));
}
