import { expect, test } from 'vitest';
import { compute } from './compute.ts';

const file = Buffer.from(
  JSON.stringify({
    records: [
      { lat: 7, lon: -82 },
      { lat: 7.5, lon: -81.5 },
    ],
  }),
);
const limits = { milliseconds: 300, memoryBytes: 16 << 20, stackBytes: 128 << 10, outputCharacters: 100 };
const run = (script) => compute(script, [file], limits);

test('a script sees the records and can measure distances', async () => {
  expect(await run('const [a, b] = results[0].records; return Math.round(distanceNm(a, b))')).toEqual({ text: '42' });
});

test('a script has no way out', async () => {
  const script =
    'return [typeof process, typeof require, typeof fetch, typeof std, distanceNm.constructor("return typeof process")()]';
  expect(new Set(JSON.parse((await run(script)).text))).toEqual(new Set(['undefined']));
});

test.each([
  ['for (;;) {}', 'ran for more than'],
  ['return "x".repeat(1e8).length', 'out of memory'],
  ['const f = () => f() + 1; return f()', 'stack'],
  ['return "x".repeat(200)', 'Return less'],
  ['1 + 1', 'returned nothing'],
  ['return (', 'The script failed'],
])('%s is refused', async (script, reason) => {
  expect(await run(script)).toEqual({ isError: true, text: expect.stringContaining(reason) });
});
