import { round } from '../api/fields.ts';
import { vesselLink } from '../links.ts';
import type { EventCounts, EventFigures } from './figures.ts';
import type { EventRecord, EventType, Vessel } from './record.ts';

const LISTED = 5;
const NAMED = 20;

/** Each MMSI's identity, taking every field from the first event that has it. */
export function vesselsOf(events: readonly EventRecord[]): Map<string, Vessel> {
  const vessels = new Map<string, Vessel>();
  for (const event of events)
    for (const vessel of event.vessels) {
      if (!vessel.mmsi) continue;
      const known = vessels.get(vessel.mmsi);
      if (!known) vessels.set(vessel.mmsi, { ...vessel });
      else {
        known.name ??= vessel.name;
        known.flag ??= vessel.flag;
        known.imo ??= vessel.imo;
        known.category ??= vessel.category;
        known.likelyBuoy ??= vessel.likelyBuoy;
      }
    }
  return vessels;
}

export const mmsisOf = (event: EventRecord): string[] =>
  event.vessels.map(({ mmsi }) => mmsi).filter((mmsi) => mmsi !== undefined);

export function countEvents(events: readonly EventRecord[], vessels: readonly Vessel[]): EventCounts {
  const detections = events.filter(({ type }) => type === 'detection');
  const likelyBuoys = vessels.filter((vessel) => vessel.likelyBuoy).length;
  return {
    events: events.length - detections.length,
    detections: detections.length,
    darkDetections: detections.filter(({ dark }) => dark).length,
    vessels: vessels.length - likelyBuoys,
    likelyBuoys,
  };
}

/** Nothing unless the search had a buffer. */
export function countBuffer(
  events: readonly EventRecord[],
  hasBuffer: boolean,
): Pick<EventCounts, 'inside' | 'inBuffer'> {
  if (!hasBuffer) return {};
  const inBuffer = events.filter((event) => event.inBuffer).length;
  return { inside: events.length - inBuffer, inBuffer };
}

export function briefEvent(event: EventRecord): EventFigures['newest'][number] {
  const { type, time, lat, lon, sensor, dark, lengthM, inBuffer, rangeNm, bearing, link } = event;
  const vessels = event.vessels.map(({ mmsi, name, flag }) => ({ mmsi, name, flag }));
  const position = { lat: round(lat, 5), lon: round(lon, 5) };
  return { type, time, ...position, vessels, sensor, dark, lengthM, inBuffer, rangeNm, bearing, link };
}

/** `events` are newest first. */
export function tallyEvents(
  events: readonly EventRecord[],
  types: readonly EventType[],
  appUrl: string,
  vessels = vesselsOf(events),
): Omit<EventFigures, 'beganBefore'> {
  const ships = [...vessels.values()].filter((vessel) => !vessel.likelyBuoy);
  const byShip = new Map<string, number>();
  const byFlag = new Map<string, number>();
  const byType = new Map(types.map((type) => [type, 0]));
  for (const event of events) {
    addOne(byType, event.type);
    let counted: Vessel | undefined;
    for (const { mmsi = '' } of event.vessels) {
      const ship = vessels.get(mmsi);
      if (!ship || ship.likelyBuoy || ship === counted) continue;
      addOne(byShip, mmsi);
      if (ship.flag && ship.flag !== counted?.flag) addOne(byFlag, ship.flag);
      counted = ship;
    }
  }
  return {
    ...countEvents(events, [...vessels.values()]),
    byType: Object.fromEntries(byType),
    topVessels: top(byShip).map(([mmsi, count]) => {
      const { name, flag } = vessels.get(mmsi) ?? {};
      return { mmsi, name, flag, count, link: vesselLink(appUrl, mmsi) };
    }),
    otherVessels: top(byShip, NAMED)
      .slice(LISTED)
      .flatMap(([mmsi]) => vessels.get(mmsi)?.name ?? [])
      .map((name) => ({ name })),
    topFlags: top(byFlag).map(([flag, count]) => ({
      flag,
      vessels: ships.filter((ship) => ship.flag === flag).length,
      count,
    })),
    newest: events.slice(0, LISTED).map(briefEvent),
  };
}

function addOne<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

function top(counts: Map<string, number>, most = LISTED): [string, number][] {
  return [...counts].sort(([keyA, a], [keyB, b]) => b - a || (keyA < keyB ? -1 : 1)).slice(0, most);
}
