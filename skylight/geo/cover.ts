import { type Box, boxWidth, type Polygons, ringBox, splitBox } from './polygons.ts';
import type { Position } from './position.ts';

const MAX_BOXES = 8;
/** Search engines take a polygon wider than 180° to go the other way round, so stay well short of that. */
const MAX_WIDTH_DEGREES = 120;
/** A degree of latitude is shortest at the equator. */
const MIN_NM_PER_DEGREE = 59.7;

/** A few boxes that hold everything within `marginNm` of the polygons. None crosses 180° or overlaps another. */
export function coverWithBoxes(polygons: Polygons, marginNm: number): Box[] {
  const pieces = polygons.flatMap(([outer = []]) => splitBox(padBox(ringBox(outer), marginNm)));
  let boxes: Box[] = [];
  for (const piece of pieces.sort((a, b) => size(b) - size(a))) {
    boxes = absorb(boxes, piece);
    if (boxes.length > MAX_BOXES) boxes = mergeCheapestPair(boxes);
  }
  return boxes.flatMap(sliceByWidth);
}

/** Grows a box by at least `marginNm` on every side. Either box may cross 180°. */
export function padBox(box: Box, marginNm: number): Box {
  const [west, south, east, north] = box;
  const margin = marginNm / MIN_NM_PER_DEGREE;
  const [low, high] = [Math.max(-90, south - margin), Math.min(90, north + margin)];
  const sideways = margin / Math.cos((Math.max(-low, high) * Math.PI) / 180);
  if (boxWidth(box) + 2 * sideways >= 360) return [-180, low, 180, high];
  const [left, right] = [west - sideways, east + sideways];
  return [left < -180 ? left + 360 : left, low, right > 180 ? right - 360 : right, high];
}

export function boxContains([west, south, east, north]: Box, { lat, lon }: Position): boolean {
  if (lat < south || lat > north) return false;
  if (Math.abs(lon) === 180 && (west === -180 || east === 180)) return true;
  return west <= east ? lon >= west && lon <= east : lon >= west || lon <= east;
}

function absorb(boxes: Box[], box: Box): Box[] {
  const met = boxes.find(
    (other) => other[0] <= box[2] && box[0] <= other[2] && other[1] <= box[3] && box[1] <= other[3],
  );
  return met ? absorb(boxes.toSpliced(boxes.indexOf(met), 1), union(met, box)) : [...boxes, box];
}

function mergeCheapestPair(boxes: Box[]): Box[] {
  const { a, b } = boxes
    .flatMap((a, i) => boxes.slice(i + 1).map((b) => ({ a, b, waste: size(union(a, b)) - size(a) - size(b) })))
    .reduce((best, pair) => (pair.waste < best.waste ? pair : best));
  return absorb(
    boxes.filter((box) => box !== a && box !== b),
    union(a, b),
  );
}

function sliceByWidth([west, south, east, north]: Box): Box[] {
  const count = Math.ceil((east - west) / MAX_WIDTH_DEGREES);
  const edge = (i: number) => (i === count ? east : west + ((east - west) * i) / count);
  return Array.from({ length: count }, (_, i) => [edge(i), south, edge(i + 1), north]);
}

function union(a: Box, b: Box): Box {
  return [Math.min(a[0], b[0]), Math.min(a[1], b[1]), Math.max(a[2], b[2]), Math.max(a[3], b[3])];
}

function size([west, south, east, north]: Box): number {
  return (east - west) * (north - south);
}
