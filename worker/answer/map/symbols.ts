import { coordinates } from './paths.ts';
import { type Attributes, INK, path } from './svg.ts';
import type { Point } from './view.ts';

const regular = (corners: number, turn: number, reach: (corner: number) => number): Point[] =>
  Array.from({ length: corners }, (_, corner) => {
    const angle = 2 * Math.PI * (corner / corners + turn);
    return [reach(corner) * Math.sin(angle), -reach(corner) * Math.cos(angle)];
  });

const CIRCLE = regular(14, 0, () => 1);
const SQUARE = regular(4, 1 / 8, () => 1.2);
const DIAMOND = regular(4, 0, () => 1.35);

/** Okabe and Ito's colours, which colour-blind readers can tell apart. Kinds that share a map differ in shape too. */
const MARKS = {
  fishing: { corners: CIRCLE, fill: '#e69f00' },
  rendezvous: { corners: DIAMOND, fill: '#0072b2' },
  'dark-rendezvous': { corners: regular(10, 0, (corner) => (corner % 2 ? 0.7 : 1.6)), fill: '#cc79a7' },
  entry: { corners: regular(3, 1 / 2, () => 1.4), fill: '#56b4e9' },
  speed: { corners: regular(8, 1 / 8, (corner) => (corner % 2 ? 0.6 : 1.6)), fill: '#f0e442' },
  unmatched: { corners: regular(3, 0, () => 1.3), fill: '#000' },
  matched: { corners: SQUARE, fill: '#009e73' },
  cell: { corners: regular(24, 0, () => 1), fill: '#e69f00' },
  position: { corners: regular(5, 0, () => 1.15), fill: '#fff' },
  first: { corners: CIRCLE, fill: '#fff' },
  last: { corners: SQUARE, fill: INK },
  centre: { corners: regular(8, 0, (corner) => (corner % 2 ? 0.35 : 1.7)), fill: '#d55e00' },
};
export type MarkKind = keyof typeof MARKS;

export const SEA = '#f2f7fb';
export const LAND = { fill: '#dedacb', 'fill-rule': 'evenodd' };
export const COAST = { stroke: '#8f8b7c', 'stroke-width': 0.8 };

export const LINES = {
  boundary: { stroke: '#2f5d8a', 'stroke-width': 2 },
  roughBoundary: { stroke: '#2f5d8a', 'stroke-width': 2, 'stroke-dasharray': '2 5', 'stroke-linecap': 'round' },
  fishingTrack: { stroke: '#e69f00', 'stroke-width': 7, 'stroke-linecap': 'round' },
  track: { stroke: INK, 'stroke-width': 2, 'stroke-linecap': 'round' },
  gap: { stroke: '#d55e00', 'stroke-width': 3, 'stroke-dasharray': '9 7' },
} satisfies Record<string, Attributes>;
export type LineKind = keyof typeof LINES;

export function drawMark(kind: MarkKind, [x, y]: Point, radius: number): string {
  const { corners, fill } = MARKS[kind];
  const outline = corners.map(([dx, dy]) => coordinates([x + dx * radius, y + dy * radius])).join('L');
  const stroke = fill === '#000' || fill === INK ? '#fff' : INK;
  return path(`M${outline}Z`, { fill, stroke, 'stroke-width': fill === '#fff' ? radius / 4 : radius / 8 });
}
