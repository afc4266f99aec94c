import * as z from 'zod';
import { languageSchema } from '../../core/language.ts';
import type { Keeping, Store, Write } from '../../core/store.ts';
import { messageSchema } from '../../core/task.ts';
import { toolRunSchema } from '../answer/tool-run.ts';

const MAX_FILES = 100;

/** What the model has been told so far, and so all that its next answer may rest on. Only ever appended to. */
const transcriptSchema = z.object({
  /** A digest of the model and the prompt. Thinking blocks are bound to both, so a change begins a new transcript. */
  basis: z.string(),
  messages: z.array(messageSchema),
  /** The length of `messages` as JSON. */
  characters: z.number(),
  /** The ids of the thread's exchanges that it has been told of. */
  told: z.array(z.string()),
  runs: z.array(toolRunSchema),
  words: z.array(z.string()),
  posted: z.array(z.string()),
});
export type Transcript = z.infer<typeof transcriptSchema>;

// Compiled, because every turn checks the whole transcript.
const sessionSchema = z.compile(
  z.object({
    transcript: transcriptSchema.optional(),
    /** Result files, oldest first: a name and its stored id. */
    files: z.array(z.tuple([z.string(), z.string()])),
    /** Once true, always: the session has seen an account's own areas, or has been continued in private. */
    private: z.boolean(),
    language: languageSchema.optional(),
    /** The arguments of the last event search, from which a follow-up without a model takes what it leaves out. */
    lastSearch: z.object({ args: z.array(z.string()), at: z.number() }).optional(),
  }),
);
export type Session = z.infer<typeof sessionSchema>;

export async function loadSession(store: Store, id: string): Promise<Session> {
  return (await store.get(`session:${id}`, sessionSchema)) ?? { files: [], private: false };
}

export function sessionWrites(store: Store, id: string, session: Session, keeping: Keeping): Write[] {
  return store.writes(`session:${id}`, { ...session, files: session.files.slice(-MAX_FILES) }, keeping);
}
