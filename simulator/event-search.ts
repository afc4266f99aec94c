import type { Account } from './accounts.ts';
import {
  admits,
  apiError,
  type DateFilter,
  dateRange,
  type GeometryInput,
  type KeywordFilter,
  keywords,
  type Page,
  type Paging,
  page,
  rectangle,
} from './filters.ts';
import { boundsOf, inBox, inRing } from './geometry.ts';
import { EVENT_DETAIL_TYPES, type EventRecord, type Point } from './records.ts';
import { instant, offsetTime, RETENTION } from './time.ts';
import { recordAt, type World } from './world.ts';

/** Which of an event's positions an area filter tests. The real service's choice is unknown. */
export type TestedPoint = 'start' | 'end' | 'either';

/** Who is asking, when, and of which world. */
export interface Viewpoint {
  world: World;
  now: number;
  accounts: Account[];
  account: Account;
  testedPoint: TestedPoint;
}

export interface EventSearch extends Paging {
  eventType: KeywordFilter;
  eventId?: KeywordFilter;
  startTime?: DateFilter;
  updated?: DateFilter;
  intersectsAoiId?: string | null;
  intersectsAreaId?: KeywordFilter;
  intersectsGeometry?: GeometryInput;
  vesselMain?: { mmsi?: KeywordFilter } | null;
  eventDetails?: { detectionType?: KeywordFilter; detectionEstimatedLength?: { gte?: number | null } | null } | null;
  sortBy?: 'created' | 'updated' | null;
}

/** Entry and speed events are hidden from all but the account that owns their AOI. */
export function visibleTo(username: string | undefined, accounts: Account[]): (event: EventRecord) => boolean {
  const foreign = accounts.filter((each) => each.username !== username).flatMap(({ aois }) => aois.map(({ id }) => id));
  return ({ aoiFeatureConfiguration: rule }) => !rule || !foreign.includes(rule.aoiId);
}

export function searchEvents(input: EventSearch, view: Viewpoint): Page<EventRecord> {
  const { world, now, account, accounts, testedPoint } = view;
  const types = keywords(input.eventType);
  const unknownType = types?.find((type) => !Object.hasOwn(EVENT_DETAIL_TYPES, type));
  if (!types?.length || unknownType !== undefined) throw apiError(`Unknown eventType "${unknownType ?? ''}"`);

  const started = dateRange(input.startTime);
  const oldest = now - RETENTION;
  if (input.startTime?.gte != null && started.from < oldest) {
    throw apiError(`400: Bad Request: start_time.gte must be greater than ${offsetTime(oldest)}`);
  }
  const updated = dateRange(input.updated);
  const ids = keywords(input.eventId);
  const mmsis = keywords(input.vesselMain?.mmsi);
  const detectionTypes = keywords(input.eventDetails?.detectionType);
  const shortest = input.eventDetails?.detectionEstimatedLength?.gte;
  const box = rectangle(input.intersectsGeometry);
  // An id that the account does not own finds no AOI, and so filters nothing.
  const aoi = account.aois.find(({ id }) => id === input.intersectsAoiId);
  const areaIds = keywords(input.intersectsAreaId) ?? [];
  const areas = account.aois.filter(({ id }) => areaIds.includes(id));

  const lies = ({ start, end }: EventRecord, inside: (point: Point) => boolean): boolean =>
    (testedPoint !== 'end' && inside(start.point)) || (testedPoint !== 'start' && inside((end ?? start).point));
  const visible = visibleTo(account.username, accounts);
  const matches = (event: EventRecord): boolean =>
    types.includes(event.eventType) &&
    admits(ids, event.eventId) &&
    admits(mmsis, event.vessels.vessel0?.mmsi) &&
    admits(detectionTypes, event.eventDetails.detectionType) &&
    (shortest == null || Number(event.eventDetails.estimatedLength ?? Number.NaN) >= shortest) &&
    (!box || lies(event, (point) => inBox(point, box))) &&
    (!aoi || lies(event, (point) => inRing(point, aoi.ring))) &&
    (!areas.length || lies(event, (point) => areas.some(({ ring }) => inRing(point, ring)))) &&
    started.has(event.start.time) &&
    updated.has(event.updatedAt) &&
    (started.from >= oldest || instant(event.start.time) >= oldest) &&
    visible(event);

  const found = world
    .events({
      from: Math.max(started.from, oldest),
      to: Math.min(started.to, now),
      updatedFrom: updated.from,
      box: box ?? (aoi && boundsOf(aoi.ring)),
      ids,
      mmsis,
      types,
    })
    .map((life) => recordAt(life, now))
    .filter((event): event is EventRecord => event !== undefined && matches(event));
  return page(found, input, (event) => instant(input.sortBy === 'updated' ? event.updatedAt : event.createdAt));
}
