import * as z from 'zod';
import { answerSchema } from './answer.ts';
import { languageSchema } from './language.ts';
import { addressSchema, fileRefSchema, personSchema } from './request.ts';

const stepSchema = z.discriminatedUnion('type', [
  /** Makes or updates the placeholder. Others may see it, so `text` names no question, area or vessel. */
  z.object({ type: z.literal('progress'), language: languageSchema, text: z.string().optional() }),
  z.object({
    type: z.literal('answer'),
    answer: answerSchema,
    /** With `asker`, only `person` may see it, unless the address is already a direct conversation. */
    visibility: z.enum(['conversation', 'asker']),
    /** A passing remark such as `help`: after a slash command it is shown to the asker alone and need not be kept. */
    passing: z.boolean().default(false),
    files: z.array(fileRefSchema).default([]),
    /**
     * Set on a brief, a digest or an alert. It goes out only while the conversation has no outsider beyond
     * these, and its outcome is reported on the `receipts` queue.
     */
    consent: z.object({ outsiders: z.array(z.string()) }).optional(),
  }),
  /** Goes wherever the answer with the same id went. The map comes this way, so that it never delays the text. */
  z.object({ type: z.literal('files'), files: z.array(fileRefSchema) }),
]);
export type Step = z.input<typeof stepSchema>;

/** One step in the life of one message. Only the first `answer` under an id is shown. */
export const replySchema = z.object({
  /** The request's id, or another `digest` for a further or unasked message. Buttons carry it back. */
  id: z.string(),
  address: addressSchema,
  /** Who asked; for a digest or alert, its owner. */
  person: personSchema,
  /** Given to later requests in a thread that this message begins. */
  threadKey: z.string(),
  step: stepSchema,
});
export type Reply = z.infer<typeof replySchema>;

export const receiptSchema = z.object({
  reply: z.string(),
  /** `gone`: the conversation no longer exists or has the bot. `failed`: not posted, for any other reason. */
  outcome: z.enum(['delivered', 'audience_changed', 'gone', 'failed']),
  /** Where to post in order to reply in the delivered message's thread. */
  thread: addressSchema.optional(),
});
export type Receipt = z.infer<typeof receiptSchema>;
