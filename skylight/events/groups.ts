import { DateTime } from 'luxon';
import { round } from '../api/fields.ts';
import { groupBy } from '../group-by.ts';
import { mapLink, vesselLink } from '../links.ts';
import type { TimeWindow } from '../time/when.ts';
import { type AggregateFigures, type Group, NO_AIS_MATCH } from './figures.ts';
import type { EventRecord, EventType, Vessel } from './record.ts';
import { countBuffer, countEvents, mmsisOf } from './tally.ts';

const UNKNOWN = 'unknown';
const CELL_ZOOM = 9;

export interface Grouping {
  by: AggregateFigures['by'];
  cellDegrees: number;
  types: readonly EventType[];
  appUrl: string;
  hasBuffer: boolean;
}

/** Days and weeks come in order, empty ones included. Other groups come largest first. */
export function groupEvents(
  { events, vessels }: { events: readonly EventRecord[]; vessels: Map<string, Vessel> },
  window: TimeWindow,
  grouping: Grouping,
): Group[] {
  const { by, cellDegrees, types, appUrl, hasBuffer } = grouping;
  const vesselsIn = (members: readonly EventRecord[]) =>
    [...new Set(members.flatMap(mmsisOf))].flatMap((mmsi) => vessels.get(mmsi) ?? []);
  const toGroup = (key: string, members: EventRecord[], counted = vesselsIn(members)): Group => ({
    key,
    count: members.length,
    ...countEvents(members, counted),
    ...countBuffer(members, hasBuffer),
  });

  if (by === 'day' || by === 'week') {
    const periods = periodsOf(window, by);
    const groups = groupBy(events, ({ time }) => [periods.findLast(({ start }) => start <= time)?.key ?? UNKNOWN]);
    return periods.map(({ key, clipped }) => ({ ...toGroup(key, groups.get(key) ?? []), ...(clipped && { clipped }) }));
  }
  if (by === 'type') {
    const groups = new Map(types.map((type) => [type, events.filter((event) => event.type === type)]));
    return largestFirst(groups).map(([key, members]) => toGroup(key, members));
  }
  if (by === 'cell') {
    const middle = (degrees: number) => round((Math.floor(degrees / cellDegrees) + 0.5) * cellDegrees, 4);
    const groups = groupBy(events, ({ lat, lon }) => [`${middle(lat)},${middle(lon === 180 ? -180 : lon)}`]);
    return largestFirst(groups).map(([key, members]) => {
      const [lat = 0, lon = 0] = key.split(',').map(Number);
      return { ...toGroup(key, members), lat, lon, link: mapLink(appUrl, { lat, lon }, CELL_ZOOM) };
    });
  }
  const keyOf = (vessel: Vessel) =>
    (vessels.get(vessel.mmsi ?? '') ?? vessel)[by === 'vessel' ? 'mmsi' : by] ?? UNKNOWN;
  const groups = groupBy(events, (event) =>
    event.vessels.length > 0 ? event.vessels.map(keyOf) : [event.dark ? NO_AIS_MATCH : UNKNOWN],
  );
  return largestFirst(groups).map(([key, members]) => {
    const own = vesselsIn(members).filter((vessel) => keyOf(vessel) === key);
    const vessel = by === 'vessel' ? vessels.get(key) : undefined;
    const named = vessel && { name: vessel.name, flag: vessel.flag, link: vesselLink(appUrl, key) };
    return { ...toGroup(key, members, own), ...named };
  });
}

function largestFirst<Item>(groups: Map<string, Item[]>): [string, Item[]][] {
  return [...groups].sort(([keyA, a], [keyB, b]) => b.length - a.length || (keyA < keyB ? -1 : 1));
}

/** Calendar days or weeks (from Monday) in the window's zone, each named by its first date. */
function periodsOf({ from, to, timeZone }: TimeWindow, unit: 'day' | 'week') {
  const periods = [];
  let start = DateTime.fromJSDate(from, { zone: timeZone }).startOf(unit);
  while (start.toMillis() < to.getTime()) {
    const end = start.plus({ [unit]: 1 }).startOf(unit);
    const clipped = start.toMillis() < from.getTime() || end.toMillis() > to.getTime();
    periods.push({ key: start.toFormat('yyyy-MM-dd'), start: start.toJSDate().toISOString(), clipped });
    start = end;
  }
  return periods;
}

/** The window that ends where this one starts: as many calendar months or days if it is whole ones, else as long. */
export function periodBefore({ from, to, timeZone }: TimeWindow): TimeWindow {
  const start = DateTime.fromJSDate(from, { zone: timeZone });
  const end = DateTime.fromJSDate(to, { zone: timeZone });
  const isWhole = (unit: 'month' | 'day') => [start, end].every((time) => time.startOf(unit).equals(time));
  const length = end.diff(start, (['month', 'day'] as const).find(isWhole) ?? 'milliseconds');
  return { from: start.minus(length).toJSDate(), to: from, timeZone };
}
