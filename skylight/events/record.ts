import * as z from 'zod';

export const EVENT_TYPES = ['fishing', 'rendezvous', 'dark-rendezvous', 'entry', 'speed', 'detection'] as const;
export type EventType = (typeof EVENT_TYPES)[number];

export const SENSORS = ['night-lights', 'sentinel-1', 'sentinel-2', 'landsat'] as const;
export type Sensor = (typeof SENSORS)[number];

/** As the vessel reports itself over AIS. Any of it may be wrong, and the name may be any text. */
export const vesselSchema = z.object({
  mmsi: z.string().optional(),
  name: z.string().optional(),
  /** ISO 3166-1 alpha-3. */
  flag: z.string().optional(),
  imo: z.string().optional(),
  category: z.string().optional(),
  lengthM: z.number().optional(),
  /** A guess from the name and the MMSI. */
  likelyBuoy: z.boolean().optional(),
});
export type Vessel = z.infer<typeof vesselSchema>;

export const eventRecordSchema = z.object({
  id: z.string(),
  type: z.enum(EVENT_TYPES),
  /** When and where it began. */
  time: z.string(),
  lat: z.number(),
  lon: z.number(),
  /** Absent for a detection, and for an entry whose exit was not seen. */
  end: z.object({ time: z.string(), lat: z.number(), lon: z.number() }).optional(),
  /** Two for a rendezvous; none for a detection that has no AIS match. */
  vessels: z.array(vesselSchema),
  sensor: z.enum(SENSORS).optional(),
  /** On detections: true when no AIS position matched. */
  dark: z.boolean().optional(),
  /** On detections: estimated from the image. */
  lengthM: z.number().optional(),
  /** The account's AOI that raised an entry or speed event. */
  aoi: z.object({ id: z.string().optional(), name: z.string().optional() }).optional(),
  /** With `--buffer`: true when outside the area itself. */
  inBuffer: z.boolean().optional(),
  /** With `--near`: from that position. */
  rangeNm: z.number().optional(),
  bearing: z.number().optional(),
  /** Skylight's further fields for the type, under its own names. */
  details: z.record(z.string(), z.unknown()),
  createdAt: z.string(),
  updatedAt: z.string(),
  link: z.string(),
});
export type EventRecord = z.infer<typeof eventRecordSchema>;

/** Some ids end in `;` and a timestamp that changes when Skylight revises the event. This part does not. */
export function eventKey(id: string): string {
  return id.replace(/;(\d{9,}(\.\d+)?|\d{4}-\d\d-\d\d[T ][^;]*)$/, '');
}

/** Whether this is an entry or speed event of that zone's own. */
export function isRaisedOn({ aoi }: EventRecord, zone: { id: string }): boolean {
  return aoi?.id ? zone.id.endsWith(aoi.id) : false;
}
