import * as z from 'zod';
import type { Backbone } from '../../core/backbone.ts';
import { digest } from '../../core/digest.ts';
import { getToken } from '../../skylight/api/sign-in.ts';
import { withLock } from '../lock.ts';

const RENEW_EARLY_SECONDS = 300;

export interface Login {
  username: string;
  password: string;
}

/** `proof` shows which password earned the token, so that someone who knows only an older one cannot use it. */
const sharedTokenSchema = z.object({ token: z.string(), proof: z.string(), renewAt: z.number() });

/**
 * A new Skylight token revokes the account's earlier ones. So there is one token and one renewal at a time for each
 * Skylight username, however many chat identities and workers use it.
 */
export interface Tokens {
  /** The current token, renewed first if it is due or is the one that Skylight has just `rejected`. */
  current(login: Login, rejected?: string): Promise<string>;
  /** Checks the password against Skylight, and makes the token that it earns the current one. */
  signIn(login: Login): Promise<string>;
  discard(login: Login): Promise<void>;
}

export function createTokens(backbone: Backbone, apiUrl: string, now: () => Date): Tokens {
  const { store } = backbone;
  const recordOf = ({ username }: Login): string => `token:${digest(username.toLowerCase())}`;

  async function stored(login: Login, rejected?: string): Promise<string | undefined> {
    const shared = await store.get(recordOf(login), sharedTokenSchema);
    const usable = shared?.proof === digest(login.password) && shared.renewAt > now().getTime();
    return usable && shared.token !== rejected ? shared.token : undefined;
  }

  async function renew(login: Login): Promise<string> {
    const { token, expiresInSeconds } = await getToken(apiUrl, login.username, login.password);
    const renewAt = now().getTime() + Math.max(expiresInSeconds - RENEW_EARLY_SECONDS, expiresInSeconds / 2) * 1000;
    const shared = { token, proof: digest(login.password), renewAt };
    await store.set(recordOf(login), shared, { ttlSeconds: Math.ceil(expiresInSeconds) });
    return token;
  }

  return {
    current: async (login, rejected) =>
      (await stored(login, rejected)) ??
      withLock(backbone, recordOf(login), async () => (await stored(login, rejected)) ?? renew(login)),
    signIn: (login) => withLock(backbone, recordOf(login), () => renew(login)),
    discard: async (login) => void (await store.delete(recordOf(login))),
  };
}
