import * as z from 'zod';
import { failureSchema } from './errors.ts';
import { noteSchema } from './notes.ts';
import { areaSummarySchema } from './regions/area-summary.ts';

/** `[from, to)` in UTC, and the zone in which words such as "yesterday" were read. */
const windowSchema = z.object({ from: z.string(), to: z.string(), timeZone: z.string() });

export const summarySchema = z.object({
  /** Resource and operation, such as `events search`. */
  command: z.string(),
  args: z.array(z.string()),
  file: z.string(),
  count: z.number(),
  /** False when records are missing. A `partial` note says why. */
  complete: z.boolean(),
  queriedAt: z.string(),
  window: windowSchema.optional(),
  area: areaSummarySchema.optional(),
  filters: z.record(z.string(), z.union([z.string(), z.number(), z.boolean(), z.array(z.string())])).optional(),
  /** An estimate: the query time less the worst documented delay of the event types searched. */
  dataCutoff: z.string().optional(),
  notes: z.array(noteSchema),
  credits: z.array(z.string()),
  /** The result used an AOI, or entry or speed events, which belong to one Skylight account. */
  private: z.boolean(),
  /** Its shape depends on `command`. Each resource's `figures.ts` has the schemas. */
  figures: z.record(z.string(), z.unknown()),
  /** Lists were cut to keep the summary short. The file has them whole. */
  abridged: z.boolean().optional(),
});
export type Summary = z.infer<typeof summarySchema>;

export const polygonsSchema = z.array(z.array(z.array(z.tuple([z.number(), z.number()]))));

export const resultFileSchema = summarySchema.extend({
  /** The area's outline, unless it is made of published zones alone. */
  boundary: polygonsSchema.optional(),
  details: z.record(z.string(), z.unknown()).optional(),
  records: z.array(z.record(z.string(), z.unknown())),
});
export type ResultFile = z.infer<typeof resultFileSchema>;

export const outcomeSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('result'), exitCode: z.number(), summary: summarySchema }),
  z.object({ type: z.literal('help'), text: z.string() }),
  z.object({ type: z.literal('failure'), exitCode: z.number(), failure: failureSchema }),
]);
export type Outcome = z.infer<typeof outcomeSchema>;
