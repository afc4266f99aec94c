import { Resvg } from '@resvg/resvg-js';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { formatPosition } from '../../../skylight/geo/position.ts';
import { createBoundaries } from '../../../skylight/regions/upstream.ts';
import { NOW, startAnswerRig } from '../../../test/support/answer-rig.ts';
import { composeAnswer } from '../compose.ts';
import { boundaryOf } from './boundary.ts';
import { drawChart } from './chart.ts';
import { loadLand } from './land.ts';
import { mappedRuns } from './mapped-runs.ts';
import { polygonPaths } from './paths.ts';
import { createMapRenderer } from './renderer.ts';
import { sceneOf } from './scene.ts';
import { fitView, pointOf } from './view.ts';

const land = loadLand();
let rig;
beforeAll(async () => {
  rig = await startAnswerRig();
});
afterAll(() => rig.close());

const week = (region, ...more) => rig.run('events', 'search', '--region', region, '--when', 'last 7d', ...more);

async function sceneFor(run, numbered = undefined) {
  const file = JSON.parse(rig.fileOf(run));
  return sceneOf({ files: [file], boundary: await boundaryOf(file, createBoundaries(rig)), numbered, language: 'en' });
}

test('only an answer with something to place has a map, and only of one area', async () => {
  const [ghana, fiji, dark] = [
    await week('Ghana'),
    await week('Fiji', '--type', 'fishing'),
    await week('Fiji', '--dark'),
  ];
  expect(mappedRuns([ghana, fiji, dark])).toEqual([dark, fiji]);
  expect(mappedRuns([await week('Fiji', '--dark', '--min-length', '900')])).toEqual([]);
  expect(mappedRuns([await week('Atlantis'), await rig.run('geo', 'position', '1, 2')])).toEqual([]);
});

test.each([
  ['events', 'search', '--region', 'Fiji', '--when', 'last 7d'],
  ['events', 'aggregate', '--region', 'Ghana', '--when', 'last month', '--by', 'cell'],
  ['vessels', 'positions', '--near', '0435.2N 00112.8W', '--radius', '40nm'],
  ['tracks', 'analyze', '999000101', '--when', 'last 60d'],
])('the numbers on the map of %s %s are those of the table', async (...args) => {
  const run = await rig.run(...args);
  const { rows } = composeAnswer({ runs: [run], language: 'en', timeZone: 'UTC', now: NOW }).blocks.find(
    (block) => block.rows,
  );
  const { numbered } = await sceneFor(run);
  expect(numbered.map(({ number }) => `${number}`)).toEqual(rows.map(([number]) => number.text));
  for (const [index, place] of numbered.entries())
    expect(rows[index].map(({ text }) => text).join()).toContain(formatPosition(place));
});

test('a caller can number other events, and one that is missing keeps its number', async () => {
  const run = await week('Ghana');
  const { id, lat, lon } = JSON.parse(rig.fileOf(run)).records[20];
  expect((await sceneFor(run, ['withdrawn', id])).numbered).toMatchObject([{ number: 2, lat, lon }]);
});

test('a filter that the legend does not show is named under the title', async () => {
  expect((await sceneFor(await week('Panama', '--flag', 'COL'))).subtitle).toMatch(/UTC · flag COL$/);
});

test("an AOI's boundary is drawn, though the store never holds it", async () => {
  const scene = await sceneFor(await rig.run('events', 'search', '--aoi', 'Coiba Ridge Watch', '--when', 'last 7d'));
  expect(scene.boundary[0][0]).toContainEqual([-82.7, 5.9]);
  expect(scene.smallPrint).not.toContain('boundary is not drawn');
});

test('land, sea and zone fall in their places on both sides of 180°', async () => {
  const scene = { ...(await sceneFor(await week('Fiji'))), marks: [], numbered: [] };
  const view = fitView(scene.extent, [], 1024, [800, 800]);
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="1024" height="800">${drawChart(scene, land, view)}</svg>`;
  const { pixels } = new Resvg(svg, { font: { loadSystemFonts: false } }).render();
  const colourAt = (lat, lon) => {
    const [x, y] = pointOf(view, { lat, lon }).map(Math.round);
    return pixels.toString('hex', 4 * (y * 1024 + x), 4 * (y * 1024 + x) + 3);
  };
  expect(view.box[2] - view.box[0]).toBeLessThan(30);
  expect([colourAt(-17.8, 178), colourAt(-21, 179.5), colourAt(-21, -179.5), colourAt(-23, -174)]).toEqual([
    'dedacb',
    'd5e7f5',
    'd5e7f5',
    'f2f7fb',
  ]);
});

test('the open ocean has no land, at the latitudes of islands that 180° cuts', () => {
  for (const [lon, lat] of [
    [-120, -17],
    [80, -17],
    [0, 71],
    [-30, -55],
  ]) {
    expect(polygonPaths(land, fitView([], [[lon, lat]], 1024, [600, 600])).inView).toBe(0);
  }
  expect(land.filter(({ box }) => box[2] - box[0] > 300 && box[3] > -60)).toEqual([]);
});

test('a view holds all its points, wherever they are', () => {
  const degrees = (limit) => fc.double({ min: -limit, max: limit, noNaN: true });
  fc.assert(
    fc.property(fc.array(fc.tuple(degrees(180), degrees(90)), { minLength: 1, maxLength: 6 }), (points) => {
      const view = fitView([], points, 1024, [520, 800]);
      for (const [lon, lat] of points) {
        const [x, y] = pointOf(view, { lat, lon });
        expect(x >= 0 && x <= view.width && y >= 0 && y <= view.height).toBe(true);
      }
    }),
    { seed: 1 },
  );
});

describe('the renderer', () => {
  let renderer;
  beforeAll(() => {
    renderer = createMapRenderer({ dataDir: rig.dataDir });
  });
  afterAll(() => renderer.close());

  test('keeps 30,000 scattered points within 1024 px and 1 MB, and a name as text', async () => {
    const run = await rig.run('events', 'search', '--bbox', '170,-25,-170,-10', '--when', 'last 7d');
    const file = JSON.parse(rig.fileOf(run));
    Object.assign(file.area, { name: '</text><x>&\u0000', zones: [{ id: 'custom:a', name: 'a', kind: 'custom' }] });
    const types = ['fishing', 'rendezvous', 'detection'];
    file.records = Array.from({ length: 30_000 }, (_, i) => ({
      id: `${i}`,
      type: types[i % 3],
      lat: -25 + 15 * Math.abs((Math.sin(i * 12.9898) * 43758.5453) % 1),
      lon: ((350 + 20 * Math.abs((Math.sin(i * 78.233) * 43758.5453) % 1)) % 360) - 180,
    }));
    const { png, description } = await renderer.render({ files: [Buffer.from(JSON.stringify(file))], language: 'es' });
    const image = Buffer.from(png);
    expect(image.toString('latin1', 1, 4)).toBe('PNG');
    expect(Math.max(image.readUInt32BE(16), image.readUInt32BE(20))).toBeLessThanOrEqual(1024);
    expect(image.length).toBeLessThanOrEqual(1_000_000);
    expect(description).toMatch(/^Mapa: <\/text><x>&,.+Pesca aparente \(10\.000\)/);
  });

  test('rejects a broken file, and goes on to draw the next orders in turn', async () => {
    const orders = [Buffer.from('{'), rig.fileOf(await week('Ghana')), rig.fileOf(await week('Fiji'))];
    const [broken, ghana, fiji] = await Promise.allSettled(
      orders.map((file) => renderer.render({ files: [file], language: 'en' })),
    );
    expect(broken.status).toBe('rejected');
    expect([ghana.value.description, fiji.value.description]).toEqual([
      expect.stringContaining('Ghanaian'),
      expect.stringContaining('Fijian'),
    ]);
    expect(await renderer.render({ files: [], language: 'en' })).toBeUndefined();
  });

  test('gives up an order when it is closed', async () => {
    const closing = createMapRenderer({ dataDir: rig.dataDir });
    const given = expect(
      closing.render({ files: [rig.fileOf(await week('Ghana'))], language: 'en' }),
    ).rejects.toThrow();
    await closing.close();
    await given;
  });
});
