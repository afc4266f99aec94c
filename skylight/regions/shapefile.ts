import * as shpjs from 'shpjs';
import { badInput } from '../errors.ts';
import type { Polygons, Ring } from '../geo/polygons.ts';
import { createShape } from '../geo/shape.ts';

type Geometry = { type: string; coordinates: unknown } | null;

/** The published types describe an older release of the library. */
const { parseShp, parseDbf } = shpjs as unknown as {
  parseShp(shp: Uint8Array, prj?: Uint8Array): Geometry[];
  parseDbf(dbf: Uint8Array, cpg?: Uint8Array): object[];
};

/** One layer as GeoJSON features in WGS 84. `part` gives the layer's file with an extension. */
export function readShapefile(part: (extension: string) => Uint8Array | undefined): unknown[] {
  const [shp = new Uint8Array(), dbf] = [part('shp'), part('dbf')];
  const geometries = parseShp(shp, part('prj'));
  const rows = dbf ? parseDbf(dbf, part('cpg')) : [];
  // The library stops without a word where a file is cut short.
  if (shp.length < new DataView(shp.buffer, shp.byteOffset).getUint32(24) * 2) {
    throw badInput('unreadable_file', 'The .shp file is cut short. Zip the layer again.');
  }
  return geometries.map((geometry, i) => ({
    type: 'Feature',
    properties: rows[i],
    geometry:
      geometry?.type === 'MultiPolygon'
        ? { ...geometry, coordinates: rehomeHoles(geometry.coordinates as Polygons) }
        : geometry,
  }));
}

/** The library gives a hole to the smallest bounding box around it, which can be that of a neighbouring polygon. */
function rehomeHoles(polygons: Polygons): Polygons {
  const homes = polygons.map(([outer = []]) => ({ rings: [outer], shape: createShape([[outer]]) }));
  polygons.forEach(([, ...holes], index) => {
    for (const hole of holes) {
      const holds = (home?: (typeof homes)[number]) =>
        samplesOf(hole).every(([lon, lat]) => home?.shape.contains({ lat, lon }));
      const home = holds(homes[index]) ? homes[index] : (homes.find(holds) ?? homes[index]);
      home?.rings.push(hole);
    }
  });
  return homes.map(({ rings }) => rings);
}

function samplesOf(ring: Ring): Ring {
  return [...ring.slice(0, 2), ...ring.slice(ring.length >> 1, (ring.length >> 1) + 1)];
}
