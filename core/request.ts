import * as z from 'zod';
import { digest } from './digest.ts';
import { languageSchema } from './language.ts';

const platformSchema = z.enum(['slack', 'teams', 'web', 'terminal']);

export const personSchema = z.object({
  platform: platformSchema,
  tenant: z.string(),
  id: z.string(),
  name: z.string().optional(),
});
export type Person = z.infer<typeof personSchema>;

/** Where a message was written, and so where its reply belongs. */
export const addressSchema = z.object({
  platform: platformSchema,
  tenant: z.string(),
  /** The channel or chat, without its thread. Channel defaults, watch lists and digests belong to it. */
  conversation: z.string(),
  /** Absent for a post that starts a thread of its own: a slash command's answer, a digest. */
  thread: z.string().optional(),
  /** What else the platform needs to post there. Opaque outside its adapter. */
  route: z.record(z.string(), z.string()).optional(),
});
export type Address = z.infer<typeof addressSchema>;

/** Who can read a conversation. `internal` includes a channel that the operator has approved. */
export const audienceSchema = z.object({
  kind: z.enum(['direct', 'internal', 'outsiders', 'unknown']),
  /** Ids of the guests and other organisations, so that a later change can be noticed. */
  outsiders: z.array(z.string()),
});
export type Audience = z.infer<typeof audienceSchema>;

export const actionSchema = z.enum(['export', 'explain', 'helpful', 'unhelpful', 'stop', 'share', 'confirm']);

/** A stored file; see `files.ts`. */
export const fileRefSchema = z.object({
  id: z.string(),
  name: z.string(),
  mediaType: z.string(),
  /** Alt text, for a picture. */
  description: z.string().optional(),
});
export type FileRef = z.infer<typeof fileRefSchema>;

const contentSchema = z.discriminatedUnion('type', [
  /** `text` is as the person typed it: without the bot's mention, and with the platform's rewriting undone. */
  z.object({ type: z.literal('text'), text: z.string(), attachments: z.array(fileRefSchema).default([]) }),
  /** `reply` names the reply whose button was clicked. It is a claim: the worker authorises by who clicked. */
  z.object({ type: z.literal('click'), action: actionSchema, reply: z.string(), value: z.string().optional() }),
]);

export const requestSchema = z.object({
  /** A `digest` of the message's identity on its platform, the same on every redelivery. */
  id: z.string(),
  /** Epoch milliseconds. */
  receivedAt: z.number(),
  person: personSchema,
  /** True for a guest, a member of another organisation, and anyone whose standing could not be determined. */
  guest: z.boolean(),
  address: addressSchema,
  /**
   * A `digest` that names the thread whose history applies. A thread that the bot began for an earlier request (under
   * a slash command's answer, a digest, or a private answer) keeps that request's value.
   */
  threadKey: z.string(),
  audience: audienceSchema,
  /** True for a slash command or a targeted message, whose text others in the conversation have not seen. */
  unseen: z.boolean(),
  content: contentSchema,
  /** From the person's profile on the platform. */
  language: languageSchema.optional(),
});
export type Request = z.infer<typeof requestSchema>;

/** The form that operators type: `slack:TEAM:USER` or `teams:TENANT:OBJECT_ID`. */
export function userOf(person: Person): string {
  return `${person.platform}:${person.tenant}:${person.id}`;
}

/** A session is one person in one thread. */
export function sessionOf(request: Pick<Request, 'person' | 'threadKey'>): string {
  return digest(userOf(request.person), request.threadKey);
}

export function tenantOf({ address }: Pick<Request, 'address'>): string {
  return `${address.platform}:${address.tenant}`;
}

export function conversationOf(address: Address): string {
  return digest(address.platform, address.tenant, address.conversation);
}
