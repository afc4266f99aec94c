import { z } from 'zod';
import { fetchOnce } from './http.ts';
import { type BotSettings, NO_PLATFORM, publicUrlOf, settingFault, usesSlack, usesTeams } from './settings.ts';
import { SLACK_SCOPES } from './slack/manifest.ts';
import { createBotToken, tokenFault } from './teams/token.ts';

export interface Check {
  name: string;
  ok: boolean;
  /** What was found, or how to mend it. */
  detail: string;
}

/** Undefined from `run` means that there was nothing to check. */
async function check(name: string, run: () => Promise<string | undefined>): Promise<Check[]> {
  try {
    const detail = await run();
    return detail === undefined ? [] : [{ name, ok: true, detail }];
  } catch (error) {
    return [{ name, ok: false, detail: (error as Error).message }];
  }
}

async function checkSlack(settings: BotSettings): Promise<string | undefined> {
  if (!usesSlack(settings)) return undefined;
  const { createSlackApi } = await import('./slack/api.ts');
  const { identify, slackFault } = await import('./slack/installation.ts');
  const api = createSlackApi(settings);
  const { name, scopes = SLACK_SCOPES } = await identify(api, settings);
  const missing = SLACK_SCOPES.filter((scope) => !scopes.includes(scope));
  if (missing.length > 0) {
    throw new Error(
      `SLACK_BOT_TOKEN lacks ${missing.join(', ')}. Apply \`shippy manifest slack\` and reinstall the app.`,
    );
  }
  const token = settings.SLACK_APP_TOKEN;
  if (!token) return `${name}, over HTTP at /slack/events`;
  await api('apps.connections.open', (client) => client.apps.connections.open({ token })).catch((error) => {
    throw slackFault('SLACK_APP_TOKEN', error);
  });
  return `${name}, in Socket Mode`;
}

async function checkTeams(settings: BotSettings): Promise<string | undefined> {
  if (!usesTeams(settings)) return undefined;
  await createBotToken(settings)
    .get()
    .catch((error) => Promise.reject(tokenFault(error).fault));
  await fetchOnce(settings.TEAMS_OPENID_URL)
    .then(async (response) => z.object({ jwks_uri: z.url() }).parse(await response.json()))
    .catch(() => Promise.reject(settingFault('TEAMS_OPENID_URL', 'does not lead to signing keys')));
  return `tenant ${settings.TEAMS_TENANT_ID}, at /api/messages`;
}

/** For `doctor`. It posts nothing. */
export async function checkPlatforms(settings: BotSettings): Promise<Check[]> {
  const [slack, teams, publicUrl] = await Promise.all([
    check('Slack', () => checkSlack(settings)),
    check('Teams', () => checkTeams(settings)),
    check('Public address', async () => publicUrlOf(settings)),
  ]);
  const platforms = [...slack, ...teams];
  return [...(platforms.length > 0 ? platforms : [{ name: 'Chat', ok: false, detail: NO_PLATFORM }]), ...publicUrl];
}
