import * as z from 'zod';
import { type Request, userOf } from '../core/request.ts';
import type { Store, Write } from '../core/store.ts';
import { VERSION } from '../core/version.ts';
import { noUsage, usageSchema } from './broker/usage.ts';
import { withoutPassword } from './sessions/typed.ts';
import type { WorkerSettings } from './settings.ts';

const auditSchema = z.object({
  id: z.string(),
  at: z.string(),
  user: z.string(),
  conversation: z.string(),
  question: z.string(),
  answer: z.string(),
  visibility: z.string(),
  commands: z.array(z.array(z.string())),
  scripts: z.array(z.string()),
  versions: z.record(z.string(), z.string()),
  grounding: z.string().optional(),
  usage: usageSchema,
  dollars: z.number(),
  milliseconds: z.number(),
});
export type AuditRecord = z.infer<typeof auditSchema>;

const feedbackSchema = z.object({
  reply: z.string(),
  user: z.string(),
  helpful: z.boolean(),
  comment: z.string().optional(),
});
type Feedback = z.infer<typeof feedbackSchema>;

const retention = (settings: WorkerSettings): { ttlSeconds: number } => ({
  ttlSeconds: settings.SHIPPY_AUDIT_DAYS * 24 * 3600,
});

/** The record of a request for which nothing was run. An answer adds to it. */
export function bareRecord({ id, person, address, receivedAt }: Request, question: string, now: Date): AuditRecord {
  return {
    id,
    at: now.toISOString(),
    user: userOf(person),
    conversation: address.conversation,
    question: withoutPassword(question),
    answer: '',
    visibility: 'conversation',
    commands: [],
    scripts: [],
    versions: { shippy: VERSION },
    usage: noUsage(),
    dollars: 0,
    milliseconds: Date.now() - receivedAt,
  };
}

/** Audit records have no owner, so `forget` leaves them. Their names sort by time. */
export function auditWrites(store: Store, settings: WorkerSettings, record: AuditRecord): Write[] {
  return store.writes(`audit:${record.at}:${record.id}`, record, retention(settings));
}

/** `name` is the same each time that one person rates one answer, so that their last word stands. */
export function feedbackWrites(store: Store, settings: WorkerSettings, name: string, feedback: Feedback): Write[] {
  return store.writes(`feedback:${name}`, feedback, retention(settings));
}

/** The records of `[from, to)`, oldest first, each with its feedback. */
export async function* readAudit(
  store: Store,
  from?: Date,
  to?: Date,
): AsyncGenerator<AuditRecord & { feedback: Feedback[] }> {
  const byReply = new Map<string, Feedback[]>();
  for (const name of await store.names('feedback:')) {
    const feedback = await store.get(name, feedbackSchema);
    if (feedback) byReply.set(feedback.reply, [...(byReply.get(feedback.reply) ?? []), feedback]);
  }
  for (const name of (await store.names('audit:')).sort()) {
    if ((from && name < `audit:${from.toISOString()}`) || (to && name >= `audit:${to.toISOString()}`)) continue;
    const record = await store.get(name, auditSchema);
    if (record) yield { ...record, feedback: byReply.get(record.id) ?? [] };
  }
}
