import {
  WebAPIHTTPError,
  WebAPIPlatformError,
  WebAPIRateLimitedError,
  WebAPIRequestError,
  WebClient,
} from '@slack/web-api';
import { networkFailure } from '../http.ts';
import { type Failure, failedWith, PlatformError } from '../platform.ts';
import type { BotSettings } from '../settings.ts';
import { clientOptions } from './client-options.ts';

export const TOKEN_ERRORS = ['invalid_auth', 'not_authed', 'token_revoked', 'token_expired', 'account_inactive'];
const ERRORS: [Failure, string[]][] = [
  ['busy', ['ratelimited', 'rate_limited']],
  ['down', [...TOKEN_ERRORS, 'internal_error', 'fatal_error', 'service_unavailable', 'request_timeout']],
  ['gone', ['channel_not_found', 'not_in_channel', 'is_archived', 'channel_is_archived', 'user_not_in_channel']],
  ['deleted', ['message_not_found', 'cant_update_message', 'edit_window_closed']],
];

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
