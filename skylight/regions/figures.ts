import * as z from 'zod';
import { zoneSchema } from './area-summary.ts';

const placedSchema = zoneSchema.extend({
  distanceToLineNm: z.number(),
  source: z.string(),
});

export const regionsSearchFiguresSchema = z.object({
  /** `clear` and `typo`: `--region` takes the name to mean the zones marked `chosen`. Otherwise it refuses the name. */
  verdict: z.enum(['clear', 'typo', 'ambiguous', 'unknown']),
  matches: z.array(zoneSchema.extend({ chosen: z.boolean() })),
});

export const regionsAtFiguresSchema = z.object({
  /** The position read back, in degrees and decimal minutes. */
  position: z.string(),
  lat: z.number(),
  lon: z.number(),
  inside: z.array(placedSchema),
  /** Zones that do not hold the position and whose line is within 12 nm, nearest first. */
  nearby: z.array(placedSchema),
});
