import { sum } from '../../../core/sum.ts';
import { HOUR_MS, MINUTE_MS } from '../../../skylight/time/units.ts';
import { enterTallies } from './enter-tallies.ts';
import { type Fact, GENERAL, type Ledger, type Scope } from './ledger.ts';
import { isOptical } from './lexicon.ts';
import { meaningOf } from './meanings.ts';
import { CELL } from './owners.ts';
import { type Fields, instantOf } from './records.ts';
import type { Walk } from './walk.ts';

const SHORT_LIST = 5;
const LEADERS = [2, 3, 4, 5];

/** What a reader works out by running an eye down a list of records. */
export function enterListFigures(walk: Walk, records: Fields[], scope: Scope, isSample: boolean): void {
  const { ledger, counts } = walk;
  const add = (key: string, parts: Fields[], needs?: Fact['needs'], sensor?: string) => {
    const { size = 1, ...meaning } = meaningOf(key) ?? {};
    const value = size * sum(parts.map((record) => Number(record[key] ?? 0)));
    if (parts.length < (key === 'frames' ? 1 : 2) || !(value > 0)) return;
    const fact = {
      ...scope,
      ...meaning,
      value,
      ...(needs && { needs }),
      ...(sensor && { sensor }),
      members: parts.length,
      isIncidental: needs !== undefined,
    };
    ledger.facts.push(fact);
    if (key === 'frames') counts.push({ series: `${sensor} images`, fact });
    if (needs === 'leaders' && key !== 'hours') counts.push({ series: '', fact });
  };
  add('count', records, isSample ? 'selection' : 'leaders');
  add('previous', records, 'sum');
  add('frames', records);
  for (const key of ['detections', 'darkDetections', 'meetings', 'hours']) add(key, records, 'sum');
  const ranked = (key: string) =>
    key in (records[0] ?? {}) ? records.toSorted((a, b) => Number(b[key]) - Number(a[key])) : [];
  for (const length of LEADERS.filter((each) => each < records.length))
    for (const key of ['count', 'meetings', 'hours']) add(key, ranked(key).slice(0, length), 'leaders');
  add(
    'frames',
    records.filter(({ sensor }) => isOptical(sensor)),
    undefined,
    'optical',
  );
  const meetings = records.filter(({ key }) => /rendezvous$/.test(String(key)));
  for (const key of ['count', 'previous']) add(key, meetings, 'rendezvous');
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
  enterSteps(ledger, records);
  enterTallies(walk, records, scope, isSample);
}

/** How far apart neighbours are, in time or in range; in a short list, any two records. */
function enterSteps(ledger: Ledger, records: Fields[]): void {
  const reach = records.length <= SHORT_LIST ? SHORT_LIST : 1;
  const pairs = records.flatMap((record, index) =>
    records.slice(index + 1, index + 1 + reach).map((other) => [record, other] as const),
  );
  for (const [record, neighbour] of pairs) {
    // A reader subtracts the times as they are shown, without their seconds.
    const [exact, shown] = [1, MINUTE_MS].map(
      (step) => ((Math.floor(instantOf(record) / step) - Math.floor(instantOf(neighbour) / step)) * step) / HOUR_MS,
    );
    const miles = Number(record.rangeNm ?? record.nm) - Number(neighbour.rangeNm ?? neighbour.nm);
    for (const value of new Set([exact, shown]))
      if (value) ledger.facts.push({ ...GENERAL, dimension: 'duration', value, needs: 'apart', isIncidental: true });
    if (miles)
      ledger.facts.push({ ...GENERAL, dimension: 'distance', value: miles, needs: 'farther', isIncidental: true });
  }
}
