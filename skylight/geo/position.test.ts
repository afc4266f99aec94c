import fc from 'fast-check';
import { expect, test } from 'vitest';
import { failureOf, storeHost } from '../../test/support/store-host.ts';
import { parseDistanceNm } from './distance.ts';
import { formatPosition, parsePosition } from './position.ts';

test.each([
  "04°35.2'N 001°12.8'W",
  '04º35,2’N 001º12,8’O',
  "04°35'.2N 001°12'.8W",
  '4°35′12″N, 1°12′48″W',
  "4°35'12''N 1°12'48''W",
  '0435.2N00112.8W',
  '0435.2n 00112.8w',
  '043512N 0011248W',
  '04 35.2 N 001 12.8 W',
  '04-35.2N 001-12.8W',
  'N04 35.2 W001 12.8',
  '001°12.8W 04°35.2N',
  "4°35,2' LU 1°12,8' BB",
  '4.58667, -1.21333',
  '(4.58667,−1.21333)',
  '4,58667 -1,21333',
  '4,58667; -1,21333',
  '4,58667,-1,21333',
  '4.58667° N, 1.21333° W',
  'lon: -1.21333, lat: 4.58667',
])('reads %s', (text) => {
  const { lat, lon } = parsePosition(text);
  expect([lat.toFixed(4), lon.toFixed(4)]).toEqual(['4.5867', '-1.2133']);
});

test.each(["23°30'S 045°15'L", "23°30' LS 45°15' BT", '2330S 04515E', '-23.5 45.25'])('reads %s', (text) => {
  expect(parsePosition(text)).toEqual({ lat: -23.5, lon: 45.25 });
});

test.each([
  ['04 61N 001 10W', 'impossible_position', /below 60/],
  ['10, 181', 'impossible_position', /181 cannot be a longitude/],
  ['95N 10E', 'impossible_position', /95 cannot be a latitude, which is at most 90°\.$/],
  ['4,5,1', 'ambiguous_position', /several ways/],
  ['4.5, (1.2)', 'not_a_position', /Write it like/],
  ['4.5N 1.2S', 'not_a_position', /Write it like/],
  ['-4.5N 1.2W', 'not_a_position', /Write it like/],
  ['4.5N 1.2W yesterday', 'not_a_position', /Write it like/],
  ['435.2N 112.8W', 'impossible_position', /cannot be a latitude/],
  ['0435.2N 0112.8W', 'impossible_position', /0112\.8 cannot be a longitude: it has 4 digits/],
  ['0410N 0105W', 'impossible_position', /0105 cannot be a longitude: it has 4 digits/],
  ['043512N 000148W', 'impossible_position', /000148 cannot be a longitude: it has 6 digits/],
  ['035.2N 00112.8W', 'impossible_position', /035\.2 cannot be a latitude: it has 3 digits/],
  ['0435.2N 112.8W', 'impossible_position', /112\.8 cannot be a longitude: it has 3 digits/],
])('refuses %s', async (text, code, message) => {
  expect(await failureOf(() => parsePosition(text))).toMatchObject({ code, message: expect.stringMatching(message) });
});

test('offers the swapped order and does not take it', async () => {
  const { candidates } = await failureOf(() => parsePosition('-91.2, -0.6'));
  expect(candidates).toEqual([{ id: '-0.6, -91.2', name: "00°36.0'S 091°12.0'W" }]);
});

test('what is read back reads as the same place, and never has 60 minutes', () => {
  expect(formatPosition({ lat: 4.99999, lon: -0.00001 })).toBe("05°00.0'N 000°00.0'E");
  const degrees = (max) => fc.double({ min: -max, max, noNaN: true });
  fc.assert(
    fc.property(degrees(90), degrees(180), (lat, lon) => {
      const again = parsePosition(formatPosition({ lat, lon }));
      expect(Math.max(Math.abs(again.lat - lat), Math.abs(again.lon - lon))).toBeLessThan(0.0501 / 60);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('reads distances as nautical miles', async () => {
  const texts = ['20nm', '20 NM', '20M', '20', '20 millas', '20 milles', '20 mil laut', '37,04 km', '37040 m'];
  expect(texts.map(parseDistanceNm)).toEqual(texts.map(() => expect.closeTo(20)));
  const refused = await Promise.all(
    ['20m', '1,000nm', '20 kts', '0nm'].map((text) => failureOf(() => parseDistanceNm(text))),
  );
  expect(refused.map(({ code }) => code)).toEqual([
    'ambiguous_distance',
    'ambiguous_distance',
    'not_a_distance',
    'not_a_distance',
  ]);
});

test('the geo commands', async () => {
  const { run } = storeHost();
  expect((await run('geo', 'position', '-0.6,', '-91.2')).result.records).toMatchObject([{ lat: -0.6, lon: -91.2 }]);
  const { summary } = await run('geo', 'distance', '07 00N 082 00W', '07 30N 081 30W', '--speed', '18kts');
  expect(summary.figures).toMatchObject({
    rangeNm: expect.closeTo(42.2, 1),
    bearingTrue: '045°',
    duration: '2 h 21 min',
  });
  // The true bearing is 248.48°, which one decimal would put at a half.
  const { figures } = (await run('geo', 'distance', '0, 0', '-0.397, -1')).summary;
  expect([figures.bearing, figures.bearingTrue]).toEqual([248, '248°']);
});
