import type { EventRecord, FrameRecord, Identity, PositionRecord, SubpathRecord, VesselRecord } from './records.ts';
import { instant } from './time.ts';
import type { World } from './world.ts';

interface OtherRecords {
  frames?: FrameRecord[];
  subpaths?: SubpathRecord[];
  positions?: PositionRecord[];
  /** By default, the vessels named in the events, without history. */
  identities?: Identity[];
}

/**
 * A world of the given records. The lists are read afresh on every request, so a test can add, change and remove
 * records between pages. An event stays hidden until the clock reaches its `createdAt`.
 */
export function listWorld(events: EventRecord[], others: OtherRecords = {}): World {
  const vesselsInEvents = (): Identity[] => {
    const named = events.flatMap(({ vessels }) => [vessels.vessel0 ?? [], vessels.vessel1 ?? []].flat());
    const distinct = new Map(named.map((vessel) => [vessel.mmsi, vessel]));
    return [...distinct.values()].map((vessel) => ({ vessel, callSign: null, history: [] }));
  };
  return {
    events: () => events.map((record) => ({ versions: [{ publishedAt: instant(record.createdAt), record }] })),
    frames: () => others.frames ?? [],
    subpaths: () => others.subpaths ?? [],
    positions: () => others.positions ?? [],
    identities: () => others.identities ?? vesselsInEvents(),
  };
}

type EventSketch = Partial<EventRecord> & {
  eventId: string;
  time: string;
  lat: number;
  lon: number;
  vessel?: VesselRecord | null;
};

/** A whole record from the few facts that a test cares about: by default, fishing that is published as it starts. */
export function eventRecord({ time, lat, lon, vessel, ...given }: EventSketch): EventRecord {
  const standIn = { mmsi: 999_000_001, name: 'TEST VESSEL', countryCode: ['PAN'], category: 'fishing' };
  return {
    eventType: 'fishing_activity_history',
    createdAt: time,
    updatedAt: given.createdAt ?? time,
    start: { time, point: { lat, lon } },
    end: { time, point: { lat, lon } },
    vessels: { vessel0: vessel === undefined ? standIn : vessel, vessel1: null },
    eventDetails: {},
    ...given,
  };
}
