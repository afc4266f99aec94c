import { type Box, type Polygons, type Ring, ringBox, type Vertex } from '../../../skylight/geo/polygons.ts';
import type { Point, View } from './view.ts';

const FINEST_PIXELS = 0.8;
const OFFSCREEN_PIXELS = 8;
/** Publishers cut their polygons a hair short of 180°. */
const SEAM_DEGREES = 179.999;

export interface BoxedPolygon {
  rings: Ring[];
  box: Box;
}

export function boxed(polygons: Polygons): BoxedPolygon[] {
  return polygons.map((rings) => ({ rings, box: ringBox(rings[0] ?? []) }));
}

export function coordinates([x, y]: Point): string {
  return `${Math.round(x * 10) / 10} ${Math.round(y * 10) / 10}`;
}

/**
 * SVG path data for polygons that are cut at 180°, and how many of its vertices are in view. The outline leaves out
 * the cut, which is no coast or border.
 */
export function polygonPaths(polygons: BoxedPolygon[], view: View): { fill: string; outline: string; inView: number } {
  const [west, south, east, north] = view.box;
  const rings = polygons.flatMap(({ rings, box }) =>
    [-360, 0, 360]
      .filter((turn) => box[0] + turn <= east && box[2] + turn >= west && box[1] <= north && box[3] >= south)
      .flatMap((turn) => rings.map((ring) => visibleVertices(ring, turn, view))),
  );
  const drawn = rings.filter((ring) => ring.length > 2);
  const trace = (lifts: (ring: Projected[], i: number) => boolean) =>
    drawn
      .map((ring) => ring.map(({ point }, i) => (i === 0 || lifts(ring, i) ? 'M' : 'L') + coordinates(point)).join(''))
      .join('');
  const inView = drawn.flat().filter(({ beyond }) => beyond === 0).length;
  return {
    inView,
    fill: trace(() => false),
    outline: trace((ring, i) => Boolean(ring[i]?.onSeam && ring[i - 1]?.onSeam)),
  };
}

interface Projected {
  point: Point;
  onSeam: boolean;
  /** A bit for each side of the view that it lies beyond. */
  beyond: number;
}

/** Drops the vertices that change no pixel: those too near the last one kept, and runs beyond one side of the view. */
function visibleVertices(ring: Ring, turn: number, view: View): Projected[] {
  const kept: Projected[] = [];
  ring.forEach(([lon, lat], index) => {
    const point = view.project([lon + turn, lat]);
    const onSeam = Math.abs(lon) >= SEAM_DEGREES;
    const last = kept.at(-1);
    const isNear = last && Math.abs(point[0] - last.point[0]) + Math.abs(point[1] - last.point[1]) < FINEST_PIXELS;
    if (isNear && onSeam === last.onSeam && index < ring.length - 1) return;
    const beyond = sidesBeyond(point, view);
    if (beyond & (last?.beyond ?? 0) & (kept.at(-2)?.beyond ?? 0)) kept.pop();
    kept.push({ point, onSeam, beyond });
  });
  return kept;
}

function sidesBeyond([x, y]: Point, { width, height }: View): number {
  const sides = (value: number, size: number) =>
    value < -OFFSCREEN_PIXELS ? 1 : value > size + OFFSCREEN_PIXELS ? 2 : 0;
  return sides(x, width) | (sides(y, height) << 2);
}

/** SVG path data for lines. Each step goes the short way round the world. */
export function linePaths(lines: Vertex[][], view: View): string {
  return lines
    .map((line) => {
      let last = view.nearest(line[0]?.[0] ?? 0);
      return line
        .map(([lon, lat], i) => {
          last = lon - 360 * Math.round((lon - last) / 360);
          return (i === 0 ? 'M' : 'L') + coordinates(view.project([last, lat]));
        })
        .join('');
    })
    .join('');
}
