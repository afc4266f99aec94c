import { loadCountries } from '../../../skylight/regions/countries.ts';
import type { Ledger } from './ledger.ts';
import type { Subject } from './names.ts';
import type { Sheet } from './sheet.ts';

const STEM_LENGTH = 4;
const COUNTRY_NAMES = loadCountries().names;
const COMMON_WORDS =
  /^(?:peop|popul|prov|south|north|norte|nord|selatan|utara|isla|iles|ilhas|kepul|repub|unit|unid|new|nuev|nouv|nova)/;
/** Nationalities that do not start like their country's name. */
const NATIONALITIES: Record<string, string[]> = {
  CHN: ['tion', 'cina'],
  CIV: ['marf'],
  GHA: ['gane'],
  KOR: ['surc'],
  NLD: ['neer'],
  NZL: ['neoz'],
  RUS: ['ruso', 'rusa'],
  USA: ['amer'],
};

function stemsOf(flag: string): string[] {
  const words = COUNTRY_NAMES.flatMap((name) => (name.iso === flag ? name.words : [])).filter(
    (word) => word.length >= STEM_LENGTH && !COMMON_WORDS.test(word),
  );
  return [...words.map((word) => word.slice(0, STEM_LENGTH)), ...(NATIONALITIES[flag] ?? [])];
}

/** Finds the results' flags, as codes, countries or nationalities: CHN, China, chinois, Tiongkok. */
export function readFlags(sheet: Sheet, { flags, names }: Ledger): Subject[] {
  const places = new Set(
    [...names].flatMap(([name, vessels]) => (vessels.size === 0 ? name.slice(0, STEM_LENGTH) : [])),
  );
  const areas = [...flags]
    .filter((flag) => stemsOf(flag).some((stem) => places.has(stem)))
    .map((flag) => `flag:${flag}`);
  const owners = new Map<string, string[]>();
  for (const flag of flags) {
    for (const stem of new Set([flag, ...stemsOf(flag)]))
      owners.set(stem, [...(owners.get(stem) ?? []), `flag:${flag}`]);
  }
  return [...sheet.rest.matchAll(/[a-z]{3,}/gi)].flatMap(({ 0: word, index }) => {
    const named = owners.get(word) ?? owners.get(word.slice(0, STEM_LENGTH).toLowerCase());
    return named
      ? {
          ...sheet.place(index, index + word.length),
          owners: named,
          isArea: named.some((owner) => areas.includes(owner)),
        }
      : [];
  });
}
