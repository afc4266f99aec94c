import * as z from 'zod';
import type { Backbone } from '../../core/backbone.ts';
import { saveFile } from '../../core/files.ts';
import { type Consumer, createLanes, type Handover } from '../../core/lanes.ts';
import { languageSchema } from '../../core/language.ts';
import { replySchema } from '../../core/reply.ts';
import { userOf } from '../../core/request.ts';
import { mappedRuns } from '../answer/map/mapped-runs.ts';
import { createMapRenderer } from '../answer/map/renderer.ts';
import type { ToolRun } from '../answer/tool-run.ts';
import { loadResult } from './results.ts';

const MAX_ATTEMPTS = 2;
/** The text leaves first. A wake that is lost meanwhile is made up for by the queue's sweep. */
const HEAD_START_MS = 30;

const orderSchema = z.object({
  /** The answer that the map belongs to, and that answer's lane, so that the map follows it. */
  reply: replySchema.omit({ step: true }),
  lane: z.string(),
  /** Stored ids of result files. */
  results: z.array(z.string()),
  /** Event ids in the order of the answer's table, when that is not the summary's own. */
  numbered: z.array(z.string()).optional(),
  language: languageSchema,
});

/** Maps have a queue of their own, so that drawing one never delays a text. */
export interface Maps {
  order(map: z.infer<typeof orderSchema>): Handover;
  close: Consumer['close'];
}

/** The stored results that an answer's map is drawn from. Empty if it has no map. */
export function mappedResults(runs: ToolRun[]): string[] {
  return mappedRuns(runs).flatMap(({ stored }) => stored ?? []);
}

export function startMaps(backbone: Backbone, dataDir: string): Maps {
  const { store } = backbone;
  const lanes = createLanes(backbone, 'maps', orderSchema);
  const renderer = createMapRenderer({ dataDir });
  const consumer = lanes.consume(1, async ({ reply, lane, results, numbered, language }, claim) => {
    if (claim.attempt > MAX_ATTEMPTS) return;
    const files = await Promise.all(results.map((id) => loadResult(store, id)));
    if (!files.every((file) => file !== undefined)) return;
    const map = await renderer.render({ files, numbered, language });
    if (!map) return;
    const about = { name: 'map.png', mediaType: 'image/png', description: map.description };
    const step = { type: 'files' as const, files: [await saveFile(store, userOf(reply.person), about, map.png)] };
    await claim.commit({ handovers: [backbone.replies.handover(lane, { ...reply, step })] });
  });
  return {
    order(map) {
      const { writes, wake } = lanes.handover(map.reply.id, map);
      return { writes, wake: async () => void setTimeout(wake, HEAD_START_MS).unref() };
    },
    async close(deadlineMs) {
      await consumer.close(deadlineMs);
      await Promise.all([renderer.close(), lanes.close()]);
    },
  };
}
