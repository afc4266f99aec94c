import { DateTime } from 'luxon';
import * as z from 'zod';

export const EVERY_DAY = [1, 2, 3, 4, 5, 6, 7];
export const WORKING_DAYS = [1, 2, 3, 4, 5];

/** `days` run from 1 for Monday, and `times` are minutes after local midnight. Both are sorted and not empty. */
export const calendarSchema = z.object({ days: z.array(z.number()), times: z.array(z.number()), zone: z.string() });

export const scheduleSchema = z.union([calendarSchema, z.object({ everyMinutes: z.number() })]);
export type Schedule = z.infer<typeof scheduleSchema>;

/**
 * The first due time later than `after`. A time that a clock change skips is due that much later, and one that it
 * repeats is due only the first time.
 */
export function nextDue(schedule: Schedule, after: number): number {
  if ('everyMinutes' in schedule) {
    const stepMs = schedule.everyMinutes * 60_000;
    return (Math.floor(after / stepMs) + 1) * stepMs;
  }
  const { days, times, zone } = schedule;
  const today = DateTime.fromMillis(after, { zone }).setZone('UTC', { keepLocalTime: true }).startOf('day');
  // From yesterday, whose last time a skipped hour can push past midnight.
  const dates = Array.from({ length: 9 }, (_, ahead) => today.plus({ days: ahead - 1 }));
  const instants = dates
    .filter(({ weekday }) => days.includes(weekday))
    .flatMap((date) => times.map((minutes) => date.plus({ minutes }).setZone(zone, { keepLocalTime: true })))
    .map((local) => Math.min(...local.getPossibleOffsets().map((each) => each.toMillis())));
  return Math.min(...instants.filter((instant) => instant > after));
}

export const isWeekly = (schedule: Schedule): boolean => 'days' in schedule && schedule.days.length === 1;
