import * as z from 'zod';
import { identifier, instant, measuredDirection, measuredSpeed, mmsiText } from '../api/fields.ts';
import { boxCell, fetchPage, rectangleOf } from '../api/pages.ts';
import { coverWithBoxes } from '../geo/cover.ts';
import type { Box } from '../geo/polygons.ts';
import { isOnEarth } from '../geo/position.ts';
import type { Host } from '../host.ts';
import { vesselLink } from '../links.ts';
import { type Collected, collect, orNothing } from '../paging/collect.ts';
import { HOUR_MS, toIso } from '../time/units.ts';
import { fetchNewestSegment } from '../tracks/fetch.ts';
import type { VesselPosition } from './figures.ts';

const PAGE_SIZE = 400;
const NEARBY_NM = 20;
/** A day's steaming at 25 knots. Skylight cuts a new segment at least once a day. */
const FARTHEST_NM = 600;
const FAST_KN = 25;

const apiPosition = z.object({
  trackId: z.string().nullish(),
  mmsi: identifier,
  location: z.object({ lat: z.number(), lon: z.number() }),
  speedOverGround: z.number().nullish(),
  courseOverGround: z.number().nullish(),
  heading: z.number().nullish(),
  sentAt: instant,
});
type ApiPosition = z.infer<typeof apiPosition>;

/** The newest position of every track in the boxes, newest first. A shared MMSI can have several tracks. */
export async function fetchPositions(host: Host, boxes: readonly Box[]): Promise<Collected<VesselPosition>> {
  const { rows, failure } = await collect<ApiPosition>(
    {
      fetch(cell, offset) {
        const input = { intersectsGeometry: rectangleOf(cell), sortBy: 'sentAt', limit: PAGE_SIZE, offset };
        return fetchPage(host, 'searchLastKnownPositions', input, (record) => apiPosition.safeParse(record).data);
      },
      idOf: ({ trackId, mmsi }) => `${mmsi} ${trackId}`,
      valueOn: (axis, row) => (axis === 'lat' || axis === 'lon' ? row.location[axis] : row.sentAt),
    },
    boxes.map(boxCell),
  );
  const positions = rows
    .filter((row) => isOnEarth(row.location))
    .sort((a, b) => b.sentAt - a.sentAt)
    .map((row) => ({
      ...reported(host, mmsiText(row.mmsi), toIso(row.sentAt)),
      ...row.location,
      speedKn: measuredSpeed(row.speedOverGround),
      course: measuredDirection(row.courseOverGround),
      heading: measuredDirection(row.heading),
      basis: 'position' as const,
    }));
  return { rows: positions, failure };
}

/**
 * At most one row. Positions cannot be asked for by MMSI, so this takes the end of the vessel's newest segment and
 * looks around it for something newer. When that look fails, the row is the segment's end and comes with the failure.
 */
export async function fetchLastPosition(host: Host, mmsi: string): Promise<Collected<VesselPosition>> {
  const segment = await fetchNewestSegment(host, mmsi);
  if (!segment) return { rows: [] };
  const { time, lat, lon } = segment.end;
  const trackEnd: VesselPosition = { ...reported(host, mmsi, time), lat, lon, basis: 'track' };
  const reachNm = Math.min(FARTHEST_NM, (FAST_KN * (host.now().getTime() - Date.parse(time))) / HOUR_MS);
  for (const radiusNm of reachNm > NEARBY_NM ? [NEARBY_NM, NEARBY_NM + reachNm] : [2 * NEARBY_NM]) {
    const { rows, failure } = await orNothing(fetchPositions(host, coverWithBoxes([[[[lon, lat]]]], radiusNm)));
    const newer = rows.find((position) => position.mmsi === mmsi && position.time >= time);
    if (newer) return { rows: [newer] };
    if (failure) return { rows: [trackEnd], failure };
  }
  return { rows: [trackEnd] };
}

function reported(host: Host, mmsi: string, time: string) {
  const ageMinutes = Math.max(0, Math.round((host.now().getTime() - Date.parse(time)) / 60_000));
  return { mmsi, time, ageMinutes, link: vesselLink(host.appUrl, mmsi) };
}
