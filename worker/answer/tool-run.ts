import * as z from 'zod';
import { outcomeSchema, type Summary } from '../../skylight/result.ts';

/** One use of a tool: all that an answer may rest on, beside the person's own words. */
export const toolRunSchema = z.discriminatedUnion('tool', [
  z.object({
    tool: z.literal('skylight'),
    args: z.array(z.string()),
    outcome: outcomeSchema,
    /** The id under which the result's file is stored. */
    stored: z.string().optional(),
  }),
  /** The model's script over result files, and the JSON that it returned. */
  z.object({ tool: z.literal('compute'), script: z.string(), files: z.array(z.string()), output: z.string() }),
]);
export type ToolRun = z.infer<typeof toolRunSchema>;
export type CommandRun = Extract<ToolRun, { tool: 'skylight' }>;

/** Undefined for a script, a failure or a page of help. */
export function summaryOf(run: ToolRun): Summary | undefined {
  return run.tool === 'skylight' && run.outcome.type === 'result' ? run.outcome.summary : undefined;
}
