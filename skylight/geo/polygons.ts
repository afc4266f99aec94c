import { destination } from './distance.ts';
import type { Position } from './position.ts';

export type Vertex = [lon: number, lat: number];
/** Closed: the last vertex repeats the first. Edges are straight in longitude and latitude, as in GeoJSON. */
export type Ring = Vertex[];
/** The coordinates of a GeoJSON MultiPolygon, cut at 180°. Polygons may overlap. */
export type Polygons = Ring[][];
/** West is greater than east when the box crosses 180°. */
export type Box = [west: number, south: number, east: number, north: number];

const CIRCLE_STEPS = 180;

export function forEachEdge(ring: Ring, visit: (from: Vertex, to: Vertex) => void): void {
  for (let i = 1; i < ring.length; i++) visit(ring[i - 1] as Vertex, ring[i] as Vertex);
}

export function countVertices(polygons: Polygons): number {
  return polygons.flat().reduce((sum, ring) => sum + ring.length, 0);
}

/** In square degrees; positive when counter-clockwise. */
export function signedArea(ring: Ring): number {
  const base = ring[0]?.[1] ?? 0;
  let twice = 0;
  forEachEdge(ring, ([x1, y1], [x2, y2]) => {
    twice += (x1 - x2) * (y1 - base + (y2 - base));
  });
  return twice / 2;
}

export function ringBox(ring: Ring): Box {
  const box: Box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const vertex of ring) {
    box[0] = Math.min(box[0], vertex[0]);
    box[1] = Math.min(box[1], vertex[1]);
    box[2] = Math.max(box[2], vertex[0]);
    box[3] = Math.max(box[3], vertex[1]);
  }
  return box;
}

/** The narrowest box around the polygons, which crosses 180° when that is narrower. */
export function boundingBox(polygons: Polygons): Box {
  const boxes = polygons.map(([outer = []]) => ringBox(outer)).sort((a, b) => a[0] - b[0]);
  let [west, south, east, north] = ringBox(
    boxes.flatMap(
      ([w, s, e, n]): Ring => [
        [w, s],
        [e, n],
      ],
    ),
  );
  let widestGap = 360 - (east - west);
  let reach = west;
  for (const box of boxes) {
    if (box[0] - reach > widestGap) [widestGap, west, east] = [box[0] - reach, box[0], reach];
    reach = Math.max(reach, box[2]);
  }
  return [west, south, east, north];
}

/** In degrees of longitude. */
export function boxWidth([west, , east]: Box): number {
  return east - west + (west > east ? 360 : 0);
}

export function boxCentre(box: Box): Position {
  const [west, south, , north] = box;
  const lon = west + boxWidth(box) / 2;
  return { lat: (south + north) / 2, lon: lon > 180 ? lon - 360 : lon };
}

/** The box as one or two boxes that do not cross 180°. */
export function splitBox([west, south, east, north]: Box): Box[] {
  if (west <= east) return [[west, south, east, north]];
  return [
    [west, south, 180, north],
    [-180, south, east, north],
  ];
}

export function boxPolygons(box: Box): Polygons {
  return splitBox(box)
    .filter(([west, , east]) => west < east)
    .map(([west, south, east, north]) => [
      [
        [west, south],
        [east, south],
        [east, north],
        [west, north],
        [west, south],
      ],
    ]);
}

/** A ring for drawing; it is not cut at 180°. */
export function circleRing(centre: Position, radiusNm: number): Ring {
  return Array.from({ length: CIRCLE_STEPS + 1 }, (_, step) => {
    const { lat, lon } = destination(centre, (-360 * (step % CIRCLE_STEPS)) / CIRCLE_STEPS, radiusNm);
    return [lon, lat];
  });
}
