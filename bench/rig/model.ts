import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { messageStream } from '../../agent/harness/message-stream.ts';

type Content = string | { type: string; text?: string; content?: Content }[];

interface ModelRequest {
  model: string;
  messages: { role: string; content: Content }[];
  tools?: { name: string }[];
}

/** A turn of one tool call, and then an answer that can only be made from that call's output. */
export interface Script {
  call(question: string, tools: string[]): { name: string; input: object };
  answer(output: string): string;
  /** Awaited before each reply. `question` is given with a turn's first. */
  think?(question?: string): Promise<unknown>;
}

const textOf = (content: Content = ''): string =>
  typeof content === 'string' ? content : content.map((block) => block.text ?? textOf(block.content)).join('\n');

/** The Messages API, checking nothing: the tests' strict stand-in would refuse the peers, and costs time. */
export async function startModel(script: Script) {
  let serial = 0;

  async function replyTo({ messages, tools = [] }: ModelRequest) {
    const unanswered = messages.slice(messages.findLastIndex(({ role }) => role === 'assistant') + 1);
    const blocks = unanswered.flatMap(({ content }) => (typeof content === 'string' ? [] : content));
    const result = blocks.find(({ type }) => type === 'tool_result');
    const question = unanswered.map(({ content }) => textOf(content)).join('\n');
    await script.think?.(result ? undefined : question);
    if (result) return { stop_reason: 'end_turn', content: [{ type: 'text', text: script.answer(textOf([result])) }] };
    const names = tools.map(({ name }) => name);
    const use = { type: 'tool_use', id: `toolu_${++serial}`, ...script.call(question, names) };
    return { stop_reason: 'tool_use', content: [use] };
  }

  const server = createServer(async (incoming, response) => {
    if (!incoming.url?.startsWith('/v1/messages')) return void response.writeHead(404).end();
    const request = (await json(incoming)) as ModelRequest;
    const usage = { input_tokens: 100, output_tokens: 20 };
    const message = {
      id: `msg_${++serial}`,
      type: 'message',
      model: request.model,
      usage,
      ...(await replyTo(request)),
    };
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end(messageStream(message));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}

/** Has Shippy run a search, and states its count. */
export const searching = (args: string[]): Script => ({
  call: () => ({ name: 'skylight', input: { args: ['events', 'search', ...args] } }),
  answer: (output) => `I count ${JSON.parse(output).count} events.`,
});
