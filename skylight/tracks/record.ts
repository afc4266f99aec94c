import * as z from 'zod';

export const fixSchema = z.object({ time: z.string(), lat: z.number(), lon: z.number() });
export type Fix = z.infer<typeof fixSchema>;

/** A piece of an AIS track with one activity. Skylight calls it a subpath. `time`, `lat` and `lon` are its start. */
export const segmentSchema = fixSchema.extend({
  id: z.string(),
  mmsi: z.string(),
  end: fixSchema,
  /** fishing, transiting, anchored, moored or unknown, as Skylight's model judged. */
  activity: z.string(),
  speedKn: z.number().optional(),
  course: z.number().optional(),
  /** How many AIS positions it stands for. */
  positions: z.number().optional(),
  /** `[lon, lat]` from start to end. It may cross 180°. */
  path: z.array(z.tuple([z.number(), z.number()])),
  link: z.string(),
});
export type Segment = z.infer<typeof segmentSchema>;
