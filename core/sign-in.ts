import * as z from 'zod';
import { digest } from './digest.ts';
import { languageSchema } from './language.ts';
import { personSchema } from './request.ts';
import type { Store } from './store.ts';

export const SIGN_IN_MINUTES = 15;

export const credentialsSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('token'), token: z.string().min(1) }),
  z.object({ type: z.literal('password'), username: z.string().min(1), password: z.string().min(1) }),
]);
export type Credentials = z.infer<typeof credentialsSchema>;

/** What a sign-in link stands for. The worker issues it, and uses it up once Skylight has accepted the credentials. */
const ticketSchema = z.object({ person: personSchema, language: languageSchema });
export type Ticket = z.infer<typeof ticketSchema>;

export function signInUrl(publicUrl: string, secret: string): string {
  return `${publicUrl}/login/${secret}`;
}

export function ticketRecord(secret: string): string {
  return `ticket:${digest(secret)}`;
}

/** Reading uses nothing up, because chat apps and mail filters open links by themselves. */
export function readTicket(store: Store, secret: string): Promise<Ticket | undefined> {
  return store.get(ticketRecord(secret), ticketSchema);
}
