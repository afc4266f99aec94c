import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { failureOf } from '../../test/support/store-host.ts';
import { readTable } from './table.ts';

const PATTERNS = { mmsi: /^mmsi\b/, reason: /^(?:reason|razon)$/ };
const read = (text) => readTable(Buffer.from(text), PATTERNS);

test.each([
  'mmsi,reason\n999000101,"tip, by radio"',
  '\uFEFFMMSI;Razón\r\n999000101;tip, by radio\r\n;\r\n',
  'sep=;\nreason;MMSI_number\ntip, by radio;="999000101"',
  "MMSI list, March;;\n;;\n;MMSI;Reason\n\n; '999000101 ;tip, by radio\n;MMSI;Reason",
  'mmsi\treason\r999000101\ttip, by radio\r',
])('reads %j', (text) => {
  expect(read(text).rows.map(({ values }) => values)).toEqual([{ mmsi: '999000101', reason: 'tip, by radio' }]);
});

test('a table with no header keeps its first row, and rows keep their numbers', () => {
  expect(read('1;2,5\n\n3;4,5')).toEqual({
    headings: [],
    rows: [
      { number: 1, cells: ['1', '2,5'], values: {} },
      { number: 3, cells: ['3', '4,5'], values: {} },
    ],
  });
});

test('cells come back whatever separators they hold', () => {
  const reasons = fc.array(fc.stringMatching(/^a[a;,|\t"\n]{0,8}z$/), { minLength: 1, maxLength: 8 });
  fc.assert(
    fc.property(reasons, fc.constantFrom(',', ';', '\t'), (texts, delimiter) => {
      const text = Papa.unparse([['mmsi', 'reason'], ...texts.map((reason) => ['999000101', reason])], { delimiter });
      expect(read(text).rows.map(({ values }) => values.reason)).toEqual(texts);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test('names the cause when it cannot read on', async () => {
  expect((await failureOf(() => read('mmsi,reason\n1,"tip\n2,other'))).message).toMatch(
    /^Row 2 opens a quotation mark/,
  );
  expect((await failureOf(() => readTable(Buffer.from('mmsi,razón', 'latin1'), PATTERNS))).message).toMatch(
    /CSV UTF-8/,
  );
  expect((await failureOf(() => read(`mmsi\n${'1\n'.repeat(100_001)}`))).code).toBe('too_large');
});
