import pRetry from 'p-retry';
import { failedWith, type PlatformError } from '../platform.ts';
import { type BotSettings, settingFault } from '../settings.ts';
import { type SlackApi, TOKEN_ERRORS } from './api.ts';

/** For start-up: names the setting that is at fault. */
export function slackFault(token: 'SLACK_BOT_TOKEN' | 'SLACK_APP_TOKEN', { failure, message }: PlatformError): Error {
  const isToken = TOKEN_ERRORS.includes(message) || (failure === 'refused' && /^[a-z_]+$/.test(message));
  return isToken
    ? settingFault(token, `was refused by Slack (${message})`)
    : settingFault('SLACK_API_URL', `does not answer as Slack (${message.slice(0, 60)})`);
}

export interface Installation {
  botUser: string;
  name: string;
  /** Undefined if Slack did not list them. */
  scopes?: string[];
  /** People are keyed by the organisation on Enterprise Grid, and otherwise by the workspace. */
  tenantOf(workspace: string): string;
  serves(workspace: string): boolean;
  isOwnOrganisation(workspace: string | undefined, enterprise: string | undefined): boolean;
}

export async function identify(api: SlackApi, settings: BotSettings): Promise<Installation> {
  // One slow or failed reply must not stop a process from starting.
  const shouldRetry = (error: Error): boolean => !failedWith(error, 'refused') && !TOKEN_ERRORS.includes(error.message);
  const ask = () => api('auth', (client) => client.auth.test());
  const auth = await pRetry(ask, { retries: 3, minTimeout: 300, shouldRetry }).catch((error) => {
    throw slackFault('SLACK_BOT_TOKEN', error);
  });
  const workspaces = [auth.team_id, ...settings.SLACK_ALLOWED_WORKSPACES];
  return {
    botUser: auth.user_id ?? '',
    name: auth.team ?? '',
    scopes: auth.response_metadata?.scopes,
    tenantOf: (workspace) => auth.enterprise_id || workspace,
    serves: (workspace) => workspaces.includes(workspace),
    isOwnOrganisation: (workspace, enterprise) =>
      workspaces.includes(workspace) || (Boolean(enterprise) && enterprise === auth.enterprise_id),
  };
}
