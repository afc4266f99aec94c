import { HOUR_MS } from '../../../skylight/api/fields.ts';
import { type Fact, GENERAL, type Ledger, type Scope } from './ledger.ts';
import { type Noun, namesFor } from './lexicon.ts';
import { meaningOf } from './meanings.ts';
import { sum } from './number-words.ts';
import { CELL, type Fields, instantOf, ownerNamed, ownersOf } from './records.ts';

const ADDED_UP = ['count', 'previous', 'frames', 'detections', 'darkDetections', 'meetings', 'hours'];
const OPTICAL = /^(?:sentinel-2|landsat)$/;

/** What a reader works out by running an eye down a list of records. */
export function enterListFigures(ledger: Ledger, records: Fields[], scope: Scope, isSample: boolean): void {
  const add = (key: string, parts: Fields[], needs?: Fact['needs']) => {
    const { size = 1, ...meaning } = meaningOf(key) ?? {};
    const value = size * sum(parts.map((record) => Number(record[key] ?? 0)));
    if (parts.length > (key === 'frames' ? 0 : 1) && value > 0)
      ledger.facts.push({ ...scope, ...meaning, value, ...(needs && { needs }) });
  };
  const isByFlag = records.some((record) => ownersOf(record)[0]?.startsWith('flag:'));
  for (const key of ADDED_UP)
    add(key, records, key === 'frames' ? undefined : isSample && key === 'count' ? 'selection' : 'sum');
  for (const length of [2, 3]) add('count', records.slice(0, length), 'sum');
  add(
    'frames',
    records.filter(({ sensor }) => OPTICAL.test(String(sensor))),
  );
  add(
    'count',
    records.filter(({ key }) => /rendezvous$/.test(String(key))),
    'rendezvous',
  );
  // Neighbouring cells of a grid make up a hotspot.
  for (const cell of records.filter(({ key }) => CELL.test(String(key))).slice(0, 5)) {
    const [lat, lon] = String(cell.key).split(',');
    for (const isInLine of [(key: string) => key.startsWith(`${lat},`), (key: string) => key.endsWith(`,${lon}`)]) {
      add(
        'count',
        records.filter(({ key }) => isInLine(String(key))),
        'sum',
      );
    }
  }
  // The foreign flags are all but the first, or all but the first and the unknown.
  for (const key of isByFlag ? ['count', 'vessels'] : []) {
    add(key, records.slice(1), 'foreign');
    add(
      key,
      records.slice(1).filter((record) => ownersOf(record).length > 0),
      'foreign',
    );
  }
  enterSteps(ledger, records);
  if (!isSample) enterTallies(ledger, records);
}

/** How far apart neighbours are, in time or in range. */
function enterSteps(ledger: Ledger, records: Fields[]): void {
  for (const [index, record] of records.slice(1).entries()) {
    const neighbour = records[index] ?? {};
    const hours = (instantOf(record) - instantOf(neighbour)) / HOUR_MS;
    const miles = Number(record.rangeNm ?? record.nm) - Number(neighbour.rangeNm ?? neighbour.nm);
    if (hours) ledger.facts.push({ ...GENERAL, dimension: 'duration', value: hours, needs: 'apart' });
    if (miles) ledger.facts.push({ ...GENERAL, dimension: 'distance', value: miles, needs: 'farther' });
  }
}

/** How many of the vessels listed are fishing vessels; and for each flag, how many, with their events. */
function enterTallies(ledger: Ledger, records: Fields[]): void {
  const count = (scope: Scope, value: number, noun: Noun) => {
    if (value > 0) ledger.facts.push({ ...scope, dimension: 'count', value, nouns: namesFor(noun) });
  };
  const vessels = records.filter((record) => 'mmsi' in record);
  count(
    { ...GENERAL, needs: 'fishing' },
    vessels.filter(({ vesselType }) => /fishing/i.test(String(vesselType))).length,
    'vessel',
  );
  for (const flag of new Set(vessels.map((record) => record.flag))) {
    const [owner, fleet] = [ownerNamed(flag), vessels.filter((record) => record.flag === flag)];
    if (!owner) continue;
    count({ owners: [owner], general: false }, fleet.length, 'vessel');
    count({ owners: [owner], general: false }, sum(fleet.map(({ meetings }) => Number(meetings ?? 0))), 'meeting');
  }
}
