// The only file that touches botbuilder, which Microsoft has archived.
import { type Activity, ConfigurationBotFrameworkAuthentication } from 'botbuilder';
import type { BotSettings } from '../settings.ts';

/** Whether the header proves that the Bot Connector sent this activity to this bot. Rejects if it cannot tell. */
export type Verify = (activity: { channelId: string; serviceUrl: string }, authorization: string) => Promise<boolean>;

/** botbuilder fetches the signing keys with an HTTP client of its own, which ignores the environment. */
function proxySettings(target: string): { host: string; port: number } | undefined {
  const proxy = process.env.HTTPS_PROXY || process.env.https_proxy;
  if (!proxy || !target.startsWith('https:')) return undefined;
  const { hostname, port } = new URL(proxy);
  return { host: hostname, port: Number(port || 80) };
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
  const authentication = new ConfigurationBotFrameworkAuthentication(configuration, undefined, undefined, undefined, {
    proxySettings: proxySettings(settings.TEAMS_OPENID_URL),
  });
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
