import { Info } from 'luxon';
import { groupBy } from '../../../skylight/group-by.ts';
import { HOUR_MS, MINUTE_MS } from '../../../skylight/time/units.ts';
import { GENERAL, type Ledger, type Scope } from './ledger.ts';
import { mayBeStated, type Setting } from './setting.ts';
import { DAY_MINUTES, type Stamp, type Time } from './stamps.ts';

type Zone = string | number;
interface Entry {
  stamp: Stamp;
  scope: Scope;
  milliseconds?: number;
}

const PARTS = ['year', 'month', 'day', 'weekday', 'minutes'] as const;

const keyOf = ({ minutes, day }: Stamp): string =>
  minutes === undefined ? (day === undefined ? '' : `day ${day}`) : `at ${minutes}`;

/** The evidence's instants as a clock in one zone shows them. */
function calendarIn(zone: Zone, ledger: Ledger): Map<string, Entry[]> {
  const offsets = new Map<number, number>();
  const offsetAt = (milliseconds: number): number => {
    if (typeof zone === 'number') return zone;
    const hour = Math.floor(milliseconds / HOUR_MS);
    if (!offsets.has(hour)) offsets.set(hour, Info.normalizeZone(zone).offset(milliseconds) || 0);
    return offsets.get(hour) ?? 0;
  };
  const entries: Entry[] = ledger.stamps.map((stamp) => ({ stamp, scope: GENERAL }));
  for (const scope of ledger.moments) {
    const { milliseconds } = scope;
    const minute = milliseconds / MINUTE_MS + offsetAt(milliseconds);
    for (const shown of new Set([Math.floor(minute), Math.round(minute)])) {
      const date = new Date(shown * MINUTE_MS);
      const stamp = {
        year: date.getUTCFullYear(),
        month: date.getUTCMonth() + 1,
        day: date.getUTCDate(),
        weekday: date.getUTCDay(),
        minutes: shown % DAY_MINUTES,
      };
      entries.push({ stamp, scope, milliseconds });
    }
  }
  return groupBy(entries, ({ stamp }) => [keyOf(stamp), keyOf({ day: stamp.day }), '']);
}

/** Returns a function that finds the evidence for a date or a time, in UTC or in a local zone. */
export function timeTracer(
  ledger: Ledger,
  statedOffsets: number[],
): (time: Pick<Time, 'readings'>, setting: Setting) => Entry | undefined {
  const calendars = new Map<Zone, Map<string, Entry[]>>();
  const locals: Zone[] = [
    ...[...ledger.timeZones].map((zone) => (zone === 'UTC' ? 0 : zone)),
    ...statedOffsets.slice(0, 2),
  ];
  const find = (written: Stamp, zone: Zone, setting: Setting): Entry | undefined => {
    const calendar = calendars.get(zone) ?? calendarIn(zone, ledger);
    calendars.set(zone, calendar);
    const stated = written.minutes === DAY_MINUTES ? { ...written, minutes: DAY_MINUTES - 1 } : written;
    return calendar
      .get(keyOf(stated))
      ?.find(
        ({ stamp, scope }) =>
          PARTS.every((part) => (stated[part] ?? stamp[part]) === (stamp[part] ?? stated[part])) &&
          mayBeStated(scope, setting),
      );
  };
  return ({ readings }, setting) => {
    for (const stamp of readings) {
      const zones = typeof stamp.zone === 'number' ? [stamp.zone] : stamp.zone ? locals : [0, ...locals];
      for (const zone of zones) {
        const entry = find(stamp, zone, setting);
        if (entry) return entry;
      }
    }
    return undefined;
  };
}
