import { isCountry } from './flags.ts';
import type { Ledger } from './ledger.ts';
import { NOUNS } from './lexicon.ts';
import { hasPhrase } from './phrases.ts';
import { type Place, type Sheet, wordsOf } from './sheet.ts';
import type { Subject } from './subjects.ts';

const LONGEST_NAME = 12;
const NOT_NAMES = new Set(
  `AIS MMSI IMO OMI UTC GMT EEZ ZEE ZEEI MPA AMP KKP AOI VOI IUU INDNR INN VMS SAR VIIRS NOAA NASA ESA USGS NPP GFW TMT VHF
  DSC RCC MRCC JRCC MRSC CROSS RFMO OROP ORGP CCAMLR ICCAT IATTC WCPFC IOTC SPRFMO FAO PSMA AREP UNCLOS CONVEMAR CSV KML KMZ GPX JSON
  GEOJSON GIS SIG QGIS WIB WITA WIT NM MN KM KN ID MRGID WDPA STS RV FV MV MT BP POB ETA DTG API CLI MAYDAY PAN RELAY BASARNAS
  BAKAMLA COSPAS SARSAT INMARSAT NAVTEX NAVAREA GMDSS EPIRB SOLAS INTERPOL OSPESCA DIRNEA SEAFDEC SITREP WARNING CAUTION IMPORTANT IMPORTANTE INCOMPLETE INCOMPLETO INCOMPLET PARTIAL PARCIAL PARTIEL ATENCION ATTENTION
  ATENCAO PERHATIAN SUMMARY RESUMEN RINGKASAN NOT NO NON NAO PAS TIDAK BUKAN IS ES AN ALL CLEAR NE NW SE SW NNE ENE ESE SSE SSW WSW WNW NNW`.split(
    /\s+/,
  ),
);
const NUMBERING = String.raw`(?: (?:N[Oo]\.? ?)?\d{1,4}(?!\d|[.,:]\d))?`;
const CAPITALS = new RegExp(String.raw`\b[A-Z]{2,}(?:[ '-](?!NO\.? ?\d)[A-Z]{2,}){0,11}\b${NUMBERING}`, 'g');
const CAPITALISED = new RegExp(
  String.raw`\b[A-Z][a-z]+(?: (?:(?:de|del|la|do|da|of|the) )?(?!No\b)[A-Z][a-z]+){0,5}\b${NUMBERING}`,
  'g',
);
const PREFIX_BEFORE = /\b(?:[fm]\/?v|[bmn]\/[pmtve]|km\.?|named|called|llamad[oa]|nomme|chamad[oa]|bernama) "?$/;
const NOUN_BEFORE = new RegExp(`\\b(?:${NOUNS.vessel}|name|nombre|nom|nome|nama)(?<!s):? "?$`);
const IDENTITY_AFTER = /^"?(?: \(|, | \| )(?:[A-Z]{3}, |[A-Z][a-z]+, )?(?:MMSI|IMO|\d{9})|^ \([A-Z]{3}[,)]/;

/** Finds and blanks the names of known vessels and places, whose digits are no figures. */
export function readKnownNames(sheet: Sheet, { names }: Ledger): Subject[] {
  const firstWords = new Set([...names.keys()].map((name) => name.split(' ')[0]));
  const tokens = [...sheet.rest.matchAll(/[\p{L}\d]+/gu)];
  const found: Subject[] = [];
  for (const [index, first] of tokens.entries()) {
    if (first.index < (found.at(-1)?.end ?? 0) || !firstWords.has(first[0].toLowerCase())) continue;
    let [name, longest]: [string, Subject?] = [''];
    for (const token of tokens.slice(index, index + LONGEST_NAME)) {
      name = `${name} ${token[0].toLowerCase()}`.trim();
      const owners = names.get(name);
      if (owners) longest = { ...sheet.place(first.index, token.index + token[0].length), owners: [...owners] };
    }
    // A vessel called ESPERANZA does not make every "esperanza" a name.
    if (longest && /[A-Z]/.test(longest.text) && !/[\n|]/.test(longest.text)) found.push(longest);
  }
  sheet.blank(found);
  return found;
}

/** Blanks whatever else is written like a vessel's name, and returns those that no evidence has. */
export function readUnknownNames(sheet: Sheet, ledger: Ledger): Place[] {
  const isNamedAsVessel = (start: number, end: number, words: number): boolean =>
    PREFIX_BEFORE.test(sheet.before(start, 12)) ||
    (words > 1 && NOUN_BEFORE.test(sheet.before(start, 16))) ||
    IDENTITY_AFTER.test(sheet.text.slice(end, end + 30));
  const inCapitals = sheet.take(CAPITALS, ({ 0: text, index }) => {
    const words = text.split(/[ '-]/);
    const isOwn = (word: string) => !NOT_NAMES.has(word) && !ledger.flags.has(word) && /^[A-Z]+$/.test(word);
    const own = words.filter(isOwn);
    const isName =
      own.length > 1 ||
      /^(?:\w{7,}|I{2,3}|I?[VX]I*)$/.test(own[0] ?? '') ||
      ((own[0]?.length ?? 0) > 3 && (/\d$/.test(text) || isNamedAsVessel(index, index + text.length, 2)));
    return isName
      ? {
          words: wordsOf(
            words
              .slice(words.findIndex(isOwn), /\d$/.test(text) ? undefined : words.findLastIndex(isOwn) + 1)
              .join(' '),
          ),
        }
      : undefined;
  });
  const stems = new Set(
    [...ledger.names].flatMap(([name, owners]) => (owners.size > 0 ? name.replace(/ \d+$/, '') : [])),
  );
  const capitalised = sheet.take(CAPITALISED, ({ 0: text, index }) => {
    const words = wordsOf(text.replace(/^(?:The|El|Le|La|Only|Vessel|Buque|Navire|Navio|Kapal)\b/, ''));
    const isRenumbered = /\d$/.test(text) && stems.has(words.slice(0, -1).join(' '));
    // In "dua kapal Tiongkok 2 kejadian" the number is a flag's count, and is left to be read as one.
    const isFlagsCount = /\d$/.test(text) && isCountry(words.slice(0, -1));
    const isName =
      isRenumbered ||
      (words.length > 1 && isNamedAsVessel(index, index + text.length, isFlagsCount ? 1 : words.length)) ||
      PREFIX_BEFORE.test(sheet.before(index, 12));
    return isName ? { words } : undefined;
  });
  return [...inCapitals, ...capitalised].filter(({ words }) => !hasPhrase(ledger, words) && !isCountry(words));
}
