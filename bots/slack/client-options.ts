import { type FetchFunction, type Logger, LogLevel, type WebClientOptions } from '@slack/web-api';
import { request } from 'undici';
import { CALL_TIMEOUT_MS } from '../http.ts';
import type { BotSettings } from '../settings.ts';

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
const callSlack: FetchFunction = async (url, init = {}) => {
  // A page of people is megabytes, and `fetch` has it compressed.
  if (String(url).endsWith('/users.list')) return fetch(url, init);
  const { method, headers, body, signal } = init;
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
