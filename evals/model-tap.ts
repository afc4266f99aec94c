import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { MessageStream } from '@anthropic-ai/sdk/lib/MessageStream';
import { Stream } from '@anthropic-ai/sdk/streaming';
import { messageSchema } from '../core/task.ts';
import { modelRequestSchema } from '../worker/broker/model-request.ts';
import { addUsage, noUsage } from '../worker/broker/usage.ts';
import type { ModelCall } from './recording.ts';

interface Traffic {
  calls: ModelCall[];
  heard: string;
  /** Why the latest request got no whole reply. */
  failure?: string;
}

export interface ModelTap {
  url: string;
  /** What has passed since this was last called. */
  take(): Traffic;
  close(): void;
}

function messageIn(events: string): Promise<unknown> {
  const stream = Stream.fromSSEResponse(new Response(events), new AbortController());
  return MessageStream.fromReadableStream(stream.toReadableStream()).finalMessage();
}

/**
 * Stands between the broker and the model, and changes nothing. A session's own transcript would not do, because it
 * leaves out the drafts that were withheld and has no tokens by step.
 */
export async function tapModel(baseUrl: string): Promise<ModelTap> {
  let traffic: Traffic = { calls: [], heard: '' };

  async function relay(request: IncomingMessage, response: ServerResponse, into: Traffic): Promise<void> {
    const abandoned = new AbortController();
    response.on('close', () => abandoned.abort());
    const body = await text(request);
    const { messages, tools = [], stream } = modelRequestSchema.parse(JSON.parse(body));
    into.heard = JSON.stringify(messages);
    into.failure = 'it did not answer within SHIPPY_TURN_SECONDS';
    const passed = ['content-type', 'authorization', 'anthropic-version'];
    const headers = Object.fromEntries(passed.map((name) => [name, String(request.headers[name])]));
    const upstream = await fetch(`${baseUrl}${request.url}`, {
      ...{ method: 'POST', headers, body, redirect: 'error' },
      signal: abandoned.signal,
    });
    const returned = [...upstream.headers].filter(([name]) => /^(content-type|retry-after|x-should-retry)/.test(name));
    response.writeHead(upstream.status, Object.fromEntries(returned)).flushHeaders();
    const events = await upstream.text();
    try {
      if (!upstream.ok) throw new Error(`HTTP ${upstream.status}`);
      const usage = { ...noUsage(), calls: 1 };
      addUsage(usage, events);
      const reply = messageSchema.parse(stream ? await messageIn(events) : JSON.parse(events));
      const offered = tools.map(({ name }) => name);
      into.calls.push({ prompt: messageSchema.parse(messages.at(-1)), tools: offered, reply, usage });
      into.failure = undefined;
    } catch (error) {
      into.failure = (error as Error).message;
    }
    response.end(events);
  }

  const server = createServer((request, response) => {
    const into = traffic;
    relay(request, response, into).catch((error: Error) => {
      if (error.name !== 'AbortError') into.failure = 'ANTHROPIC_BASE_URL did not answer';
      response.destroy();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    take() {
      const taken = traffic;
      traffic = { calls: [], heard: '' };
      return taken;
    },
    close: () => server.close().closeAllConnections(),
  };
}
