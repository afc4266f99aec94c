// The only file that touches botbuilder, which Microsoft has archived.
import https from 'node:https';
import { type Activity, ConfigurationBotFrameworkAuthentication } from 'botbuilder';
import { HttpsProxyAgent } from 'https-proxy-agent';
import { getProxyForUrl } from 'proxy-from-env';
import type { BotSettings } from '../settings.ts';

/** Whether the header proves that the Bot Connector sent this activity to this bot. Rejects if it cannot tell. */
export type Verify = (activity: { channelId: string; serviceUrl: string }, authorization: string) => Promise<boolean>;

/**
 * botbuilder fetches the signing keys on Node's global agent, which nothing else here uses. Its own proxy option takes
 * no password.
 */
function useProxyFor(address: string): void {
  const proxy = getProxyForUrl(address);
  if (proxy) https.globalAgent = new HttpsProxyAgent(proxy);
}

export function createVerifier(settings: BotSettings): Verify {
  const configuration = {
    MicrosoftAppType: 'SingleTenant',
    MicrosoftAppId: settings.TEAMS_APP_ID,
    MicrosoftAppPassword: settings.TEAMS_APP_PASSWORD,
    MicrosoftAppTenantId: settings.TEAMS_TENANT_ID,
    ToBotFromChannelTokenIssuer: settings.TEAMS_TOKEN_ISSUER,
    ToBotFromChannelOpenIdMetadataUrl: settings.TEAMS_OPENID_URL,
    // With the same keys here, the emulator's and other bots' tokens, which Entra signs, never pass.
    ToBotFromEmulatorOpenIdMetadataUrl: settings.TEAMS_OPENID_URL,
  };
  useProxyFor(settings.TEAMS_OPENID_URL);
  const authentication = new ConfigurationBotFrameworkAuthentication(configuration);
  return async (activity, authorization) => {
    // botbuilder checks some other channels' tokens against other keys.
    if (activity.channelId !== 'msteams') return false;
    try {
      return (await authentication.authenticateRequest(activity as Activity, authorization)).claimsIdentity
        .isAuthenticated;
    } catch (error) {
      const { name, statusCode = 0 } = error as Error & { statusCode?: number };
      if (name === 'FetchError' || statusCode >= 500) throw error;
      return false;
    }
  };
}
