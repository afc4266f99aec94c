import * as z from 'zod';
import { fixSchema } from './record.ts';

/** Two positions in a row, with nothing known of the way between them. */
const leapSchema = z.object({
  from: fixSchema,
  to: fixSchema,
  hours: z.number(),
  distanceNm: z.number(),
  /** Absent when no time passed. */
  impliedSpeedKn: z.number().optional(),
});
export type Leap = z.infer<typeof leapSchema>;

/** Of `tracks get`. */
export const trackFiguresSchema = z.object({
  mmsi: z.string(),
  link: z.string(),
  first: fixSchema.optional(),
  last: fixSchema.optional(),
  /** Within the window. Gaps are in none of them. */
  hoursByActivity: z.record(z.string(), z.number()),
});
export type TrackFigures = z.infer<typeof trackFiguresSchema>;

/** Of `tracks analyze`. The file's `details` has every gap, jump and zone. */
export const trackAnalysisSchema = trackFiguresSchema.extend({
  gapThresholdHours: z.number(),
  gapCount: z.number(),
  /** Longest first. */
  gaps: z.array(leapSchema),
  /** A silence, longer than the threshold, that had not ended when the window did. Not given for a shared MMSI. */
  silence: z.object({ since: fixSchema, hours: z.number() }).optional(),
  jumpThresholdKn: z.number(),
  jumpCount: z.number(),
  jumps: z.array(leapSchema),
  /** Single positions that fit no track. Nothing is inferred from them. */
  strayPositions: z.number(),
  /** More than one means that the MMSI is shared. */
  transmitters: z.array(z.object({ positions: z.number(), first: fixSchema, last: fixSchema })),
  /** In the order first entered. An `outside_loaded_zones` note gives the hours that are in none. */
  zones: z.array(
    z.object({
      id: z.string(),
      name: z.string(),
      first: z.string(),
      last: z.string(),
      hours: z.number(),
      fishingHours: z.number(),
    }),
  ),
});
export type TrackAnalysis = z.infer<typeof trackAnalysisSchema>;
