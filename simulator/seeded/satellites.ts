import { type Box, bearing, cutAt180, inBox, ringOf, rounded } from '../geometry.ts';
import type { FrameRecord } from '../records.ts';
import { DAY, HOUR, instant, offsetTime, zuluTime } from '../time.ts';
import { type EventLife, recordAt } from '../world.ts';
import type { CrewedSea } from './fleets.ts';
import { type Draft, publish, timedPoint } from './publishing.ts';
import { type Random, random } from './random.ts';
import { isHeard, type Leg, type LegFinder, pointOn, speedKts } from './sailing.ts';
import { SENSORS, type Sensor } from './sensors.ts';
import type { Ship } from './ships.ts';

interface Frame {
  id: string;
  sensor: Sensor;
  box: Box;
  collectedAt: number;
  createdAt: number;
}

export type Pass = Frame & { detections: EventLife[] };

const LATE_MATCH_CHANCE = 0.12;

function footprints({ scene }: Sensor, sea: CrewedSea, day: number, rng: Random): Box[] {
  if (!scene) return rng.chance(0.85) ? [sea.box] : [];
  return sea.fleets
    .filter(({ name }) => (day + random(name, scene.everyDays).int(0, 99)) % scene.everyDays === 0)
    .map(({ box }) => {
      const west = rounded(rng.range(box[0], box[2]) - scene.degrees / 2, 2);
      const south = rounded(rng.range(box[1], box[3]) - scene.degrees / 2, 2);
      return [west, south, west + scene.degrees, south + scene.degrees];
    });
}

function measurements({ eventType, scene }: Sensor, ship: Ship, leg: Leg, rng: Random): Draft['eventDetails'] {
  if (!scene) return { radianceNw: rounded(rng.range(8, 400), 2) };
  const seen = { score: rounded(rng.range(0.8, 1), 3), orientation: 0, metersPerPixel: scene.metersPerPixel };
  if (eventType !== 'eo_sentinel2') return seen;
  const { length, category } = ship.identity.vessel;
  return {
    ...seen,
    estimatedLength: Math.round((length ?? 25) * rng.range(0.85, 1.15)),
    estimatedSpeedKts: rounded(speedKts(leg), 1),
    estimatedVesselCategory: category ?? null,
    heading: bearing(leg.start, leg.end),
  };
}

function detection(frame: Frame, index: number, ship: Ship, leg: Leg, rng: Random): EventLife {
  const { sensor, createdAt } = frame;
  const start = { ...timedPoint(leg, frame.collectedAt), time: offsetTime(frame.collectedAt) };
  const eventId = `${frame.id}_${sensor.scene ? index : `${start.point.lat}_${start.point.lon}`}`;
  const details = {
    ...measurements(sensor, ship, leg, rng),
    imageUrl: `https://chips.simulator.example/${eventId}.png`,
    dataSource: sensor.dataSource,
    frameIds: [frame.id],
  };
  const dark: Draft = {
    eventId,
    eventType: sensor.eventType,
    start,
    end: start,
    vessels: { vessel0: null, vessel1: null },
    eventDetails: { ...details, detectionType: 'dark' },
  };
  if (!isHeard(ship, leg)) return publish(dark, createdAt);
  const changes = {
    vessels: { vessel0: ship.identity.vessel, vessel1: null },
    eventDetails: { ...details, detectionType: 'ais_correlated' },
  };
  return rng.chance(LATE_MATCH_CHANCE)
    ? publish(dark, createdAt, { at: createdAt + rng.int(2 * HOUR, 20 * HOUR), changes })
    : publish({ ...dark, ...changes }, createdAt);
}

/** The frames taken over a sea on one day, each with the ships that it caught where they then were. */
export function satellitePasses(sea: CrewedSea, day: number, legAt: LegFinder, rng: Random): Pass[] {
  const ships = sea.fleets.flatMap((fleet) => fleet.ships).filter(({ role }) => role !== 'buoy');
  return SENSORS.flatMap((sensor) =>
    footprints(sensor, sea, day, rng).map((box) => {
      const utcHour = (sensor.hour + rng.range(-0.2, 0.2) - (box[0] + box[2]) / 30 + 48) % 24;
      const collectedAt = day * DAY + Math.floor(utcHour * 3600) * 1000;
      const createdAt = Math.round(collectedAt + rng.range(...sensor.delayHours) * HOUR);
      const frame = { id: sensor.productName(collectedAt, rng, box), sensor, box, collectedAt, createdAt };
      const detections = ships
        .map((ship) => ({ ship, leg: legAt(ship, collectedAt) }))
        .filter(({ leg }) => inBox(pointOn(leg, collectedAt), box) && rng.chance(sensor.recall))
        .map(({ ship, leg }, index) => detection(frame, index, ship, leg, rng));
      return { ...frame, detections };
    }),
  );
}

export function frameRecord({ id, sensor, box, collectedAt, createdAt, detections }: Pass, now: number): FrameRecord {
  const shown = detections.flatMap((life) => recordAt(life, now) ?? []);
  const correlatedCount = shown.filter(({ vessels }) => vessels.vessel0).length;
  const parts = cutAt180(box).map((part) => [ringOf(part).map((corner) => corner.map((value) => rounded(value, 2)))]);
  return {
    frameId: id,
    vendorId: id,
    collectedAt: zuluTime(collectedAt),
    createdAt: offsetTime(createdAt),
    updatedAt: offsetTime(Math.max(createdAt, ...shown.map(({ updatedAt }) => instant(updatedAt)))),
    eventType: sensor.eventType,
    status: 'Completed',
    geometry:
      parts.length > 1 ? { type: 'MultiPolygon', coordinates: parts } : { type: 'Polygon', coordinates: parts.flat() },
    numDetections: { totalCount: shown.length, correlatedCount, uncorrelatedCount: shown.length - correlatedCount },
  };
}
