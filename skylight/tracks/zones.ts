import { round } from '../api/fields.ts';
import { destination, rangeAndBearing } from '../geo/distance.ts';
import type { Position } from '../geo/position.ts';
import { groupBy } from '../group-by.ts';
import type { Host } from '../host.ts';
import type { Range } from '../paging/cells.ts';
import { regionsAt } from '../regions/boundaries.ts';
import type { Region } from '../regions/region.ts';
import { HOUR_MS, toIso } from '../time/units.ts';
import { JUMP_THRESHOLD_KN, timeOf } from './analysis.ts';
import type { TrackAnalysis } from './figures.ts';
import type { Segment } from './record.ts';

const STEP_NM = 0.5;

interface Step extends Position {
  from: number;
  to: number;
  fishing: boolean;
}

/** Where the vessel spent its time, walking each segment in half-mile steps at an even speed. Gaps are not walked. */
export async function zonesCrossed(host: Host, segments: readonly Segment[], [from, to]: Range) {
  const steps = segments
    .flatMap(walk)
    .filter((step) => step.to >= from && step.from < to)
    .map((step) => ({ ...step, from: Math.max(from, step.from), to: Math.min(to, step.to) }));
  const placed = await regionsAt(steps, host);
  const visits = steps.flatMap((step, index) => (placed[index] ?? []).map((region) => ({ step, region })));
  const regions: Region[] = [];
  const zones: TrackAnalysis['zones'] = [];
  for (const own of groupBy(visits, ({ region }) => [region.id]).values()) {
    const [first, last] = [own[0], own.at(-1)];
    if (!first || !last) continue;
    const inside = own.map(({ step }) => step);
    regions.push(first.region);
    zones.push({
      id: first.region.id,
      name: first.region.name,
      first: toIso(Math.round(first.step.from)),
      last: toIso(Math.round(last.step.to)),
      hours: hoursOf(inside),
      fishingHours: hoursOf(inside.filter((step) => step.fishing)),
    });
  }
  return { zones, regions, hoursOutside: hoursOf(steps.filter((_, index) => placed[index]?.length === 0)) };
}

const hoursOf = (steps: Step[]): number =>
  round(steps.reduce((sum, step) => sum + step.to - step.from, 0) / HOUR_MS, 2);

function walk(segment: Segment): Step[] {
  const durationMs = timeOf(segment.end) - timeOf(segment);
  const fishing = segment.activity === 'fishing';
  const drawn = legsOf(segment.path.map(([lon, lat]) => ({ lat, lon })));
  // A path too long to have been sailed has a stray position in it.
  const legs = lengthOf(drawn) > (JUMP_THRESHOLD_KN * durationMs) / HOUR_MS ? legsOf([segment, segment.end]) : drawn;
  const lengthNm = lengthOf(legs);
  let time = timeOf(segment);
  return legs.flatMap(({ start, bearing, rangeNm }) => {
    const count = Math.max(1, Math.ceil(rangeNm / STEP_NM));
    const stepMs = (durationMs * (lengthNm > 0 ? rangeNm / lengthNm : 1 / legs.length)) / count;
    return Array.from({ length: count }, (_, index) => {
      time += stepMs;
      return {
        ...destination(start, bearing, (rangeNm * (index + 0.5)) / count),
        from: time - stepMs,
        to: time,
        fishing,
      };
    });
  });
}

function legsOf(path: Position[]) {
  return path.slice(0, -1).map((start, index) => ({ start, ...rangeAndBearing(start, path[index + 1] as Position) }));
}

const lengthOf = (legs: { rangeNm: number }[]): number => legs.reduce((sum, { rangeNm }) => sum + rangeNm, 0);
