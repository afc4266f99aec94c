import { bearing, published, rounded } from '../geometry.ts';
import type { PositionRecord, SubpathRecord } from '../records.ts';
import { MINUTE, offsetTime, zuluTime } from '../time.ts';
import { datedUuid } from './event-ids.ts';
import { random } from './random.ts';
import { isHeard, type Leg, type LegFinder, pointOn, speedKts } from './sailing.ts';
import type { Ship } from './ships.ts';

const REPORT_INTERVAL = 6 * MINUTE;
const RECEPTION_DELAY = MINUTE;
const NOT_AVAILABLE = { speed: 102.3, course: 360, heading: 511 };
const NAVIGATION_STATUS = { transiting: 0, anchored: 1, fishing: 7, meeting: 15, silent: 15 };

const reportedMotion = (ship: Ship, leg: Leg): { speed: number; course: number } =>
  ship.faultySensors ? NOT_AVAILABLE : { speed: rounded(speedKts(leg), 1), course: bearing(leg.start, leg.end) };

/** A leg becomes a subpath once it has ended, so the newest subpath can be hours older than the last position. */
export function subpathsOf(ship: Ship, legs: Leg[], now: number): SubpathRecord[] {
  return legs
    .filter((leg) => isHeard(ship, leg) && leg.to + RECEPTION_DELAY <= now)
    .map((leg) => {
      const ends = [published(leg.start), published(leg.end)] as const;
      const line = ends.map(({ lon, lat }) => [lon, lat]);
      const { speed, course } = reportedMotion(ship, leg);
      const unclassed = leg.activity === 'meeting' || (ship.role === 'buoy' && leg.activity !== 'fishing');
      return {
        subpathId: datedUuid(random(ship.trackId, leg.from), leg.from),
        trackId: ship.trackId,
        mmsi: String(ship.mmsi),
        meanSog: speed,
        cog: course,
        numPositions: Math.ceil((leg.to - leg.from) / REPORT_INTERVAL) + 1,
        startTime: zuluTime(leg.from),
        endTime: zuluTime(leg.to),
        startLocation: ends[0],
        endLocation: ends[1],
        pathGeometry: {
          type: 'GeometryCollection',
          geometries: [
            { type: 'Point', coordinates: line[0] },
            { type: 'LineString', coordinates: line },
          ],
        },
        activityClassification: unclassed ? 'unknown' : leg.activity,
      };
    });
}

/** For a ship that carries AIS. During a gap this is where the gap began. */
export function lastPosition(ship: Ship, legAt: LegFinder, now: number): PositionRecord {
  const received = now - RECEPTION_DELAY;
  const due = received - ((received + ship.mmsi * 7000) % REPORT_INTERVAL);
  const current = legAt(ship, due);
  const [leg, sentAt] = isHeard(ship, current) ? [current, due] : [legAt(ship, current.from - 1), current.from];
  const { speed, course } = reportedMotion(ship, leg);
  // Class B sets seldom have a compass attached.
  const classB = (ship.identity.vessel.length ?? 0) < 30;
  return {
    trackId: ship.trackId,
    mmsi: String(ship.mmsi),
    location: published(pointOn(leg, sentAt)),
    speedOverGround: speed,
    courseOverGround: course,
    heading: classB ? NOT_AVAILABLE.heading : course,
    navigationStatus: NAVIGATION_STATUS[leg.activity],
    aisClass: classB ? 'B' : 'A',
    sentAt: zuluTime(sentAt),
    receivedAt: offsetTime(sentAt + RECEPTION_DELAY),
    updatedAt: offsetTime(sentAt + RECEPTION_DELAY),
    ageOfPositionSeconds: Math.round((now - sentAt) / 1000),
  };
}
