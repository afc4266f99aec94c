import { expect, test } from 'vitest';
import { mmsiOf, readTyped, readWatchFile } from './watch-input.ts';

const read = (listed, usual) => listed.map(({ text, reason = usual }) => [mmsiOf(text), reason]);
const [one, two] = ['999000101', '999000102'];
const short = (count) => ({ type: 'digits', count });

test.each([
  [
    `${one}, ${two} and 99900010 , reason: tip, from observer`,
    [one, two, short(8)].map((each) => [each, 'tip, from observer']),
  ],
  [`${one} ${two} seen loitering`, [one, two].map((each) => [each, 'seen loitering'])],
  [
    `${one} carrier, ${two} - donor 7`,
    [
      [one, 'carrier'],
      [two, 'donor 7'],
    ],
  ],
  [`${one} met ${two}`, [[one, `met ${two}`]]],
  [
    `1. MMSI: ${one}\tcarrier\n2. 999 000 102\n\nreason: operation`,
    [
      [one, 'carrier'],
      [two, 'operation'],
    ],
  ],
  [`${one}: tip`, [[one, 'tip']]],
  [`https://skylight.example/vesselsearch?tab=1&mmsi=${one}`, [[one, undefined]]],
  [
    `123; 99900O101; ${two}.`,
    [
      [short(3), undefined],
      [{ type: 'no_number' }, undefined],
      [two, undefined],
    ],
  ],
  ['OCEAN HARVEST 8', [[{ type: 'no_number' }, undefined]]],
])('reads the typed list %j', (text, expected) => {
  const { listed, reason } = readTyped(text);
  expect(read(listed, reason)).toEqual(expected);
});

test.each([
  `\uFEFFName,MMSI,Reason\r\n"DOÑA INÉS, SEGUNDA",${one},tip\r\nX,${two},\r\n`,
  `sep=;\nBuques de interés;;\n\nNº MMSI;Teléfono;Motivo\n999.000.101;612345678;tip\n;;\n${two},00;;\n`,
  `MMSI watch list\nMMSI number\tNotes\n="${one}"\ttip\n'${two}\t\n`,
  `9.99000101E+08,tip\n"999,000,102",\n`,
])('reads the file %j', (text) => {
  expect(read(readWatchFile(Buffer.from(text)))).toEqual([
    [one, 'tip'],
    [two, undefined],
  ]);
});

test('a bad row keeps its number, and no other column stands in for its MMSI', () => {
  const rows = readWatchFile(Buffer.from(`MMSI,Phone\n9.99E+08,612345678\n\n,612345678\n2320001,\n${one},\n`));
  expect(rows.map(({ row, text }) => [row, mmsiOf(text)])).toEqual([
    [2, { type: 'rounded' }],
    [4, { type: 'no_number' }],
    [5, short(7)],
    [6, one],
  ]);
});
