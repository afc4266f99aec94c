import type { Point } from './records.ts';

/** West, south, east, north. Inside the generated world, longitudes run on past 180 rather than wrapping. */
export type Box = readonly [number, number, number, number];
export type Ring = readonly (readonly number[])[];

export const inBox = ({ lat, lon }: Point, [west, south, east, north]: Box): boolean =>
  lon >= west && lon <= east && lat >= south && lat <= north;

export const boxesMeet = (a: Box, b: Box): boolean => a[0] <= b[2] && b[0] <= a[2] && a[1] <= b[3] && b[1] <= a[3];

export function boundsOf(ring: Ring): Box {
  const lons = ring.map(([lon = 0]) => lon);
  const lats = ring.map(([, lat = 0]) => lat);
  return [Math.min(...lons), Math.min(...lats), Math.max(...lons), Math.max(...lats)];
}

export const ringOf = ([west, south, east, north]: Box): number[][] => [
  [west, south],
  [east, south],
  [east, north],
  [west, north],
  [west, south],
];

export function cutAt180(box: Box): Box[] {
  const [west, south, east, north] = box;
  if (east <= 180) return [box];
  if (west >= 180) return [[west - 360, south, east - 360, north]];
  return [
    [west, south, 180, north],
    [-180, south, east - 360, north],
  ];
}

export function inRing({ lat, lon }: Point, ring: Ring): boolean {
  let inside = false;
  for (let i = 1; i < ring.length; i++) {
    const [x0 = 0, y0 = 0] = ring[i - 1] ?? [];
    const [x1 = 0, y1 = 0] = ring[i] ?? [];
    if (y0 > lat !== y1 > lat && lon < x0 + ((lat - y0) / (y1 - y0)) * (x1 - x0)) inside = !inside;
  }
  return inside;
}

export const rounded = (value: number, digits: number): number => Math.round(value * 10 ** digits) / 10 ** digits;

/** A point as the API shows it: within ±180, to about a metre. */
export const published = ({ lat, lon }: Point): Point => ({
  lat: rounded(lat, 5),
  lon: rounded(lon > 180 ? lon - 360 : lon, 5),
});

export const KM_PER_NM = 1.852;
const RADIANS = Math.PI / 180;

// The world lies in the tropics and its legs are short, so a flat chart is good to a fraction of a percent.
const eastingNm = (a: Point, b: Point): number => (b.lon - a.lon) * 60 * Math.cos(((a.lat + b.lat) / 2) * RADIANS);
const northingNm = (a: Point, b: Point): number => (b.lat - a.lat) * 60;

export const distanceNm = (a: Point, b: Point): number => Math.hypot(eastingNm(a, b), northingNm(a, b));

export const bearing = (a: Point, b: Point): number =>
  (Math.round(Math.atan2(eastingNm(a, b), northingNm(a, b)) / RADIANS) + 360) % 360;

export const between = (a: Point, b: Point, share: number): Point => ({
  lat: a.lat + (b.lat - a.lat) * share,
  lon: a.lon + (b.lon - a.lon) * share,
});

export const moved = ({ lat, lon }: Point, course: number, nm: number): Point => ({
  lat: lat + (nm * Math.cos(course * RADIANS)) / 60,
  lon: lon + (nm * Math.sin(course * RADIANS)) / 60 / Math.cos(lat * RADIANS),
});

export function areaKm2(ring: Ring): number {
  const [, south, , north] = boundsOf(ring);
  const doubled = ring.slice(1).reduce((sum, [x1 = 0, y1 = 0], i) => {
    const [x0 = 0, y0 = 0] = ring[i] ?? [];
    return sum + x0 * y1 - x1 * y0;
  }, 0);
  return Math.round(Math.abs(doubled / 2) * (60 * KM_PER_NM) ** 2 * Math.cos(((south + north) / 2) * RADIANS));
}
