import * as z from 'zod';
import { SENSORS } from '../events/record.ts';

export const coverageSchema = z.object({
  /** `unknown`: the frames could not be read, so the absence of detections says nothing. */
  status: z.enum(['looked', 'did_not_look', 'unknown']),
  /** The share of the area, from 0 to 1, inside at least one image. Cloud is not accounted for. */
  share: z.number().optional(),
  /** Only those that looked. */
  sensors: z.array(z.object({ sensor: z.enum(SENSORS), frames: z.number(), share: z.number(), lastLook: z.string() })),
});
export type Coverage = z.infer<typeof coverageSchema>;

/** A record of `frames search` and `frames coverage`, whose figures are a `Coverage`. */
export const frameSchema = z.object({
  id: z.string(),
  sensor: z.enum(SENSORS),
  time: z.string(),
  /** The share of the area inside this image. */
  share: z.number(),
  /** In the whole image, not only in the area. */
  detections: z.number().optional(),
  darkDetections: z.number().optional(),
  geometry: z.object({ type: z.literal('MultiPolygon'), coordinates: z.array(z.array(z.array(z.array(z.number())))) }),
});
export type Frame = z.infer<typeof frameSchema>;

/** Of `frames search`. */
export const frameFiguresSchema = coverageSchema.extend({
  newest: z.array(frameSchema.omit({ id: true, geometry: true })),
});
export type FrameFigures = z.infer<typeof frameFiguresSchema>;
