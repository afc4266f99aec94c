import { randomBytes, randomInt } from 'node:crypto';
import * as z from 'zod';
import type { Backbone } from '../../core/backbone.ts';
import type { CallInput, CallOutput } from '../../core/calls.ts';
import { digest } from '../../core/digest.ts';
import { userOf } from '../../core/request.ts';
import { credentialsSchema, readTicket, SIGN_IN_MINUTES, type Ticket, ticketRecord } from '../../core/sign-in.ts';
import { SkylightError } from '../../skylight/errors.ts';
import type { Accounts } from './accounts.ts';

/** Nothing that reads like something else, and no vowels, so that a code is never a word. */
const CODE_ALPHABET = 'BCDFGHJKMNPQRSTVWXZ23456789';
export const CODE_PATTERN = new RegExp(`^[${CODE_ALPHABET}]{4}[- ]?[${CODE_ALPHABET}]{4}$`, 'i');
const MAX_TRIES = 5;
const KEEP_SECONDS = SIGN_IN_MINUTES * 60;

const pendingSchema = z.object({ code: z.string(), credentials: credentialsSchema });

/**
 * A link leads to a page, the page gives a code, and the code must come back from the link's own person in chat. So
 * whoever follows a forwarded link binds their Skylight account to no one.
 */
export interface SignIn {
  /** Returns the secret of a new link. */
  begin(ticket: Ticket): Promise<string>;
  submit(form: CallInput<'signIn'>): Promise<CallOutput<'signIn'>>;
  /** False if the code is wrong or has expired. */
  finish(user: string, code: string): Promise<boolean>;
}

export function createSignIn({ store, redis, prefix }: Backbone, accounts: Accounts): SignIn {
  const pendingRecord = (user: string): string => `pending:${digest(user)}`;

  /** Bounds guessing: of passwords through one link, and of one code. */
  async function mayTry(what: string): Promise<boolean> {
    const key = `${prefix}:tries:${digest(what)}`;
    const [tries] = await Promise.all([redis.incr(key), redis.expire(key, KEEP_SECONDS)]);
    return tries <= MAX_TRIES;
  }

  return {
    async begin(ticket) {
      const secret = randomBytes(24).toString('base64url');
      await store.set(ticketRecord(secret), ticket, { ttlSeconds: KEEP_SECONDS, owner: userOf(ticket.person) });
      return secret;
    },
    async submit({ ticket: secret, credentials }) {
      const ticket = await readTicket(store, secret);
      if (!ticket || !(await mayTry(secret))) return { type: 'expired' };
      try {
        await accounts.verify(credentials);
      } catch (error) {
        if (!(error instanceof SkylightError)) throw error;
        return { type: error.failure.kind === 'not_signed_in' ? 'rejected' : 'skylight_failed' };
      }
      if (!(await store.delete(ticketRecord(secret)))) return { type: 'expired' };
      const user = userOf(ticket.person);
      const code = Array.from({ length: 8 }, () => CODE_ALPHABET[randomInt(CODE_ALPHABET.length)]).join('');
      await store.set(pendingRecord(user), { code, credentials }, { ttlSeconds: KEEP_SECONDS, owner: user });
      return { type: 'accepted', code: `${code.slice(0, 4)}-${code.slice(4)}` };
    },
    async finish(user, code) {
      const pending = await store.get(pendingRecord(user), pendingSchema);
      if (!pending || !(await mayTry(pending.code))) return false;
      if (pending.code !== code.replace(/[- ]/g, '').toUpperCase()) return false;
      await accounts.link(user, pending.credentials);
      await store.delete(pendingRecord(user));
      return true;
    },
  };
}
