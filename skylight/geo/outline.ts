import { METRES_PER_NM } from './distance.ts';
import { forEachEdge, type Polygons, type Vertex } from './polygons.ts';
import type { Position } from './position.ts';

const EQUATOR_RADIUS_NM = 6378137 / METRES_PER_NM;
const MEAN_RADIUS_NM = 6371008.8 / METRES_PER_NM;
const ECCENTRICITY_SQUARED = 0.00669437999014;
/** A chord over this many degrees strays from its edge by about a metre. */
const CHORD_DEGREES = 0.05;
const MAX_ADDED_CHORDS = 1_000_000;
const CHORDS_PER_LEAF = 16;

type Point = [number, number, number];
/** A run of consecutive chords, in a sphere that holds them all. */
interface Run {
  centre: Point;
  radius: number;
  start: number;
  end: number;
  halves?: [Run, Run];
}

/**
 * Distance in nautical miles to the nearest boundary line, or Infinity beyond `limitNm`. It works on chords in
 * three dimensions, where 180° and the poles are nothing special. A cut along 180° is not a boundary.
 */
export function indexOutline(
  polygons: Polygons,
  contains: (position: Position) => boolean,
): (position: Position, limitNm?: number) => number {
  const chords = listChords(polygons, contains);
  const root = buildRun(chords, 0, chords.length / 6);
  return ({ lat, lon }, limitNm = Infinity) => {
    const point = toPoint(lon, lat);
    let best = limitNm;
    const gapTo = (run: Run) => length(point, run.centre) - run.radius;
    const search = (run: Run): void => {
      if (gapTo(run) >= best) return;
      if (run.halves) {
        const [a, b] = run.halves;
        const isFirstNearer = gapTo(a) < gapTo(b);
        search(isFirstNearer ? a : b);
        search(isFirstNearer ? b : a);
      } else for (let i = run.start; i < run.end; i++) best = Math.min(best, distanceToChord(point, chords, i * 6));
    };
    search(root);
    const arc = 2 * MEAN_RADIUS_NM * Math.asin(Math.min(1, best / (2 * MEAN_RADIUS_NM)));
    return best < limitNm && arc <= limitNm ? arc : Infinity;
  };
}

/** Six numbers for each chord: its two ends. */
function listChords(polygons: Polygons, contains: (position: Position) => boolean): number[] {
  const rings = polygons.flat();
  const span = (from: Vertex, to: Vertex) => Math.abs(to[0] - from[0]) + Math.abs(to[1] - from[1]);
  let total = 0;
  for (const ring of rings) {
    forEachEdge(ring, (from, to) => {
      total += span(from, to);
    });
  }
  const stride = Math.max(CHORD_DEGREES, total / MAX_ADDED_CHORDS);
  const isCut = (lat: number) => contains({ lat, lon: 179.999999 }) === contains({ lat, lon: -179.999999 });
  const chords: number[] = [];
  for (const ring of rings) {
    let last = toPoint(...(ring[0] as Vertex));
    forEachEdge(ring, (from, to) => {
      const steps = Math.ceil(span(from, to) / stride);
      const isOn180 = Math.abs(from[0]) > 179.999999 && Math.abs(to[0] - from[0]) < 1e-6;
      const rise = (to[1] - from[1]) / steps;
      for (let step = 1; step <= steps; step++) {
        const lat = from[1] + rise * step;
        const next = toPoint(from[0] + ((to[0] - from[0]) * step) / steps, lat);
        if (!(isOn180 && isCut(lat - rise / 2))) chords.push(last[0], last[1], last[2], next[0], next[1], next[2]);
        last = next;
      }
    });
  }
  return chords;
}

function buildRun(chords: number[], start: number, end: number): Run {
  if (end - start <= CHORDS_PER_LEAF) {
    const pointAt = (i: number) => chords.slice(i * 3, i * 3 + 3) as Point;
    const centre = start === end ? toPoint(0, 0) : pointAt(start + end);
    let radius = 0;
    for (let i = start * 2; i < end * 2; i++) radius = Math.max(radius, length(centre, pointAt(i)));
    return { centre, radius, start, end };
  }
  const middle = (start + end) >> 1;
  const [a, b] = [buildRun(chords, start, middle), buildRun(chords, middle, end)];
  const centre = a.centre.map((value, axis) => (value + (b.centre[axis] as number)) / 2) as Point;
  return { centre, radius: length(a.centre, centre) + Math.max(a.radius, b.radius), start, end, halves: [a, b] };
}

function distanceToChord(point: Point, chords: number[], at: number): number {
  let along = 0;
  let chordSquared = 0;
  let offsetSquared = 0;
  for (let axis = 0; axis < 3; axis++) {
    const origin = chords[at + axis] as number;
    const chord = (chords[at + axis + 3] as number) - origin;
    const offset = (point[axis] as number) - origin;
    along += chord * offset;
    chordSquared += chord * chord;
    offsetSquared += offset * offset;
  }
  const share = along <= 0 ? 0 : Math.min(1, along / chordSquared);
  return Math.sqrt(Math.max(0, offsetSquared - 2 * share * along + share * share * chordSquared));
}

function length(a: Point, b: Point): number {
  return Math.sqrt((a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2 + (a[2] - b[2]) ** 2);
}

/** Earth-centred coordinates on the WGS 84 ellipsoid, in nautical miles. */
function toPoint(lon: number, lat: number): Point {
  const [phi, lambda] = [(lat * Math.PI) / 180, (lon * Math.PI) / 180];
  const normal = EQUATOR_RADIUS_NM / Math.sqrt(1 - ECCENTRICITY_SQUARED * Math.sin(phi) ** 2);
  const fromAxis = normal * Math.cos(phi);
  return [
    fromAxis * Math.cos(lambda),
    fromAxis * Math.sin(lambda),
    normal * (1 - ECCENTRICITY_SQUARED) * Math.sin(phi),
  ];
}
