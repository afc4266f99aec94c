import { z } from 'zod';
import { commaList, httpUrl, SetupError, type SharedSettings } from '../core/settings.ts';

const list = commaList.default([]);
const hosts = commaList
  .pipe(z.array(z.string().regex(/^[\w.-]+(:\d+)?$/, 'holds something other than a host name')))
  .default([]);

export const botSettings = z.object({
  SLACK_BOT_TOKEN: z.string().optional().describe('The bot token (`xoxb-…`), under OAuth & Permissions in Slack.'),
  SLACK_SIGNING_SECRET: z
    .string()
    .optional()
    .describe('Under Basic Information in Slack. Needed unless `SLACK_APP_TOKEN` is set.'),
  SLACK_APP_TOKEN: z
    .string()
    .optional()
    .describe('An app-level token (`xapp-…`) with `connections:write`. Turns on Socket Mode.'),
  SLACK_API_URL: httpUrl
    .default('https://slack.com/api')
    .describe("Slack's Web API. For GovSlack, `https://slack-gov.com/api`."),
  SLACK_ALLOWED_WORKSPACES: list.describe("Ids of the workspaces to serve besides the bot's own, separated by commas."),
  TEAMS_APP_ID: z.string().optional().describe("The Azure Bot's Microsoft App ID."),
  TEAMS_APP_PASSWORD: z.string().optional().describe('The value of a client secret of that app registration.'),
  TEAMS_TENANT_ID: z.string().optional().describe('The directory (tenant) id of that app registration.'),
  TEAMS_ALLOWED_TENANTS: list.describe("Ids of the tenants to serve besides the bot's own, separated by commas."),
  TEAMS_LOGIN_URL: httpUrl
    .default('https://login.microsoftonline.com')
    .describe('Where the bot gets its token. For GCC High and DoD, `https://login.microsoftonline.us`.'),
  TEAMS_OPENID_URL: httpUrl
    .default('https://login.botframework.com/v1/.well-known/openidconfiguration')
    .describe('Lists the keys that sign activities. For GCC High and DoD, the same on `login.botframework.azure.us`.'),
  TEAMS_TOKEN_ISSUER: httpUrl
    .default('https://api.botframework.com')
    .describe("Who signs activities, and the bot token's scope. For GCC High and DoD, `https://api.botframework.us`."),
  TEAMS_EXTRA_ORIGINS: commaList
    .pipe(z.array(httpUrl))
    .default([])
    .describe("Origins besides Microsoft's that may be an activity's `serviceUrl` or hold an attached file."),
  SHIPPY_APPROVED_CHANNELS: list.describe(
    'Ids of channels where answers are posted for all to see even though outsiders can read them.',
  ),
  SHIPPY_LINK_HOSTS: hosts.describe("Hosts that answers may link to, besides Skylight's and the credited sources'."),
  SKYLIGHT_APP_URL: httpUrl
    .default('https://sc-production.skylight.earth')
    .describe('The host of deep links into Skylight.'),
});
export type BotSettings = SharedSettings & z.infer<typeof botSettings>;

type Name = keyof typeof botSettings.shape;

export function settingFault(name: Name, fault: string): SetupError {
  return new SetupError(`${name} ${fault}. ${botSettings.shape[name].description}`);
}

/** False when none of the settings is given. Some without the rest is a fault. */
function givenTogether(settings: BotSettings, names: Name[]): boolean {
  const missing = names.filter((name) => settings[name] === undefined);
  if (missing.length === 0 || missing.length === names.length) return missing.length === 0;
  throw new SetupError(missing.map((name) => settingFault(name, 'is not set').message).join('\n'));
}

export function usesSlack(settings: BotSettings): boolean {
  return givenTogether(settings, [
    'SLACK_BOT_TOKEN',
    settings.SLACK_APP_TOKEN ? 'SLACK_APP_TOKEN' : 'SLACK_SIGNING_SECRET',
  ]);
}

export function usesTeams(settings: BotSettings): boolean {
  return givenTogether(settings, ['TEAMS_APP_ID', 'TEAMS_APP_PASSWORD', 'TEAMS_TENANT_ID']);
}

export const NO_PLATFORM =
  'No chat platform is set up. Set SLACK_BOT_TOKEN with SLACK_SIGNING_SECRET or SLACK_APP_TOKEN (docs/slack.md), ' +
  'or TEAMS_APP_ID, TEAMS_APP_PASSWORD and TEAMS_TENANT_ID (docs/teams.md).';

/** Throws unless at least one is set up. */
export function platformsOf(settings: BotSettings): { slack: boolean; teams: boolean } {
  const [slack, teams] = [usesSlack(settings), usesTeams(settings)];
  if (!slack && !teams) throw new SetupError(NO_PLATFORM);
  return { slack, teams };
}

export function publicUrlOf({ PUBLIC_URL }: Pick<SharedSettings, 'PUBLIC_URL'>): string {
  const mend = 'Give the https address at which people and chat platforms reach Shippy.';
  if (!PUBLIC_URL) throw new SetupError(`PUBLIC_URL is not set. ${mend}`);
  const { protocol, hostname } = new URL(PUBLIC_URL);
  if (protocol === 'https:' || ['localhost', '127.0.0.1', '[::1]'].includes(hostname)) return PUBLIC_URL;
  throw new SetupError(`PUBLIC_URL is plain http, and people type their Skylight passwords there. ${mend}`);
}
