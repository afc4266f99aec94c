/** The records of `skylight.graphql`, as the API returns them. */

export const EVENT_DETAIL_TYPES = {
  fishing_activity_history: 'FishingEventDetails',
  standard_rendezvous: 'StandardRendezvousEventDetails',
  dark_rendezvous: 'DarkRendezvousEventDetails',
  aoi_visit: 'AoiVisitEventDetails',
  speed_range: 'SpeedRangeEventDetails',
  viirs: 'ViirsEventDetails',
  sar_sentinel1: 'ImageryMetadataEventDetails',
  eo_sentinel2: 'ImageryMetadataEventDetails',
  eo_landsat_8_9: 'ImageryMetadataEventDetails',
} as const;

export type EventType = keyof typeof EVENT_DETAIL_TYPES;
export type Point = { lat: number; lon: number };
export type TimedPoint = { time: string; point: Point };

export interface VesselRecord {
  mmsi: number;
  vesselId?: string | null;
  trackId?: string | null;
  imo?: number | null;
  name?: string | null;
  displayName?: string | null;
  countryCode?: string[] | null;
  displayCountry?: string | null;
  category?: string | null;
  subcategory?: string | null;
  vesselType?: string | null;
  class?: string | null;
  length?: number | null;
  gfwVesselId?: string | null;
}

export interface EventRecord {
  eventId: string;
  eventType: EventType;
  createdAt: string;
  updatedAt: string;
  start: TimedPoint;
  end: TimedPoint | null;
  vessels: { vessel0: VesselRecord | null; vessel1: VesselRecord | null };
  eventDetails: Record<string, string | number | string[] | null>;
  aoiFeatureConfiguration?: { aoiId: string; aoiName: string; configId: string } | null;
}

export interface FrameRecord {
  frameId: string;
  vendorId: string;
  collectedAt: string;
  createdAt: string;
  updatedAt: string;
  eventType: EventType;
  status: string;
  geometry: { type: 'Polygon'; coordinates: number[][][] } | { type: 'MultiPolygon'; coordinates: number[][][][] };
  numDetections: { totalCount: number; correlatedCount: number; uncorrelatedCount: number };
}

export interface SubpathRecord {
  subpathId: string;
  trackId: string;
  mmsi: string;
  meanSog: number;
  cog: number;
  numPositions: number;
  startTime: string;
  endTime: string;
  startLocation: Point;
  endLocation: Point;
  pathGeometry: { type: string; coordinates?: unknown; geometries?: { type: string; coordinates: unknown }[] };
  activityClassification: string;
}

export interface PositionRecord {
  trackId: string;
  mmsi: string;
  location: Point;
  speedOverGround: number;
  courseOverGround: number;
  heading: number;
  navigationStatus: number;
  aisClass: string;
  sentAt: string;
  receivedAt: string;
  updatedAt: string;
  ageOfPositionSeconds: number;
}

export interface HistoryEntry {
  id: string;
  imo: string | null;
  callSign: string | null;
  vesselName: string | null;
  vesselType: string | null;
  flag: string | null;
  lengthMeters: number | null;
  widthMeters: number | null;
  effectiveFrom: string;
  effectiveTo: string | null;
  isMostRecent: boolean;
}

/** All that is known of one transmitter. Several may share an MMSI. */
export interface Identity {
  vessel: VesselRecord;
  callSign: string | null;
  history: { source: string; entries: HistoryEntry[] }[];
}
