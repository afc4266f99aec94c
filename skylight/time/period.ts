import { DateTime, type DateTimeUnit } from 'luxon';
import { badInput, type SkylightError } from '../errors.ts';
import { MONTHS, WEEKDAYS } from './vocabulary.ts';

/** `[start, end)`. The two are equal for a moment, such as 0600Z. */
export interface Period {
  start: DateTime;
  end: DateTime;
}

/** What is left unsaid is filled in with the latest time not after `latest`. Both are in the reader's zone. */
export interface Clock {
  now: DateTime;
  latest: DateTime;
  /** As it was typed, for messages. */
  text: string;
}

const NIGHT = { startHour: 18, endHour: 6 };
const UNIT = '(minute|hour|day|week|month|year)';
const COUNT = String.raw`(\d{1,6}(?:[.,]\d{1,2})?)`;
const MONTH = `(${MONTHS.join('|')})`;
const WEEKDAY = `(${WEEKDAYS.join('|')})`;
const DAY = String.raw`(\d{1,2})`;
const YEAR = String.raw`(?:[ /-]*(20\d\d|\d\d))?`;
const TIME = String.raw`(\d{1,2}:\d\d(?::\d\d)?(?: ?[ap]m)?|\d{1,2} ?[ap]m|\d{4})(?: hour)? ?(z|lt?|local)?`;

type Rule = [pattern: string, read: (parts: string[], clock: Clock) => Period | undefined];

const RULES: Rule[] = [
  ['now', (_, { now }) => moment(now)],
  ['today', (_, { now }) => whole(now, 'day')],
  ['yesterday', (_, { now }) => whole(now.minus({ days: 1 }), 'day')],
  ['ereyesterday', (_, { now }) => whole(now.minus({ days: 2 }), 'day')],
  ['last night|night last|past night', (_, { now }) => nightBefore(now)],
  ['this night|night this', (_, { now }) => nightBefore(now.hour < NIGHT.startHour ? now : now.plus({ days: 1 }))],
  ['this morning|morning this', (_, { now }) => ({ start: now.startOf('day'), end: atHour(now, 12) })],
  [`this ${UNIT}|${UNIT} this`, ([unit], { now }) => whole(now, unit as DateTimeUnit)],
  [
    '(?:last (week|month|year)|(week|month|year) last)',
    ([unit = ''], { now }) => whole(now.minus({ [unit]: 1 }), unit as DateTimeUnit),
  ],
  [`(?:last|past) ${UNIT}|${UNIT} past`, ([unit = ''], { now }) => stretch(now, '1', unit)],
  [
    `(?:this )?(?:last |past )?${COUNT}[ -]*(?:past )?${UNIT}(?: last| past)?`,
    // "0600 hrs" is a time of day.
    ([count = '', unit = ''], { now }) =>
      /^[012]\d{3}$/.test(count) && unit === 'hour' ? undefined : stretch(now, count, unit),
  ],
  [
    `${COUNT} ?${UNIT} ago|ago ${COUNT} ?${UNIT}`,
    ([count = '', unit = ''], { now }) => {
      const then = stretch(now, count, unit).start;
      return unit === 'hour' || unit === 'minute' ? moment(then) : whole(then, unit as DateTimeUnit);
    },
  ],
  [
    String.raw`(?:last |past )?(\d+) ?m`,
    ([count], clock) => {
      throw timeError(
        'ambiguous_time',
        clock.text,
        `could be minutes or months. Write ${count} min or ${count} months.`,
      );
    },
  ],
  [
    `(last |this |)${WEEKDAY}( last|)`,
    ([before, weekday = '', after], { latest }) => {
      const back = (latest.weekday + 6 - WEEKDAYS.indexOf(weekday)) % 7;
      return whole(latest.minus({ days: back || (before === 'last ' || after ? 7 : 0) }), 'day');
    },
  ],
  [
    String.raw`\d{4}-?\d\d-?\d\d[t ]\d\d(?::?\d\d){1,2}(?:[.,]\d+)? ?(?:z|[+-]\d\d(?::?\d\d)?)?`,
    ([text = ''], clock) => {
      const iso = text.replace(/(?<=^[\d-]+) /, 'T').replace(' ', '');
      return moment(valid(DateTime.fromISO(iso.toUpperCase(), { zone: clock.now.zone }), clock));
    },
  ],
  [String.raw`(\d\d)(\d{4}) ?([a-z])(?: ?${MONTH}${YEAR})?`, readDateTimeGroup],
  [String.raw`(\d{4})[/.-]${DAY}[/.-]${DAY}|(20\d\d)(\d\d)(\d\d)`, ([y, m, d], clock) => date(clock, y, Number(m), d)],
  [String.raw`(20\d\d)-(0\d|1[0-2])`, ([year, month], clock) => date(clock, year, Number(month))],
  [String.raw`${DAY}/${DAY}(?:/(\d{4}|\d\d))?|${DAY}[.-]${DAY}[.-](\d{4}|\d\d)`, readNumericDate],
  [`(?:${WEEKDAYS.join(' |')} )?${DAY}[ /-]*${MONTH}${YEAR}`, ([d, m, y], clock) => date(clock, y, monthOf(m), d)],
  [String.raw`${MONTH} ?(20\d\d)?`, ([month, year], clock) => date(clock, year, monthOf(month))],
  [`${MONTH} ?${DAY}(?: (20\\d\\d))?`, ([month, day, year], clock) => date(clock, year, monthOf(month), day)],
  [
    String.raw`20\d\d`,
    // Skylight keeps 18 months, so 2015 or 2030 is a time of day.
    ([year], { now }) =>
      Math.abs(now.year - 2 - Number(year)) <= 2 ? whole(now.set({ year: Number(year) }), 'year') : undefined,
  ],
  [TIME, ([time = '', zone], clock) => timeOfDay(time, zone, undefined, clock)],
  [
    `${TIME} (\\S.*)`,
    (parts, clock) => timeOfDay(parts[0] ?? '', parts.length > 2 ? parts[1] : '', parts.at(-1), clock),
  ],
  [`(.+?) (?:at )?${TIME}`, ([day, time = '', zone], clock) => timeOfDay(time, zone, day, clock)],
];
const PATTERNS = RULES.map(([pattern, read]) => [new RegExp(`^(?:${pattern})$`), read] as const);

/** Reads one period from plain words, or nothing. Throws when the words are a time that is ambiguous or impossible. */
export function readPeriod(words: string, clock: Clock): Period | undefined {
  for (const [pattern, read] of PATTERNS) {
    const match = pattern.exec(words);
    if (!match) continue;
    const parts = match.length > 1 ? match.slice(1).filter((part) => part !== undefined) : [words];
    const period = read(parts, clock);
    if (period) return period;
  }
  return undefined;
}

export function isTimeOfDay(words: string): boolean {
  return new RegExp(`^${TIME}$`).test(words);
}

export function timeError(code: string, input: string, cause: string): SkylightError {
  return badInput(code, `"${input}" ${cause}`, input);
}

function moment(time: DateTime): Period {
  return { start: time, end: time };
}

function whole(time: DateTime, unit: DateTimeUnit): Period {
  return { start: time.startOf(unit), end: time.endOf(unit).plus(1) };
}

/** Days and weeks are counted in hours, so that a change of the clocks does not alter their length. */
function stretch(now: DateTime, count: string, unit: string): Period {
  const start = now.toUTC().minus({ [unit]: Number(count.replace(',', '.')) });
  return { start: start.setZone(now.zone), end: now };
}

function atHour(day: DateTime, hour: number): DateTime {
  return day.startOf('day').set({ hour });
}

function nightBefore(day: DateTime): Period {
  return { start: atHour(day.minus({ days: 1 }), NIGHT.startHour), end: atHour(day, NIGHT.endHour) };
}

function monthOf(name = ''): number {
  return MONTHS.indexOf(name) + 1;
}

function valid(time: DateTime, clock: Clock): DateTime {
  if (time.isValid) return time;
  throw timeError('impossible_time', clock.text, 'is impossible: the calendar has no such date or time.');
}

function date(clock: Clock, year: string | undefined, month: number, day?: string): Period {
  const { latest } = clock;
  const fields = { month, day: Number(day ?? 1) };
  const isAhead = month > latest.month || (month === latest.month && fields.day > latest.day);
  const fullYear = year ? Number(year.padStart(4, '20')) : latest.year - Number(isAhead);
  const start = DateTime.fromObject({ year: fullYear, ...fields }, { zone: latest.zone });
  return whole(valid(start, clock), day ? 'day' : 'month');
}

function readNumericDate([first = '', second = '', year]: string[], clock: Clock): Period {
  const [a, b] = [Number(first), Number(second)];
  if (a > 12 || a === b || a * b === 0) return date(clock, year, b, first);
  if (b > 12) return date(clock, year, a, second);
  const name = (day: number, month: number) => DateTime.utc(2000, month, day).toFormat('d MMMM', { locale: 'en' });
  throw timeError(
    'ambiguous_time',
    clock.text,
    `is ambiguous: it could be ${name(a, b)} or ${name(b, a)}. Write the month in letters.`,
  );
}

/** A military date-time group: day, hour, minute and a zone letter, then perhaps month and year. */
function readDateTimeGroup([day = '', time = '', letter = '', month, year]: string[], clock: Clock): Period {
  const offset = 'yxwvutsrqponzabcdefghiklm'.indexOf(letter) - 12;
  const latest = letter === 'j' ? clock.latest : clock.latest.toUTC(offset * 60);
  const inMonth = Number(day) > latest.day ? latest.minus({ months: 1 }) : latest;
  const { start } = month
    ? date({ ...clock, latest }, year, monthOf(month), day)
    : date({ ...clock, latest }, String(inMonth.year), inMonth.month, day);
  return moment(withTime(start, time, clock));
}

function timeOfDay(time: string, zone: string | undefined, day: string | undefined, clock: Clock): Period | undefined {
  // Four bare digits that are no time of day are some other number.
  if (!zone && /^\d{4}$/.test(time) && !/^(?:[01]\d|2[0-3])[0-5]\d|2400/.test(time)) return undefined;
  const local = zone === 'z' ? { ...clock, now: clock.now.toUTC(), latest: clock.latest.toUTC() } : clock;
  if (day === undefined) {
    const today = withTime(local.latest, time, clock);
    return moment(today >= local.latest ? today.minus({ days: 1 }) : today);
  }
  const period = readPeriod(day, local);
  const isOneDay = period && +whole(period.start, 'day').end === +period.end && period.start.hour < 2;
  return isOneDay ? moment(withTime(period.start, time, clock)) : undefined;
}

function withTime(day: DateTime, time: string, clock: Clock): DateTime {
  const [, hours, minute = 0, second = 0, half] = /^(\d{1,2}):?(\d\d)?:?(\d\d)? ?([ap])?/.exec(time) ?? [];
  const hour = half && Number(hours) <= 12 ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const fields = {
    year: day.year,
    month: day.month,
    day: day.day,
    hour,
    minute: Number(minute),
    second: Number(second),
  };
  return valid(DateTime.fromObject(fields, { zone: day.zone }), clock);
}
