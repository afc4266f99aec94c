import { sum } from '../../../core/sum.ts';
import { DAY_MS } from '../../../skylight/time/units.ts';
import type { Cue } from './cues.ts';
import type { Fact, Scope } from './ledger.ts';
import { type Noun, namesFor } from './lexicon.ts';
import { cueForType, meaningOf } from './meanings.ts';
import { isVessel, kindOfOwner, ownerNamed } from './owners.ts';
import { type Fields, instantOf, isFields } from './records.ts';
import type { Walk } from './walk.ts';

/** A way of picking out some records of a list, and how prose would say which. */
interface Trait {
  name: string;
  scope: Partial<Scope>;
}

const ADDED_UP = ['count', 'meetings', 'vessels', 'detections', 'darkDetections'];
const MOST_HOMES = 3;
const LONGEST_LIST = 60;

const needing = (needs: Cue | undefined, name: unknown = needs): Trait[] =>
  needs ? [{ name: String(name), scope: { needs } }] : [];
const ownedBy = (owner: string | undefined): Trait[] =>
  owner ? [{ name: owner, scope: { owners: [owner], general: false } }] : [];

const vesselsOf = ({ vessels }: Fields): Fields[] => (Array.isArray(vessels) ? vessels.filter(isFields) : []);

function flagsOf(record: Fields): string[] {
  const owners = [record, ...vesselsOf(record)].flatMap(({ flag, key }) => ownerNamed(flag ?? key) ?? []);
  return [...new Set(owners)].filter((owner) => kindOfOwner(owner) === 'flag');
}

function traitsOf(record: Fields, homeFlags: string[], newest: number): Trait[] {
  const [vessels, named] = [vesselsOf(record), flagsOf(record)];
  const { sensor, dark, type, vesselType, time } = record;
  const age = newest - instantOf(record);
  return [
    ...named.flatMap(ownedBy),
    ...vessels.flatMap(({ mmsi }) => ownedBy(ownerNamed(mmsi))),
    ...homeFlags.flatMap((home) => (named.some((flag) => flag !== home) ? needing('foreign', `not ${home}`) : [])),
    ...needing(cueForType(vesselType ?? type), vesselType ?? type),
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
  return !(a.owners && b.owners) && !(a.needs && b.needs && (a.needs !== 'foreign' || b.needs === 'foreign'));
}

export const namesOfRecords = (noun: Noun | undefined): Noun[] | undefined =>
  noun === 'event' ? meaningOf('events')?.nouns : noun && namesFor(noun);

export function nounOfRecord(record: Fields): Noun | undefined {
  if ('mmsi' in record || isVessel(ownerNamed(record.key) ?? ':')) return 'vessel';
  if (!('time' in record)) return ownerNamed(record.key ?? record.flag)?.startsWith('flag:') ? 'flag' : undefined;
  return 'type' in record ? 'event' : 'sensor' in record ? 'image' : undefined;
}

/** The records that share each trait, and each pair of traits. */
function groupsOf(records: Fields[], homeFlags: string[]): { traits: Trait[]; members: Fields[] }[] {
  const newest = Math.max(...records.map(instantOf));
  const groups = new Map<string, { traits: Trait[]; members: Fields[] }>();
  for (const record of records) {
    const own = traitsOf(record, homeFlags, newest);
    const pairs = own.flatMap((a, index) => own.slice(index + 1).flatMap((b) => (goTogether(a, b) ? [[a, b]] : [])));
    for (const traits of [...own.map((trait) => [trait]), ...pairs]) {
      const name = traits.map((trait) => trait.name).join();
      if (!groups.get(name)?.members.push(record)) groups.set(name, { traits, members: [record] });
    }
  }
  return [...groups.values()];
}

/** How many there are in a group, and what their own counts add up to. */
function countsOf(members: Fields[], noun: Noun, scope: Scope): Fact[] {
  // One flag's own counts are in the ledger already.
  if (noun === 'flag' && !scope.needs) return [];
  const keys = ADDED_UP.filter((key) => key in (members[0] ?? {}) && !(noun === 'vessel' && key === 'vessels'));
  const sums = (members.length > 1 || !scope.general ? keys : []).map((key): Fact => {
    const { nouns, needs = scope.needs } = meaningOf(key) ?? {};
    const value = sum(members.map((record) => Number(record[key]) || 0));
    // An image's detections are those of the whole image, and not of the area.
    const isIncidental = scope.isIncidental || noun === 'image';
    return {
      ...scope,
      dimension: 'count',
      value,
      nouns,
      needs: scope.needs === 'moment' ? 'moment' : needs,
      isIncidental,
    };
  });
  const size: Fact = { ...scope, dimension: 'count', value: members.length, nouns: namesOfRecords(noun) };
  return [size, ...sums].filter(({ value }) => value > 0);
}

/** What a reader gets by counting a list's records by flag, type, sensor or day, or by two of those. */
export function enterTallies(
  { ledger, counts, total = 0 }: Walk,
  records: Fields[],
  outer: Scope,
  isSample: boolean,
): void {
  const [first = {}] = records;
  const noun = nounOfRecord(first);
  if (!noun || (isSample && noun === 'vessel') || records.length > LONGEST_LIST) return;
  const isCutShort = isSample || (noun === 'vessel' && records.length < total && !('meetings' in first));
  const flags = [...new Set(records.flatMap(flagsOf))];
  const unlikeBuoys = records.filter(({ likelyBuoy }) => !likelyBuoy).length;
  const aside = { ...outer, dimension: 'count', isIncidental: true } as const;
  if (!isSample && flags.length > 1) ledger.facts.push({ ...aside, value: flags.length, nouns: ['flag'] });
  if (unlikeBuoys < records.length)
    ledger.facts.push({ ...aside, value: unlikeBuoys, nouns: [noun], needs: isCutShort ? 'selection' : undefined });
  // Where the area is no country's, any of the leading flags may be at home.
  for (const { traits, members } of groupsOf(
    records,
    ledger.homeFlag ? [ledger.homeFlag] : flags.slice(0, MOST_HOMES),
  )) {
    if (members.length < 2 && (traits.length > 1 || (isSample && !traits[0]?.scope.sensor))) continue;
    const scope: Scope = Object.assign({ ...outer }, ...traits.map((trait) => trait.scope).reverse());
    // Prose is not expected to give a tally of some of the records, or by a guess at its day or its home flag.
    const isGuess =
      scope.needs === 'moment' ||
      (scope.needs === 'foreign' && !ledger.homeFlag) ||
      kindOfOwner(scope.owners[0]) === 'day';
    scope.isIncidental = isCutShort || traits.length > 1 || isGuess;
    for (const fact of countsOf(members, noun, scope)) {
      ledger.facts.push(Object.assign(fact, { isSample }));
      if (!fact.isIncidental) counts.push({ series: '', fact });
    }
  }
}
