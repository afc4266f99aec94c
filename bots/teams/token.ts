import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { fetchOnce } from '../http.ts';
import { PlatformError } from '../platform.ts';
import { type BotSettings, settingFault } from '../settings.ts';

const RENEW_EARLY_SECONDS = 300;

const grantSchema = z.object({ access_token: z.string(), expires_in: z.coerce.number() });
const refusalSchema = z.object({ error: z.string() });

/** By OAuth error code. */
const AT_FAULT: Record<string, Parameters<typeof settingFault>[0]> = {
  invalid_client: 'TEAMS_APP_PASSWORD',
  unauthorized_client: 'TEAMS_APP_ID',
  invalid_request: 'TEAMS_TENANT_ID',
  invalid_tenant: 'TEAMS_TENANT_ID',
  invalid_scope: 'TEAMS_TOKEN_ISSUER',
  invalid_resource: 'TEAMS_TOKEN_ISSUER',
};

export interface BotToken {
  get(): Promise<string>;
  discard(): void;
}

export function createBotToken(settings: BotSettings): BotToken {
  const cache = new LRUCache<string, string>({
    max: 1,
    ttl: 1,
    ignoreFetchAbort: true,
    async fetchMethod(_key, _stale, { options }) {
      const body = new URLSearchParams({
        grant_type: 'client_credentials',
        client_id: settings.TEAMS_APP_ID ?? '',
        client_secret: settings.TEAMS_APP_PASSWORD ?? '',
        scope: `${settings.TEAMS_TOKEN_ISSUER}/.default`,
      });
      const url = `${settings.TEAMS_LOGIN_URL}/${settings.TEAMS_TENANT_ID}/oauth2/v2.0/token`;
      // Whatever goes wrong here, nothing has been sent to Teams, so the caller may safely try again.
      const response = await fetchOnce(url, { method: 'POST', body }).catch((error) => {
        throw new PlatformError('down', error.message);
      });
      const json = await response.json().catch(() => undefined);
      const grant = grantSchema.safeParse(json).data;
      if (!grant)
        throw new PlatformError('down', refusalSchema.safeParse(json).data?.error ?? `HTTP ${response.status}`);
      options.ttl = Math.max(1, grant.expires_in - RENEW_EARLY_SECONDS) * 1000;
      return grant.access_token;
    },
  });
  return { get: () => cache.forceFetch('token'), discard: () => cache.clear() };
}

/** Names the setting that is at fault when no token is to be had. */
export function tokenFault({ message }: Error): { fault: Error; isRefusal: boolean } {
  const setting = AT_FAULT[message];
  return setting
    ? { fault: settingFault(setting, `was refused by Microsoft (${message})`), isRefusal: true }
    : { fault: settingFault('TEAMS_LOGIN_URL', `gave no token (${message})`), isRefusal: false };
}
