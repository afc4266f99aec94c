import { forEachEdge, type Polygons } from './polygons.ts';
import type { Position } from './position.ts';

/** The index holds at most about this many entries for each edge, however long the edges are. */
const ENTRIES_PER_EDGE = 4;
const BESIDE_ANTIMERIDIAN = 180 - 1e-9;

/**
 * An exact point-in-polygon test at full resolution; a point on the line is inside. Edges are filed by bands of
 * latitude, so a ray cast eastward meets only those of its own band.
 */
export function indexContainment(polygons: Polygons): (position: Position) => boolean {
  const { edges, owners, south, north, climb } = listEdges(polygons);
  if (!(north > south)) return () => false;
  const bandCount = Math.ceil(owners.length * Math.min(1, (ENTRIES_PER_EDGE * (north - south)) / climb));
  const scale = (bandCount - 1) / (north - south);
  const bandOf = (lat: number) => Math.floor((lat - south) * scale);

  const forEachEntry = (visit: (band: number, edge: number) => void) => {
    for (let edge = 0; edge < owners.length; edge++) {
      const last = bandOf(edges[edge * 4 + 3] as number);
      for (let band = bandOf(edges[edge * 4 + 1] as number); band <= last; band++) visit(band, edge);
    }
  };
  // A counting sort. Once it is done, band b has the entries from starts[b] up to starts[b + 1].
  const starts = new Uint32Array(bandCount + 2);
  forEachEntry((band) => (starts[band + 2] as number)++);
  for (let i = 1; i < starts.length; i++) (starts[i] as number) += starts[i - 1] as number;
  const entries = new Uint32Array(starts[bandCount + 1] as number);
  forEachEntry((band, edge) => {
    entries[(starts[band + 1] as number)++] = edge;
  });

  const castRay = (lon: number, lat: number): boolean => {
    const band = bandOf(lat);
    let inside = false;
    let polygon = -1;
    for (let i = starts[band] as number, end = starts[band + 1] as number; i < end; i++) {
      const edge = entries[i] as number;
      const y1 = edges[edge * 4 + 1] as number;
      const y2 = edges[edge * 4 + 3] as number;
      if (lat < y1 || lat > y2) continue;
      // Crossings are counted for each polygon apart, as two that overlap must not cancel out.
      if (owners[edge] !== polygon) {
        if (inside) return true;
        polygon = owners[edge] as number;
      }
      const x1 = edges[edge * 4] as number;
      const x2 = edges[edge * 4 + 2] as number;
      const side = (x2 - x1) * (lat - y1) - (lon - x1) * (y2 - y1);
      if (side === 0 && (lon - x1) * (lon - x2) <= 0) return true;
      if (side > 0 && lat < y2) inside = !inside;
    }
    return inside;
  };

  return ({ lat, lon }) => {
    if (!(lat >= south && lat <= north)) return false;
    if (Math.abs(lon) !== 180) return castRay(lon, lat);
    return castRay(BESIDE_ANTIMERIDIAN, lat) || castRay(-BESIDE_ANTIMERIDIAN, lat);
  };
}

/** Each edge as four numbers, southern end first, with the polygon that owns it. */
function listEdges(polygons: Polygons) {
  const count = polygons.flat().reduce((sum, ring) => sum + ring.length - 1, 0);
  const list = {
    edges: new Float64Array(count * 4),
    owners: new Uint32Array(count),
    south: Infinity,
    north: -Infinity,
    climb: 0,
  };
  let edge = 0;
  polygons.forEach((rings, polygon) => {
    for (const ring of rings) {
      forEachEdge(ring, (from, to) => {
        const low = from[1] <= to[1] ? from : to;
        const high = low === from ? to : from;
        list.edges[edge * 4] = low[0];
        list.edges[edge * 4 + 1] = low[1];
        list.edges[edge * 4 + 2] = high[0];
        list.edges[edge * 4 + 3] = high[1];
        list.owners[edge++] = polygon;
        list.south = Math.min(list.south, low[1]);
        list.north = Math.max(list.north, high[1]);
        list.climb += high[1] - low[1];
      });
    }
  });
  return list;
}
