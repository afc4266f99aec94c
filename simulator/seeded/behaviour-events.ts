import { rounded } from '../geometry.ts';
import { HOUR, MINUTE } from '../time.ts';
import type { EventLife } from '../world.ts';
import { datedUuid } from './event-ids.ts';
import { arrival, type Draft, publish, timedPoint } from './publishing.ts';
import type { Random } from './random.ts';
import { type FleetDay, isHeard, type Leg, type Meeting } from './sailing.ts';
import type { Ship } from './ships.ts';

const DELAY_HOURS = { fishing: [0.25, 6], rendezvous: [1, 6], darkRendezvous: [2, 7] } as const;
const WITHDRAWAL_CHANCE = 0.03;
const REISSUE_CHANCE = 0.05;

type LegDraft = Omit<Draft, 'start' | 'end'>;

function legEvent(leg: Leg, rng: Random, delayHours: readonly [number, number], given: LegDraft): EventLife {
  // A record names its end, so it cannot appear before then.
  const createdAt = Math.max(arrival(rng, leg.from, delayHours), leg.to + 5 * MINUTE);
  const changedAt = createdAt + rng.int(2 * HOUR, 48 * HOUR);
  // A rendezvous id ends in a timestamp, and the same event can come back under a newer one.
  const stamped = given.eventType !== 'fishing_activity_history';
  const idAt = (time: number): string => (stamped ? `${given.eventId};${Math.floor(time / 1000)}` : given.eventId);
  const draft = { ...given, eventId: idAt(createdAt), start: timedPoint(leg, leg.from), end: timedPoint(leg, leg.to) };
  if (rng.chance(WITHDRAWAL_CHANCE)) return { ...publish(draft, createdAt), withdrawnAt: changedAt };
  const reissue = { at: changedAt, changes: { eventId: idAt(changedAt) } };
  return publish(draft, createdAt, stamped && rng.chance(REISSUE_CHANCE) ? reissue : undefined);
}

const fishing = (ship: Ship, leg: Leg, rng: Random): EventLife =>
  legEvent(leg, rng, DELAY_HOURS.fishing, {
    eventId: datedUuid(rng, leg.from),
    eventType: 'fishing_activity_history',
    vessels: { vessel0: ship.identity.vessel, vessel1: null },
    eventDetails: { fishingScore: rounded(rng.range(0.55, 0.99), 2) },
  });

function rendezvous({ host, guest, leg }: Meeting, rng: Random): EventLife {
  if (guest.role === 'unlisted') {
    return legEvent(leg, rng, DELAY_HOURS.darkRendezvous, {
      eventId: `${host.trackId};dark_rendezvous;${leg.from / 1000}`,
      eventType: 'dark_rendezvous',
      vessels: { vessel0: host.identity.vessel, vessel1: null },
      eventDetails: { osrScore: rounded(rng.range(0.7, 1), 2), fishingScore: rounded(rng.range(0, 0.3), 2) },
    });
  }
  const [first, second] = rng.chance(0.4) ? [guest, host] : [host, guest];
  return legEvent(leg, rng, DELAY_HOURS.rendezvous, {
    eventId: `${first.trackId};${second.trackId};${leg.from / 1000}`,
    eventType: 'standard_rendezvous',
    vessels: { vessel0: first.identity.vessel, vessel1: second.identity.vessel },
    eventDetails: {},
  });
}

/** The fishing and rendezvous events that a fleet's tracks raise on one day. */
export function behaviourEvents({ legs, meetings }: FleetDay, rng: Random): EventLife[] {
  const sets = [...legs].flatMap(([ship, day]) =>
    day.filter((leg) => leg.activity === 'fishing' && isHeard(ship, leg)).map((leg) => fishing(ship, leg, rng)),
  );
  return [...sets, ...meetings.map((meeting) => rendezvous(meeting, rng))];
}
