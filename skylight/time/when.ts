import { DateTime } from 'luxon';
import { fold } from '../fold.ts';
import { type Clock, isTimeOfDay, type Period, readPeriod, timeError } from './period.ts';
import { MONTHS, toPlainWords } from './vocabulary.ts';
import { namesTimeZone, parseTimeZone } from './zone.ts';

/** `[from, to)`, with the zone in which days and months were counted. */
export interface TimeWindow {
  from: Date;
  to: Date;
  timeZone: string;
}

const MAX_TEXT_LENGTH = 120;
const MONTH = `(?:${MONTHS.join('|')})`;

/**
 * Reads the whole text as a window that ends no later than now. A moment alone, such as `0600Z`, means since then.
 * Fails with `not_a_time` when the words are something else, and with `ambiguous_time` or `impossible_time` (or a
 * time zone's codes) when they are a time that cannot be used.
 */
export function parseWhen(text: string, now: Date, zone: string): TimeWindow {
  const { words, clock, timeZone } = prepare(text, now, zone);
  const { start, end } = readWindow(words, clock) ?? notATime(text);
  if (start >= clock.now) throw timeError('impossible_time', text, 'has not begun yet, so it holds no events.');
  if (!(start < end)) throw timeError('impossible_time', text, 'does not end after it starts.');
  return { from: start.toJSDate(), to: DateTime.min(end, clock.now).toJSDate(), timeZone };
}

/** Reads one end of a window. A day or month in words runs to its end; an ISO date is its midnight. */
export function parseBound(text: string, side: 'from' | 'to', now: Date, zone: string): Date {
  const { words, clock } = prepare(text, now, zone);
  const { start, end } = readPeriod(words, clock) ?? notATime(text);
  const isStretch = end === clock.now;
  return (side === 'from' || isStretch || /^[\d-]+$/.test(words) ? start : end).toJSDate();
}

function prepare(text: string, now: Date, zone: string): { words: string; clock: Clock; timeZone: string } {
  if (text.length > MAX_TEXT_LENGTH) notATime(text.slice(0, MAX_TEXT_LENGTH));
  const parts = fold(text)
    .replace(/(?<=\d)(?=utc|gmt|wi[bt])/g, ' ')
    .split(' ');
  const clockIn = (timeZone: string): Clock => {
    const time = DateTime.fromJSDate(now, { zone: timeZone });
    return { now: time, latest: time, text };
  };
  // The longest run of leading words that is a time decides where a trailing zone begins.
  for (let cut = parts.length - 1; cut > 0 && cut >= parts.length - 4; cut--) {
    const tail = parts.slice(cut).join(' ');
    if (!namesTimeZone(tail)) continue;
    const head = parts.slice(0, cut).filter((part) => part !== tail);
    const words = toPlainWords(head.join(' '));
    if (!readWindow(words, clockIn(zone))) continue;
    const timeZone = tail === 'local time' ? zone : parseTimeZone(tail);
    return { words, clock: clockIn(timeZone), timeZone };
  }
  return { words: toPlainWords(parts.join(' ')), clock: clockIn(zone), timeZone: zone };
}

function readWindow(words: string, clock: Clock): Period | undefined {
  const [, opener, rest = words] = /^(since|between) (.+)$/.exec(words) ?? [];
  // Four bare digits are a time of day only after "since" or in a range.
  const single = readPeriod(rest, clock);
  if (!single) return readRange(rest, opener === 'between', clock);
  const isMoment = +single.start === +single.end && single.end !== clock.now;
  if (opener === 'between' || (isMoment && !opener && /^\d{4}$/.test(rest))) return undefined;
  return opener || isMoment ? { start: single.start, end: clock.now } : single;
}

function readRange(words: string, isBetween: boolean, clock: Clock): Period | undefined {
  const spelledOut = words
    .replace(new RegExp(`^(\\d{1,2})( ?- ?| to | at | and )(\\d{1,2}) ?(${MONTH})`), '$1 $4$2$3 $4')
    .replace(new RegExp(`^(${MONTH}) (\\d{1,2})( ?- ?| to | at | and )(\\d{1,2})(?= 20\\d\\d$|$)`), '$1 $2$3$1 $4')
    .replace(/^(\d\d:?\d\d)( ?- ?| to | at | and )(\d\d:?\d\d) ?z/, '$1z$2$3z');
  const separators = [...spelledOut.matchAll(isBetween ? / and |-/g : / to | at |\.\.|-|(?<=[\dz])\/(?=\d{4}-)/g)];
  for (const separator of separators) {
    const left = spelledOut.slice(0, separator.index).trim();
    const right = spelledOut.slice(separator.index + separator[0].length).trim();
    // Cutting inside a date such as 2026-03-03 leaves a bare number, which must not be read as a year or a time.
    if (separator[0] === '-' && /^\d\d(?:-|$)/.test(right)) continue;
    const last = readPeriod(right, clock);
    const first = last && readPeriod(left, { ...clock, latest: DateTime.max(last.start, last.end.minus(1)) });
    if (!first) continue;
    const isOpen = isTimeOfDay(right) && !isTimeOfDay(left);
    // "5-3 March" is a slip, not a window of 364 days.
    const isReversed = first.start.month === last.start.month && first.start.year < last.start.year;
    if (isReversed && !isOpen && !/\d{4}/.test(left)) return { start: last.end, end: last.start };
    // "3 March 0600 to 1800" ends on that day, and "1-15 March", asked on the 11th, ends this year.
    const alone = readPeriod(left, clock) as Period;
    const horizon = isOpen ? alone.start.plus({ days: 1, milliseconds: 1 }) : clock.now.plus({ months: 1 });
    const sooner = isOpen || last.end <= alone.start ? readPeriod(right, { ...clock, latest: horizon }) : undefined;
    const fits = sooner && sooner.end > alone.start && (isOpen || new RegExp(MONTH).test(right));
    return fits ? { start: alone.start, end: sooner.end } : { start: first.start, end: last.end };
  }
  return undefined;
}

function notATime(text: string): never {
  const hint = 'Write it like "last 7d", "yesterday", "3-5 March", "since 092200Z MAR 26" or 2026-03-11T06:00Z.';
  throw timeError('not_a_time', text, `is not a time. ${hint}`);
}
