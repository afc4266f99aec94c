import { readdirSync, readFileSync } from 'node:fs';
import isInside from '@turf/boolean-point-in-polygon';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { square, TEST_DATA } from '../../test/support/store-host.ts';
import { readFeatures } from '../regions/features.ts';
import { cutAtAntimeridian } from './antimeridian.ts';
import { boxContains, coverWithBoxes } from './cover.ts';
import { destination, rangeAndBearing } from './distance.ts';
import { boundingBox, circleRing } from './polygons.ts';
import { createShape } from './shape.ts';

const wrap = (lon) => ((lon + 540) % 360) - 180;
const at = ([lon, lat]) => ({ lat, lon });
const between = (min, max) => fc.integer({ min: min * 1e4, max: max * 1e4 }).map((n) => n / 1e4);
const shapeOf = (...polygons) => createShape(cutAtAntimeridian(polygons));

/** A concave ring with a hole, whose longitudes run on past 180°, and the same with them wrapped. */
const stars = fc
  .record({
    lon: fc.oneof(between(-180, 180), between(174, 186)),
    lat: between(-70, 70),
    radii: fc.array(between(2, 8), { minLength: 6, maxLength: 40 }),
  })
  .map(({ lon, lat, radii }) => {
    const ringOf = (scale) =>
      [...radii, radii[0]].map((radius, i) => {
        const angle = (2 * Math.PI * (i % radii.length)) / radii.length + 0.1;
        return [lon + scale * radius * Math.cos(angle), lat + scale * radius * Math.sin(angle)];
      });
    const flat = [ringOf(1), ringOf(0.3)];
    return { lon, lat, flat, shape: shapeOf(flat.map((ring) => ring.map(([x, y]) => [wrap(x), y]))) };
  });
const offsets = fc.array(fc.tuple(between(-9, 9), between(-9, 9)), { minLength: 40, maxLength: 40 });

test('agrees with Turf on concave shapes with holes, wherever they lie across 180°', () => {
  fc.assert(
    fc.property(stars, offsets, ({ lon, lat, flat, shape }, points) => {
      for (const [x, y] of points) {
        const expected = isInside([lon + x, lat + y], { type: 'Polygon', coordinates: flat });
        expect(shape.contains({ lon: wrap(lon + x), lat: lat + y })).toBe(expected);
      }
    }),
    { seed: 2, numRuns: 200 },
  );
});

test('the distance to the line is that of the nearest point on it, and the cut at 180° is no line', () => {
  fc.assert(
    fc.property(stars, between(-9, 9), between(-9, 9), ({ lon, lat, flat, shape }, x, y) => {
      const point = { lon: wrap(lon + x), lat: lat + y };
      const nearestOn = (from, to) => {
        const rangeAt = (t) =>
          rangeAndBearing(point, at(from.map((start, axis) => start + (to[axis] - start) * t))).rangeNm;
        let best = 0.5;
        for (let step = 0.25; step > 1e-6; step /= 2) {
          best = [best - step, best, best + step].sort((a, b) => rangeAt(a) - rangeAt(b))[0];
        }
        return Math.min(rangeAt(best), rangeAt(0));
      };
      const expected = Math.min(...flat.flatMap((ring) => ring.slice(1).map((to, i) => nearestOn(ring[i], to))));
      expect(Math.abs(shape.distanceToLineNm(point) - expected)).toBeLessThan(0.01);
    }),
    { seed: 3, numRuns: 15 },
  );
});

test('a few boxes cover scattered shapes and their margin, and none crosses 180°', () => {
  fc.assert(
    fc.property(
      fc.array(stars, { minLength: 1, maxLength: 14 }),
      between(0, 200),
      between(0, 360),
      (all, marginNm, bearing) => {
        const polygons = all.flatMap(({ shape }) => shape.polygons);
        const boxes = coverWithBoxes(polygons, marginNm);
        expect(boxes.length).toBeLessThanOrEqual(24);
        expect(boxes.every(([w, s, e, n]) => w >= -180 && e <= 180 && w <= e && e - w < 180 && s < n)).toBe(true);
        const reached = polygons
          .flat(2)
          .map((vertex) => (marginNm ? destination(at(vertex), bearing, marginNm) : at(vertex)));
        expect(reached.filter((point) => !boxes.some((box) => boxContains(box, point)))).toEqual([]);
      },
    ),
    { seed: 4, numRuns: 100 },
  );
});

test('a box from 178°E to 178°W is 4° wide, however it is written', () => {
  for (const ring of [square(178, -19, -178, -15), square(178, -19, 182, -15), square(-178, -19, 178, -15)]) {
    const shape = shapeOf([ring]);
    expect(boundingBox(shape.polygons)).toEqual([178, -19, -178, -15]);
    expect([179.5, 180, -180, -179.5, 0, -150].map((lon) => shape.contains({ lat: -17, lon }))).toEqual([
      true,
      true,
      true,
      true,
      false,
      false,
    ]);
  }
});

test('a band round the world, a cap on the pole, and polygons that overlap', () => {
  expect(shapeOf([square(-180, -60, 180, 60), square(170, 0, 179, 5)]).contains({ lat: 0, lon: 0 })).toBe(true);
  expect(shapeOf([square(-180, -60, 180, 60), square(170, 0, 179, 5)]).contains({ lat: 1, lon: 175 })).toBe(false);
  const cap = shapeOf([circleRing({ lat: -88, lon: 30 }, 600)]);
  expect([cap.contains({ lat: -85, lon: -150 }), cap.contains({ lat: -70, lon: 0 })]).toEqual([true, false]);
  expect(shapeOf([square(0, 0, 2, 2)], [square(1, 1, 3, 3)]).contains({ lat: 1.5, lon: 1.5 })).toBe(true);
  expect(
    square(0, 0, 2, 2)
      .map(at)
      .every(shapeOf([square(0, 0, 2, 2)]).contains),
  ).toBe(true);
});

describe.skipIf(!TEST_DATA)('published boundaries', () => {
  const zones = TEST_DATA ? readdirSync(`${TEST_DATA}/eez/full`).map((name) => `eez/full/${name}`) : [];
  test.each([...zones, 'areas/high-seas-derived.geojson', 'mpa/noaa-sanctuaries.geojson'])(
    '%s: points 10 m either side of the line, holes included, agree with Turf',
    (file) => {
      const geojson = JSON.parse(readFileSync(`${TEST_DATA}/${file}`, 'utf8'));
      const original = {
        type: 'MultiPolygon',
        coordinates: geojson.features.flatMap(({ geometry }) => geometry.coordinates),
      };
      const shape = createShape(readFeatures(geojson).flatMap(({ polygons }) => polygons));
      const boxes = coverWithBoxes(shape.polygons, 0);
      const edgesOf = (rings) => rings.flatMap((ring) => ring.slice(1).map((to, i) => [ring[i], to]));
      const spread = (items, count) => items.filter((_, i) => i % Math.ceil(items.length / count) === 0);
      const edges = [
        ...spread(edgesOf(original.coordinates.map(([outer]) => outer)), 150),
        ...spread(edgesOf(original.coordinates.flatMap((rings) => rings.slice(1))), 50),
      ];
      const points = edges.flatMap(([from, to]) => {
        const middle = at([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]);
        const { bearing } = rangeAndBearing(middle, at(to));
        return [90, -90].map((turn) => destination(middle, bearing + turn, 10 / 1852));
      });
      const expected = points.map(({ lat, lon }) => isInside([lon, lat], original));
      expect(points.map(shape.contains)).toEqual(expected);
      expect(new Set(expected).size).toBe(2);
      expect(points.filter(shape.contains).every((point) => boxes.some((box) => boxContains(box, point)))).toBe(true);
    },
  );
});
