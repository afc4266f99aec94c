import * as z from 'zod';
import type { Backbone } from '../../core/backbone.ts';
import { digest } from '../../core/digest.ts';
import { type Credentials, credentialsSchema } from '../../core/sign-in.ts';
import { checkToken } from '../../skylight/api/sign-in.ts';
import { suggestsStaleToken } from '../../skylight/api/upstream.ts';
import { SkylightError } from '../../skylight/errors.ts';
import type { UpstreamCall } from '../../skylight/host.ts';
import { createUpstreams } from '../../skylight/upstreams.ts';
import type { WorkerSettings } from '../settings.ts';
import { createTokens } from './tokens.ts';

const accountSchema = z.object({ user: z.string(), credentials: credentialsSchema, linkedAt: z.string() });
type Account = z.infer<typeof accountSchema>;

/** Which Skylight credentials belong to which chat user. */
export interface Accounts {
  /** How the user is signed in, if at all. Only a password can renew itself. */
  kindOf(user: string): Promise<Credentials['type'] | undefined>;
  /** Rejects with a `SkylightError` unless Skylight accepts them. */
  verify(credentials: Credentials): Promise<void>;
  link(user: string, credentials: Credentials): Promise<void>;
  /** False if the user was not signed in. */
  unlink(user: string): Promise<boolean>;
  list(): Promise<{ user: string; kind: Credentials['type']; linkedAt: string }[]>;
  /** The upstreams as this user, for one turn. */
  upstreamsFor(user: string): UpstreamCall;
}

export interface AccountOptions {
  backbone: Backbone;
  settings: WorkerSettings;
  now?(): Date;
  /** Used by whoever has not signed in. Only for the demo and for `shippy ask`. */
  everyonesToken?: string;
}

export function accountsOf({ backbone, settings, now = () => new Date(), everyonesToken }: AccountOptions): Accounts {
  const { store } = backbone;
  const { SKYLIGHT_API_URL: apiUrl, SHIPPY_DATA_DIR: dataDir, GFW_API_TOKEN: gfwToken, GFW_API_URL: gfwUrl } = settings;
  const tokens = createTokens(backbone, apiUrl, now);
  // Boundaries and outside databases are the same for everyone, so their caches and rate limits are shared.
  const upstreams = { apiUrl, dataDir, gfwToken, gfwUrl };
  const shared = createUpstreams({ ...upstreams, token: () => Promise.reject(new Error('Skylight needs a user.')) });
  const recordOf = (user: string): string => `account:${digest(user)}`;
  const read = (user: string): Promise<Account | undefined> => store.get(recordOf(user), accountSchema);

  async function credentialsOf(user: string): Promise<Credentials | undefined> {
    const token = everyonesToken;
    return (await read(user))?.credentials ?? (token === undefined ? undefined : { type: 'token', token });
  }

  async function tokenOf(user: string, rejected?: string): Promise<string> {
    const credentials = await credentialsOf(user);
    if (!credentials) {
      throw new SkylightError({ kind: 'not_signed_in', code: 'not_signed_in', message: 'Sign in to Skylight first.' });
    }
    if (credentials.type === 'token') return credentials.token;
    return tokens.current(credentials, rejected).catch(async (error: unknown) => {
      // Trying a changed password again and again could lock the person's Skylight account.
      if (error instanceof SkylightError && error.failure.code === 'wrong_password') await store.delete(recordOf(user));
      throw error;
    });
  }

  return {
    kindOf: async (user) => (await credentialsOf(user))?.type,
    async verify(credentials) {
      await (credentials.type === 'token' ? checkToken(apiUrl, credentials.token) : tokens.signIn(credentials));
    },
    link: (user, credentials) =>
      store.set(recordOf(user), { user, credentials, linkedAt: now().toISOString() }, { owner: user }),
    async unlink(user) {
      const credentials = (await read(user))?.credentials;
      if (credentials?.type === 'password') await tokens.discard(credentials);
      return store.delete(recordOf(user));
    },
    async list() {
      const accounts = await Promise.all((await store.names('account:')).map((name) => store.get(name, accountSchema)));
      return accounts
        .filter((account) => account !== undefined)
        .map(({ user, credentials, linkedAt }) => ({ user, kind: credentials.type, linkedAt }));
    },
    upstreamsFor(user) {
      let token: Promise<string> | undefined;
      let renewed = false;
      const call = createUpstreams({ ...upstreams, token: () => (token ??= tokenOf(user)) });
      return async (...request) => {
        if (request[0] !== 'skylight') return shared(...request);
        try {
          return await call(...request);
        } catch (error) {
          if (!suggestsStaleToken(error)) throw error;
          // Once a turn, however many of its requests fail together: each renewal revokes the last.
          if (!renewed) token = token?.then((rejected) => tokenOf(user, rejected));
          renewed = true;
          return call(...request);
        }
      };
    },
  };
}
