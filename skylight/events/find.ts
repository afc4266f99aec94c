import { RETENTION_MS } from '../api/retention.ts';
import type { Host } from '../host.ts';
import type { Range } from '../paging/cells.ts';
import { type Collected, collectAll } from '../paging/collect.ts';
import type { Area } from '../regions/area.ts';
import { placeIn } from '../scope.ts';
import { DAY_MS, toIso } from '../time/units.ts';
import { fetchEvents } from './fetch.ts';
import type { Filter } from './filters.ts';
import { type EventRecord, isRaisedOn } from './record.ts';

export interface EventScope {
  filter: Filter;
  /** Worldwide when absent. */
  area?: Area;
  began: Range;
  updatedSince?: number;
}

/** The events that began in the range, start or end in the area, and pass the filter. Newest first.
 * `unmeasured` are those that a filter on length could not judge. */
export async function findEvents(
  host: Host,
  scope: EventScope,
  onMatch?: (event: EventRecord) => void,
): Promise<Collected<EventRecord> & { unmeasured: EventRecord[] }> {
  const { filter, area, began, updatedSince } = scope;
  const { types, mmsis } = filter;
  const query = { boxes: area?.rectangles, began, updatedSince };
  // Skylight's MMSI filter probably sees only a rendezvous's first vessel, so those are all read and matched here.
  const queries = mmsis
    ? [
        { ...query, types: types.filter((type) => type === 'rendezvous') },
        { ...query, types: types.filter((type) => type !== 'rendezvous'), mmsis },
      ]
    : [{ ...query, types }];
  const [from, to] = [toIso(began[0]), toIso(began[1])];
  // Most records match, so only the others are remembered.
  const leftOut = new Map<EventRecord, 'unmeasured' | 'unwanted'>();
  /** Done as pages arrive, while the next ones are awaited. */
  function judge(event: EventRecord): void {
    const matches = filter.matches(event);
    const isCandidate =
      (matches || filter.isUnmeasured(event)) && event.time >= from && event.time < to && !isOfAnotherAoi(event, area);
    const place = isCandidate && (area ? placeIn(area, event, event.end) : {});
    if (place) Object.assign(event, place);
    if (place && matches) onMatch?.(event);
    else leftOut.set(event, place ? 'unmeasured' : 'unwanted');
  }
  const { rows, failure } = await collectAll(
    queries.filter((each) => each.types.length > 0).map((each) => fetchEvents(host, each, judge)),
  );
  if (leftOut.size === 0) return { rows: rows.sort(newestFirst), unmeasured: [], failure };
  const unmeasured = rows.filter((event) => leftOut.get(event) === 'unmeasured');
  return { rows: rows.filter((event) => !leftOut.has(event)).sort(newestFirst), unmeasured, failure };
}

/** Where AOIs overlap, an entry into one is no entry into the other, and would name it to whoever may see the other. */
function isOfAnotherAoi(event: EventRecord, area?: Area): boolean {
  if (!event.aoi?.id) return false;
  const zones = area?.summary.zones ?? [];
  return zones.length > 0 && zones.every((zone) => zone.kind === 'aoi' && !isRaisedOn(event, zone));
}

/** How far back to look for events that began before `from` and were still going on. */
export function lookBackFrom(from: number, { types }: Filter, host: Host): number {
  if (types.every((type) => type === 'detection')) return from;
  // It stops a day short of Skylight's rolling limit, so that it never turns a good window into an error.
  return Math.min(from, Math.max(from - DAY_MS, host.now().getTime() - RETENTION_MS + DAY_MS));
}

function newestFirst(a: EventRecord, b: EventRecord): number {
  if (a.time !== b.time) return a.time < b.time ? 1 : -1;
  return a.id < b.id ? -1 : 1;
}
