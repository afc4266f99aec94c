import { round } from '../api/fields.ts';
import { rangeAndBearing } from '../geo/distance.ts';
import type { Range } from '../paging/cells.ts';
import { HOUR_MS } from '../time/units.ts';
import type { Leap } from './figures.ts';
import type { Fix, Segment } from './record.ts';

/** Above the fastest ferries and patrol craft. */
export const JUMP_THRESHOLD_KN = 60;
/** Positions seconds apart can differ by this much through receiver error and skewed clocks. */
const JITTER_NM = 1;
/** Bounds the work on a placeholder MMSI, which hundreds of transmitters may share. */
const MAX_STRANDS = 100;

/** `segments` are in order of their start, and may begin before the window. */
export function analyseTrack(segments: readonly Segment[], [from]: Range, gapThresholdHours: number) {
  const current = segments.filter((segment) => timeOf(segment.end) >= from);
  const fixes = fixesOf(current);
  const strands = findStrands(fixes);
  const strays = new Set(
    strands.length > 1
      ? strands
          .filter((strand) => strand.length === 1)
          .flat()
          .map(fixKey)
      : [],
  );
  const isStray = (segment: Segment) => strays.has(fixKey(segment)) || strays.has(fixKey(segment.end));
  return {
    sailed: sailedSegments(current, gapThresholdHours).filter((segment) => !isStray(segment)),
    lastHeard: fixesOf(segments).at(-1),
    gaps: findGaps(segments, gapThresholdHours).filter((gap) => timeOf(gap.to) > from),
    jumps: findJumps(fixes),
    strayPositions: strays.size,
    transmitters: strands
      .filter((strand) => !strays.has(fixKey(strand[0] as Fix)))
      .map((strand) => ({ positions: strand.length, first: strand[0] as Fix, last: strand.at(-1) as Fix })),
  };
}

export const timeOf = (fix: { time: string }): number => Date.parse(fix.time);
export const startOf = ({ time, lat, lon }: Segment): Fix => ({ time, lat, lon });
const hoursBetween = (from: Fix, to: Fix): number => (timeOf(to) - timeOf(from)) / HOUR_MS;

function hoursWithin([from, to]: Range, start: number, end: number): number {
  return Math.max(0, Math.min(to, end) - Math.max(from, start)) / HOUR_MS;
}

function isReachable(from: Fix, to: Fix): boolean {
  return rangeAndBearing(from, to).rangeNm <= JITTER_NM + JUMP_THRESHOLD_KN * hoursBetween(from, to);
}

function leap(from: Fix, to: Fix): Leap {
  const hours = hoursBetween(from, to);
  const { rangeNm } = rangeAndBearing(from, to);
  const impliedSpeedKn = hours > 0 ? round(rangeNm / hours, 1) : undefined;
  return { from, to, hours: round(hours, 2), distanceNm: round(rangeNm, 1), impliedSpeedKn };
}

/** A segment of only two positions says nothing about the time between them. */
function isSilent(segment: Segment, thresholdHours: number): boolean {
  return (segment.positions ?? Infinity) <= 2 && hoursBetween(segment, segment.end) > thresholdHours;
}

/** The segments that describe real movement: neither a silence nor an impossible leap. */
export function sailedSegments(segments: readonly Segment[], gapThresholdHours: number): Segment[] {
  return segments.filter((segment) => !isSilent(segment, gapThresholdHours) && isReachable(segment, segment.end));
}

/** Both ends of every segment, in order of time and without repeats. */
function fixesOf(segments: readonly Segment[]): Fix[] {
  const fixes = segments.flatMap((segment) => [startOf(segment), segment.end]);
  return [...new Map(fixes.map((fix) => [fixKey(fix), fix])).values()].sort((a, b) => timeOf(a) - timeOf(b));
}

const fixKey = ({ time, lat, lon }: Fix): string => `${time} ${lat} ${lon}`;

/** Silences longer than the threshold. `segments` are in order of their start. */
function findGaps(segments: readonly Segment[], thresholdHours: number): Leap[] {
  const gaps: Leap[] = [];
  let lastHeard: Fix | undefined;
  for (const segment of segments) {
    const start = startOf(segment);
    if (lastHeard && hoursBetween(lastHeard, start) > thresholdHours) gaps.push(leap(lastHeard, start));
    if (isSilent(segment, thresholdHours)) gaps.push(leap(start, segment.end));
    if (!lastHeard || timeOf(segment.end) > timeOf(lastHeard)) lastHeard = segment.end;
  }
  return gaps;
}

function findJumps(fixes: readonly Fix[]): Leap[] {
  return fixes.flatMap((to, index) => {
    const from = fixes[index - 1];
    return from && !isReachable(from, to) ? leap(from, to) : [];
  });
}

/** Sorts fixes into runs that one vessel could have sailed. Each joins the nearest run that can reach it. */
function findStrands(fixes: readonly Fix[]): Fix[][] {
  const strands: Fix[][] = [];
  for (const fix of fixes) {
    const [nearest] = strands
      .slice(-MAX_STRANDS)
      .map((strand) => ({ strand, tip: strand.at(-1) as Fix }))
      .filter(({ tip }) => isReachable(tip, fix))
      .sort((a, b) => rangeAndBearing(a.tip, fix).rangeNm - rangeAndBearing(b.tip, fix).rangeNm);
    if (nearest) nearest.strand.push(fix);
    else strands.push([fix]);
  }
  return strands;
}

export function hoursByActivity(segments: readonly Segment[], window: Range): Record<string, number> {
  const hours = new Map<string, number>();
  for (const { activity, ...segment } of segments) {
    hours.set(activity, (hours.get(activity) ?? 0) + hoursWithin(window, timeOf(segment), timeOf(segment.end)));
  }
  return Object.fromEntries([...hours].map(([activity, total]) => [activity, round(total, 2)]));
}
