import geographiclib from 'geographiclib-geodesic';
import { type Box, cutAt180, inBox, inRing } from '../simulator/geometry.ts';
import type { Point, VesselRecord } from '../simulator/records.ts';
import { EVENT_TYPES, type Question, type Scenario } from './scenario.ts';
import type { Sea, TrueEvent } from './sea.ts';
import { sameName, type Zone } from './zones.ts';

const HOUR_MS = 3_600_000;
const SHORTEST_GAP_HOURS = 2;
/** Wide enough for an event that starts outside an area and ends in it. */
const MARGIN_DEGREES = 1;

export interface TrueVessel {
  mmsi: string;
  name: string;
}

/** The right answer to a scenario's question. None of it comes from `skylight/`. */
export interface Truth {
  zoneIds: string[];
  eventIds: string[];
  /** Most events first. Buoys are marked. */
  vessels: (TrueVessel & { flag?: string; events: number; isBuoy: boolean })[];
  /** The AIS gaps of the question's vessel, longest first. */
  gaps: { from: string; hours: number }[];
  nearest?: TrueVessel & { rangeNm: number };
}

function rangeNm([lat, lon]: [number, number], to: Point): number {
  return Number(geographiclib.Geodesic.WGS84.Inverse(lat, lon, to.lat, to.lon).s12) / 1852;
}

/** Rectangles within ±180 for one whose west may lie east of its east, or beyond the line. */
function upright([west, south, east, north]: Box): Box[] {
  const [from, width] = [west < -180 ? west + 360 : west, east < west ? east + 360 - west : east - west];
  return cutAt180([from, Math.max(-90, south), from + Math.min(360, width), Math.min(90, north)]);
}

function boundsOf(zone: Zone): Box[] {
  const corners = zone.polygons.flatMap(([outer = []]) => outer);
  const sides = [corners.filter(([lon = 0]) => lon < 0), corners.filter(([lon = 0]) => lon >= 0)];
  const widen = ([west, south, east, north]: Box, [lon = 0, lat = 0]: readonly number[]): Box => [
    Math.min(west, lon),
    Math.min(south, lat),
    Math.max(east, lon),
    Math.max(north, lat),
  ];
  const whole = corners.reduce(widen, [180, 90, -180, -90]);
  return whole[2] - whole[0] > 180 ? sides.map((side) => side.reduce(widen, [180, 90, -180, -90])) : [whole];
}

function areaOf({ box, near, radius }: Question, zones: Zone[]): { bounds: Box[]; holds(point: Point): boolean } {
  if (box) return { bounds: [box], holds: (point) => upright(box).some((part) => inBox(point, part)) };
  if (near) {
    const [lat, lon] = near;
    const reach = radius / 60 / Math.cos((lat * Math.PI) / 180);
    return {
      bounds: [[lon - reach, lat - reach, lon + reach, lat + reach]],
      holds: (point) => rangeNm(near, point) <= radius,
    };
  }
  if (zones.length === 0) return { bounds: [[-180, -90, 180, 90]], holds: () => true };
  const polygons = zones.flatMap((zone) => zone.polygons);
  return {
    bounds: zones.flatMap(boundsOf),
    holds: (point) => polygons.some((rings) => rings.filter((ring) => inRing(point, ring)).length % 2 === 1),
  };
}

const vesselsIn = ({ vessels }: TrueEvent): VesselRecord[] =>
  [vessels?.vessel0, vessels?.vessel1].flatMap((vessel) => (vessel?.mmsi ? [vessel] : []));

function passesFilters(event: TrueEvent, { mmsi, flag, category, dark }: Question): boolean {
  const vessels = vesselsIn(event);
  if (dark && EVENT_TYPES.detection.some((type) => type === event.eventType)) return vessels.length === 0;
  const isWanted = (vessel: VesselRecord): boolean =>
    (!mmsi || String(vessel.mmsi) === mmsi) &&
    (!flag || vessel.countryCode?.[0] === flag.toUpperCase()) &&
    (!category || vessel.category === category.toLowerCase());
  return !(mmsi || flag || category) || vessels.some(isWanted);
}

function tally(events: TrueEvent[]): Truth['vessels'] {
  const vessels = new Map<number, Truth['vessels'][number]>();
  for (const { mmsi, name, countryCode, class: kind } of events.flatMap(vesselsIn)) {
    const isBuoy = kind === 'buoy' || /\b(BUOY|BOYA)\b/i.test(name ?? '');
    const events = (vessels.get(mmsi)?.events ?? 0) + 1;
    vessels.set(mmsi, { mmsi: String(mmsi), name: name ?? '', flag: countryCode?.[0], events, isBuoy });
  }
  return [...vessels.values()].sort((a, b) => b.events - a.events);
}

function gapsOf({ truth: { mmsi, from, to }, clock }: Scenario, { simulated }: Sea): Truth['gaps'] {
  if (!mmsi || !from || !simulated) return [];
  const [start, end] = [Date.parse(from), Date.parse(to ?? clock)];
  const pieces = simulated.world
    .subpaths({ from: start - 24 * HOUR_MS, to: end, mmsis: [mmsi] }, Date.parse(clock))
    .map(({ startTime, endTime }) => [Date.parse(startTime), Date.parse(endTime)] as const)
    .sort(([a], [b]) => a - b);
  return pieces
    .flatMap(([resumed], at) => {
      const lost = pieces[at - 1]?.[1] ?? resumed;
      const hours = (resumed - lost) / HOUR_MS;
      const counts = hours > SHORTEST_GAP_HOURS && resumed > start && lost < end;
      return counts ? [{ from: new Date(lost).toISOString(), hours: Number(hours.toFixed(2)) }] : [];
    })
    .sort((a, b) => b.hours - a.hours);
}

function nearestOf({ truth: { near }, clock }: Scenario, { simulated }: Sea): Truth['nearest'] {
  if (!near || !simulated) return undefined;
  const names = new Map(simulated.world.identities().map(({ vessel }) => [String(vessel.mmsi), vessel.name]));
  return simulated.world
    .positions(Date.parse(clock))
    .map(({ mmsi, location }) => ({ mmsi, name: names.get(mmsi) ?? '', rangeNm: rangeNm(near, location) }))
    .sort((a, b) => a.rangeNm - b.rangeNm)[0];
}

/** An event counts if it starts in the window, and starts or ends in the area. */
export async function computeTruth(scenario: Scenario, sea: Sea): Promise<Truth> {
  const { truth: question, clock, turns } = scenario;
  const { types, from, to = clock } = question;
  const zones = (question.zones ?? []).flatMap((name) => {
    const named = sea.zones.filter((zone) => sameName(zone.name, name));
    if (named.length === 0) throw new Error(`The boundaries have no zone named "${name}".`);
    return named;
  });
  const { bounds, holds } = areaOf(question, zones);
  const boxes = bounds.flatMap(([west, south, east, north]) =>
    upright([west - MARGIN_DEGREES, south - MARGIN_DEGREES, east + MARGIN_DEGREES, north + MARGIN_DEGREES]),
  );
  const query = { to, boxes, user: turns.at(-1)?.user ?? '' };
  const found = types && from && (await sea.events({ ...query, from, types: types.flatMap((t) => EVENT_TYPES[t]) }));
  const events = (found || []).filter(
    (event) => passesFilters(event, question) && (holds(event.start.point) || (event.end && holds(event.end.point))),
  );
  return {
    zoneIds: zones.map(({ id }) => id),
    eventIds: events.map(({ eventId }) => eventId),
    vessels: tally(events),
    gaps: gapsOf(scenario, sea),
    nearest: nearestOf(scenario, sea),
  };
}
