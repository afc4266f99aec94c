import { published } from '../geometry.ts';
import type { EventRecord, TimedPoint } from '../records.ts';
import { DAY, HOUR, offsetTime, zuluTime } from '../time.ts';
import type { EventLife } from '../world.ts';
import type { Random } from './random.ts';
import { type Leg, pointOn } from './sailing.ts';

/** No event is published or changed longer than this after its start. */
export const SETTLED_AFTER = 5 * DAY;

export type Draft = Omit<EventRecord, 'createdAt' | 'updatedAt'>;

export const timedPoint = (leg: Leg, time: number): TimedPoint => ({
  time: zuluTime(time),
  point: published(pointOn(leg, time)),
});

export function publish(
  draft: Draft,
  createdAt: number,
  revision?: { at: number; changes: Partial<Draft> },
): EventLife {
  const stamp = offsetTime(createdAt);
  const record = { ...draft, createdAt: stamp, updatedAt: stamp };
  const versions = [{ publishedAt: createdAt, record }];
  if (revision) {
    const { at, changes } = revision;
    versions.push({ publishedAt: at, record: { ...record, ...changes, updatedAt: offsetTime(at) } });
  }
  return { versions };
}

/** When an AIS event appears: mostly near the low end of its usual delay, and one in twenty-five up to a day late. */
export function arrival(rng: Random, start: number, [soonest, latest]: readonly [number, number]): number {
  const hours = rng.chance(0.04) ? rng.range(latest, 24) : soonest + (latest - soonest) * rng.range(0, 1) ** 3;
  return Math.round(start + hours * HOUR);
}
