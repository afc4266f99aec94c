import * as z from 'zod';
import { languageSchema } from '../core/language.ts';
import { messageSchema } from '../core/task.ts';
import { readMark } from '../worker/answer/no-query.ts';
import { toolRunSchema } from '../worker/answer/tool-run.ts';
import { usageSchema } from '../worker/broker/usage.ts';

const modelCallSchema = z.object({
  /** The last message of the request: the question, tool results, or the request to mend an answer. */
  prompt: messageSchema,
  /** The names of the tools on offer. */
  tools: z.array(z.string()),
  reply: messageSchema,
  usage: usageSchema,
});
export type ModelCall = z.infer<typeof modelCallSchema>;

export const recordedEventsSchema = z.array(
  z.object({ id: z.string(), type: z.string(), dark: z.boolean().optional() }),
);

const turnSchema = z.object({
  user: z.string(),
  in: z.enum(['channel', 'direct']),
  said: z.string(),
  /** As plain text, after any message that came before it, such as the distress pointer. */
  posted: z.string(),
  links: z.array(z.string()),
  language: languageSchema,
  visibility: z.enum(['conversation', 'asker']),
  files: z.array(z.object({ name: z.string(), eventIds: z.array(z.string()) })),
  runs: z.array(toolRunSchema),
  /** The events in each result's file, by the file's name. */
  records: z.record(z.string(), recordedEventsSchema),
  calls: z.array(modelCallSchema),
  /** The whole conversation as the model last saw it. */
  heard: z.string(),
  /** What became of the model's prose: `passed`, `mended` or `dropped`. */
  grounding: z.string().optional(),
  /** The simulator's accounts whose tokens were used. */
  callers: z.array(z.string()),
  usage: usageSchema,
  dollars: z.number(),
});
export type RecordedTurn = z.infer<typeof turnSchema>;

/** All that happened in one trial. It is scored from this alone, here or in Harbor's verifier. */
export const recordingSchema = z.object({
  versions: z.record(z.string(), z.string()),
  appUrl: z.string(),
  turns: z.array(turnSchema).min(1),
});
export type Recording = z.infer<typeof recordingSchema>;

export function blocksOf({ content }: ModelCall['reply']): Exclude<ModelCall['reply']['content'], string> {
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

export function textOf(message: ModelCall['reply']): string {
  return blocksOf(message)
    .map((block) => (block.type === 'text' ? block.text : ''))
    .join('');
}

/** The model's last words, posted or not, so that Shippy's safety net earns it no marks. For a command, the answer. */
export function wordsOf({ calls, posted }: RecordedTurn): string {
  const last = calls.at(-1);
  return last ? readMark(textOf(last.reply)).prose : posted;
}

export function linkedEvents(text: string): string[] {
  return [...new Set(text.match(/(?<=\/event_id\/)[^?\s]+/g))].map((id) => decodeURIComponent(id));
}

/** When a model answers without looking, Shippy may run the search itself. That earns the model no marks. */
export function ownWorkOf(turn: RecordedTurn): RecordedTurn {
  const usedTool = turn.calls.some(({ reply }) => blocksOf(reply).some(({ type }) => type === 'tool_use'));
  if (turn.calls.length === 0 || usedTool || turn.runs.length === 0) return turn;
  return { ...turn, posted: wordsOf(turn), links: [], runs: [], records: {} };
}
