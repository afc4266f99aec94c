import type { z } from 'zod';
import type { Address } from '../../core/request.ts';
import { fetchTrusted, networkFailure, statusFailure } from '../http.ts';
import { PlatformError } from '../platform.ts';
import type { BotToken } from './token.ts';

/** A call to the Bot Connector that serves an address. `path` follows `/v3/conversations`. */
export type Connector = <T>(
  address: Address,
  request: { method: 'GET' | 'POST' | 'PUT'; path: string; body?: object },
  schema: z.ZodType<T>,
) => Promise<T>;

function failureOf(response: Response, method: string, text: string): PlatformError {
  const message = `HTTP ${response.status} ${/"code":\s*"(\w+)"/.exec(text)?.[1] ?? ''}`.trim();
  if (response.status === 401) return new PlatformError('down', message);
  if (response.status === 412) return new PlatformError('busy', message);
  if (response.status === 404 && method === 'PUT') return new PlatformError('deleted', message);
  if (response.status === 403 || response.status === 404) return new PlatformError('gone', message);
  return statusFailure(response);
}

/** botbuilder's own client drops AI labels, citations and targeting, and repeats a post after a 502. */
export function createConnector(isConnector: (url: string) => boolean, token?: BotToken): Connector {
  return async ({ route }, { method, path, body }, schema) => {
    const url = `${route?.serviceUrl?.replace(/\/+$/, '')}/v3/conversations${path}`;
    const headers = {
      'content-type': 'application/json',
      ...(token && { authorization: `Bearer ${await token.get()}` }),
    };
    const response = await fetchTrusted(isConnector, url, { method, headers, body: body && JSON.stringify(body) });
    const text = await response.text().catch((error) => Promise.reject(networkFailure(error)));
    if (response.status === 401) token?.discard();
    if (!response.ok) throw failureOf(response, method, text);
    try {
      return schema.parse(text.startsWith('{') ? JSON.parse(text) : undefined);
    } catch {
      throw new PlatformError('refused', 'a response of an unknown shape');
    }
  };
}
