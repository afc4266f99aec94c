import { groupBy } from '../../../skylight/group-by.ts';
import { loadCountries } from '../../../skylight/regions/countries.ts';
import { parseName } from '../../../skylight/regions/name-words.ts';
import type { Ledger } from './ledger.ts';
import { NOUNS } from './lexicon.ts';
import type { Sheet } from './sheet.ts';
import type { Subject } from './subjects.ts';

const STEM_LENGTH = 4;
const COUNTRIES = loadCountries();
const COMMON_WORDS =
  /^(?:peop|popul|prov|south|north|norte|nord|selatan|utara|isla|iles|ilhas|kepul|repub|unit|unid|new|nuev|nouv|nova)/;
/** Nationalities that do not start like their country's name. */
const NATIONALITIES: Record<string, string[]> = {
  CHN: ['tion', 'cina'],
  CIV: ['marf'],
  FRA: ['fren'],
  GBR: ['brit'],
  GHA: ['gane'],
  KOR: ['surc'],
  NLD: ['neer', 'dutc', 'hola'],
  NZL: ['neoz'],
  RUS: ['ruso', 'rusa'],
  USA: ['amer'],
};

const WATERS =
  '(?:eez|zeei?|exclusive|waters|zon[ae]s?|aguas|eaux|perairan|wilayah|time|hora|heure|waktu|golf[oe]?|gulf|teluk|coast|side)';
const BESIDE_WATERS = new RegExp(`\\b${WATERS} (?:\\w{1,3}[ ']){0,2}#|#(?:'s)? (?:\\w+ )?${WATERS}\\b`);
const FLAG_BEFORE = new RegExp(
  `(?:flag\\w*|bandera|pabellon|pavillon|bandeira|bendera|${NOUNS.vessel}) (?:(?:of|from|d[aeou]l?) )?$`,
);
/** As in "OCEAN HARVEST 8 (Panama, …": the figures that follow are the vessel's, and not its flag's. */
const AFTER_NAME = /░ \((?:[\w' -]{0,24}|[^()]{0,24}, [\w' -]{0,24})$/;

/** Words for a side or a coast, which start as Côte d'Ivoire and Costa Rica do. */
const ORDINARY = /^(?:cotes?|costas?|costei?r[oa]s?|costs?)$/;
const NEGATED = /\b(?:non|no|nao|bukan|selain|other than)[ -]$/;

const STEMS = new Map<string, Set<string>>();
for (const { iso, words } of COUNTRIES.names) {
  const stems = STEMS.get(iso) ?? new Set([iso, ...(NATIONALITIES[iso] ?? [])]);
  // "Taiwan, Province of China" does not make every Chinese vessel Taiwanese.
  const own = words.filter((word) => COUNTRIES.named([word]).every((named) => named === iso) || words.length === 1);
  for (const word of own)
    if (word.length >= STEM_LENGTH && !COMMON_WORDS.test(word)) stems.add(word.slice(0, STEM_LENGTH));
  STEMS.set(iso, stems);
}

const countriesNamed = (text: string): string[] => COUNTRIES.named(parseName(text).words);

export const isCountry = (words: string[]): boolean => countriesNamed(words.join(' ')).length > 0;

/** The country of an area such as "Panamanian Exclusive Economic Zone", as an owner. */
export function flagOfArea(name: string): string | undefined {
  const { words } = parseName(name.replace(/ (?:Exclusive|EEZ|\().*/, ''));
  const iso = COUNTRIES.named(words)[0] ?? (name.includes(' Exclusive') ? COUNTRIES.ofAdjective(words) : undefined);
  return iso && `flag:${iso}`;
}

/** Finds the results' flags, as codes, countries or nationalities: CHN, China, chinois, Tiongkok. */
export function readFlags(sheet: Sheet, { flags, homeFlag }: Ledger): Subject[] {
  const byStem = groupBy([...flags], (flag) => [...(STEMS.get(flag) ?? [flag])]);
  return [...sheet.rest.matchAll(/[a-z]{3,}/gi)].flatMap(({ 0: word, index }) => {
    const codes = byStem.get(word) ?? byStem.get(word.slice(0, STEM_LENGTH).toLowerCase());
    if (!codes || ORDINARY.test(word)) return [];
    const [before, end] = [sheet.before(index, 60), index + word.length];
    if (AFTER_NAME.test(before) || NEGATED.test(before) || BESIDE_WATERS.test(`${before}#${sheet.after(end, 24)}`))
      return [];
    const owners = codes.map((flag) => `flag:${flag}`);
    const isArea = owners.includes(homeFlag ?? '') && isCountry([word]) && !FLAG_BEFORE.test(before);
    return { ...sheet.place(index, end), owners, isArea };
  });
}
