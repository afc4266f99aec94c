import { type Box, between, distanceNm, moved } from '../geometry.ts';
import type { Point } from '../records.ts';
import { DAY, HOUR, MINUTE } from '../time.ts';
import type { Fleet } from './fleets.ts';
import { type Random, random } from './random.ts';
import type { Ship } from './ships.ts';

/** A straight run at a steady speed. */
export interface Leg {
  from: number;
  to: number;
  start: Point;
  end: Point;
  /** Nothing is received from a ship on a `silent` leg. */
  activity: 'transiting' | 'fishing' | 'meeting' | 'anchored' | 'silent';
}

export interface Meeting {
  host: Ship;
  guest: Ship;
  /** The host's leg; the guest lies alongside. */
  leg: Leg;
}

export interface FleetDay {
  /** Each ship's legs run unbroken from midnight to midnight, UTC. */
  legs: Map<Ship, Leg[]>;
  meetings: Meeting[];
}

const TOP_SPEED_KTS = 12;
const ALONGSIDE_NM = 0.04;

export const pointOn = (leg: Leg, time: number): Point =>
  between(leg.start, leg.end, (time - leg.from) / (leg.to - leg.from));

export const speedKts = (leg: Leg): number => distanceNm(leg.start, leg.end) / ((leg.to - leg.from) / HOUR);

const keptIn = ([west, south, east, north]: Box, { lat, lon }: Point): Point => ({
  lat: Math.min(north, Math.max(south, lat)),
  lon: Math.min(east, Math.max(west, lon)),
});

const anywhereIn = ([west, south, east, north]: Box, rng: Random): Point => ({
  lat: rng.range(south, north),
  lon: rng.range(west, east),
});

/** A ship heads for a new spot every few days. That fixes its midnights, so any day can be planned by itself. */
function midnightPosition(seed: number, ship: Ship, box: Box, day: number): Point {
  if (ship.role === 'laidUp') return anywhereIn(box, random(seed, ship.trackId));
  const days = ship.role === 'buoy' ? 20 : ship.role === 'trader' ? 1 : 3;
  const phase = (day + ship.mmsi) / days;
  const spot = (index: number): Point => anywhereIn(box, random(seed, ship.trackId, 'spot', index));
  return between(spot(Math.floor(phase)), spot(Math.floor(phase) + 1), phase % 1);
}

/** The straight day that a ship would sail if nothing happened. */
function passage(seed: number, ship: Ship, box: Box, day: number): Leg {
  return {
    from: day * DAY,
    to: (day + 1) * DAY,
    start: midnightPosition(seed, ship, box, day),
    end: midnightPosition(seed, ship, box, day + 1),
    activity: ship.role === 'laidUp' ? 'anchored' : 'transiting',
  };
}

/** Joins the day's doings with runs from one to the next. */
function joined(day: Leg, doings: Leg[]): Leg[] {
  const legs: Leg[] = [];
  let { from, start } = day;
  for (const doing of doings) {
    legs.push({ from, start, to: doing.from, end: doing.start, activity: day.activity }, doing);
    from = doing.to;
    start = doing.end;
  }
  return [...legs, { ...day, from, start }];
}

const wholeSeconds = (rng: Random, low: number, high: number): number => rng.int(low / 1000, high / 1000) * 1000;

function fishingSets(ship: Ship, day: Leg, box: Box, rng: Random): Leg[] {
  // The model sometimes takes a drifting buoy for a boat at work.
  const buoy = ship.role === 'buoy';
  return [0, 8, 16]
    .filter(() => rng.chance(buoy ? 0.08 : 0.4))
    .map((watch) => {
      const from = day.from + watch * HOUR + wholeSeconds(rng, 1.5 * HOUR, 5 * HOUR);
      const to = from + wholeSeconds(rng, 20 * MINUTE, 90 * MINUTE);
      if (buoy) return { from, to, start: pointOn(day, from), end: pointOn(day, to), activity: 'fishing' };
      const start = keptIn(box, moved(pointOn(day, from), rng.range(0, 360), rng.range(0, 6)));
      const end = keptIn(box, moved(start, rng.range(0, 360), (rng.range(2, 3.8) * (to - from)) / HOUR));
      return { from, to, start, end, activity: 'fishing' };
    });
}

function ownDoings(ship: Ship, day: Leg, box: Box, rng: Random): Leg[] {
  if (ship.role === 'laidUp') return [];
  if (rng.chance(ship.gapChance ?? 0.02)) {
    const from = day.from + wholeSeconds(rng, HOUR, 4 * HOUR);
    const to = from + wholeSeconds(rng, 6 * HOUR, 19 * HOUR);
    return [{ from, to, start: pointOn(day, from), end: pointOn(day, to), activity: 'silent' }];
  }
  return ['fisher', 'unlisted', 'buoy'].includes(ship.role) ? fishingSets(ship, day, box, rng) : [];
}

/** The two ships' legs side by side, around midday; undefined if either could not get there and back. */
function meetingLegs(host: Leg, guest: Leg, box: Box, rng: Random): [Leg, Leg] | undefined {
  const from = host.from + wholeSeconds(rng, 6 * HOUR, 16 * HOUR);
  const to = from + wholeSeconds(rng, 40 * MINUTE, 150 * MINUTE);
  const start = between(pointOn(host, from), pointOn(guest, from), 0.5);
  const end = keptIn(box, moved(start, rng.range(0, 360), (0.6 * (to - from)) / HOUR));
  const leg: Leg = { from, to, start, end, activity: 'meeting' };
  const alongside = { ...leg, start: moved(start, 90, ALONGSIDE_NM), end: moved(end, 90, ALONGSIDE_NM) };
  const runs = [...joined(host, [leg]), ...joined(guest, [alongside])];
  return runs.every((run) => speedKts(run) <= TOP_SPEED_KTS) ? [leg, alongside] : undefined;
}

function meetingChance({ role: host }: Ship, { role: guest }: Ship): number {
  if (host === 'carrier' || host === 'tanker') return guest === 'fisher' ? 0.07 : guest === 'unlisted' ? 0.04 : 0;
  return host === 'fisher' && guest === 'unlisted' ? 0.01 : 0;
}

export function sailDay(seed: number, { name, box, ships }: Fleet, day: number): FleetDay {
  const rng = random(seed, name, day);
  const passages = new Map(ships.map((ship) => [ship, passage(seed, ship, box, day)]));
  const legs = new Map<Ship, Leg[]>();
  const meetings: Meeting[] = [];
  for (const [host, hostDay] of passages) {
    for (const [guest, guestDay] of passages) {
      if (legs.has(host) || legs.has(guest) || !rng.chance(meetingChance(host, guest))) continue;
      const pair = meetingLegs(hostDay, guestDay, box, rng);
      if (!pair) continue;
      legs.set(host, joined(hostDay, [pair[0]])).set(guest, joined(guestDay, [pair[1]]));
      meetings.push({ host, guest, leg: pair[0] });
    }
  }
  for (const [ship, straight] of passages) {
    if (!legs.has(ship)) legs.set(ship, joined(straight, ownDoings(ship, straight, box, rng)));
  }
  return { legs, meetings };
}

/** The leg that a ship is on at any time. */
export type LegFinder = (ship: Ship, time: number) => Leg;

export const isHeard = (ship: Ship, leg: Leg): boolean => ship.role !== 'unlisted' && leg.activity !== 'silent';
