import { AOIS_CREATED_AT } from './accounts.ts';
import { type EventSearch, searchEvents, type Viewpoint } from './event-search.ts';
import {
  admits,
  apiError,
  type DateFilter,
  dateRange,
  type GeometryInput,
  type KeywordFilter,
  keywords,
  type Paging,
  page,
  rectangle,
} from './filters.ts';
import { areaKm2, boundsOf, boxesMeet, inBox } from './geometry.ts';
import { EVENT_DETAIL_TYPES, type FrameRecord } from './records.ts';
import { instant, RETENTION } from './time.ts';

type Input<T> = { input: T & Paging };
type InArea = { intersectsGeometry?: GeometryInput };

function searchAOIs({ input }: Input<InArea>, { account }: Viewpoint): unknown {
  const box = rectangle(input.intersectsGeometry);
  const records = account.aois
    .filter(({ ring }) => !box || boxesMeet(box, boundsOf(ring)))
    .map(({ id, name, ring }) => ({
      id,
      status: 'active',
      createdAt: AOIS_CREATED_AT,
      updatedAt: AOIS_CREATED_AT,
      geometry: { type: 'Polygon', coordinates: [ring] },
      properties: { aoiId: id, name, areaKm2: areaKm2(ring), bounds: boundsOf(ring) },
    }));
  return page(records, input, ({ properties }) => properties.name);
}

type FrameSearch = InArea & { eventType?: KeywordFilter; collectedAt?: DateFilter; status?: KeywordFilter };

function searchSatelliteFramesV2({ input }: Input<FrameSearch>, { world, now }: Viewpoint): unknown {
  const box = rectangle(input.intersectsGeometry);
  const collected = dateRange(input.collectedAt);
  const types = keywords(input.eventType);
  const statuses = keywords(input.status);
  const inArea = ({ geometry }: FrameRecord): boolean =>
    (geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates).some(
      ([outline = []]) => !box || boxesMeet(box, boundsOf(outline)),
    );
  const frames = world
    .frames({ from: Math.max(collected.from, now - RETENTION), to: Math.min(collected.to, now), box }, now)
    .filter((frame) => admits(types, frame.eventType) && admits(statuses, frame.status))
    .filter((frame) => collected.has(frame.collectedAt) && inArea(frame));
  return page(frames, input, (frame) => instant(frame.collectedAt));
}

function requiredMmsis(filter: KeywordFilter): string[] {
  const mmsis = keywords(filter);
  if (!mmsis) throw apiError('mmsi is required');
  return mmsis;
}

type SubpathSearch = { mmsi?: KeywordFilter; startTime?: DateFilter; endTime?: DateFilter };

function searchTrackSubpaths({ input }: Input<SubpathSearch>, { world, now }: Viewpoint): unknown {
  const mmsis = requiredMmsis(input.mmsi);
  const started = dateRange(input.startTime);
  const ended = dateRange(input.endTime);
  const subpaths = world
    .subpaths({ from: Math.max(started.from, now - RETENTION), to: Math.min(started.to, ended.to, now), mmsis }, now)
    .filter((each) => admits(mmsis, each.mmsi) && started.has(each.startTime) && ended.has(each.endTime));
  return page(subpaths, input, (subpath) => instant(subpath.startTime));
}

function searchLastKnownPositions({ input }: Partial<Input<InArea>>, { world, now }: Viewpoint): unknown {
  const box = rectangle(input?.intersectsGeometry);
  const positions = world.positions(now).filter(({ location }) => !box || inBox(location, box));
  return page(positions, input ?? {}, ({ sentAt }) => instant(sentAt));
}

function getVesselHistory({ input }: Input<{ mmsi?: KeywordFilter }>, { world }: Viewpoint): unknown {
  const records = requiredMmsis(input.mmsi).flatMap((mmsi) => {
    const bySource = world.identities().flatMap(({ vessel, history }) => (`${vessel.mmsi}` === mmsi ? history : []));
    const history = [...new Set(bySource.map(({ source }) => source))].map((source) => ({
      source,
      entries: bySource.flatMap((each) => (each.source === source ? each.entries : [])),
    }));
    return history.length ? [{ mmsi, history }] : [];
  });
  return { records };
}

function vessel({ vesselId, mmsi }: { vesselId?: string; mmsi?: number }, { world }: Viewpoint): unknown {
  const wanted = mmsi ?? vesselId;
  if (wanted == null) throw apiError('vesselId or mmsi is required');
  const identity = world.identities().find((each) => String(each.vessel.mmsi) === String(wanted));
  if (!identity) return null;
  const { vessel: found, callSign } = identity;
  return {
    ...found,
    vessel_id: String(found.mmsi),
    call_sign: callSign,
    flag: found.displayCountry,
    flag_code: found.countryCode?.[0],
    vessel_type: found.vesselType,
  };
}

function event({ eventId }: { eventId: string }, view: Viewpoint): unknown {
  const search = { eventType: { inc: Object.keys(EVENT_DETAIL_TYPES) }, eventId: { eq: eventId } };
  const [found] = searchEvents(search, view).records;
  if (!found) return null;
  const { vessel0: main } = found.vessels;
  const details = found.eventDetails;
  return {
    event_id: found.eventId,
    event_type: found.eventType,
    start: found.start,
    end: found.end,
    vessels: {
      vessel_0: main && {
        ...main,
        vessel_id: main.vesselId,
        type: main.vesselType,
        country_filter: main.countryCode,
        display_country: main.displayCountry,
      },
    },
    event_details: {
      average_speed: details.averageSpeed,
      distance: details.distance,
      duration: details.durationSec,
      data_source: details.dataSource,
      correlated: details.detectionType ? details.detectionType === 'ais_correlated' : null,
      image_url: details.imageUrl,
      entry_speed: details.entrySpeed,
      entry_heading: details.entryHeading,
      end_heading: details.endHeading,
      visit_type: found.eventType === 'aoi_visit' ? 'end' : null,
    },
  };
}

/** The queries that need a token, by field name. The schema has checked their arguments' shapes. */
export const operations: Record<string, (args: never, view: Viewpoint) => unknown> = {
  searchEventsV2: ({ input }: Input<EventSearch>, view) => searchEvents(input, view),
  searchAOIs,
  searchSatelliteFramesV2,
  searchTrackSubpaths,
  searchLastKnownPositions,
  getVesselHistory,
  vessel,
  event,
};
