import { AOIS_CREATED_AT, type Aoi } from '../accounts.ts';
import { bearing, inRing, KM_PER_NM, published, rounded } from '../geometry.ts';
import { DAY, HOUR, MINUTE } from '../time.ts';
import type { EventLife } from '../world.ts';
import { arrival, type Draft, publish, timedPoint } from './publishing.ts';
import { type Random, random } from './random.ts';
import { isHeard, type LegFinder, pointOn, speedKts } from './sailing.ts';
import type { Ship } from './ships.ts';

/** The rules see a ship's position this often. */
const STEP = 10 * MINUTE;
const FOLLOWED_FOR = 72 * HOUR;
const SHORTEST_SPEED_RUN = 20 * MINUTE;
const DELAY_HOURS = [1, 6] as const;

interface Watch {
  aoi: Aoi;
  ship: Ship;
  legAt: LegFinder;
  rng: Random;
}

/** Undefined when nothing can be told, because the ship is not heard. */
type Condition = (time: number) => boolean | undefined;

/** The spells that begin on this day. `until` is the first report after one, or undefined if it outlasts the watch. */
function spells(day: number, holds: Condition): { from: number; until: number | undefined }[] {
  const found = [];
  // No gap touches midnight, so the report before it always exists.
  let held = holds(day * DAY - STEP);
  for (let from = day * DAY; from < (day + 1) * DAY; from += STEP) {
    const holding = holds(from) ?? held;
    if (holding && !held) {
      let until = from + STEP;
      while (until <= from + FOLLOWED_FOR && holds(until) !== false) until += STEP;
      found.push({ from, until: until <= from + FOLLOWED_FOR ? until : undefined });
    }
    held = holding;
  }
  return found;
}

function presence({ aoi, ship, legAt }: Watch): Condition {
  return (time) => {
    const leg = legAt(ship, time);
    return isHeard(ship, leg) ? inRing(published(pointOn(leg, time)), aoi.ring) : undefined;
  };
}

function raisedBy({ aoi, ship }: Watch, configId: string): Pick<Draft, 'vessels' | 'aoiFeatureConfiguration'> {
  return {
    vessels: { vessel0: ship.identity.vessel, vessel1: null },
    aoiFeatureConfiguration: { aoiId: aoi.id, aoiName: aoi.name, configId },
  };
}

function entries(watch: Watch, day: number): EventLife[] {
  const { aoi, ship, legAt, rng } = watch;
  return spells(day, presence(watch)).map(({ from, until }) => {
    const leg = legAt(ship, from);
    const details = { entrySpeed: rounded(speedKts(leg), 1), entryHeading: bearing(leg.start, leg.end) };
    const draft: Draft = {
      ...raisedBy(watch, random(aoi.id, 'entry').hex(24)),
      eventId: `${ship.trackId}_${aoi.id}_${from / 1000}_aoi_visit`,
      eventType: 'aoi_visit',
      start: timedPoint(leg, from),
      end: null,
      eventDetails: { ...details, endHeading: null },
    };
    const createdAt = arrival(rng, from, DELAY_HOURS);
    if (until === undefined) return publish(draft, createdAt);
    const exit = legAt(ship, until);
    const eventDetails = { ...details, endHeading: bearing(exit.start, exit.end) };
    const changes = { end: timedPoint(exit, until), eventDetails };
    return publish(draft, createdAt, { at: Math.max(createdAt, until) + HOUR, changes });
  });
}

function speedRuns(watch: Watch, day: number, [slowest, fastest]: readonly [number, number]): EventLife[] {
  const { aoi, ship, legAt, rng } = watch;
  const inside = presence(watch);
  const speedAt = (time: number): number => speedKts(legAt(ship, time));
  const inBand: Condition = (time) => inside(time) === true && speedAt(time) >= slowest && speedAt(time) <= fastest;
  return spells(day, inBand).flatMap(({ from, until = from + FOLLOWED_FOR }) => {
    const to = until - STEP;
    if (to - from < SHORTEST_SPEED_RUN) return [];
    let nm = 0;
    for (let time = from; time < to; time += STEP) nm += (speedAt(time) * STEP) / HOUR;
    const configId = random(aoi.id, 'speed').hex(24);
    const draft: Draft = {
      ...raisedBy(watch, configId),
      eventId: `${ship.trackId}_${configId}_${from / 1000}.0_speed_range`,
      eventType: 'speed_range',
      start: timedPoint(legAt(ship, from), from),
      end: timedPoint(legAt(ship, to), to),
      eventDetails: {
        averageSpeed: rounded(nm / ((to - from) / HOUR), 3),
        distance: rounded(nm * KM_PER_NM, 3),
        durationSec: (to - from) / 1000,
      },
    };
    return publish(draft, Math.max(arrival(rng, from, DELAY_HOURS), until));
  });
}

/** The entry and speed events that one ship raises in one AOI on one day. */
export function aoiEvents(watch: Watch, day: number): EventLife[] {
  const { entries: entriesOn, speedKts: band } = watch.aoi;
  if (day * DAY < Date.parse(AOIS_CREATED_AT)) return [];
  return [...(entriesOn ? entries(watch, day) : []), ...(band ? speedRuns(watch, day, band) : [])];
}
