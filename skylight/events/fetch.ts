import { boxCell, dateFilter, fetchPage, rectangleOf } from '../api/pages.ts';
import type { Box } from '../geo/polygons.ts';
import type { Host } from '../host.ts';
import type { Axis, Cell, Range } from '../paging/cells.ts';
import { type Collected, collect } from '../paging/collect.ts';
import { apiNamesOf } from './api-types.ts';
import { type KnownMmsis, readEvent } from './read.ts';
import { type EventRecord, type EventType, eventKey } from './record.ts';

const PAGE_SIZE = 2000;

/** The filters that Skylight applies itself. */
export interface EventQuery {
  types: readonly EventType[];
  /** Worldwide when absent. */
  boxes?: readonly Box[];
  began?: Range;
  updatedSince?: number;
  ids?: readonly string[];
  /** Matches an event's first vessel only. */
  mmsis?: readonly string[];
}

/** `onRead` gets each record as its page arrives, repeats and outdated versions included. */
export function fetchEvents(
  host: Host,
  query: EventQuery,
  onRead?: (event: EventRecord) => void,
): Promise<Collected<EventRecord>> {
  const { types, boxes, began, updatedSince = -Infinity, ids, mmsis } = query;
  const known: KnownMmsis = new Map();
  const fetch = (cell: Cell, offset: number) => {
    const input = {
      eventType: { inc: apiNamesOf(types) },
      eventId: ids && anyOf(ids),
      vesselMain: mmsis && { mmsi: anyOf(mmsis) },
      startTime: dateFilter(cell.time),
      updated: dateFilter(cell.key),
      intersectsGeometry: rectangleOf(cell),
      sortBy: 'updated',
      limit: PAGE_SIZE,
      offset,
    };
    return fetchPage(host, 'searchEventsV2', input, (record) => {
      const event = readEvent(record, host.appUrl, known);
      if (event) onRead?.(event);
      return event;
    });
  };
  const roots = (boxes?.map(boxCell) ?? [{}]).map(
    (box): Cell => ({ ...box, key: [updatedSince, Infinity], time: began }),
  );
  return collect({ fetch, idOf, valueOn, revisable: true }, roots);
}

const anyOf = (values: readonly string[]) => (values.length === 1 ? { eq: values[0] } : { inc: values });

/** The same for an event whose id got a new timestamp during the search, and different for any two events. */
function idOf({ id, createdAt, time, lat, lon }: EventRecord): string {
  const key = eventKey(id);
  return key === id ? id : `${key} ${createdAt} ${time} ${lat} ${lon}`;
}

function valueOn(axis: Axis, event: EventRecord): number {
  if (axis === 'key') return Date.parse(event.updatedAt);
  return axis === 'time' ? Date.parse(event.time) : event[axis];
}
