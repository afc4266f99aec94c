import * as z from 'zod';
import { blockSchema } from '../../core/answer.ts';
import { toolRunSchema } from './tool-run.ts';

/** What a follow-up takes from earlier answers. Their gaps and sources are its own. */
export const recalledSchema = z.object({
  /** The asker's runs, turn by turn: a result of one turn mends no fault of another. */
  turns: z.array(z.array(toolRunSchema)),
  /** A colleague's warnings and small print, as they were posted. */
  posted: z.array(blockSchema),
});
export type Recalled = z.infer<typeof recalledSchema>;

export const NOTHING_RECALLED: Recalled = { turns: [], posted: [] };
