import type { Zone } from './area-summary.ts';
import type { Countries } from './countries.ts';
import { distinctive, isTypoOf, isWithin, type ParsedName, parseName, wordsOf } from './name-words.ts';
import type { Named } from './region.ts';

export interface NameMatch<Place = Named> {
  /** With `clear` and `typo`, `chosen` is what the name means. With `ambiguous`, it is the meanings to choose from. */
  verdict: 'clear' | 'typo' | 'ambiguous' | 'unknown';
  chosen: Place[];
  /** Other places with similar names, best first. */
  similar: Place[];
}

interface Entry<Place> {
  place: Place;
  kind: Zone['kind'];
  words: string[];
  /** The names of this zone alone, such as "Galapagos". */
  own: string[][];
  /** "Ecuadorian", which stands for the sovereign. */
  adjective?: string[];
  territoryIso?: string;
  sovereignIso?: string;
}

/** States in free association: the source lists them under New Zealand, but each is a country with its own zone. */
const SELF_GOVERNING = ['COK', 'NIU'];
/** What a name is taken for when it does not say its kind, likeliest first. */
const KINDS_BY_DEFAULT: Zone['kind'][][] = [['eez', 'custom', 'aoi'], ['mpa', 'high-seas'], ['territorial-sea']];
/** In lower case and alone, these are not read as countries' codes. */
const MORE_LIKELY_A_WORD = /^(?:..|mar|are|can|per)$/;
const MAX_SIMILAR = 20;

/** Finds places by name. Every word typed must be accounted for, and two meanings are never settled by a guess. */
export function createGazetteer<Place extends Named>(
  places: Place[],
  countries?: Countries,
): (text: string) => NameMatch<Place> {
  const entries = places.map((place) => describe(place, countries));
  return (text) => {
    const name = parseName(text);
    const { verdict, chosen } = decide(text, name, entries, countries);
    const similar = findSimilar(name, chosen, entries);
    return { verdict, chosen: chosen.map(({ place }) => place), similar: similar.map(({ place }) => place) };
  };
}

function describe<Place extends Named>(place: Place, countries?: Countries): Entry<Place> {
  const { name, territory, status, aliases = [] } = place;
  const parsed = parseName(name);
  const entry = { place, words: wordsOf(name), kind: place.kind === 'custom' ? (parsed.kind ?? 'custom') : place.kind };
  const namesOf = (texts: (string | undefined)[]) =>
    texts.flatMap((text) =>
      text ? [...new Set([text, ...text.split('/')])].map((part) => parseName(part).words) : [],
    );
  const isoOf = (own: string[][]) => own.flatMap((words) => countries?.named(words) ?? [])[0];
  if (status) {
    // Only the name says what is disputed; the source's other fields describe the first claimant.
    const subject = /^(?:overlapping claim|joint regime area)(?: ([^:]+):|: ([^/]+)$)/i.exec(name);
    const own = namesOf([subject?.[1], subject?.[2], ...aliases]);
    return { ...entry, own: [parsed.words, ...own], territoryIso: isoOf(own) };
  }
  const [, head = name, bracketed] = /^(.*) \(([^()]+)\)$/.exec(name) ?? [];
  if (place.kind !== 'eez' && place.kind !== 'territorial-sea') {
    return { ...entry, own: [parsed.words, ...namesOf([bracketed && head, ...aliases])] };
  }
  const own = namesOf([territory, bracketed, ...aliases]);
  const adjective = parseName(head).words;
  const sovereignIso =
    place.sovereignIso ?? (bracketed ? undefined : place.territoryIso) ?? countries?.ofAdjective(adjective);
  const territoryIso = place.territoryIso ?? isoOf(own) ?? sovereignIso;
  if (territoryIso && SELF_GOVERNING.includes(territoryIso)) return { ...entry, own, territoryIso };
  const inEnglish = own.length > 0 ? undefined : countries?.names.find(({ iso }) => iso === territoryIso);
  if (inEnglish) own.push(inEnglish.words);
  return { ...entry, own: [parsed.words, ...own], adjective, territoryIso, sovereignIso };
}

function decide<Place extends Named>(
  text: string,
  name: ParsedName,
  entries: Entry<Place>[],
  countries?: Countries,
): { verdict: NameMatch['verdict']; chosen: Entry<Place>[] } {
  const id = text.trim().toLowerCase();
  const byId = entries.filter(
    ({ place }) => place.id.toLowerCase() === id || (/^\d{4,}$/.test(id) && place.id.endsWith(`:${id}`)),
  );
  if (byId.length === 1) return { verdict: 'clear', chosen: byId };

  // A name written in full, such as a candidate offered earlier, is that zone alone.
  const typed = wordsOf(text).join('');
  const inFull = typed ? entries.filter(({ words }) => spell(words, typed)) : [];
  if (inFull.length === 1 && name.kind) return { verdict: 'clear', chosen: inFull };

  const tiers: Zone['kind'][][] = name.kind ? [[name.kind], ['custom', 'aoi']] : KINDS_BY_DEFAULT;
  const pools = tiers.map((kinds) => entries.filter(({ kind }) => kinds.includes(kind)));
  const contested = name.kind === 'mpa' ? undefined : countries?.contested(name.words);
  if (contested) {
    const ofCountries = contested.flatMap((iso) => zonesOfCountry(iso, pools[0] ?? []));
    const chosen = [...new Set([...inFull, ...ofCountries])];
    return { verdict: chosen.length > 0 ? 'ambiguous' : 'unknown', chosen };
  }
  if (name.words.length === 0) {
    const chosen = name.kind === 'high-seas' ? (pools[0] ?? []) : inFull;
    return { verdict: chosen.length > 0 ? 'clear' : 'unknown', chosen };
  }

  const key = name.words.join('');
  const core = distinctive(name.words);
  const code =
    name.kind || text === text.toUpperCase() || !MORE_LIKELY_A_WORD.test(key) ? countries?.ofCode(key) : undefined;
  const isCountry = Boolean(code || countries?.named(name.words).length);
  // "Chinese waters" is an area, but "Chinese" alone, as in "Chinese fishing", is more likely a flag.
  const isAdjective = ({ adjective, own }: Entry<Place>) =>
    adjective && spell(adjective, key) && !own.slice(1).some((words) => spell(words, key));
  if (!name.isSea && !isCountry && entries.some(isAdjective)) return { verdict: 'unknown', chosen: [] };
  // A real country is no variant of another: Zambia is not Gambia. Nor is a bank the island that it is named after.
  const mayVary = core.length > 0 && !isCountry && !name.words.includes('bank');
  const coreKey = core.join('');
  const tests: [NameMatch['verdict'], (words: string[]) => boolean][] = [
    ['clear', (words) => spell(words, key)],
    ['clear', (words) => core.length > 0 && spell(distinctive(words), key)],
    ['clear', (words) => mayVary && spell(distinctive(words), coreKey)],
    ['typo', (words) => mayVary && isTypoOf(core, distinctive(words))],
  ];
  for (const [verdict, fits] of tests) {
    const isos = new Set([code, ...(countries?.names ?? []).filter(({ words }) => fits(words)).map(({ iso }) => iso)]);
    for (const pool of pools) {
      const meanings = meaningsOf(fits, isos, pool, name.mainland);
      if (meanings.length > 0)
        return { verdict: meanings.length > 1 ? 'ambiguous' : verdict, chosen: [...new Set(meanings.flat())] };
    }
  }
  return { verdict: 'unknown', chosen: [] };
}

/** Each meaning is all the zones of one country, or one zone that belongs to none of those countries. */
function meaningsOf<Place extends Named>(
  fits: (words: string[]) => boolean,
  named: Set<string | undefined>,
  pool: Entry<Place>[],
  mainland: boolean,
): Entry<Place>[][] {
  const byAdjective = pool.filter(({ adjective }) => adjective && fits(adjective)).map((entry) => entry.sovereignIso);
  const isos = [...new Set([...named, ...byAdjective])].filter((iso) => iso !== undefined);
  const ofCountries = isos
    .map((iso) => zonesOfCountry(iso, pool).filter((entry) => !mainland || !isOutlying(entry)))
    .filter((zones) => zones.length > 0);
  const taken = new Set(ofCountries.flat());
  const alone = pool.filter((entry) => !taken.has(entry) && entry.own.some(fits));
  return [...ofCountries, ...alone.map((entry) => [entry])];
}

function zonesOfCountry<Place extends Named>(iso: string, pool: Entry<Place>[]): Entry<Place>[] {
  return pool
    .filter((entry) => entry.territoryIso === iso || entry.sovereignIso === iso)
    .sort((a, b) => Number(isOutlying(a)) - Number(isOutlying(b)));
}

function spell(words: string[], key: string): boolean {
  return key.startsWith(words[0] ?? '') && words.join('') === key;
}

function isOutlying({ place }: Entry<Named>): boolean {
  return place.name.endsWith(')');
}

function findSimilar<Place extends Named>(
  name: ParsedName,
  chosen: Entry<Place>[],
  entries: Entry<Place>[],
): Entry<Place>[] {
  const typed = distinctive(name.words);
  // A country's joint regimes name it in English, whatever language was typed.
  const wanted = [typed, ...(chosen[0]?.own ?? [])].filter((words) => words.length > 0);
  const holds = (words: string[], part: string[]) => part.length > 0 && part.every((word) => words.includes(word));
  const resembles = (word: string, other: string) =>
    word.length > 3 &&
    word[0] === other[0] &&
    (other.startsWith(word) || isWithin(word, other, word.length > 5 ? 2 : 1));
  const rank = ({ words, own }: Entry<Place>): number => {
    if (wanted.some((part) => holds(words, part) || own.some((ownWords) => holds(ownWords, part)))) return 1;
    if (chosen.length > 0) return 0;
    if (own.some((ownWords) => holds(typed, distinctive(ownWords)))) return 2;
    return typed.length > 0 &&
      typed.every((word) => own.some((ownWords) => ownWords.some((other) => resembles(word, other))))
      ? 3
      : 0;
  };
  const taken = new Set(chosen);
  const isOtherKind = ({ kind }: Entry<Place>) => Number(kind !== (name.kind ?? chosen[0]?.kind ?? 'eez'));
  return entries
    .map((entry) => ({ entry, rank: taken.has(entry) ? 0 : rank(entry) }))
    .filter(({ rank }) => rank > 0)
    .sort(
      (a, b) =>
        a.rank - b.rank || isOtherKind(a.entry) - isOtherKind(b.entry) || a.entry.words.length - b.entry.words.length,
    )
    .slice(0, MAX_SIMILAR)
    .map(({ entry }) => entry);
}
