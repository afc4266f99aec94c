import * as z from 'zod';
import { coverageSchema } from '../frames/figures.ts';
import { EVENT_TYPES, eventRecordSchema, vesselSchema } from './record.ts';

export const namedVesselSchema = vesselSchema.pick({ mmsi: true, name: true, flag: true });

export const briefEventSchema = eventRecordSchema
  .pick({ type: true, time: true, lat: true, lon: true, link: true })
  .extend(eventRecordSchema.pick({ sensor: true, dark: true, lengthM: true, rangeNm: true, bearing: true }).shape)
  .extend({ vessels: z.array(namedVesselSchema), inBuffer: eventRecordSchema.shape.inBuffer });

/** `events + detections` is the number of records. */
export const eventCountsSchema = z.object({
  /** From AIS: fishing, rendezvous, entries and speed. */
  events: z.number(),
  detections: z.number(),
  /** The detections that have no AIS match. They say nothing about the number of vessels. */
  darkDetections: z.number(),
  /** Distinct MMSIs, without likely buoys. */
  vessels: z.number(),
  /** Distinct MMSIs that look like fishing buoys, by a heuristic. */
  likelyBuoys: z.number(),
  /** With `--buffer`: how the records divide between the area and its buffer. */
  inside: z.number().optional(),
  inBuffer: z.number().optional(),
});
export type EventCounts = z.infer<typeof eventCountsSchema>;

/** Of `events search`. */
export const eventFiguresSchema = eventCountsSchema.extend({
  /** Began shortly before the window and ran on into it. In no other figure; the file's `details` lists them. */
  beganBefore: z.number(),
  /** Has every type that was searched. */
  byType: z.partialRecord(z.enum(EVENT_TYPES), z.number()),
  topVessels: z.array(namedVesselSchema.extend({ count: z.number(), link: z.string() })),
  /** Those of the next few that have a name, by name alone. */
  otherVessels: z.array(z.object({ name: z.string() })).optional(),
  topFlags: z.array(z.object({ flag: z.string(), vessels: z.number(), count: z.number() })),
  newest: z.array(briefEventSchema),
  /** Present when detections were searched in an area. */
  coverage: coverageSchema.optional(),
});
export type EventFigures = z.infer<typeof eventFiguresSchema>;

/** Of `events get`. Its file's `details.lookups` has one `lookupSchema` for every id asked for. */
export const eventLookupFiguresSchema = z.object({
  found: z.number(),
  notFound: z.number(),
  failed: z.number(),
  events: z.array(briefEventSchema),
});
export type EventLookupFigures = z.infer<typeof eventLookupFiguresSchema>;

export const lookupSchema = z.object({
  id: z.string(),
  status: z.enum(['found', 'not_found', 'failed']),
  /** The id of its record, which differs when Skylight gave the event a new timestamp. */
  currentId: z.string().optional(),
});
export type Lookup = z.infer<typeof lookupSchema>;

export const GROUPINGS = ['type', 'flag', 'vessel', 'category', 'day', 'week', 'cell'] as const;

/** The key of the group that holds dark detections, by flag, vessel or category. */
export const NO_AIS_MATCH = 'no AIS match';

/** A record of `events aggregate`. A rendezvous counts in the group of each of its vessels. */
export const groupSchema = eventCountsSchema.extend({
  key: z.string(),
  count: z.number(),
  /** With `--compare`, except by day and week: the count in the period before. */
  previous: z.number().optional(),
  /** By day and week: the window holds only a part of it. */
  clipped: z.boolean().optional(),
  /** By vessel. */
  name: z.string().optional(),
  flag: z.string().optional(),
  /** By cell: its centre. */
  lat: z.number().optional(),
  lon: z.number().optional(),
  link: z.string().optional(),
});
export type Group = z.infer<typeof groupSchema>;

const periodSchema = eventCountsSchema.extend({ total: z.number(), coverage: coverageSchema.optional() });

/** Of `events aggregate`. The summary's `count` is the number of groups. */
export const aggregateFiguresSchema = periodSchema.extend({
  by: z.enum(GROUPINGS),
  groups: z.array(
    groupSchema.pick({
      key: true,
      name: true,
      flag: true,
      count: true,
      inBuffer: true,
      clipped: true,
      vessels: true,
      previous: true,
      link: true,
    }),
  ),
  previous: periodSchema.extend({ from: z.string(), to: z.string() }).optional(),
});
export type AggregateFigures = z.infer<typeof aggregateFiguresSchema>;
