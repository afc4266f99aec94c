import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { MultiPolygon } from 'geojson';
import { feature } from 'topojson-client';
import type { GeometryCollection, Topology } from 'topojson-specification';
import { cutAtAntimeridian } from '../../../skylight/geo/antimeridian.ts';
import type { Polygons, Vertex } from '../../../skylight/geo/polygons.ts';
import { type BoxedPolygon, boxed } from './paths.ts';

export const COAST_CREDIT = 'Natural Earth';
const SHORT_OF_180 = 179.99999;

/** The world's land at 1:10 million. It has no national borders, so the map takes no side on any. */
export function loadLand(): BoxedPolygon[] {
  const file = createRequire(import.meta.url).resolve('world-atlas/land-10m.json');
  const atlas: Topology<{ land: GeometryCollection }> = JSON.parse(readFileSync(file, 'utf8'));
  const { features } = feature(atlas, atlas.objects.land);
  const polygons = features.flatMap(({ geometry }) => (geometry as MultiPolygon).coordinates as Polygons);
  // The atlas is spherical: a step from 180° to -180° stays where it is. On a flat map it would span the world.
  const offSeam = ([lon, lat]: Vertex): Vertex => [Math.max(-SHORT_OF_180, Math.min(SHORT_OF_180, lon)), lat];
  return boxed(cutAtAntimeridian(polygons.map((rings) => rings.map((ring) => ring.map(offSeam)))));
}
