import { round } from '../api/fields.ts';
import type { Host } from '../host.ts';
import type { Collected } from '../paging/collect.ts';
import { HOUR_MS } from '../time/units.ts';
import { fetchLastPosition } from '../vessels/last-position.ts';
import { timeOf } from './analysis.ts';
import { fetchNewestSegment } from './fetch.ts';
import type { TrackAnalysis } from './figures.ts';
import type { Fix } from './record.ts';

/**
 * The silence that was still running at `end`, if there was one. A vessel on a steady course gets no new segment for
 * up to a day, so the end of its newest segment is checked against its last known position.
 */
export async function findSilence(
  host: Host,
  mmsi: string,
  trackEnd: Fix | undefined,
  end: number,
  thresholdHours: number,
): Promise<Collected<TrackAnalysis['silence']>> {
  const silenceSince = ({ time, lat, lon }: Fix) => {
    const hours = (end - timeOf({ time })) / HOUR_MS;
    return hours > thresholdHours ? [{ since: { time, lat, lon }, hours: round(hours, 2) }] : [];
  };
  if (!trackEnd || silenceSince(trackEnd).length === 0) return { rows: [] };
  const newest = await fetchNewestSegment(host, mmsi);
  if (newest && timeOf(newest) >= end) return { rows: silenceSince(trackEnd) };
  const { rows, failure } = await fetchLastPosition(host, mmsi);
  return failure ? { rows: [], failure } : { rows: silenceSince(rows[0] ?? trackEnd) };
}
