/** Usage: SHIPPY_TEST_DATA=DIR npx tsx bench/geometry.ts. Prints ratios measured within this one run. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import isInside from '@turf/boolean-point-in-polygon';
import { boundingBox } from '../skylight/geo/polygons.ts';
import { createShape } from '../skylight/geo/shape.ts';
import { readFeatures } from '../skylight/regions/features.ts';

const POINTS = 100_000;
const data = process.env.SHIPPY_TEST_DATA;
if (!data) throw new Error('Set SHIPPY_TEST_DATA to the folder that holds eez/.');

function timed<Value>(work: () => Value): [Value, number] {
  const start = performance.now();
  const value = work();
  return [value, performance.now() - start];
}

function compareWithTurf(file: string): void {
  const [feature] = JSON.parse(readFileSync(file, 'utf8')).features;
  const polygons = readFeatures(feature).flatMap((each) => each.polygons);
  const [west, south, east, north] = boundingBox(polygons);
  // A low-discrepancy sequence: even over the bounding box, and the same in every run.
  const points = Array.from({ length: POINTS }, (_, i) => ({
    lon: west + ((i * 0.754877666246) % 1) * (east - west),
    lat: south + ((i * 0.569840290998) % 1) * (north - south),
  }));
  const [ours, oursMs] = timed(() => points.map(createShape(polygons).contains));
  const [theirs, turfMs] = timed(() => points.map(({ lon, lat }) => isInside([lon, lat], feature)));
  const differing = ours.filter((inside, i) => inside !== theirs[i]).length;
  if (differing > 0) throw new Error(`${differing} points differ from Turf.`);
  console.log(
    `Argentina, ${POINTS} points, indexing included: ${oursMs.toFixed(0)} ms against Turf's ${turfMs.toFixed(0)} ms`,
  );
  console.log(`  ${(turfMs / oursMs).toFixed(0)}x faster (target: at least 100x)`);
}

compareWithTurf(join(data, 'eez/full/8466-argentina.geojson'));
