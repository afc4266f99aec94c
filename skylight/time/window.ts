import { DateTime, FixedOffsetZone } from 'luxon';
import * as z from 'zod';
import { badInput } from '../errors.ts';
import { fold } from '../fold.ts';
import { type Box, boxCentre } from '../geo/polygons.ts';
import type { Host } from '../host.ts';
import { toPlainWords } from './vocabulary.ts';
import { parseBound, parseWhen, type TimeWindow } from './when.ts';
import { parseTimeZone } from './zone.ts';

export const windowFlags = {
  when: z
    .string()
    .optional()
    .describe('The window in words: "24h", "last 7d", "yesterday", "last month", "3-5 March", "since 092200Z MAR 26".'),
  from: z.string().optional().describe('The start of the window, included: ISO 8601 or a date-time group.'),
  to: z
    .string()
    .optional()
    .describe('The end of the window, not included (an ISO date is the midnight that starts it). Default: now.'),
  tz: z.string().optional().describe('The time zone of days, months and times without one: Pacific/Fiji, WIB, UTC+12.'),
};
export type WindowInput = z.infer<z.ZodObject<typeof windowFlags>>;

type Clock = Pick<Host, 'now' | 'timeZone'>;

/** A zone this many hours from the sun's time at an area still has that area's night. */
const SAME_NIGHT_HOURS = 2;

/** "Last night" is the night at the area, by its nautical zone: on a clock far away it would miss the satellites' passes. */
function zoneFor(when: string | undefined, { timeZone, now }: Clock, bbox: Box | undefined): string {
  if (!bbox || !/\b(night|morning)\b/.test(toPlainWords(fold(when ?? '')))) return timeZone;
  const hours = Math.round(boxCentre(bbox).lon / 15);
  const apart = Math.abs(DateTime.fromJSDate(now(), { zone: timeZone }).offset / 60 - hours) % 24;
  return Math.min(apart, 24 - apart) <= SAME_NIGHT_HOURS ? timeZone : FixedOffsetZone.instance(hours * 60).name;
}

/** The window that the flags name, or `fallback` (in the words of `--when`) if they name none. */
export function resolveWindow(
  input: WindowInput,
  host: Clock,
  area?: { summary: { bbox: Box } },
  fallback = '24h',
): TimeWindow {
  const timeZone = input.tz === undefined ? zoneFor(input.when, host, area?.summary.bbox) : parseTimeZone(input.tz);
  const now = host.now();
  if (input.from === undefined && input.to === undefined) return parseWhen(input.when ?? fallback, now, timeZone);
  if (input.when !== undefined) throw badInput('conflicting_flags', 'Give either --when, or --from and --to.');
  if (input.from === undefined) throw badInput('missing_flag', '--to needs --from.');
  const from = parseBound(input.from, 'from', now, timeZone);
  const to = input.to === undefined ? now : parseBound(input.to, 'to', now, timeZone);
  if (from >= now) throw badInput('impossible_time', `The window starts in the future, at ${from.toISOString()}.`);
  if (from >= to) {
    const ends = `${from.toISOString()} to ${to.toISOString()}`;
    throw badInput('impossible_time', `The window ${ends} is empty: --to is not included, and must be after --from.`);
  }
  return { from, to: new Date(Math.min(+to, +now)), timeZone };
}
