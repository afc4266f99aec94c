import * as z from 'zod';
import { instant, measuredDirection, measuredSpeed, optionalText } from '../api/fields.ts';
import { dateFilter, fetchPage } from '../api/pages.ts';
import { upstreamFailed } from '../errors.ts';
import { isOnEarth, type Position } from '../geo/position.ts';
import type { Host } from '../host.ts';
import { vesselLink } from '../links.ts';
import type { Range } from '../paging/cells.ts';
import { type Collected, collect, type Page } from '../paging/collect.ts';
import { toIso } from '../time/units.ts';
import type { Segment } from './record.ts';

const PAGE_SIZE = 500;
/** Usually enough to get past segments that have no position. */
const NEWEST_PAGE_SIZE = 5;

const location = z.object({ lat: z.number(), lon: z.number() }).nullish();
const line = z.object({
  type: z.literal('LineString'),
  coordinates: z.array(z.tuple([z.number(), z.number()], z.number())),
});
const apiSubpath = z.object({
  subpathId: z.string(),
  startTime: instant,
  endTime: instant,
  startLocation: location,
  endLocation: location,
  meanSog: z.number().nullish(),
  cog: z.number().nullish(),
  numPositions: z.number().nullish(),
  activityClassification: optionalText,
  pathGeometry: z.looseObject({ geometries: z.array(z.unknown()).nullish() }).nullish(),
});
type Subpath = z.infer<typeof apiSubpath>;

/** The segments that began in `began`, oldest first. */
export async function fetchSegments(host: Host, mmsi: string, began: Range): Promise<Collected<Segment>> {
  const { rows, failure } = await collect<Subpath>(
    {
      // Subpaths take no offset. Asked for a later page, this repeats the first, and the result is marked partial.
      fetch: (cell) => fetchSubpaths(host, mmsi, cell.key, PAGE_SIZE),
      idOf: (subpath) => subpath.subpathId,
      valueOn: (_, subpath) => subpath.startTime,
    },
    [{ key: began }],
  );
  rows.sort((a, b) => a.startTime - b.startTime || a.endTime - b.endTime);
  return { rows: rows.flatMap((subpath) => toSegment(subpath, mmsi, host.appUrl)), failure };
}

/** The last segment that began before `time` and has a position. */
export async function fetchNewestSegment(host: Host, mmsi: string, time = Infinity): Promise<Segment | undefined> {
  for (const limit of [NEWEST_PAGE_SIZE, PAGE_SIZE]) {
    const { rows, total } = await fetchSubpaths(host, mmsi, [-Infinity, time], limit);
    const [newest] = rows.flatMap((subpath) => toSegment(subpath, mmsi, host.appUrl));
    if (newest || rows.length >= total) return newest;
  }
  throw upstreamFailed('bad_records', "The newest segments of Skylight's track have no position that can be read.");
}

function fetchSubpaths(host: Host, mmsi: string, began: Range | undefined, limit: number): Promise<Page<Subpath>> {
  const input = { mmsi: { eq: mmsi }, startTime: dateFilter(began), sortBy: 'start_time', limit };
  const older = (last: Subpath) => ({ startTime: dateFilter([began?.[0] ?? -Infinity, last.startTime]) });
  return fetchPage(host, 'searchTrackSubpaths', input, (record) => apiSubpath.safeParse(record).data, older);
}

/** An end at AIS's "not available" position (91°, 181°) is dropped, and the segment shrinks to its other end. */
function toSegment(subpath: Subpath, mmsi: string, appUrl: string): Segment | [] {
  const fixAt = (time: number, at: Position | null | undefined) =>
    at && isOnEarth(at) ? { time: toIso(time), ...at } : [];
  const fixes = [fixAt(subpath.startTime, subpath.startLocation), fixAt(subpath.endTime, subpath.endLocation)].flat();
  const [start, end = start] = fixes;
  if (!start || !end) return [];
  const geometries = [subpath.pathGeometry, ...(subpath.pathGeometry?.geometries ?? [])];
  const drawn = geometries
    .flatMap((geometry) => line.safeParse(geometry).data?.coordinates ?? [])
    .map(([lon, lat]) => ({ lat, lon }))
    .filter(isOnEarth);
  return {
    id: subpath.subpathId,
    mmsi,
    ...start,
    end,
    activity: subpath.activityClassification?.toLowerCase() ?? 'unknown',
    speedKn: measuredSpeed(subpath.meanSog),
    course: measuredDirection(subpath.cog),
    positions: subpath.numPositions ?? undefined,
    path: (fixes.length === 2 && drawn.length > 2 ? drawn : [start, end]).map(({ lat, lon }) => [lon, lat]),
    link: vesselLink(appUrl, mmsi),
  };
}
