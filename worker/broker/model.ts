import Anthropic, { APIError } from '@anthropic-ai/sdk';
import type { Logger } from 'pino';
import { type Message, OVER_LIMIT_STATUS } from '../../core/task.ts';
import { request } from '../../skylight/request.ts';
import type { Broker } from '../sandboxes/agent-link.ts';
import { modelRequestSchema } from './model-request.ts';
import { addUsage, type Usage } from './usage.ts';

export interface ModelAccess {
  baseUrl: string;
  apiKey: string;
  id: string;
  effort?: string;
  maxOutputTokens: number;
  /** For one question, retries and the try to mend its answer included. */
  maxCalls: number;
  /** For one question: all but tokens read from the cache. */
  maxTokens: number;
}

const STREAM_ATTEMPTS = 3;

/**
 * The Messages API for one question. It counts into `usage`. A reply is passed on whole: prose is never shown before it
 * is checked, so nobody gains from an earlier first token. The SDK is here so that no sandbox has to load it.
 * `history` goes before the messages of each call. It has whole turns only, so the API always accepts it.
 */
export function modelBroker(access: ModelAccess, usage: Usage, log: Logger, history: Message[] = []): Broker {
  const fixed = {
    model: access.id,
    max_tokens: access.maxOutputTokens,
    ...(access.effort && { thinking: { type: 'adaptive' }, output_config: { effort: access.effort } }),
  };

  /** Sees every attempt, the SDK's own retries included. */
  const meteredFetch: typeof fetch = async (url, init) => {
    if (usage.calls >= access.maxCalls || usage.input + usage.cacheWrite + usage.output >= access.maxTokens) {
      return new Response('This question has used up its calls or tokens.', { status: OVER_LIMIT_STATUS });
    }
    usage.calls++;
    const sent = {
      method: 'POST' as const,
      headers: Object.fromEntries(new Headers(init?.headers)),
      body: String(init?.body),
      signal: init?.signal ?? undefined,
    };
    // `fetch` is slower, by a millisecond or two a call.
    const { status, headers, body } = await request(String(url), sent, String);
    addUsage(usage, body);
    if (status >= 300) log.warn({ status }, 'the model refused a request');
    return new Response(body, { status, headers: headers as Record<string, string> });
  };
  const { apiKey, baseUrl: baseURL } = access;
  const client = new Anthropic({ apiKey, authToken: null, baseURL, fetch: meteredFetch, logLevel: 'off' });

  return async ({ body, signal }) => {
    const asked = modelRequestSchema.safeParse(JSON.parse(body.toString()));
    if (!asked.success) return { status: 403, body: 'Only text, and tools that the caller runs itself, are allowed.' };
    const messages = [...history, ...asked.data.messages];
    const params = { ...asked.data, messages, ...fixed } as Anthropic.MessageStreamParams;
    for (let attempt = 1; ; attempt++) {
      try {
        return { status: 200, body: JSON.stringify(await client.messages.stream(params, { signal }).finalMessage()) };
      } catch (error) {
        signal.throwIfAborted();
        // The SDK has already retried by HTTP status. It does not retry a stream that fails after its 200.
        if (error instanceof APIError && error.status !== undefined) {
          // A gateway may quote the key in its error.
          return { status: error.status, body: error.message.replaceAll(apiKey, '[key]') };
        }
        if (attempt < STREAM_ATTEMPTS) continue;
        log.warn({ err: (error as Error).cause }, 'the model did not answer');
        return { status: 502, body: 'The model did not answer.' };
      }
    }
  };
}
