import { round } from '../api/fields.ts';
import { type EventRecord, type EventType, SENSORS } from '../events/record.ts';
import { indexContainment } from '../geo/containment.ts';
import { boxContains } from '../geo/cover.ts';
import { forEachEdge, ringBox } from '../geo/polygons.ts';
import type { Host } from '../host.ts';
import type { Note } from '../notes.ts';
import type { Range } from '../paging/cells.ts';
import { type Collected, orNothing } from '../paging/collect.ts';
import type { Area } from '../regions/area.ts';
import { type Footprint, fetchFootprints } from './fetch.ts';
import type { Coverage, Frame } from './figures.ts';
import { type Sample, sampleArea } from './samples.ts';

const POINTS_PER_EDGE = 16;

/** The images that touch the area, newest first, and how much of it they cover. */
export function measureCoverage(area: Area, found: Collected<Footprint>): { frames: Frame[]; coverage: Coverage } {
  const samples = found.rows.length > 0 ? sampleArea(area) : [];
  const whole = weightOf(samples);
  // A glimpse is never rounded to nothing, nor a near miss to everything.
  const shareOf = (seen: Sample[]) =>
    seen.length > 0 && seen.length === samples.length
      ? 1
      : Math.min(0.99, Math.max(0.001, round(weightOf(seen) / whole || 0, 3)));
  const looks = found.rows
    .map((footprint) => ({ footprint, seen: samplesIn(footprint, samples) }))
    .filter(({ footprint, seen }) => seen.length > 0 || edgeEnters(footprint, area))
    .sort((a, b) => b.footprint.time.localeCompare(a.footprint.time));
  const jointShare = (some: typeof looks) => {
    const union = new Set<Sample>();
    for (const { seen } of some) if (union.size < samples.length) for (const sample of seen) union.add(sample);
    return shareOf([...union]);
  };
  const sensors = SENSORS.flatMap((sensor) => {
    const own = looks.filter(({ footprint }) => footprint.sensor === sensor);
    return own[0] ? { sensor, frames: own.length, share: jointShare(own), lastLook: own[0].footprint.time } : [];
  });
  const frames = looks.map(({ footprint: { polygons, ...frame }, seen }): Frame => {
    return { ...frame, share: shareOf(seen), geometry: { type: 'MultiPolygon', coordinates: polygons } };
  });
  if (found.failure) return { frames, coverage: { status: 'unknown', sensors } };
  if (looks.length === 0) return { frames, coverage: { status: 'did_not_look', share: 0, sensors } };
  return { frames, coverage: { status: 'looked', share: jointShare(looks), sensors } };
}

/**
 * Reads the frames beside a search for detections, and returns the coverage as a function of what that search found:
 * a detection by a sensor that has no frame here shows that the list of frames is not whole.
 */
export async function startCoverage(
  host: Host,
  types: readonly EventType[],
  area: Area | undefined,
  window: Range,
): Promise<(events: readonly EventRecord[]) => Coverage | undefined> {
  if (!area || !types.includes('detection')) return () => undefined;
  const { coverage } = measureCoverage(area, await orNothing(fetchFootprints(host, area.tightRectangles, window)));
  const looked = new Set(coverage.sensors.map(({ sensor }) => sensor));
  return (events) =>
    events.some(({ sensor }) => sensor && !looked.has(sensor))
      ? { status: 'unknown', sensors: coverage.sensors }
      : coverage;
}

export function coverageNotes(coverage: Coverage | undefined, sensors: readonly string[] = ['satellite']): Note[] {
  if (coverage?.status === 'looked') return [];
  if (coverage?.status === 'did_not_look') {
    const message = `Skylight lists no ${sensors.join(' or ')} image of this area in this window.`;
    return [{ code: 'no_coverage', message }];
  }
  const message = 'Satellite coverage is unknown, so a lack of detections shows nothing.';
  return [{ code: 'coverage_unknown', message, subject: 'detection' }];
}

const weightOf = (samples: readonly Sample[]): number => samples.reduce((sum, { weight }) => sum + weight, 0);

function samplesIn({ polygons }: Footprint, samples: readonly Sample[]): Sample[] {
  const boxes = polygons.map(([outer = []]) => ringBox(outer));
  const near = samples.filter((sample) => boxes.some((box) => boxContains(box, sample)));
  return near.length > 0 ? near.filter(indexContainment(polygons)) : near;
}

/** Finds an overlap too narrow to hold a sample. */
function edgeEnters({ polygons }: Footprint, area: Area): boolean {
  let enters = false;
  for (const ring of polygons.flat()) {
    forEachEdge(ring, ([lon, lat], [nextLon, nextLat]) => {
      for (let part = 0; part < 1 && !enters; part += 1 / POINTS_PER_EDGE) {
        enters = area.place({ lat: lat + (nextLat - lat) * part, lon: lon + (nextLon - lon) * part }) !== 'outside';
      }
    });
  }
  return enters;
}
