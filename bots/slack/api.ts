import {
  type FetchFunction,
  type Logger,
  LogLevel,
  WebAPIHTTPError,
  WebAPIPlatformError,
  WebAPIRateLimitedError,
  WebAPIRequestError,
  WebClient,
  type WebClientOptions,
} from '@slack/web-api';
import pRetry from 'p-retry';
import { request } from 'undici';
import { CALL_TIMEOUT_MS, networkFailure } from '../http.ts';
import { type Failure, failedWith, PlatformError } from '../platform.ts';
import { type BotSettings, settingFault } from '../settings.ts';

const TOKEN_ERRORS = ['invalid_auth', 'not_authed', 'token_revoked', 'token_expired', 'account_inactive'];
const ERRORS: [Failure, string[]][] = [
  ['busy', ['ratelimited', 'rate_limited']],
  ['down', [...TOKEN_ERRORS, 'internal_error', 'fatal_error', 'service_unavailable', 'request_timeout']],
  ['gone', ['channel_not_found', 'not_in_channel', 'is_archived', 'channel_is_archived', 'user_not_in_channel']],
  ['deleted', ['message_not_found', 'cant_update_message', 'edit_window_closed']],
];

/** The SDK's log lines quote payloads and upload addresses. Whatever goes wrong also reaches us as an error. */
export const SILENT: Logger = {
  debug() {},
  info() {},
  warn() {},
  error() {},
  setLevel() {},
  setName() {},
  getLevel: () => LogLevel.ERROR,
};

/** The part of `fetch` that the SDK uses. The whole of it takes three times as long, and a turn makes five calls. */
const callSlack: FetchFunction = async (url, { method, headers, body, signal } = {}) => {
  const response = await request(url, { method, headers, body: body as string, signal });
  const { statusCode: status, statusText } = response;
  const bytes = await response.body.arrayBuffer();
  const text = new TextDecoder().decode(bytes);
  return {
    ...{ ok: status < 300, status, statusText, url: String(url) },
    headers: new Headers(response.headers as Record<string, string>),
    text: async () => text,
    json: async () => JSON.parse(text),
    arrayBuffer: async () => bytes,
  };
};

/** The SDK's own retries would post a message twice. */
export function clientOptions(settings: BotSettings): WebClientOptions {
  return {
    slackApiUrl: `${settings.SLACK_API_URL}/`,
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    timeout: CALL_TIMEOUT_MS,
    logger: SILENT,
    fetch: callSlack,
  };
}

export function asPlatformError(error: Error): PlatformError {
  if (error instanceof WebAPIRateLimitedError) return new PlatformError('busy', 'HTTP 429', error.retryAfter * 1000);
  if (error instanceof WebAPIRequestError) return networkFailure(error.original);
  if (error instanceof WebAPIHTTPError) {
    return new PlatformError(error.statusCode >= 500 ? 'down' : 'refused', `HTTP ${error.statusCode}`);
  }
  if (!(error instanceof WebAPIPlatformError)) return new PlatformError('down', 'no usable response');
  const code = error.data.error;
  return new PlatformError(ERRORS.find(([, codes]) => codes.includes(code))?.[0] ?? 'refused', code);
}

/** Calls under the same `limit` share a rate limit. Once Slack has refused one, the others wait without asking. */
export type SlackApi = <T>(limit: string, call: (client: WebClient) => Promise<T>) => Promise<T>;

export function createSlackApi(settings: BotSettings): SlackApi {
  const client = new WebClient(settings.SLACK_BOT_TOKEN, clientOptions(settings));
  const limitedUntil = new Map<string, number>();
  return async (limit, call) => {
    const waitMs = (limitedUntil.get(limit) ?? 0) - Date.now();
    if (waitMs > 0) throw new PlatformError('busy', 'rate-limited', waitMs);
    limitedUntil.delete(limit);
    return call(client).catch((cause) => {
      const error = asPlatformError(cause);
      if (failedWith(error, 'busy')) limitedUntil.set(limit, Date.now() + error.retryAfterMs);
      throw error;
    });
  };
}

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
