import { type BoxedPolygon, polygonPaths } from './paths.ts';
import { element, GREY, path } from './svg.ts';
import { COAST, LAND, SEA } from './symbols.ts';
import { type Point, type View, zoomOut } from './view.ts';

const WIDTH = 210;
const HEIGHT = 170;
const SPANS_IN_DEGREES = [6, 15, 40, 100];
const ENOUGH_COAST_POINTS = 250;

/** A small map of the nearest coasts with the view marked on it, in a corner that holds no data. */
export function drawLocator(land: BoxedPolygon[], view: View, occupied: Point[]): string | undefined {
  const [left, right, top, bottom] = [12, view.width - WIDTH - 78, 32, view.height - HEIGHT - 12];
  const corners: Point[] = [
    [left, top],
    [right, bottom],
    [right, top],
    [left, bottom - 45],
  ];
  const corner = corners.find(
    ([x, y]) => !occupied.some(([px, py]) => px > x - 12 && px < x + WIDTH + 12 && py > y - 12 && py < y + HEIGHT + 12),
  );
  if (!corner) return undefined;
  const [west, south, east, north] = view.box;
  for (const span of SPANS_IN_DEGREES.filter((degrees) => degrees > 3 * (east - west))) {
    const wider = zoomOut(view, span / (east - west), WIDTH, HEIGHT);
    const coast = polygonPaths(land, wider);
    if (coast.inView < ENOUGH_COAST_POINTS) continue;
    const [[x, y], [x2, y2]] = [wider.project([west, north]), wider.project([east, south])];
    const frame = { width: WIDTH, height: HEIGHT };
    return element(
      'svg',
      { x: corner[0], y: corner[1], ...frame },
      element('rect', { ...frame, fill: SEA }),
      path(coast.fill, LAND),
      path(coast.outline, COAST),
      element('rect', {
        x: x - 1,
        y: y - 1,
        width: x2 - x + 2,
        height: y2 - y + 2,
        fill: 'none',
        stroke: '#d55e00',
        'stroke-width': 2.5,
      }),
      element('rect', { ...frame, fill: 'none', stroke: GREY, 'stroke-width': 3 }),
    );
  }
  return undefined;
}
