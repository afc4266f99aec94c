import { badInput, SkylightError } from '../errors.ts';
import { type Box, boxPolygons, type Polygons, type Vertex } from '../geo/polygons.ts';
import { isOnEarth, type Position, parseCoordinate, parsePosition } from '../geo/position.ts';
import { readFeatures } from './features.ts';

const MAX_CORNERS = 10_000;
const MAX_TEXT_LENGTH = 5_000_000;

/** Reads pasted corners in order, each a position in any accepted form; or a box; or GeoJSON. */
export function readPastedArea(text: string): Polygons {
  if (text.length > MAX_TEXT_LENGTH) throw badInput('too_large', 'The pasted area is over 5 MB. Import it as a file.');
  if (text.trimStart().startsWith('{'))
    return requireArea(readFeatures(parseJson(text)).flatMap(({ polygons }) => polygons));
  const box = readRanges(text);
  if (box) return boxPolygons(checkBox(box, text));
  const lines = text.split(/[\r\n;|]+/).filter((line) => line.trim() !== '');
  if (lines.length > MAX_CORNERS) throw tooManyCorners();
  // A line that ends in a colon is a heading.
  return cornersToPolygons(lines.filter((line) => !line.trim().endsWith(':')).flatMap(readLine));
}

/** Reads `W,S,E,N` in degrees, or ranges such as `15S-19S 178E-178W`, which run eastward the short way. */
export function parseBox(text: string): Box {
  const sides = text.split(/[;,\s]+/).map((side, i) => parseCoordinate(side, i % 2 === 0 ? 'lon' : 'lat'));
  const box = sides.length === 4 && !sides.includes(undefined) ? (sides as Box) : readRanges(text);
  if (box) return checkBox(box, text);
  throw badInput('bad_box', `"${text}" is not a box. Write it as W,S,E,N, such as 178,-19,-178,-15.`, text);
}

export function cornersToPolygons(corners: Position[]): Polygons {
  if (corners.length > MAX_CORNERS) throw tooManyCorners();
  const ring = corners.map(({ lat, lon }): Vertex => [lon, lat]);
  if (ring.length < 3) throw badInput('no_area', `An area needs at least 3 corners, and this has ${ring.length}.`);
  if (crossesItself(ring)) {
    throw badInput('bad_geometry', 'The outline crosses itself. List the corners in order, going round the area.');
  }
  return requireArea(readFeatures({ type: 'Polygon', coordinates: [ring] }).flatMap(({ polygons }) => polygons));
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw badInput('bad_geometry', `That is not valid GeoJSON: ${(error as Error).message}.`);
  }
}

function readLine(line: string): Position[] {
  // Corners are often numbered or lettered: "1. ", "A) ", "Point 3: ", "- ".
  const bare = line.trim().replace(/^(?:[-•*] |(?:\p{L}{1,8} ?)?\d{0,4}(?:[.:]\s|\)\s?))\s*/u, '');
  try {
    return [parsePosition(bare.replace(/[,.]$/, ''))];
  } catch (error) {
    // Several corners on one line end at each longitude's hemisphere, or are decimal pairs.
    const parts = bare
      .split(
        /(?<=[\d'"°′″] ?(?:[EWOL]|B[TB]))(?![a-z])[\s,/-]*|(?<=[\d],\s?-?\d{1,3}(?:\.\d{1,15})?),?\s+(?=-?[\d.]+,)/i,
      )
      .filter(Boolean);
    if (!(error instanceof SkylightError) || parts.length < 2) throw error;
    return parts.map(parsePosition);
  }
}

function readRanges(text: string): Box | undefined {
  if (text.length > 120) return undefined;
  const side = (letters: string) => String.raw`([\d.°' ]+[${letters}])`;
  const range = (letters: string) => `${side(letters)} ?(?:[-–]|to) ?${side(letters)}`;
  const [, ...sides] = new RegExp(`^${range('NS')}[ ,;]+${range('EWO')}$`, 'i').exec(text.trim()) ?? [];
  const [a, b, c, d] = sides.map((part, i) => parseCoordinate(part, i < 2 ? 'lat' : 'lon'));
  if (a === undefined || b === undefined || c === undefined || d === undefined) return undefined;
  const [west, east] = (d - c + 360) % 360 <= 180 ? [c, d] : [d, c];
  return [west, Math.min(a, b), east, Math.max(a, b)];
}

function checkBox(box: Box, text: string): Box {
  const [west, south, east, north] = box;
  const refuse = (cause: string) => badInput('bad_box', `"${text}" is not a box W,S,E,N: ${cause}.`, text);
  if (!isOnEarth({ lat: south, lon: west }) || !isOnEarth({ lat: north, lon: east })) {
    throw refuse('a latitude is at most 90° and a longitude at most 180°, and longitude comes first');
  }
  if (south >= north) throw refuse('south must be less than north');
  if (west === east || west - east === 360) throw refuse('it has no width');
  // Far more often a slip than a wish to search most of the way round the world.
  if (west > east && west - east < 90)
    throw refuse('west is east of east, so it would run most of the way round the world');
  return box;
}

function crossesItself(corners: Vertex[]): boolean {
  const origin = corners[0]?.[0] ?? 0;
  const ring = corners.map(([lon, lat]): Vertex => [((lon - origin + 540) % 360) - 180, lat]);
  const side = (a: Vertex, b: Vertex, c: Vertex) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const edges = ring
    .map((from, i) => [from, ring[(i + 1) % ring.length] as Vertex].sort((a, b) => a[0] - b[0]) as [Vertex, Vertex])
    .sort((a, b) => a[0][0] - b[0][0]);
  return edges.some(([a, b], i) => {
    for (let j = i + 1, other = edges[j]; other && other[0][0] <= b[0]; other = edges[++j]) {
      const [c, d] = other;
      if (side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0) return true;
    }
    return false;
  });
}

function requireArea(polygons: Polygons): Polygons {
  if (polygons.length === 0) throw badInput('no_area', 'The corners enclose no area.');
  return polygons;
}

function tooManyCorners(): Error {
  return badInput('too_large', `A list has at most ${MAX_CORNERS.toLocaleString('en')} corners. Use GeoJSON or KML.`);
}
