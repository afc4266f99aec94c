import { readdirSync, readFileSync } from 'node:fs';
import * as z from 'zod';
import { type ToolRun, toolRunSchema } from '../tool-run.ts';

const caseSchema = z.object({
  id: z.string(),
  language: z.string(),
  question: z.string(),
  now: z.string(),
  timeZone: z.string(),
  runs: z.array(toolRunSchema),
  prose: z.string(),
});
export type Case = z.infer<typeof caseSchema> & { earlierRuns?: ToolRun[] };

/** `unseen` answers are for measuring only. Once the check has been mended on them, they belong with the others. */
export function readCorpus(set: 'tuned' | 'unseen' = 'tuned'): Case[] {
  const folder = new URL(set === 'tuned' ? 'corpus/' : 'corpus/unseen/', import.meta.url);
  return readdirSync(folder)
    .filter((file) => file.endsWith('.json'))
    .flatMap((file) => z.array(caseSchema).parse(JSON.parse(readFileSync(new URL(file, folder), 'utf8')).cases));
}
