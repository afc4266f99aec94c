import { LRUCache } from 'lru-cache';
import type { Aoi } from '../accounts.ts';
import { type Box, boundsOf, boxesMeet, cutAt180 } from '../geometry.ts';
import { DAY, dayOf, RETENTION } from '../time.ts';
import type { EventLife, Scope, World } from '../world.ts';
import { lastPosition, subpathsOf } from './ais.ts';
import { aoiEvents } from './aoi-events.ts';
import { behaviourEvents } from './behaviour-events.ts';
import { dayInId } from './event-ids.ts';
import { type CrewedSea, type Fleet, launchFleets } from './fleets.ts';
import { SETTLED_AFTER } from './publishing.ts';
import { random } from './random.ts';
import { type FleetDay, type Leg, type LegFinder, sailDay } from './sailing.ts';
import { frameRecord, type Pass, satellitePasses } from './satellites.ts';
import { SEAS } from './seas.ts';
import { SENSORS } from './sensors.ts';
import type { Ship } from './ships.ts';

/** One retention period of every sea. With less, each page of a worldwide search would evict what the next needs. */
const CACHED_SEA_DAYS = SEAS.length * (RETENTION / DAY + 1);
const CACHED_FLEET_DAYS = 1000;

/** Generates the part that a search needs on first use. Each part depends only on the seed, the place and the day. */
function cachedByDay<Place extends { box: Box }, Part extends object>(
  max: number,
  generate: (place: Place, day: number) => Part,
): (place: Place, day: number) => Part {
  const cache = new LRUCache<string, Part, { place: Place; day: number }>({
    max,
    memoMethod: (_key, _stale, { context }) => generate(context.place, context.day),
  });
  return (place, day) => cache.memo(`${day} ${place.box}`, { context: { place, day } });
}

function daysIn({ from, to, updatedFrom = -Infinity, ids }: Scope): number[] {
  const first = dayOf(Math.max(from, updatedFrom - SETTLED_AFTER));
  const days = Array.from({ length: Math.max(0, dayOf(to) - first + 1) }, (_, index) => first + index);
  const named = ids?.map(dayInId);
  return named ? days.filter((day) => named.includes(day)) : days;
}

const touches = (place: Box, box: Box | undefined): boolean =>
  !box || cutAt180(place).some((part) => boxesMeet(part, box));

export function seededWorld(seed: number, aois: Aoi[]): World {
  const seas = launchFleets();
  const fleetOf = new Map(
    seas.flatMap(({ fleets }) => fleets.flatMap((fleet) => fleet.ships.map((ship) => [ship, fleet] as const))),
  );
  const transmitting = [...fleetOf.keys()].filter(({ role }) => role !== 'unlisted');

  const sailed = cachedByDay<Fleet, FleetDay>(CACHED_FLEET_DAYS, (fleet, day) => sailDay(seed, fleet, day));
  const legsOf = (ship: Ship, day: number): Leg[] => {
    const fleet = fleetOf.get(ship);
    return (fleet && sailed(fleet, day).legs.get(ship)) ?? [];
  };
  const legAt: LegFinder = (ship, time) => {
    const leg = legsOf(ship, dayOf(time)).find(({ to }) => time < to);
    if (!leg) throw new Error(`${ship.trackId} has no track at ${time}`);
    return leg;
  };

  const behaviour = cachedByDay<CrewedSea, EventLife[]>(CACHED_SEA_DAYS, ({ fleets }, day) =>
    fleets.flatMap((fleet) => behaviourEvents(sailed(fleet, day), random(seed, 'behaviour', fleet.name, day))),
  );
  const passes = cachedByDay<CrewedSea, Pass[]>(CACHED_SEA_DAYS, (sea, day) =>
    satellitePasses(sea, day, legAt, random(seed, 'satellites', ...sea.box, day)),
  );
  const raisedInAois = cachedByDay<CrewedSea, EventLife[]>(CACHED_SEA_DAYS, ({ fleets }, day) =>
    aois.flatMap((aoi) =>
      fleets
        .filter(({ box }) => touches(box, boundsOf(aoi.ring)))
        .flatMap(({ ships }) => ships)
        .flatMap((ship) => aoiEvents({ aoi, ship, legAt, rng: random(seed, aoi.id, ship.trackId, day) }, day)),
    ),
  );
  const sources: [types: string[], (sea: CrewedSea, day: number) => EventLife[]][] = [
    [['fishing_activity_history', 'standard_rendezvous', 'dark_rendezvous'], behaviour],
    [['aoi_visit', 'speed_range'], raisedInAois],
    [SENSORS.map(({ eventType }) => eventType), (sea, day) => passes(sea, day).flatMap((pass) => pass.detections)],
  ];

  const isNamed = ({ mmsis }: Scope, { mmsi }: Ship): boolean => !mmsis || mmsis.includes(String(mmsi));
  function gather<T>(scope: Scope, part: (sea: CrewedSea, day: number) => T[]): T[] {
    const days = daysIn(scope);
    return seas
      .filter(({ box }) => touches(box, scope.box))
      .filter(({ fleets }) => fleets.some(({ ships }) => ships.some((ship) => isNamed(scope, ship))))
      .flatMap((sea) => days.flatMap((day) => part(sea, day)));
  }

  return {
    events(scope) {
      const wanted = sources.filter(([types]) => types.some((type) => scope.types?.includes(type) ?? true));
      return gather(scope, (sea, day) => wanted.flatMap(([, source]) => source(sea, day)));
    },
    frames: (scope, now) =>
      gather(scope, passes)
        .filter(({ createdAt }) => createdAt <= now)
        .map((pass) => frameRecord(pass, now)),
    subpaths: (scope, now) =>
      transmitting
        .filter((ship) => isNamed(scope, ship))
        .flatMap((ship) => daysIn(scope).flatMap((day) => subpathsOf(ship, legsOf(ship, day), now))),
    positions: (now) => transmitting.map((ship) => lastPosition(ship, legAt, now)),
    identities: () => transmitting.map(({ identity }) => identity),
  };
}
