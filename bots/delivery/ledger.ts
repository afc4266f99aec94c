import { z } from 'zod';
import { answerSchema } from '../../core/answer.ts';
import type { Reply } from '../../core/reply.ts';
import { fileRefSchema, userOf } from '../../core/request.ts';
import type { Store, Write } from '../../core/store.ts';
import { postedSchema } from '../platform.ts';

const KEEP_ENTRY_SECONDS = 7 * 24 * 3600;
const KEEP_SHOWN_SECONDS = 24 * 3600;

/** How far one reply has got. It holds only ids, and outlives `forget` so that nothing is then sent twice. */
const entrySchema = z.object({
  threadKey: z.string(),
  /** The placeholder where the question was asked, and the one in the asker's direct conversation. */
  here: postedSchema.optional(),
  direct: postedSchema.optional(),
  /** Set once the answer is out. */
  answered: z.enum(['here', 'direct', 'whisper']).optional(),
  /** The id of the stored file with the whole of a shortened answer. */
  overflow: z.string().optional(),
  /** By file id. An upload that was only `tried` may have worked, so it is not tried again. */
  uploads: z.record(z.string(), z.enum(['tried', 'done'])).default({}),
});
export type Entry = z.infer<typeof entrySchema>;

export function readEntry(store: Store, reply: string): Promise<Entry | undefined> {
  return store.get(`delivery:${reply}`, entrySchema);
}

export function entryWrites(store: Store, reply: string, entry: Entry): Write[] {
  return store.writes(`delivery:${reply}`, entry, { ttlSeconds: KEEP_ENTRY_SECONDS });
}

/** What a message holds, kept so that files which come later can be added to it. */
const contentsSchema = z.object({ answer: answerSchema, files: z.array(fileRefSchema) });
export type Contents = z.infer<typeof contentsSchema>;

export function readContents(store: Store, reply: Reply): Promise<Contents | undefined> {
  return store.get(`shown:${reply.id}`, contentsSchema);
}

export function contentsWrites(store: Store, reply: Reply, contents: Contents): Write[] {
  return store.writes(`shown:${reply.id}`, contents, { ttlSeconds: KEEP_SHOWN_SECONDS, owner: userOf(reply.person) });
}
