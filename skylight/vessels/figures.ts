import * as z from 'zod';
import { briefEventSchema, namedVesselSchema } from '../events/figures.ts';

/** A record of `vessels positions`. Speed, course and heading are absent when AIS did not give them. */
export const positionSchema = namedVesselSchema.extend({
  mmsi: z.string(),
  vesselType: z.string().optional(),
  likelyBuoy: z.boolean().optional(),
  lat: z.number(),
  lon: z.number(),
  time: z.string(),
  ageMinutes: z.number(),
  speedKn: z.number().optional(),
  course: z.number().optional(),
  heading: z.number().optional(),
  /** `track` is the end of the newest track segment, used when no newer position was found near it. */
  basis: z.enum(['position', 'track']),
  rangeNm: z.number().optional(),
  bearing: z.number().optional(),
  inBuffer: z.boolean().optional(),
  link: z.string(),
});
export type VesselPosition = z.infer<typeof positionSchema>;

/** Of `vessels positions`. With `--mmsi`, each MMSI is in the records or in one list of `positionDetailsSchema`. */
export const positionFiguresSchema = z.object({
  /** Without the likely buoys, which can be told only among those that were identified. */
  vessels: z.number(),
  notFound: z.number().optional(),
  failed: z.number().optional(),
  /** Nearest first with `--near`, else newest first. */
  positions: z.array(positionSchema),
});
export type PositionFigures = z.infer<typeof positionFiguresSchema>;

export const positionDetailsSchema = z.object({ notFound: z.array(z.string()), failed: z.array(z.string()) });

/** What one source says about a vessel for one period: a record of `vessels get` and `vessels search`. */
export const identitySchema = namedVesselSchema.extend({
  imo: z.string().optional(),
  callSign: z.string().optional(),
  vesselType: z.string().optional(),
  lengthM: z.number().optional(),
  source: z.string(),
  from: z.string().optional(),
  to: z.string().optional(),
  /** It is that source's newest word. */
  current: z.boolean(),
  link: z.string().optional(),
});
export type Identity = z.infer<typeof identitySchema>;

const periodSchema = z.object({ source: z.string(), from: z.string().optional(), to: z.string().optional() });

/** Of `vessels get`. */
export const vesselFiguresSchema = z.object({
  /** Absent when no source knows the MMSI. */
  vessel: identitySchema
    .omit({ source: true, from: true, to: true, current: true })
    .extend({ likelyBuoy: z.boolean().optional() })
    .optional(),
  /** The source of each field of `vessel`. */
  sources: z.record(z.string(), z.string()),
  conflicts: z.array(z.object({ field: z.string(), value: z.string(), source: z.string() })),
  formerIdentities: z.array(identitySchema.pick({ name: true, flag: true, source: true, from: true, to: true })),
  lastPosition: positionSchema.optional(),
  /** These three are absent when they were not checked. An empty list means that no record was found. */
  owners: z.array(periodSchema.extend({ name: z.string(), flag: z.string().optional() })).optional(),
  authorisations: z.array(periodSchema).optional(),
  iuu: z.object({ timesListed: z.number(), listedInLastYear: z.boolean(), source: z.string() }).optional(),
});
export type VesselFigures = z.infer<typeof vesselFiguresSchema>;

/** Of `vessels search`, best match first. A candidate's `to` is when its source last saw it. */
export const vesselSearchFiguresSchema = z.object({ candidates: z.array(identitySchema.omit({ current: true })) });
export type VesselSearchFigures = z.infer<typeof vesselSearchFiguresSchema>;

/** Of `vessels partners`. Its records are the events. A dark rendezvous has no partner, so it is counted apart. */
export const partnerFiguresSchema = z.object({
  /** The vessel asked about, as its newest meeting names it. */
  vessel: namedVesselSchema.optional(),
  meetings: z.number(),
  partnerCount: z.number(),
  darkRendezvous: z.number(),
  /** Most recently met first. `link` opens the last meeting. */
  partners: z.array(
    namedVesselSchema.extend({ meetings: z.number(), first: z.string(), last: z.string(), link: z.string() }),
  ),
  newestDark: z.array(briefEventSchema),
});
export type PartnerFigures = z.infer<typeof partnerFiguresSchema>;
