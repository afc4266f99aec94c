import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import { describe, expect, it } from 'vitest';
import { event, startCli } from '../../test/support/cli.ts';

const DATA = process.env.SHIPPY_TEST_DATA;
const FOLDER = join(DATA ?? '', 'eez', 'full');
const TEN_METRES = 10 / 111_320;
const EDGES = 150;
const HOLES = 30;

const every = (items, count) => items.filter((_, index) => index % Math.ceil(items.length / count) === 0);

/** Two points, 10 m to either side of the middle of an edge. */
function astride([[x1, y1], [x2, y2]]) {
  const scale = Math.cos((y1 * Math.PI) / 180);
  const [dx, dy] = [(x2 - x1) * scale, y2 - y1];
  const step = TEN_METRES / Math.hypot(dx, dy);
  return [step, -step].map((side) => [(x1 + x2) / 2 - (side * dy) / scale, (y1 + y2) / 2 + side * dx]);
}

/** Points beside every outer ring, beside holes, and scattered up to two degrees off the line. */
function probesOf(polygons) {
  const edgesOf = (ring) => ring.slice(1).map((vertex, index) => [ring[index], vertex]);
  const outer = polygons.flatMap(([ring]) => edgesOf(ring));
  const holes = polygons.flatMap((rings) => rings.slice(1));
  const edges = [
    ...every(outer, EDGES),
    ...every(polygons, HOLES).map(([ring]) => edgesOf(ring)[0]),
    ...every(holes, HOLES).map((ring) => edgesOf(ring)[0]),
    ...every(
      outer.filter(([[x]]) => Math.abs(x) === 180),
      HOLES,
    ),
  ];
  const scattered = every(outer, EDGES).map(([[x, y]], i) => [x + 2 * Math.sin(i * 7), y + 2 * Math.cos(i * 11)]);
  return [...edges.flatMap(astride), ...scattered]
    .filter(([x]) => Number.isFinite(x))
    .map(([x, y]) => [((x + 540) % 360) - 180, y]);
}

describe.skipIf(!DATA)('events search against a brute-force oracle', () => {
  it.each(DATA ? readdirSync(FOLDER) : ['no data'])('misses and adds nothing in %s', async (name) => {
    const [{ geometry, properties }] = JSON.parse(readFileSync(join(FOLDER, name), 'utf8')).features;
    const probes = probesOf(geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates);
    const inside = probes.flatMap((probe, index) => (booleanPointInPolygon(probe, geometry) ? `${index}` : []));
    const { run } = await startCli({ events: probes.map(([lon, lat], index) => event(`${index}`, { lat, lon })) });
    await run('regions', 'import', join(FOLDER, name), '--kind', 'eez');
    const { ids, complete } = await run('events', 'search', '--region', `eez:${properties.mrgid}`, '--type', 'fishing');
    expect(Math.min(inside.length, probes.length - inside.length)).toBeGreaterThan(probes.length / 5);
    expect([complete, ids]).toEqual([true, inside.sort()]);
  });
});
