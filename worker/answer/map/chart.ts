import { drawCallouts } from './callouts.ts';
import { drawGraticule, drawScale } from './graticule.ts';
import type { Stroke } from './layers.ts';
import { countMarks } from './legend.ts';
import { drawLocator } from './locator.ts';
import { type BoxedPolygon, boxed, linePaths, polygonPaths } from './paths.ts';
import type { Scene } from './scene.ts';
import { element, path } from './svg.ts';
import { COAST, drawMark, LAND, LINES, type LineKind, SEA } from './symbols.ts';
import { type Point, pointOf, type View } from './view.ts';

const AREA = '#d5e7f5';
/** With less coast than this in view, a reader cannot tell where the map is. */
const FEWEST_COAST_POINTS = 12;
const LARGEST_MARK = 7.5;
const SMALLEST_MARK = 2.4;
const LARGEST_CELL = 22;
const MOST_MARKS = 10_000;
const FEWEST_KEPT = 1000;

/** Marks shrink as their kind grows in number, so that a crowd shows its shape and a rare kind stands out on it. */
function radiusFor(count: number): number {
  return Math.max(SMALLEST_MARK, Math.min(LARGEST_MARK, 17 / count ** 0.22));
}

/** One mark for each square of a grid, which is widened until few enough are left. That bounds the work and the file. */
function thinned<Placed extends { point: Point }>(marks: Placed[], spacing: number, most: number): Placed[] {
  const spots = new Map<number, Placed>();
  for (const mark of marks) {
    const spot = Math.round(mark.point[0] / spacing) * 4096 + Math.round(mark.point[1] / spacing);
    if (!spots.has(spot)) spots.set(spot, mark);
  }
  const kept = [...spots.values()];
  return kept.length <= most ? kept : thinned(kept, spacing * 1.3, most);
}

function drawMarks(scene: Scene, view: View): { svg: string; points: Point[] } {
  const all = scene.marks.length;
  const busiest = scene.marks.reduce((most, { count = 1 }) => Math.max(most, count), 1);
  const drawn = countMarks(scene).flatMap(([kind, total]) => {
    const size = radiusFor(Math.sqrt(total * all));
    const own = scene.marks
      .filter((mark) => mark.kind === kind)
      .map((mark) => ({ count: mark.count, point: pointOf(view, mark) }));
    // Each kind keeps its share, so that a lesser one cannot come to hide the commonest.
    return thinned(own, size, Math.max(FEWEST_KEPT, (MOST_MARKS * total) / all)).map(({ count, point }) => {
      const radius = count ? Math.max(SMALLEST_MARK, LARGEST_CELL * Math.sqrt(count / busiest)) : size;
      return { point, svg: drawMark(kind, point, radius) };
    });
  });
  return { svg: drawn.map(({ svg }) => svg).join(''), points: drawn.map(({ point }) => point) };
}

/** Enough points on the lines for a label to keep clear of them. */
function pointsAlong(strokes: Stroke[], view: View): Point[] {
  return strokes.flatMap(({ line }) => {
    const points = line.map(([lon, lat]) => pointOf(view, { lat, lon }));
    return points.slice(1).flatMap(([x, y], i) => {
      const [fromX, fromY] = points[i] as Point;
      const steps = Math.ceil(Math.hypot(x - fromX, y - fromY) / 10);
      return Array.from(
        { length: steps },
        (_, step): Point => [x + ((fromX - x) * step) / steps, y + ((fromY - y) * step) / steps],
      );
    });
  });
}

/** The map itself, from the sea up to the numbers. */
export function drawChart(scene: Scene, land: BoxedPolygon[], view: View): string {
  const area = polygonPaths(boxed(scene.boundary), view);
  const coast = polygonPaths(land, view);
  const graticule = drawGraticule(view);
  const marks = drawMarks(scene, view);
  const strokes = (kind: LineKind) =>
    path(
      linePaths(
        scene.strokes.filter((stroke) => stroke.kind === kind).map(({ line }) => line),
        view,
      ),
      LINES[kind],
    );
  const numbered = scene.numbered.map((place) => ({ ...place, point: pointOf(view, place) }));
  const occupied = [...marks.points, ...pointsAlong(scene.strokes, view)];
  const locator = coast.inView < FEWEST_COAST_POINTS ? drawLocator(land, view, occupied) : undefined;
  return [
    element('rect', { width: view.width, height: view.height, fill: SEA }),
    path(area.fill, { fill: AREA }),
    // The land hides half of a boundary that follows the coast, so that its seaward line is the one that stands out.
    path(area.outline, LINES[scene.boundaryLine]),
    path(coast.fill, LAND),
    path(coast.outline, COAST),
    graticule.lines,
    strokes('fishingTrack'),
    strokes('track'),
    strokes('gap'),
    marks.svg,
    graticule.labels,
    drawScale(view, scene.language),
    locator ?? '',
    drawCallouts(numbered, occupied, view),
  ].join('');
}
