import { DateTime, IANAZone, Settings } from 'luxon';
import { SkylightError } from '../errors.ts';
import { fold } from '../fold.ts';

// Luxon would otherwise ask Intl for the machine's locale, which loads ICU's date formats at every start.
Settings.defaultLocale = 'en-US';

/** Only abbreviations with one meaning: IST, CST and BST each have several. */
const ABBREVIATIONS = new Map(
  Object.entries({
    utc: 'UTC',
    gmt: 'UTC',
    z: 'UTC',
    zulu: 'UTC',
    wib: 'Asia/Jakarta',
    wita: 'Asia/Makassar',
    wit: 'Asia/Jayapura',
    fjt: 'Pacific/Fiji',
    galt: 'Pacific/Galapagos',
    pht: 'Asia/Manila',
    sgt: 'Asia/Singapore',
    jst: 'Asia/Tokyo',
    wat: 'Africa/Lagos',
    eat: 'Africa/Nairobi',
    sast: 'Africa/Johannesburg',
  }),
);
const OFFSET = /^(?:utc|gmt)? ?([+−-]) ?(\d{1,2})(?::?([0-5]\d))?$/;
const TIME_WORDS = /^(?:hora(?:rio)?|heure|waktu) (?:d[eoau]s? |d')?| (?:local )?time(?: ?zone)?$/;
const LANGUAGES = ['en', 'es', 'fr', 'pt', 'id'];

/**
 * Reads an IANA name in any case, an abbreviation, an offset, or a city or country ("fiji time"). Returns a zone that
 * Luxon accepts: an IANA name, or a fixed offset such as `UTC+12`. Fails with `unknown_time_zone` or
 * `ambiguous_time_zone`.
 */
export function parseTimeZone(text: string): string {
  const name = fold(text).replace(TIME_WORDS, '');
  const zone = ABBREVIATIONS.get(name) ?? fixedOffset(name) ?? ianaName(name);
  if (zone) return zone;
  const zones = zonesOfPlace(name);
  const year = new Date().getUTCFullYear();
  const clocks = zones.map((zone) => [1, 7].map((month) => DateTime.utc(year, month).setZone(zone).offset).join());
  if (zones[0] && new Set(clocks).size === 1) return zones[0];
  throw new SkylightError({
    kind: 'bad_input',
    input: text,
    ...(zones.length > 0
      ? {
          code: 'ambiguous_time_zone',
          message: `"${text}" has several time zones. Choose one of ${zones.join(', ')}.`,
          candidates: zones.map((id) => ({ id, name: id })),
        }
      : { code: 'unknown_time_zone', message: `"${text}" is not a time zone. Write it like Pacific/Fiji or UTC+12.` }),
  });
}

/** Whether folded words say that they are a time zone. "Fiji time" does; "Fiji" may as well be an area. */
export function namesTimeZone(words: string): boolean {
  const isOffset = /^(?:utc|gmt)/.test(words) && OFFSET.test(words);
  return ABBREVIATIONS.has(words) || isOffset || TIME_WORDS.test(words) || /^[a-z]+\/[a-z_/-]+$/.test(words);
}

function fixedOffset(name: string): string | undefined {
  const [, sign, hours, minutes = '00'] = OFFSET.exec(name) ?? [];
  if (!sign || Number(hours) > 14) return undefined;
  const offset = `${Number(hours)}${minutes === '00' ? '' : `:${minutes}`}`;
  return offset === '0' ? 'UTC' : `UTC${sign === '+' ? '+' : '-'}${offset}`;
}

function ianaName(name: string): string | undefined {
  const timeZone = name.replaceAll(' ', '_');
  if (!name.includes('/') || !IANAZone.isValidZone(timeZone)) return undefined;
  return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
}

function zonesOfPlace(name: string): string[] {
  const ending = `/${name.replaceAll(' ', '_')}`;
  const cities = Intl.supportedValuesOf('timeZone').filter((zone) => zone.toLowerCase().endsWith(ending));
  if (cities.length > 0) return cities;
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const codes = letters.flatMap((first) => letters.map((second) => first + second));
  for (const language of LANGUAGES) {
    const names = new Intl.DisplayNames(language, { type: 'region', fallback: 'none' });
    const code = codes.find((candidate) => fold(names.of(candidate) ?? '?') === name);
    if (!code) continue;
    // A property until Node 22, a method after.
    const locale: { timeZones?: string[]; getTimeZones?(): string[] } & Intl.Locale = new Intl.Locale(`und-${code}`);
    return locale.getTimeZones?.() ?? locale.timeZones ?? [];
  }
  return [];
}
