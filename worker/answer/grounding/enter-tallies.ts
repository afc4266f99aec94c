import { HOUR_MS } from '../../../skylight/api/fields.ts';
import type { Cue } from './cues.ts';
import type { Walk } from './enter-value.ts';
import type { Fact, Scope } from './ledger.ts';
import { type Noun, namesFor } from './lexicon.ts';
import { kindOf, meaningOf } from './meanings.ts';
import { sum } from './number-words.ts';
import { type Fields, instantOf, isFields, ownerNamed } from './records.ts';
import { classOf, isVessel } from './setting.ts';

/** A way of picking out some records of a list, and how prose would say which. */
interface Trait {
  name: string;
  scope: Partial<Scope>;
}

const DAY_MS = 24 * HOUR_MS;
const ADDED_UP = ['count', 'meetings', 'vessels', 'detections', 'darkDetections'];
const LONGEST_LIST = 60;

const needing = (needs: Cue | undefined, name: unknown = needs): Trait[] =>
  needs ? [{ name: String(name), scope: { needs } }] : [];
const ownedBy = (owner: string | undefined): Trait[] =>
  owner ? [{ name: owner, scope: { owners: [owner], general: false } }] : [];

const vesselsOf = ({ vessels }: Fields): Fields[] => (Array.isArray(vessels) ? vessels.filter(isFields) : []);

function flagsOf(record: Fields): string[] {
  const owners = [record, ...vesselsOf(record)].flatMap(({ flag, key }) => ownerNamed(flag ?? key) ?? []);
  return [...new Set(owners)].filter((owner) => classOf(owner) === 'flag');
}

function traitsOf(record: Fields, homeFlag: string | undefined, newest: number): Trait[] {
  const [vessels, named] = [vesselsOf(record), flagsOf(record)];
  const { sensor, dark, type, vesselType, time } = record;
  const age = newest - instantOf(record);
  return [
    ...named.flatMap(ownedBy),
    ...vessels.flatMap(({ mmsi }) => ownedBy(ownerNamed(mmsi))),
    ...needing(homeFlag && named.some((flag) => flag !== homeFlag) ? 'foreign' : undefined),
    ...needing(kindOf(vesselType ?? type), vesselType ?? type),
    ...needing(typeof dark === 'boolean' ? (dark ? 'unmatched' : 'matched') : undefined),
    ...(typeof sensor === 'string' ? [{ name: sensor, scope: { sensor } }] : []),
    // The records of one image, of one night or day, and of one date.
    ...(age >= 0 && !('mmsi' in record)
      ? [
          ...needing('moment', time),
          ...needing('moment', `night ${Math.round(age / DAY_MS)}`),
          ...ownedBy(ownerNamed(String(time).slice(0, 10))),
        ]
      : []),
  ];
}

/** A fact has room for one cue and one owner, and "foreign" is the one cue that takes another for granted. */
function goTogether({ scope: a }: Trait, { scope: b }: Trait): boolean {
  return !(a.owners && b.owners) && !(a.needs && b.needs && a.needs !== 'foreign');
}

export const namesOfRecords = (noun: Noun | undefined): Noun[] | undefined =>
  noun === 'event' ? meaningOf('events')?.nouns : noun && namesFor(noun);

export function nounOfRecord(record: Fields): Noun | undefined {
  if ('mmsi' in record || isVessel(ownerNamed(record.key) ?? ':')) return 'vessel';
  if (!('time' in record)) return ownerNamed(record.key ?? record.flag)?.startsWith('flag:') ? 'flag' : undefined;
  return 'type' in record ? 'event' : 'sensor' in record ? 'image' : undefined;
}

/** How many of a list's records share a flag, type, sensor or day, or two of those; and what their counts add up to. */
export function enterTallies({ ledger, counts }: Walk, records: Fields[], outer: Scope, isSample: boolean): void {
  const noun = records[0] && nounOfRecord(records[0]);
  if (!noun || (isSample && noun === 'vessel') || records.length > LONGEST_LIST) return;
  const newest = Math.max(...records.map(instantOf));
  // Where the area is no country's, the leading flag is taken to be at home.
  const homeFlag = ledger.homeFlag ?? flagsOf(records[0] ?? {})[0];
  const groups = new Map<string, { traits: Trait[]; members: Fields[] }>();
  for (const record of records) {
    const own = traitsOf(record, homeFlag, newest);
    const pairs = own.flatMap((a, index) => own.slice(index + 1).flatMap((b) => (goTogether(a, b) ? [[a, b]] : [])));
    for (const traits of [...own.map((trait) => [trait]), ...pairs]) {
      const name = traits.map((trait) => trait.name).join();
      if (!groups.get(name)?.members.push(record)) groups.set(name, { traits, members: [record] });
    }
  }
  for (const { traits, members } of groups.values()) {
    if (members.length < 2 && (traits.length > 1 || (isSample && !traits[0]?.scope.sensor))) continue;
    const scope: Scope = Object.assign({ ...outer }, ...traits.map((trait) => trait.scope).reverse());
    // A sample's tally is not the result's, and words that name two traits describe each of them too.
    const isIncidental =
      isSample || traits.length > 1 || scope.needs === 'moment' || classOf(scope.owners[0]) === 'day';
    const add = (value: number, nouns: Fact['nouns'], needs = scope.needs) => {
      if (!(value > 0)) return;
      const fact: Fact = {
        ...scope,
        dimension: 'count',
        value,
        nouns,
        needs,
        isIncidental: isIncidental || (noun === 'image' && nouns?.[0] !== 'image'),
        isSample,
      };
      ledger.facts.push(fact);
      if (!isIncidental) counts.push({ series: '', fact });
    };
    if (noun !== 'flag' || scope.needs) add(members.length, namesOfRecords(noun));
    for (const key of members.length > 1 || scope.owners !== outer.owners ? ADDED_UP : []) {
      const { nouns, needs } = meaningOf(key) ?? {};
      if ((noun !== 'flag' || scope.needs) && key in (members[0] ?? {}) && !(noun === 'vessel' && key === 'vessels'))
        add(
          sum(members.map((record) => Number(record[key] ?? 0) || 0)),
          nouns,
          scope.needs === 'moment' ? 'moment' : (needs ?? scope.needs),
        );
    }
  }
}
