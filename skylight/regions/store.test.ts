import { mkdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { collection, failureOf, feature, square, storeHost, TEST_DATA } from '../../test/support/store-host.ts';
import { regionsAt } from './boundaries.ts';
import { readRegions, storePath } from './store.ts';

test('an import replaces the same ids and keeps the rest, and a running reader notices', async () => {
  const { load, host } = storeHost();
  const idsAt = async () =>
    (
      await regionsAt(
        [
          { lat: 0.5, lon: 0.5 },
          { lat: 5.5, lon: 5.5 },
        ],
        host,
      )
    ).map((zones) => zones.map(({ id }) => id));
  await load('eez', feature({ mrgid: 1, geoname: 'One' }), feature({ MRGID: 2, GEONAME: 'Two' }));
  expect(await idsAt()).toEqual([['eez:1', 'eez:2'], []]);
  expect((await load('eez', feature({ mrgid: 1, geoname: 'One' }, square(5, 5, 6, 6)))).replaced).toEqual(['eez:1']);
  expect(await idsAt()).toEqual([['eez:2'], ['eez:1']]);
});

test('writers at the same time lose nothing, and readers meanwhile see whole stores', async () => {
  const { load, host, dataDir } = storeHost();
  const writes = Array.from({ length: 12 }, async (_, i) => {
    await load('custom', feature({ name: `Sector ${i}` }, square(i, 0, i + 1, 1)));
    return (await host.call('boundaries', 'get', { id: `custom:sector-${i}` })).polygons;
  });
  expect((await Promise.all(writes)).map(([[ring]]) => ring[0][0])).toEqual(writes.map((_, i) => i));
  expect(await readRegions(dataDir)).toHaveLength(12);
});

test('a lock left by a dead writer is taken over', async () => {
  const { load, dataDir } = storeHost();
  mkdirSync(storePath(dataDir, 'index.lock'), { recursive: true });
  utimesSync(storePath(dataDir, 'index.lock'), 0, 0);
  expect((await load('custom', feature({ name: 'A' }))).regions).toHaveLength(1);
});

test('a file with one bad feature changes nothing', async () => {
  const { load, dataDir } = storeHost();
  const failure = await failureOf(() =>
    load('custom', feature({ name: 'Good' }), feature({ name: 'Bad' }, square(-42, 174, -41.2, 174.8))),
  );
  expect(failure.message).toMatch(/174 cannot be a latitude.*swapped/);
  expect(await readRegions(dataDir)).toEqual([]);
});

test.each(['{"format":2}', '{"form'])('a store whose index is %s is an error, not an empty sea', async (text) => {
  const { load, run, dataDir } = storeHost();
  await load('custom', feature({ name: 'A' }));
  writeFileSync(storePath(dataDir, 'index.json'), text);
  expect(await run('regions', 'at', '0.5,0.5')).toMatchObject({ exitCode: 4, failure: { code: 'store_unreadable' } });
});

test('a sandbox can only read, and only what is stored', async () => {
  const { host, run } = storeHost();
  for (const [operation, input] of [
    ['import', {}],
    ['constructor', {}],
    ['at', { lat: 91, lon: 0 }],
    ['search', { name: 'x'.repeat(201) }],
    ['get', null],
  ]) {
    expect((await failureOf(() => host.call('boundaries', operation, input))).code).toBe('refused');
  }
  expect((await failureOf(() => host.call('boundaries', 'get', { id: '../index' }))).code).toBe('unknown_area');
  host.dataDir = undefined;
  expect((await run('regions', 'import', 'a.geojson')).failure.code).toBe('needs_terminal');
});

test('a file is credited for what it is', async () => {
  const { run, files } = storeHost();
  files.set(
    'in/mine.json',
    Buffer.from(
      JSON.stringify(collection(feature({}), { type: 'Feature', geometry: { type: 'Point', coordinates: [0, 0] } })),
    ),
  );
  files.set(
    'mr.json',
    Buffer.from(JSON.stringify(feature({ mrgid: 8400, geoname: 'Ghanaian Exclusive Economic Zone' }))),
  );
  const mine = await run('regions', 'import', 'in/mine.json');
  expect(mine.result).toMatchObject({
    records: [{ id: 'custom:mine', source: { name: 'Imported file mine.json' } }],
    notes: [{ code: 'skipped', count: 1 }],
  });
  expect((await run('regions', 'import', 'mr.json')).result.records).toMatchObject([
    { id: 'eez:8400', source: { name: 'Marine Regions, as imported from mr.json' } },
  ]);
  expect((await run('regions', 'import', 'mr.json', '--source', 'Navy')).summary.credits).toEqual(['Boundaries: Navy']);
});

test.skipIf(!TEST_DATA)('the world file imports, its zone without an id too', async () => {
  const { run, files } = storeHost();
  files.set('world.geojson', readFileSync(`${TEST_DATA}/eez/world-eez-with-land.geojson`));
  expect((await run('regions', 'import', 'world.geojson', '--kind', 'eez')).summary.count).toBe(277);
  const idsOf = async (...args) => (await run('regions', ...args)).result.records.map(({ id }) => id);
  expect((await idsOf('search', "Panama's EEZ"))[0]).toBe('eez:8423');
  expect((await idsOf('get', 'Kiribati')).sort()).toEqual(['eez:8441', 'eez:8450', 'eez:8488']);
  expect(await idsOf('at', '17S 180E')).toEqual(['eez:8325']);
  expect(await run('regions', 'get', 'Congo')).toMatchObject({
    exitCode: 2,
    failure: { candidates: [{ id: 'eez:8394' }, { id: 'eez:8477' }] },
  });
});
