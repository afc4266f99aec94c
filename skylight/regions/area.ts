import { createHash } from 'node:crypto';
import * as z from 'zod';
import { badInput } from '../errors.ts';
import { cutAtAntimeridian } from '../geo/antimeridian.ts';
import { boxContains, coverWithBoxes, padBox } from '../geo/cover.ts';
import { parseDistanceNm, rangeAndBearing } from '../geo/distance.ts';
import { type Box, boundingBox, boxPolygons, circleRing, type Polygons } from '../geo/polygons.ts';
import { formatPosition, type Position, parsePosition } from '../geo/position.ts';
import { createShape, type Shape } from '../geo/shape.ts';
import type { Host } from '../host.ts';
import type { Note } from '../notes.ts';
import { unsearchedAoiNotes } from './aois.ts';
import type { AreaSummary, Zone } from './area-summary.ts';
import { parseBox, readPastedArea } from './corners.ts';
import { lookUpAoi, lookUpRegion } from './lookup.ts';
import { type Boundary, creditsOf, type Named, regionNotes, sourcesOf, zoneOf } from './region.ts';

const DEFAULT_RADIUS = '20nm';
const MAX_DISTANCE_NM = 2000;
const MAX_NOT_INCLUDED = 5;
/** Which of an event's points Skylight tests is unknown, so the rectangles reach as far as an event commonly moves. */
const PADDING_NM = 60;

export const areaFlags = {
  region: z
    .array(z.string())
    .max(50)
    .optional()
    .describe('A zone, protected area or AOI by name or id: "Panama EEZ", eez:8423. A country gets all its zones.'),
  bbox: z.string().optional().describe('A box as W,S,E,N in degrees. It may cross 180°: 178,-19,-178,-15.'),
  aoi: z.string().optional().describe('The id or name of an area of interest in your Skylight account.'),
  near: z.string().optional().describe('The centre of a circle, in any usual form: "0435.2N 00112.8W".'),
  radius: z.string().optional().describe(`The radius for --near: 20nm, 37km. Default: ${DEFAULT_RADIUS}.`),
  polygon: z.string().optional().describe('Corners in order, separated by semicolons; or a GeoJSON geometry.'),
  buffer: z.string().optional().describe('Also search this far outside the area, and count that apart: 10nm.'),
};
export type AreaInput = z.infer<z.ZodObject<typeof areaFlags>>;

/** `contains` and `polygons` are the area itself, without its buffer. */
export interface Area extends Shape {
  summary: AreaSummary;
  notes: Note[];
  credits: string[];
  /** What to ask Skylight for: a few boxes that hold the area, its buffer and a margin. None crosses 180°. */
  rectangles: Box[];
  /** The same with no margin, for records that are one point or carry their own outline. */
  tightRectangles: Box[];
  /** `near` is outside the area and within its buffer. */
  place(position: Position): 'inside' | 'near' | 'outside';
}

interface Outline {
  shape: Shape;
  summary: Pick<AreaSummary, 'name' | 'zones'> & Partial<AreaSummary>;
  notes?: Note[];
}

/** The area that the flags name, or undefined if they name none. */
export async function resolveArea(input: AreaInput, host: Pick<Host, 'call' | 'signal'>): Promise<Area | undefined> {
  const bufferNm = input.buffer === undefined ? undefined : readDistance(input.buffer);
  const outline = await resolveOutline(input, host);
  if (!outline) {
    if (bufferNm) throw badInput('missing_flag', '--buffer needs an area, such as --region.');
    return undefined;
  }
  const { shape, notes = [] } = outline;
  const bbox = boundingBox(shape.polygons);
  const summary = { sources: [], approximate: false, private: false, ...outline.summary, bbox, bufferNm };
  // The polygon drawn for a circle lies just inside it.
  const reachNm = (bufferNm ?? 0) + (summary.radiusNm ?? 0) / 1000;
  const reach = padBox(bbox, reachNm);
  return {
    ...shape,
    summary,
    notes,
    credits: creditsOf(summary.sources),
    rectangles: coverWithBoxes(shape.polygons, reachNm + PADDING_NM),
    tightRectangles: coverWithBoxes(shape.polygons, reachNm),
    place(position) {
      if (shape.contains(position)) return 'inside';
      const isNear = bufferNm && boxContains(reach, position) && shape.distanceToLineNm(position, bufferNm) <= bufferNm;
      return isNear ? 'near' : 'outside';
    },
  };
}

async function resolveOutline(input: AreaInput, host: Pick<Host, 'call' | 'signal'>): Promise<Outline | undefined> {
  const { region, bbox, aoi, near, radius, polygon } = input;
  const given = Object.entries({ region: region?.[0], bbox, aoi, near, polygon }).filter(
    ([, value]) => value !== undefined,
  );
  if (given.length > 1) {
    throw badInput(
      'conflicting_flags',
      `Give one kind of area, not ${given.map(([flag]) => `--${flag}`).join(' and ')}.`,
    );
  }
  if (radius !== undefined && near === undefined) throw badInput('missing_flag', '--radius needs --near.');
  if (near !== undefined) return circle(parsePosition(near), readDistance(radius ?? DEFAULT_RADIUS));
  if (bbox !== undefined) return drawn('box', boxPolygons(parseBox(bbox)));
  if (polygon !== undefined) return drawn('polygon', readPastedArea(polygon));
  if (aoi !== undefined) return named([await lookUpAoi(aoi, host)], [], aoi);
  if (!region?.length) return undefined;
  const found = await Promise.all(region.map((name) => lookUpRegion(name, host)));
  const boundaries = new Map(found.flatMap((each) => each.boundaries).map((each) => [each.region.id, each]));
  const similar = new Map(found.flatMap((each) => each.similar).map((each) => [each.id, each]));
  const others = [...similar.values()].filter(({ id }) => !boundaries.has(id));
  const outline = named([...boundaries.values()], others, region.join(', '));
  const aoiError = found.find((each) => each.aoiError)?.aoiError;
  return { ...outline, notes: [...(outline.notes ?? []), ...unsearchedAoiNotes(aoiError)] };
}

function named(boundaries: Boundary[], similar: Named[], typed: string): Outline {
  const regions = boundaries.map(({ region }) => region);
  const names = regions.map(({ name }) => name);
  const notIncluded = similar.filter(({ kind }) => kind !== 'mpa' && kind === regions[0]?.kind);
  const several: Note = {
    code: 'several_zones',
    message: `"${typed}" covers ${names.length} zones.`,
    count: names.length,
  };
  return {
    shape: createShape(boundaries.flatMap(({ polygons }) => polygons)),
    summary: {
      name: names.length <= 3 ? names.join(' + ') : `${names[0]} + ${names.length - 1} more zones`,
      zones: boundaries.map((boundary) => ({ ...zoneOf(boundary.region), digest: digestOf(boundary) })),
      sources: sourcesOf(regions),
      approximate: regions.some((region) => region.approximate),
      private: regions.some(({ kind }) => kind === 'aoi'),
      notIncluded: notIncluded.length > 0 ? notIncluded.slice(0, MAX_NOT_INCLUDED).map(zoneOf) : undefined,
    },
    notes: [...(names.length > 1 ? [several] : []), ...regionNotes(regions)],
  };
}

function digestOf({ region, polygons }: Boundary): string {
  return (region.sha256 ?? createHash('sha256').update(JSON.stringify(polygons)).digest('hex')).slice(0, 12);
}

function drawn(kind: Zone['kind'], polygons: Polygons): Outline {
  const [west, south, east, north] = boundingBox(polygons);
  const corners = `${formatPosition({ lat: south, lon: west })} to ${formatPosition({ lat: north, lon: east })}`;
  const name = `${kind === 'box' ? 'Box' : 'Polygon within'} ${corners}`;
  return { shape: createShape(polygons), summary: { name, zones: [{ id: kind, name, kind }] } };
}

function circle(centre: Position, radiusNm: number): Outline {
  const name = `${Number(radiusNm.toFixed(2))} nm around ${formatPosition(centre)}`;
  const reach = padBox([centre.lon, centre.lat, centre.lon, centre.lat], radiusNm);
  const rangeTo = (position: Position) => rangeAndBearing(centre, position).rangeNm;
  return {
    shape: {
      polygons: cutAtAntimeridian([[circleRing(centre, radiusNm)]]),
      contains: (position) => boxContains(reach, position) && rangeTo(position) <= radiusNm,
      distanceToLineNm: (position) => Math.abs(rangeTo(position) - radiusNm),
    },
    summary: { name, zones: [{ id: 'circle', name, kind: 'circle' }], centre, radiusNm },
  };
}

function readDistance(text: string): number {
  const distanceNm = parseDistanceNm(text);
  if (distanceNm <= MAX_DISTANCE_NM) return distanceNm;
  throw badInput('too_large', `A radius or buffer is at most ${MAX_DISTANCE_NM} nm. Use --bbox for more.`, text);
}
