import { DateTime, Info } from 'luxon';
import { type Language, type Phrase, say } from '../../core/language.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../skylight/time/units.ts';
import type { Reader } from './reader.ts';

type Instant = string | Date;

const UNKNOWN = '?';
const PHRASES = {
  span: {
    en: '{from} to {to}',
    es: '{from} a {to}',
    fr: '{from} au {to}',
    pt: '{from} a {to}',
    id: '{from} s.d. {to}',
  },
  ago: { en: '{age} ago', es: 'hace {age}', fr: 'il y a {age}', pt: 'há {age}', id: '{age} lalu' },
  minutes: { en: '{n} min', es: '{n} min', fr: '{n} min', pt: '{n} min', id: '{n} mnt' },
  hours: { en: '{n} h', es: '{n} h', fr: '{n} h', pt: '{n} h', id: '{n} jam' },
  days: { en: '{n} d', es: '{n} d', fr: '{n} j', pt: '{n} d', id: '{n} hari' },
} satisfies Record<string, Phrase>;

function utc(instant: Instant, language: Language): DateTime {
  return DateTime.fromJSDate(new Date(instant), { zone: 'UTC' }).setLocale(language);
}

function clock(time: DateTime, withYear: boolean): string {
  return time.toFormat(withYear ? 'd MMM yyyy HH:mm' : 'd MMM HH:mm');
}

/** Undefined where the local clock reads the same as UTC. */
function local(time: DateTime, timeZone: string): DateTime | undefined {
  const there = time.setZone(timeZone);
  return there.isValid && there.offset !== 0 ? there : undefined;
}

/** Indonesia's zones go by their abbreviations; most others have none that is unambiguous, so the place is named. */
function zoneLabel(timeZone: string): string {
  // The tz database signs these the other way round: Etc/GMT-12 is twelve hours ahead.
  if (/^Etc\/GMT[+-]/i.test(timeZone)) return `UTC${Info.normalizeZone(timeZone).formatOffset(0, 'narrow')}`;
  const abbreviations = new Map([
    ['Asia/Jakarta', 'WIB'],
    ['Asia/Pontianak', 'WIB'],
    ['Asia/Makassar', 'WITA'],
    ['Asia/Jayapura', 'WIT'],
  ]);
  return abbreviations.get(timeZone) ?? timeZone.replace(/^.*\//, '').replaceAll('_', ' ');
}

/** `11 Mar 18:00 UTC (12 Mar 06:00 Fiji)`. The year is given when it is not this one. */
export function formatTime(instant: Instant, { language, timeZone, now }: Reader): string {
  const time = utc(instant, language);
  if (!time.isValid) return UNKNOWN;
  const inUtc = `${clock(time, time.year !== now.getUTCFullYear())} UTC`;
  const there = local(time, timeZone);
  if (!there) return inUtc;
  return `${inUtc} (${there.day === time.day ? there.toFormat('HH:mm') : clock(there, false)} ${zoneLabel(timeZone)})`;
}

/** `11 Mar 2026`, for a date that has no time worth giving. */
export function formatDay(instant: Instant, language: Language): string {
  const day = utc(instant, language);
  return day.isValid ? day.toFormat('d MMM yyyy') : UNKNOWN;
}

/** Both ends in UTC, and the local ones beside them. */
export function formatWindow(window: { from: Instant; to: Instant }, reader: Omit<Reader, 'now'>): string {
  const { language, timeZone } = reader;
  const [from, to] = [utc(window.from, language), utc(window.to, language)];
  if (!from.isValid || !to.isValid) return UNKNOWN;
  const span = (start: string, end: string) => say(PHRASES.span, language, { from: start, to: end });
  const inUtc = `${span(clock(from, from.year !== to.year), clock(to, true))} UTC`;
  const [localFrom, localTo] = [local(from, timeZone), local(to, timeZone)];
  if (!localFrom && !localTo) return inUtc;
  return `${inUtc} (${span(clock(localFrom ?? from, false), clock(localTo ?? to, false))} ${zoneLabel(timeZone)})`;
}

/** `25 min`, `14 h 5 min`, `3 d 2 h`. */
export function formatDuration(milliseconds: number, language: Language): string {
  if (!Number.isFinite(milliseconds)) return UNKNOWN;
  const minutes = Math.max(0, Math.round(milliseconds / MINUTE_MS));
  const hours = Math.floor(minutes / 60);
  const two = (large: Phrase, n: number, small: Phrase, rest: number) =>
    say(large, language, { n }) + (rest > 0 ? ` ${say(small, language, { n: rest })}` : '');
  if (hours === 0) return say(PHRASES.minutes, language, { n: minutes });
  if (hours < 48) return two(PHRASES.hours, hours, PHRASES.minutes, minutes % 60);
  return two(PHRASES.days, Math.floor(hours / 24), PHRASES.hours, hours % 24);
}

/** `3 h 20 min ago`, and in whole hours or days once the rest no longer matters. */
export function formatAge(instant: Instant, { language, now }: Reader): string {
  const age = now.getTime() - new Date(instant).getTime();
  const unit = age >= 3 * DAY_MS ? DAY_MS : age >= 6 * HOUR_MS ? HOUR_MS : 1;
  return say(PHRASES.ago, language, { age: formatDuration(Math.round(age / unit) * unit, language) });
}

/** The time of a position, which is never given without its age. */
export function formatTimeAndAge(instant: Instant, reader: Reader): string {
  return `${formatTime(instant, reader)}, ${formatAge(instant, reader)}`;
}
