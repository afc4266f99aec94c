import { Info } from 'luxon';
import { DAY_MS, HOUR_MS } from '../../../skylight/time/units.ts';
import { type Figure, isCount } from './figure.ts';
import type { Ledger } from './ledger.ts';
import { BETWEEN } from './lexicon.ts';
import type { Stated } from './operands.ts';
import { isWritingOf } from './rounding.ts';
import type { Setting } from './setting.ts';
import { type Sheet, within } from './sheet.ts';
import { DAY_MINUTES, type Time } from './stamps.ts';

/** What cannot be right as it is written, though each of its values may be in the evidence. */

const SEASON_MS = 91 * DAY_MS;
const REACH = 100;
const ADJACENT = 16;
/** A bracket that opens with a date or a time. */
const ASIDE = /\((?:\w{2,5} )?░[^()\n]{0,80}\)/g;
const BEFORE_AGE =
  /^(?: ?\([^()]*\)|[\w ]{0,12}\))?,? \(?(hace |il y a |ha )?(?:(?:about|nearly|almost|un[oa]s|casi|environ|pres de|cerca de|quase|sekitar|hampir) )?$/;
const AFTER_AGE = /^ (?:ago|(?:yang )?lalu)\b/;
const RANGE = /^ ?- ?$/;

/** A part that is larger than its whole, or a range that does not rise. */
export function isAbsurd(figure: Figure, { whole, next }: Setting, sheet: Sheet): boolean {
  const lowest = ({ readings }: Figure) => Math.min(...readings.map(({ value }) => value));
  const highest = ({ readings }: Figure) => Math.max(...readings.map(({ value }) => value));
  if (
    whole &&
    figure.isElliptical &&
    isCount(whole) &&
    /\b(?:the|its|l[aeo]s|des|d[ao]s)\b/.test(sheet.rest.slice(figure.end, whole.start))
  )
    return lowest(figure) > highest(whole);
  if (!next || figure.noun || next.unit?.dimension === 'angle') return false;
  const joiner = sheet.rest.slice(figure.end, next.start);
  const isRange = RANGE.test(joiner) || (BETWEEN.test(sheet.before(figure.start, 9)) && /^ \w{1,3} $/.test(joiner));
  return isRange && lowest(figure) >= highest(next);
}

/** An age that is not that of the time just before it: "at 07:28 UTC, 2 minutes ago". */
export function isWrongAge(figure: Figure, { sheet, times }: Stated, now: number): boolean {
  const { start, end, unit } = figure;
  const time = within(times, { start: start - REACH, end: start }).at(-1);
  if (!time || unit?.dimension !== 'duration' || !/\d\d(?::|\.| ?h ?)\d\d/.test(time.text)) return false;
  const between = sheet.rest.slice(time.end, start);
  const link = BEFORE_AGE.exec(between);
  if (!link || !(link[1] || AFTER_AGE.test(sheet.after(end, 12)))) return false;
  const [age, written] = [(now - time.milliseconds) / HOUR_MS, Number(figure.readings[0]?.value)];
  // A time of day alone may have been traced to the same minute of another day.
  const days = Math.round((written - age) / 24);
  return ![-1, 0, 1].some((minutes) => isWritingOf(figure, age + 24 * days + minutes / 60));
}

/** Days out of order, and times in brackets that are not those before them on another clock. */
export function clashingTimes(times: Time[], ledger: Ledger, sheet: Sheet): Time[] {
  const clocks = times.filter(({ readings: [stamp] }) => stamp?.minutes !== undefined);
  const clashing = times.filter(({ isDisordered }) => isDisordered);
  let offsets: number[] | undefined;
  for (const { 0: aside, index: start } of sheet.rest.matchAll(ASIDE)) {
    const inside = within(clocks, { start, end: start + aside.length });
    const outside = within(clocks, { start: start - REACH, end: start }).slice(-inside.length);
    const gap = start - Number(outside.at(-1)?.end);
    const between = sheet.rest.slice(outside[0]?.start, start);
    if (outside.length !== inside.length || /[(;\n]|\. /.test(between) || gap < 0 || gap > ADJACENT) continue;
    const zoneOf = (group: Time[]) =>
      group.map(({ readings: [stamp] }) => stamp?.zone).findLast((zone) => zone !== undefined);
    const [utc, local] = zoneOf(inside) === 0 ? [inside, outside] : [outside, inside];
    const zone = zoneOf(local);
    if (zoneOf(utc) !== 0 || zone === 0) continue;
    offsets ??= offsetsOf(ledger);
    const known = typeof zone === 'number' ? [zone] : offsets;
    const minutesOf = (time?: Time) => Number(time?.readings[0]?.minutes);
    const isLocal = (time: Time) =>
      utc.some((other) => known.some((offset) => (minutesOf(time) - minutesOf(other) - offset) % DAY_MINUTES === 0));
    clashing.push(...local.filter((time) => !isLocal(time)));
  }
  return clashing;
}

/** Those of each season, since a time of day alone does not say whether it is summer. */
function offsetsOf({ timeZones, now }: Ledger): number[] {
  const seasons = [0, 1, 2, 3].map((season) => now - season * SEASON_MS);
  return [...timeZones].flatMap((zone) =>
    zone === 'UTC' ? 0 : seasons.map((instant) => Info.normalizeZone(zone).offset(instant)),
  );
}
