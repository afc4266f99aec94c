import { forEachEdge, type Polygons, type Ring, ringBox, signedArea, type Vertex } from './polygons.ts';

/**
 * Cuts polygons at 180°, brings longitudes within ±180° and winds rings as GeoJSON asks. An edge goes the short way
 * round, so a ring from 178°E to 178°W is 4° wide. Rings that enclose nothing are dropped.
 */
export function cutAtAntimeridian(polygons: Polygons): Polygons {
  return polygons.flatMap((rings) => {
    const [outer = [], ...holes] = rings.map(unwrap);
    const [west, , east] = ringBox(outer);
    const pieces: Polygons = [];
    for (let turn = Math.floor((west + 180) / 360); turn * 360 - 180 < east; turn++) {
      const piece = clipToWorld(outer, turn);
      if (!enclosesArea(piece)) continue;
      // A hole was unwrapped from its own first vertex, so it may lie a whole turn away from its outer ring.
      const pieceHoles = holes.map((hole) => {
        const [holeWest, , holeEast] = ringBox(hole);
        return clipToWorld(hole, turn + Math.round((holeWest + holeEast - west - east) / 720));
      });
      pieces.push([wind(piece, 1), ...pieceHoles.filter(enclosesArea).map((hole) => wind(hole, -1))]);
    }
    return pieces;
  });
}

/** Makes longitudes continuous, letting them run past ±180°. A ring around a pole is closed through that pole. */
function unwrap(ring: Ring): Ring {
  const strict = unwrapWith(ring, 2);
  const { unwrapped, shift } = strict.shift === 0 ? strict : unwrapWith(ring, 1);
  const [first] = unwrapped;
  if (shift === 0 || !first) return unwrapped;
  const pole = first[1] < 0 ? -90 : 90;
  return [...unwrapped, [first[0] + shift, pole], [first[0], pole], first];
}

/**
 * An edge from 180° to -180° either stays where it is or spans the world map. It is taken to span it when the ring goes
 * on along the map's side at that many of its `ends`. `shift` is zero when the ring closes under that reading.
 */
function unwrapWith(ring: Ring, ends: number): { unwrapped: Ring; shift: number } {
  const lonAt = (i: number) => ring.at((i % (ring.length - 1)) - (i < 0 ? 1 : 0))?.[0] ?? 0;
  const endsOnSides = (i: number) => Number(lonAt(i - 2) === lonAt(i - 1)) + Number(lonAt(i + 1) === lonAt(i));
  let shift = 0;
  const unwrapped = ring.map((vertex, i): Vertex => {
    const step = vertex[0] - (ring[i - 1] ?? vertex)[0];
    const spansWorld = Math.abs(step) === 360 && endsOnSides(i) >= ends;
    if (Math.abs(step) > 180 && !spansWorld) shift -= 360 * Math.round(step / 360);
    return shift === 0 ? vertex : [vertex[0] + shift, vertex[1]];
  });
  return { unwrapped, shift };
}

function clipToWorld(ring: Ring, turn: number): Ring {
  const shifted = turn === 0 ? ring : ring.map(([lon, lat]): Vertex => [lon - 360 * turn, lat]);
  const [west, , east] = ringBox(shifted);
  return west >= -180 && east <= 180 ? shifted : clipAt(clipAt(shifted, 180), -180);
}

/** Sutherland-Hodgman: a concave ring stays one ring, joined by edges along the limit that enclose nothing. */
function clipAt(ring: Ring, limit: number): Ring {
  const isKept = (lon: number) => lon * Math.sign(limit) <= 180;
  const clipped: Ring = [];
  forEachEdge(ring, ([x1, y1], [x2, y2]) => {
    if (isKept(x1)) clipped.push([x1, y1]);
    if (isKept(x1) !== isKept(x2)) clipped.push([limit, y1 + ((y2 - y1) * (limit - x1)) / (x2 - x1)]);
  });
  return [...clipped, ...clipped.slice(0, 1)];
}

function enclosesArea(ring: Ring): boolean {
  // The two halves of a ring that crosses itself can cancel out, so look for any three corners out of line.
  const [first] = ring;
  return ring.some((vertex, i) => first && signedArea([first, vertex, ring[i + 1] ?? first, first]) !== 0);
}

function wind(ring: Ring, sign: number): Ring {
  return signedArea(ring) * sign < 0 ? ring.toReversed() : ring;
}
