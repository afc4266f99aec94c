import { coordinates } from './paths.ts';
import { element, INK, path, text } from './svg.ts';
import { drawMark, type MarkKind } from './symbols.ts';
import type { Point, View } from './view.ts';

const RADIUS = 15;
const DISTANCES = [40, 64, 90, 125];
const DIRECTIONS = 12;

const between = (a: Point, b: Point): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** Each number in a badge, on a short line from its point, placed to hide no other number and few of the `marks`. */
export function drawCallouts(
  numbered: { number: number; point: Point; kind?: MarkKind }[],
  marks: Point[],
  view: View,
): string {
  const badges: Point[] = [];
  const cost = (badge: Point, point: Point): number => {
    const [x, y] = badge;
    const isOutside = x < RADIUS + 2 || x > view.width - RADIUS - 60 || y < RADIUS + 26 || y > view.height - RADIUS - 2;
    const near = (others: Point[], reach: number) => others.filter((other) => between(other, badge) < reach).length;
    const clashes =
      near(badges, 2 * RADIUS + 4) +
      near(
        numbered.map(({ point }) => point),
        RADIUS + 15,
      );
    return 1000 * (Number(isOutside) + clashes) + 20 * Math.min(4, near(marks, RADIUS + 5)) + between(badge, point);
  };
  const placed = numbered.map(({ number, point, kind }) => {
    const choices = DISTANCES.flatMap((distance) =>
      Array.from({ length: DIRECTIONS }, (_, step) => {
        const angle = 2 * Math.PI * (step / DIRECTIONS - 1 / 8);
        const badge: Point = [point[0] + distance * Math.cos(angle), point[1] + distance * Math.sin(angle)];
        return { badge, cost: Math.round(cost(badge, point)) };
      }),
    );
    const { badge } = choices.reduce((best, choice) => (choice.cost < best.cost ? choice : best));
    badges.push(badge);
    return { number, point, kind, badge };
  });
  const leaders = placed.map(({ point, badge }) => `M${coordinates(point)}L${coordinates(badge)}`).join('');
  return [
    path(leaders, { stroke: '#fff', 'stroke-width': 4 }),
    path(leaders, { stroke: INK, 'stroke-width': 1.6 }),
    // Drawn again on top, so that a numbered mark can be found in a crowd.
    ...placed.flatMap(({ kind, point }) => {
      const disc = (r: number, fill: string) =>
        element('circle', { cx: point[0], cy: point[1], r, fill, stroke: INK, 'stroke-width': 1.4 });
      return kind && kind !== 'cell' ? [disc(11.5, '#fff'), drawMark(kind, point, 6.5)] : [disc(3.5, INK)];
    }),
    ...placed.flatMap(({ number, badge: [cx, cy] }) => [
      element('circle', { cx, cy, r: RADIUS, fill: '#fff', stroke: INK, 'stroke-width': 2 }),
      text(String(number), [cx, cy + 7], 19, { 'text-anchor': 'middle', 'font-weight': 'bold' }),
    ]),
  ].join('');
}
