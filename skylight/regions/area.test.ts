import { expect, test } from 'vitest';
import { collection, failureOf, feature, square, storeHost } from '../../test/support/store-host.ts';
import { boxContains } from '../geo/cover.ts';
import { destination } from '../geo/distance.ts';
import { resolveArea } from './area.ts';

const aoi = (id, name) => ({
  id,
  properties: { name },
  geometry: { type: 'Polygon', coordinates: [square(10, 10, 11, 11)] },
});

async function ecuador(options) {
  const rig = storeHost(options);
  await rig.load(
    'eez',
    feature({ mrgid: 8431, geoname: 'Ecuadorian Exclusive Economic Zone' }, square(-84, -3, -80, 1)),
    feature(
      { mrgid: 8403, geoname: 'Ecuadorian Exclusive Economic Zone (Galapagos)' },
      square(-95, -4, -86, 4),
      square(-91, -1, -90, 0),
    ),
    feature(
      { mrgid: 48962, geoname: 'Joint regime area: Peru / Ecuador', pol_type: 'Joint regime' },
      square(-82, -3.5, -81, -2.9),
    ),
  );
  return rig;
}

test('a country is all its zones, each named, and costs no request for AOIs', async () => {
  const { host, aoiRequests } = await ecuador({ aois: [] });
  const area = await resolveArea({ region: ['Ecuador', 'eez:8403'] }, host);
  expect(area.summary).toMatchObject({
    zones: [{ id: 'eez:8431' }, { id: 'eez:8403' }],
    sources: [{ name: 'Test survey' }],
    notIncluded: [{ id: 'eez:48962', status: 'joint-regime' }],
    private: false,
  });
  expect([-82, -85, -88, -90.5].map((lon) => area.contains({ lat: -0.5, lon }))).toEqual([true, false, true, false]);
  expect(aoiRequests).toEqual([]);
  expect((await resolveArea({ region: ['eez:48962'] }, host)).notes).toMatchObject([{ code: 'joint_regime' }]);
});

test('a buffer is told from the area to within 10 m, across 180° too, and the rectangles reach it', async () => {
  const area = await resolveArea({ bbox: '178,-19,179.95,-15', buffer: '10nm' }, storeHost().host);
  const beyond = (nm) => destination({ lat: -17, lon: 179.95 }, 90, nm);
  expect([-0.005, 0.005, 9.995, 10.005].map((nm) => area.place(beyond(nm)))).toEqual([
    'inside',
    'near',
    'near',
    'outside',
  ]);
  expect(area.tightRectangles.some((box) => boxContains(box, beyond(9.995)))).toBe(true);
  expect(area.rectangles.some((box) => boxContains(box, beyond(69)))).toBe(true);
});

test('a circle is exact, not its drawn polygon', async () => {
  const centre = { lat: -17, lon: 179.9 };
  const area = await resolveArea({ near: '1700S 17954E', radius: '200nm' }, storeHost().host);
  for (let bearing = 1; bearing < 360; bearing += 8) {
    const [inside, outside] = [199.995, 200.005].map((nm) => destination(centre, bearing, nm));
    expect([area.contains(inside), area.contains(outside)]).toEqual([true, false]);
    expect(area.tightRectangles.some((box) => boxContains(box, inside))).toBe(true);
  }
});

test.each([
  '15S 178E; 15S 178W; 19S 178W; 19S 178E',
  "Sector north:\n1. 15°00'S 178°00'E\n2) 15°00'S 178°00'W\nC: 19°00'S 178°00'W\nPoint 4: 19°00'S 178°00'E.",
  '1500S 17800E 1500S 17800W, 1900S 17800W - 1900S 17800E',
  '-15,178 -15,-178 -19,-178 -19,178 -15,178',
  '-15.0, 178.0\n-15.0, -178.0\n-19.0, -178.0\n-19.0, 178.0',
  '15S-19S 178E-178W',
])('pasted corners: %j', async (polygon) => {
  const { host } = storeHost();
  const area = await resolveArea({ polygon }, host);
  expect(area.summary.bbox).toEqual([178, -19, -178, -15]);
  expect(
    (await resolveArea({ polygon: JSON.stringify({ type: 'MultiPolygon', coordinates: area.polygons }) }, host))
      .polygons,
  ).toEqual(area.polygons);
});

test.each([
  [{ polygon: '0,0; 1,1; 0,1; 1,0' }, /crosses itself/],
  [{ polygon: '0,0; 1,1' }, /at least 3/],
  [{ polygon: '0,0; 1,1; 2,2' }, /enclose no area/],
  [{ polygon: '0,0; 1,1; somewhere; 1,0' }, /"somewhere" is not a position/],
  [{ bbox: '-19,178,-15,179' }, /longitude comes first/],
  [{ bbox: '1,5,2,4' }, /south must be less/],
  [{ bbox: '5,1,4,2' }, /round the world/],
  [{ bbox: '1,2,3,4', near: '1,2' }, /not --bbox and --near/],
  [{ radius: '5nm' }, /needs --near/],
  [{ buffer: '5nm' }, /needs an area/],
  [{ region: ['Ghana'] }, /No boundaries are loaded.*AOIs were not searched/],
])('refuses %j', async (input, message) => {
  expect(await failureOf(() => resolveArea(input, storeHost().host))).toMatchObject({
    kind: 'bad_input',
    message: expect.stringMatching(message),
  });
});

test('an AOI is checked against the account, on any page, and is private', async () => {
  const aois = [...Array.from({ length: 120 }, (_, i) => aoi(`id-${i}`, `Box ${i}`)), aoi('id-reef', 'Secret reef')];
  const { host, run } = await ecuador({ aois });
  for (const input of [{ aoi: 'id-reef' }, { region: ['secret reef'] }]) {
    expect((await resolveArea(input, host)).summary).toMatchObject({
      private: true,
      zones: [{ id: 'id-reef', kind: 'aoi' }],
    });
  }
  const unknown = await failureOf(() => resolveArea({ aoi: 'id-gone' }, host));
  expect(unknown.code).toBe('unknown_area');
  expect(unknown.message).not.toMatch(/Box/);
  expect((await run('regions', 'search', 'secret reef')).summary).toMatchObject({ count: 1, private: true });
  expect((await host.call('boundaries', 'search', { name: 'secret reef' })).chosen).toEqual([]);
});

test('regions at names every zone that holds the position, with no token', async () => {
  const { run } = await ecuador();
  const { summary, result } = await run('regions', 'at', '-2.99,', '-81.5');
  expect(result.records).toMatchObject([
    { id: 'eez:8431', distanceToLineNm: 0.6 },
    { id: 'eez:48962', status: 'joint-regime' },
  ]);
  expect(summary.notes.map(({ code, subjects }) => subjects?.[0] ?? code)).toEqual([
    'near_line',
    'joint_regime',
    'aois',
    'protected_areas',
  ]);
  const outside = (await run('regions', 'at', '0N 84.1W')).summary;
  expect(outside).toMatchObject({ count: 0, figures: { nearby: [{ id: 'eez:8431', distanceToLineNm: 6.01 }] } });
  expect(outside.notes[0].code).toBe('outside_loaded_zones');
});

test('regions at says that a line is rough, on whichever side of it the position is', async () => {
  const { run, files } = storeHost();
  files.set('sketch.geojson', Buffer.from(JSON.stringify(feature({ name: 'Sketch' }))));
  await run('regions', 'import', 'sketch.geojson', '--approximate');
  for (const position of ['0.5N 0.95E', '0.5N 1.05E']) {
    const { notes } = (await run('regions', 'at', position)).summary;
    expect(notes.map(({ code }) => code)).toContain('approximate_boundary');
  }
});

test('a name taken for a typo says when the AOIs could not be searched', async () => {
  const { host, run } = await ecuador();
  const unsearched = expect.objectContaining({ code: 'not_checked', subjects: ['aois'] });
  expect((await resolveArea({ region: ['Ecaudor'] }, host)).notes).toContainEqual(unsearched);
  expect((await run('regions', 'get', 'Ecaudor')).summary.notes).toContainEqual(unsearched);
  expect((await resolveArea({ region: ['Ecuador'] }, host)).notes).not.toContainEqual(unsearched);
});

test('an area is rough if any of its parts is, whatever name it is given', async () => {
  const { run, files } = storeHost();
  const parts = collection(feature({ name: 'A' }), feature({ name: 'B', official: false }, square(2, 2, 3, 3)));
  files.set('parts.geojson', Buffer.from(JSON.stringify(parts)));
  const { result } = await run('regions', 'import', 'parts.geojson', '--name', 'Reef');
  expect(result.records).toMatchObject([{ name: 'Reef', approximate: true }]);
});
