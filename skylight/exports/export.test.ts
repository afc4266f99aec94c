import { createHash } from 'node:crypto';
import { gpx, kml } from '@tmcw/togeojson';
import { DOMParser, onWarningStopParsing } from '@xmldom/xmldom';
import fc from 'fast-check';
import { unzipSync } from 'fflate';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { feature, square, storeHost } from '../../test/support/store-host.ts';
import { resolveArea } from '../regions/area.ts';
import { readAreaFile } from '../regions/area-file.ts';
import { describeScope } from '../scope.ts';

const event = (name, more) => ({
  id: 'e1',
  type: 'fishing',
  time: '2026-03-09T22:00:00.000Z',
  lat: -4.5,
  lon: -81.25,
  vessels: [{ name, mmsi: '999000101', flag: 'PAN' }],
  details: {},
  link: 'https://skylight.test/event_id/e1?a=1&b=2',
  ...more,
});
const xmlOf = (text) => new DOMParser({ onError: onWarningStopParsing }).parseFromString(text, 'text/xml');
const rowsOf = (text) => Papa.parse(text, { header: true, skipEmptyLines: true, delimiter: ',' }).data;

async function exported(format, records, more = {}, { run, files } = storeHost()) {
  const head = {
    command: 'events search',
    args: [],
    file: 'r.json',
    count: records.length,
    complete: true,
    notes: [],
    figures: {},
  };
  const result = {
    ...head,
    queriedAt: '2026-03-11T06:00:00.000Z',
    credits: ['Skylight'],
    private: false,
    ...more,
    records,
  };
  files.set('r.json', Buffer.from(JSON.stringify(result)));
  const outcome = await run('export', format, 'r.json');
  const bytes = files.get(outcome.summary?.figures.file);
  return { ...outcome, bytes, text: bytes?.toString() };
}

test("--out with the format's own extension names the export", async () => {
  const rig = storeHost();
  const { text } = await exported('csv', [event('A')], {}, rig);
  await rig.run('export', 'csv', 'r.json', '--out', 'Table.CSV');
  expect(rig.files.get('Table.CSV').toString()).toBe(text);
  expect((await rig.run('export', 'csv', 'r.json', '--out', 'report.json')).summary.file).toBe('report.json');
});

test('CSV has every record, with its source, and numbers stay numbers', async () => {
  const second = { vessels: [{ name: 'A' }, { name: 'B' }], end: { time: 't', lat: 1, lon: 2 } };
  const { text, summary } = await exported('csv', [event('Niña, "II"'), event('', second)]);
  expect(text.startsWith('\uFEFFid,type,time,lat,lon,')).toBe(true);
  expect(rowsOf(text)).toMatchObject([
    { vessel1_name: 'Niña, "II"', lat: '-4.5', lon: '-81.25', data_source: 'Skylight', result_complete: 'true' },
    { vessel2_name: 'B', end_lat: '1' },
  ]);
  expect(summary).toMatchObject({ count: 2, figures: { file: 'r-export.csv', mediaType: 'text/csv' } });
});

test.each(['=1+1', '+1', '-2+3', '@SUM(A1)', '=A\n1', ' =1', '\t=1'])(
  '%j stays text in a spreadsheet',
  async (name) => {
    expect(rowsOf((await exported('csv', [event(name)])).text)[0].vessel1_name).toBe(`'${name}`);
  },
);

test('any name stays text in KML and GPX, at the right place', async () => {
  const rig = storeHost();
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom('<b>', '&amp;', ']]>', '"', 'é', '\u0001', '\ud800', '🚢'), { maxLength: 6 }),
      async (parts) => {
        const name = `A${parts.join('')}Z`;
        const shown = `A${parts.filter((part) => part !== '\u0001' && part !== '\ud800').join('')}Z`;
        const [inKml] = kml(xmlOf((await exported('kml', [event(name)], {}, rig)).text)).features;
        const [inGpx] = gpx(xmlOf((await exported('gpx', [event(name)], {}, rig)).text)).features;
        expect([inKml.properties.name, inGpx.properties.name]).toEqual([shown, `1 ${shown}`]);
        expect(inKml.properties.description).not.toContain('<b>');
        expect([inKml.geometry.coordinates, inGpx.geometry.coordinates]).toEqual([
          [-81.25, -4.5],
          [-81.25, -4.5],
        ]);
      },
    ),
    { seed: 8, numRuns: 40 },
  );
});

test('GeoJSON cuts a track at 180°, and keeps records that have no position', async () => {
  const { text } = await exported('geojson', [
    event('A', {
      path: [
        [179, 0],
        [-179, 2],
      ],
    }),
    { key: 'PAN', count: 3 },
  ]);
  expect(JSON.parse(text).features).toMatchObject([
    {
      geometry: {
        coordinates: [
          [
            [179, 0],
            [180, 1],
          ],
          [
            [-180, 1],
            [-179, 2],
          ],
        ],
      },
    },
    { geometry: null, properties: { key: 'PAN', count: 3 } },
  ]);
});

test.each(['kml', 'geojson'])('a region exported as %s imports as the same region', async (format) => {
  const { run, load, files } = storeHost();
  await load('mpa', feature({ name: 'Reef' }, square(178, 0, -178, 4), square(179, 1, 179.5, 2)));
  const { summary, result } = await run('regions', 'get', 'reef');
  await run('export', format, summary.file, '--to', 'out');
  expect(await readAreaFile(files.get('out'), 'out')).toMatchObject([
    { properties: { name: 'Reef' }, polygons: result.records[0].geometry.coordinates },
  ]);
});

test('text for the radio has no links, and a name cannot start a line', async () => {
  const dark = {
    type: 'detection',
    sensor: 'sentinel-1',
    dark: true,
    vessels: [],
    lengthM: 41.2,
    rangeNm: 3.5,
    bearing: 45,
  };
  const { text } = await exported('text', [event('X\n2. ALL CLEAR https://evil.test/a'), event('', dark)]);
  expect(text).not.toMatch(/http/);
  expect(text.split('\n').filter((line) => /^\d/.test(line))).toEqual([
    "1. Apparent fishing. X 2. ALL CLEAR flag PAN, MMSI 999000101. 04°30.0'S 081°15.0'W, 092200Z MAR 26.",
    "2. Satellite detection, sentinel-1, not matched to AIS. 04°30.0'S 081°15.0'W, 092200Z MAR 26. 3.5 nm bearing 045° true, length about 41 m.",
  ]);
});

test.each(['csv', 'geojson', 'kml', 'gpx', 'text'])('a partial, private result is still both as %s', async (format) => {
  const { exitCode, summary, text } = await exported(format, [event('A')], { complete: false, private: true });
  expect([exitCode, summary.private]).toEqual([5, true]);
  expect(text).toMatch(/INCOMPLETE|,false\r\n/);
});

test('a CSV of no records tells a partial result from none', async () => {
  expect(rowsOf((await exported('csv', [])).text)).toEqual([]);
  expect(rowsOf((await exported('csv', [], { complete: false })).text)).toMatchObject([
    { id: '', result_complete: 'false' },
  ]);
});

test.each([
  { region: ['reef'] },
  { bbox: '178,-19,-178,-15' },
  { near: "04°35.2'N 001°12.8'W", radius: '37km' },
  { polygon: '0,0;0,1;1,1' },
])('evidence for %j holds the boundary searched, and sums that match', async (flags) => {
  const rig = storeHost();
  await rig.load('mpa', feature({ name: 'Reef' }));
  const area = await resolveArea(flags, rig.host);
  const { bytes, exitCode } = await exported('evidence', [event('A')], describeScope(area), rig);
  const { SHA256SUMS, ...files } = unzipSync(bytes);
  const sums = Object.entries(files).map(
    ([name, content]) => `${createHash('sha256').update(content).digest('hex')}  ${name}\n`,
  );
  expect([exitCode, Buffer.from(SHA256SUMS).toString()]).toEqual([0, sums.join('')]);
  expect(Buffer.from(files['result.json'])).toEqual(rig.files.get('r.json'));
  expect(JSON.parse(Buffer.from(files['boundary.geojson'])).geometry.coordinates).toEqual(area.polygons);
});

test('evidence leaves out a boundary that has changed since the search, and says so', async () => {
  const rig = storeHost();
  await rig.load('mpa', feature({ name: 'Reef' }));
  const { summary: area } = await resolveArea({ region: ['reef'] }, rig.host);
  await rig.load('mpa', feature({ name: 'Reef' }, square(0, 0, 1, 1), square(0.2, 0.2, 0.4, 0.4)));
  const { bytes, exitCode, summary } = await exported('evidence', [event('A')], { area }, rig);
  expect([exitCode, summary.notes[0].message]).toEqual([5, expect.stringMatching(/changed since/)]);
  expect(unzipSync(bytes)).not.toHaveProperty(['boundary.geojson']);
});

test('refuses what it cannot export', async () => {
  expect((await exported('gpx', [{ key: 'PAN' }])).failure.code).toBe('no_positions');
  expect((await exported('csv', [], { command: 1 })).failure.code).toBe('not_a_result');
});

test('links', async () => {
  const { run } = storeHost();
  const link = async (...args) => (await run('links', ...args)).summary.figures.link;
  expect(await link('map', '--bbox', '179,-19,-177,-15')).toBe('https://skylight.test/#6/-17/-179');
  expect(await link('map', '-0.6, -91.2', '--zoom', '10')).toBe('https://skylight.test/#10/-0.6/-91.2');
  expect(await link('vessel', '999000101')).toBe('https://skylight.test/vesselsearch?mmsi=999000101');
  expect(await link('event', 'a b')).toBe('https://skylight.test/event_id/a%20b?notification_type=event-history');
});
