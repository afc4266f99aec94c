import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import type Anthropic from '@anthropic-ai/sdk';
import { ROUTES } from '../../core/task.ts';
import { GATEWAY, type Printed, TOOL_ROUTE, type ToolCall } from './address.ts';
import { messageStream } from './message-stream.ts';

export interface GatewayHandlers {
  model(request: Anthropic.MessageCreateParams): Promise<Anthropic.Message>;
  tool(call: ToolCall): Promise<Printed>;
  /** A handler rejected. The harness is left without a response, so that it cannot answer around the failure. */
  onFailure(error: unknown): void;
}

/** Serves the Messages API and the tools on the sandbox's loopback. Resolves with the function that closes it. */
export async function startGateway({ model, tool, onFailure }: GatewayHandlers): Promise<() => Promise<unknown>> {
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const reply = (type: string, body: string): void =>
      void response.writeHead(200, { 'content-type': type }).end(body);
    const path = request.url?.split('?')[0];
    if (path === TOOL_ROUTE)
      return reply('application/json', JSON.stringify(await tool((await json(request)) as ToolCall)));
    if (path !== ROUTES.model) return void response.writeHead(404).end();
    const asked = (await json(request)) as Anthropic.MessageCreateParams;
    const message = await model(asked);
    if (asked.stream) reply('text/event-stream', messageStream(message));
    else reply('application/json', JSON.stringify(message));
  }
  const server = createServer((request, response) => answer(request, response).catch(onFailure));
  await once(server.listen(GATEWAY), 'listening');
  return () => {
    server.close().closeAllConnections();
    return once(server, 'close');
  };
}
