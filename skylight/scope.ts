import { beyondRetention, RETENTION_MS } from './api/retention.ts';
import { badInput } from './errors.ts';
import { rangeAndBearing } from './geo/distance.ts';
import type { Position } from './geo/position.ts';
import type { Host } from './host.ts';
import type { Range } from './paging/cells.ts';
import { type Area, type AreaInput, resolveArea } from './regions/area.ts';
import type { TimeWindow } from './time/when.ts';

/** These can be looked up again by id, and are too large to copy into every result. */
const PUBLISHED_KINDS = ['eez', 'territorial-sea', 'high-seas', 'mpa'];

export async function requiredArea(input: AreaInput, host: Host): Promise<Area> {
  const area = await resolveArea(input, host);
  if (area) return area;
  throw badInput('missing_area', 'Give an area: --region, --bbox, --aoi, --near or --polygon.');
}

/** The window in milliseconds. Fails when Skylight no longer holds all of it. */
export function rangeOf({ from, to }: TimeWindow, host: Host): Range {
  if (from.getTime() < host.now().getTime() - RETENTION_MS) throw beyondRetention();
  return [from.getTime(), to.getTime()];
}

/** The part of a report that says where and when it looked. */
export function describeScope(area: Area | undefined, window?: TimeWindow) {
  return {
    window: window && { from: window.from.toISOString(), to: window.to.toISOString(), timeZone: window.timeZone },
    area: area?.summary,
    boundary: area?.summary.zones.some(({ kind }) => !PUBLISHED_KINDS.includes(kind)) ? area.polygons : undefined,
    notes: area?.notes ?? [],
    credits: area?.credits ?? [],
    private: area?.summary.private ?? false,
  };
}

interface Placement {
  inBuffer?: boolean;
  rangeNm?: number;
  bearing?: number;
}

/** How a record lies to the area, or undefined when none of its points does. Range and bearing are to its start. */
export function placeIn(area: Area, start: Position, end?: Position): Placement | undefined {
  const first = area.place(start);
  const last = first === 'inside' || !end ? first : area.place(end);
  if (first === 'outside' && last === 'outside') return undefined;
  const { centre, bufferNm } = area.summary;
  const line = centre && rangeAndBearing(centre, start);
  return {
    ...(bufferNm !== undefined && { inBuffer: last !== 'inside' }),
    ...(line && { rangeNm: Number(line.rangeNm.toFixed(2)), bearing: Math.round(line.bearing) % 360 }),
  };
}
