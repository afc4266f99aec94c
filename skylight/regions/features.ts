import { badInput } from '../errors.ts';
import { cutAtAntimeridian } from '../geo/antimeridian.ts';
import type { Polygons, Ring, Vertex } from '../geo/polygons.ts';
import { MAX_NAME_LENGTH } from './boundaries.ts';

const MAX_VERTICES = 15_000_000;
const MAX_NESTING = 8;
const NAME_KEYS = ['geoname', 'name', 'site_name', 'nombre', 'nom', 'nome', 'nama', 'title', 'label', 'union'];
/** Publishers' files overshoot 180° and the poles by rounding. */
const ROUNDING_DEGREES = 1e-6;

export interface Feature {
  /** Keys are in lower case. */
  properties: Record<string, unknown>;
  /** Empty for a point, an open line or a feature without geometry. */
  polygons: Polygons;
}

type Json = Record<string, unknown>;

/** Checks any GeoJSON object from outside, and gives its features with their polygons closed and cut at 180°. */
export function readFeatures(geojson: unknown): Feature[] {
  const root = asObject(geojson);
  if (typeof root.type !== 'string') throw malformed('it has no "type"');
  const crs = asObject(asObject(root.crs).properties).name;
  // NAD83, ETRS89, SIRGAS, GDA and NZGD are within two metres of WGS 84.
  if (typeof crs === 'string' && !/(?:CRS:?84|\b(?:4326|4979|4269|4258|4674|4283|7844|4167))$/i.test(crs)) {
    throw badInput('bad_geometry', `The coordinates are in ${crs.slice(0, 60)}. Save the area in WGS 84 (EPSG:4326).`);
  }
  const budget = { vertices: MAX_VERTICES };
  return (root.type === 'FeatureCollection' ? asArray(root.features) : [root]).map(asObject).map((item) => ({
    properties: Object.fromEntries(
      Object.entries(asObject(item.properties)).map(([key, value]) => [key.toLowerCase(), value]),
    ),
    polygons: cutAtAntimeridian(polygonsOf(item.type === 'Feature' ? item.geometry : item, budget, 0)),
  }));
}

/** The first of these properties that has a value, as text. */
export function textOf(properties: Json, ...keys: string[]): string | undefined {
  return keys
    .map((key) => properties[key])
    .map((value) => (typeof value === 'string' || typeof value === 'number' ? String(value) : ''))
    .map((value) => value.replace(/[\s\p{Cc}]+/gu, ' ').trim())
    .find((value) => value !== '' && value !== 'NaN');
}

export function nameOf({ properties }: Feature): string | undefined {
  return textOf(properties, ...NAME_KEYS)?.slice(0, MAX_NAME_LENGTH);
}

function polygonsOf(value: unknown, budget: { vertices: number }, depth: number): Polygons {
  const { type, coordinates, geometries } = asObject(value);
  const ringsOf = (rings: unknown) => asArray(rings).map((ring) => readRing(ring, budget));
  // People often draw an area with the path tool. A path that ends where it began is one.
  const loopsOf = (lines: unknown[]) =>
    lines
      .map(asArray)
      .flatMap((line) => (line.length > 3 && `${line[0]}` === `${line.at(-1)}` ? [ringsOf([line])] : []));
  switch (type) {
    case 'Polygon':
      return [ringsOf(coordinates)];
    case 'MultiPolygon':
      return asArray(coordinates).map(ringsOf);
    case 'LineString':
      return loopsOf([coordinates]);
    case 'MultiLineString':
      return loopsOf(asArray(coordinates));
    case 'GeometryCollection':
      if (depth === MAX_NESTING) throw malformed(`its geometries are nested more than ${MAX_NESTING} deep`);
      return asArray(geometries).flatMap((geometry) => polygonsOf(geometry, budget, depth + 1));
    default:
      return [];
  }
}

function readRing(value: unknown, budget: { vertices: number }): Ring {
  const positions = asArray(value);
  budget.vertices -= positions.length;
  if (budget.vertices < 0) {
    throw badInput(
      'too_large',
      `The areas have over ${MAX_VERTICES.toLocaleString('en')} vertices. Import them in parts.`,
    );
  }
  const ring = positions.map(readVertex);
  const [first, last] = [ring[0], ring.at(-1)];
  return first && (first[0] !== last?.[0] || first[1] !== last[1]) ? [...ring, first] : ring;
}

function readVertex(value: unknown): Vertex {
  const [lon, lat] = asArray(value);
  if (typeof lon !== 'number' || typeof lat !== 'number') throw malformed('a position is not a pair of numbers');
  // Maps centred on the Pacific count longitude up to 360.
  if (Math.abs(lon) <= 360 && Math.abs(lat) <= 90 + ROUNDING_DEGREES) {
    const isOn180 = Math.abs(Math.abs(lon) - 180) < ROUNDING_DEGREES;
    return [isOn180 ? Math.sign(lon) * 180 : lon, Math.max(-90, Math.min(90, lat))];
  }
  const cause =
    Math.abs(lon) <= 90 && Math.abs(lat) <= 180
      ? `${lat} cannot be a latitude. This format puts longitude first; the two may be swapped.`
      : 'these are not degrees. Save the area in WGS 84 (EPSG:4326).';
  throw badInput('bad_geometry', `The position [${lon}, ${lat}] is impossible: ${cause}`);
}

function asObject(value: unknown): Json {
  return typeof value === 'object' && value !== null ? (value as Json) : {};
}

function asArray(value: unknown): unknown[] {
  if (Array.isArray(value)) return value;
  throw malformed('a list of features or coordinates is missing');
}

function malformed(cause: string): Error {
  return badInput('bad_geometry', `That is not valid GeoJSON: ${cause}.`);
}
