import { type Box, boundingBox, boxWidth, type Polygons, type Vertex } from '../../../skylight/geo/polygons.ts';

export type Point = [x: number, y: number];

/** A Mercator window on the world, as on a sea chart. `west` to `east` rises, and may run past 180°. */
export interface View {
  width: number;
  height: number;
  box: Box;
  pixelsPerDegree: number;
  /** Takes the longitude as it is, so that a line keeps its shape across 180°. */
  project(vertex: Vertex): Point;
  /** The same meridian, by the number that is nearest to the view. */
  nearest(lon: number): number;
}

const RADIANS = Math.PI / 180;
const HIGHEST_LATITUDE = 85;
const MARGIN = 1.16;
const SMALLEST_SPAN_DEGREES = 0.1;
/** A lone position needs its surroundings. */
const POINT_SPAN_DEGREES = 3;

function northing(lat: number): number {
  return Math.asinh(Math.tan(Math.max(-HIGHEST_LATITUDE, Math.min(HIGHEST_LATITUDE, lat)) * RADIANS)) / RADIANS;
}

function latitude(y: number): number {
  return Math.atan(Math.sinh(y * RADIANS)) / RADIANS;
}

/** The view that holds all the shapes and points, centred so that 180° does not part them. */
export function fitView(
  shapes: Polygons,
  points: Vertex[],
  width: number,
  heights: [least: number, most: number],
): View {
  const box = boundingBox([...shapes, ...points.map((point) => [[point]])]);
  const [west, south, , north] = box;
  const across = boxWidth(box);
  const up = northing(north) - northing(south);
  const least =
    shapes.length === 0 && Math.max(across, up) < SMALLEST_SPAN_DEGREES ? POINT_SPAN_DEGREES : SMALLEST_SPAN_DEGREES;
  const [spanX, spanY] = [Math.min(360, Math.max(least, across * MARGIN)), Math.max(least, up * MARGIN)];
  const height = Math.round(Math.max(heights[0], Math.min(heights[1], (width * spanY) / spanX)));
  const pixelsPerDegree = Math.min(width / spanX, height / spanY);
  return viewAround([west + across / 2, northing(south) + up / 2], pixelsPerDegree, width, height);
}

/** The same centre at another scale and size. */
export function zoomOut(view: View, factor: number, width: number, height: number): View {
  const [west, south, east, north] = view.box;
  const scale = (view.pixelsPerDegree * width) / view.width / factor;
  return viewAround([(west + east) / 2, (northing(south) + northing(north)) / 2], scale, width, height);
}

function viewAround([centreX, centreY]: Point, pixelsPerDegree: number, width: number, height: number): View {
  const [halfX, halfY] = [width / 2 / pixelsPerDegree, height / 2 / pixelsPerDegree];
  return {
    width,
    height,
    pixelsPerDegree,
    box: [centreX - halfX, latitude(centreY - halfY), centreX + halfX, latitude(centreY + halfY)],
    project: ([lon, lat]) => [
      width / 2 + (lon - centreX) * pixelsPerDegree,
      height / 2 - (northing(lat) - centreY) * pixelsPerDegree,
    ],
    nearest: (lon) => lon - 360 * Math.round((lon - centreX) / 360),
  };
}

export function pointOf(view: View, { lat, lon }: { lat: number; lon: number }): Point {
  return view.project([view.nearest(lon), lat]);
}
