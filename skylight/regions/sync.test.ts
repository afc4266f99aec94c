import { expect, onTestFinished, test, vi } from 'vitest';
import { fakeMarineRegions, fakeProtectedSeas } from '../../test/support/fake-publishers.ts';
import { feature, square, storeHost } from '../../test/support/store-host.ts';
import { readRegions } from './store.ts';
import { syncRegions } from './sync.ts';

const zone = (mrgid, geoname, iso, more) => feature({ mrgid, geoname, iso_ter1: iso, iso_sov1: iso, ...more });
const site = (ps_id, site_name, country, more) => ({
  ps_id,
  site_name,
  country,
  site_major_version: '1',
  site_minor_version: '0',
  site_boundary: { type: 'MultiPolygon', coordinates: [[square(2, 2, 3, 3).map((vertex) => [...vertex, 0])]] },
  ...more,
});

async function publishers({ extraSites = [], windowMs = undefined } = {}) {
  const layers = {
    eez: [
      zone(8423, 'Panamanian Exclusive Economic Zone', 'PAN'),
      zone(8400, 'Ghanaian Exclusive Economic Zone', 'GHA'),
      zone(9001, 'Joint regime area: Colombia / Panama', 'COL', { pol_type: 'Joint regime', iso_sov2: 'PAN' }),
    ],
    eez_12nm: [zone(49001, 'Panamanian 12 NM', 'PAN', { mrgid_eez: 8423 })],
    high_seas: [feature({ mrgid: 63203, name: 'High Seas' })],
  };
  const sites = [
    site('PAN1', 'Cordillera de Coiba', 'Panama', {
      longlining: '1',
      anchoring: '2',
      entry: '0',
      diving: '3',
      nets: null,
      restrictions: '1. No fishing.<br>2. No mining.',
    }),
    site('PAN2', 'Banco Volcán', 'Panama', { site_boundary: null, boundary_source: 'MarViva' }),
    site(undefined, 'Long Reef', 'Belize', { site_id: 'BLZ1' }),
    site('AUS1', 'Long Reef', 'Australia'),
    ...extraSites,
  ];
  const [wfs, navigator] = [await fakeMarineRegions(layers), await fakeProtectedSeas(sites, windowMs)];
  vi.stubEnv('MARINE_REGIONS_URL', wfs.url).stubEnv('PROTECTEDSEAS_URL', navigator.url);
  onTestFinished(() => {
    vi.unstubAllEnvs();
  });
  const rig = storeHost();
  const storedIds = async () => (await readRegions(rig.dataDir)).map(({ id }) => id);
  return { ...rig, layers, sites, wfs, navigator, storedIds };
}

test("fetches every layer and the names of protected areas, drops zones that are gone, and keeps a user's", async () => {
  const { run, load, host, layers, storedIds } = await publishers();
  await load('custom', feature({ name: 'Mine' }));
  host.progress = vi.fn();
  const { summary } = await run('regions', 'sync');
  expect(summary.figures).toMatchObject({
    boundaries: { eez: 3, 'territorial-sea': 1, 'high-seas': 1, mpa: 0 },
    protectedAreaNames: 4,
  });
  expect(host.progress).toHaveBeenCalledWith('Exclusive Economic Zones (200NM) 2/3: Ghanaian Exclusive Economic Zone');
  expect((await run('regions', 'get', 'Panama 12nm')).result.records).toMatchObject([
    { id: 'territorial-sea:49001', source: { name: 'Marine Regions', version: 'retrieved 2026-03-11' } },
  ]);
  layers.eez.pop();
  await run('regions', 'sync', '--only', 'eez');
  expect(await storedIds()).toEqual([
    'custom:mine',
    'territorial-sea:49001',
    'high-seas:63203',
    'eez:8423',
    'eez:8400',
  ]);
});

test.each([
  ['a server fault', [500, '']],
  ['XML under HTTP 200', [200, '<ServiceExceptionReport/>']],
  ['no feature', [200, { type: 'FeatureCollection', features: [] }]],
])('after %s the store is unchanged, and the next run resumes', async (_, reply) => {
  const { run, load, wfs, storedIds } = await publishers();
  await load('eez', feature({ mrgid: 8423, geoname: 'Old Panama' }));
  wfs.fault = (query) => (query.cql_filter === 'mrgid=9001' ? reply : undefined);
  expect(await run('regions', 'sync', '--only', 'eez')).toMatchObject({
    exitCode: 4,
    failure: { message: expect.stringMatching(/unchanged.*resume/) },
  });
  expect((await run('regions', 'get', 'eez:8423')).result.records[0].name).toBe('Old Panama');
  wfs.fault = () => undefined;
  wfs.requests.length = 0;
  expect((await run('regions', 'sync', '--only', 'eez')).exitCode).toBe(0);
  expect(wfs.requests.map(({ cql_filter }) => cql_filter)).toEqual([undefined, 'mrgid=9001']);
  expect(await storedIds()).toHaveLength(3);
});

test('when ProtectedSeas stops short, the zones are kept and the result is partial', async () => {
  const { run, navigator, storedIds } = await publishers();
  navigator.fault = () => [200, { sites: [], summary: { total_areas: 30416 } }];
  expect(await run('regions', 'sync')).toMatchObject({ exitCode: 5, summary: { notes: [{ code: 'partial' }] } });
  expect(await storedIds()).toHaveLength(5);
});

test('a protected area is fetched once, on first use, with its rules', async () => {
  const { run, navigator, storedIds } = await publishers();
  await run('regions', 'sync', '--only', 'mpa');
  expect((await run('regions', 'search', 'coiba')).result.records).toMatchObject([{ id: 'mpa:PAN1', chosen: false }]);
  const [{ result }] = await Promise.all([1, 2, 3].map(() => run('regions', 'get', 'Cordillera de Coiba MPA')));
  expect(result.records[0].rules).toMatchObject({
    prohibitedActivities: ['longlining'],
    restrictedActivities: ['anchoring'],
    allowedActivities: ['entry'],
    restrictions: '1. No fishing.\n2. No mining.',
  });
  expect(result.credits[0]).toMatch(/ProtectedSeas.*last visited/);
  expect(navigator.requests.filter(({ ps_id }) => ps_id)).toHaveLength(1);
  expect(await storedIds()).toEqual(['mpa:PAN1']);
});

test('namesakes stay ambiguous after one of them has been fetched', async () => {
  const { run } = await publishers();
  await run('regions', 'sync', '--only', 'mpa');
  expect((await run('regions', 'get', 'mpa:BLZ1')).exitCode).toBe(0);
  expect((await run('regions', 'get', 'Long Reef')).failure.candidates.map(({ name }) => name)).toEqual([
    'Long Reef, Belize',
    'Long Reef, Australia',
  ]);
});

test('a withheld boundary says how to import one, and the import then stands in for it', async () => {
  const { run, load } = await publishers();
  await run('regions', 'sync', '--only', 'mpa');
  expect((await run('regions', 'get', 'banco volcan')).failure).toMatchObject({
    code: 'boundary_withheld',
    message: expect.stringMatching(/MarViva.*regions import/),
  });
  await load('mpa', feature({ name: 'Banco Volcán' }));
  expect((await run('regions', 'get', 'banco volcan')).result.records).toMatchObject([{ id: 'mpa:banco-volcan' }]);
});

test('one country: its zones and protected areas, over several pages, within the rate limit', async () => {
  const extraSites = Array.from({ length: 1200 }, (_, i) => site(`X${i}`, `Site ${i}`, i < 3 ? 'Panama' : 'Fiji'));
  const { dataDir, wfs, navigator, sites, storedIds } = await publishers({ extraSites, windowMs: 150 });
  const options = {
    dataDir,
    marineRegionsUrl: wfs.url,
    protectedSeasUrl: navigator.url,
    now: new Date(),
    pace: { requests: 3, perMs: 400 },
  };
  const { complete, figures } = await syncRegions({ ...options, country: ['Panamá'] });
  expect({ complete, ...figures }).toMatchObject({
    complete: true,
    protectedAreaNames: 1204,
    withheld: ['Banco Volcán'],
  });
  expect(await storedIds()).toEqual([
    'eez:8423',
    'eez:9001',
    'territorial-sea:49001',
    'mpa:PAN1',
    'mpa:X0',
    'mpa:X1',
    'mpa:X2',
  ]);

  sites[0].site_minor_version = '1';
  navigator.requests.length = 0;
  await syncRegions({ ...options, only: ['mpa'] });
  expect(navigator.requests.flatMap(({ ps_id }) => ps_id ?? [])).toEqual(['PAN1']);
});
