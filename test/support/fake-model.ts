import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { recorder } from './recorder.ts';

export const MODEL_KEY = 'sk-test-model-key';

export const says = (text) => ({ content: [{ type: 'text', text }] });
/** A reply that needs no data, marked as the soul asks. */
export const remarks = (text) => says(`[no query] ${text}`);
export const uses = (name, input) => ({ content: [{ type: 'tool_use', name, input }] });
export const runs = (...args) => uses('skylight', { args });

const blocksOf = ({ content }) => (typeof content === 'string' ? [{ type: 'text', text: content }] : content);

/** The text of the request's last message: a question, or tool results. */
export const lastText = (request) =>
  blocksOf(request.messages.at(-1))
    .map((block) => block.text ?? block.content)
    .join('\n');

/** The JSON of the tool result that the request ends with, if it ends with one. */
export function lastResult(request) {
  const block = blocksOf(request.messages.at(-1)).at(-1);
  return block.type === 'tool_result' ? JSON.parse(block.content) : undefined;
}

const FIELDS = [
  'model',
  'max_tokens',
  'messages',
  'system',
  'tools',
  'stream',
  'cache_control',
  'thinking',
  'output_config',
];

/** The Messages API's rules, at their strictest across the models that Shippy supports. */
function faultIn(request, signed) {
  const unknown = Object.keys(request).find((field) => !FIELDS.includes(field));
  if (unknown) return `${unknown}: not permitted`;
  if (!request.model || !(request.max_tokens > 1)) return 'model and max_tokens are required';
  if (request.thinking && request.thinking.type !== 'adaptive') return 'thinking must be adaptive';
  if (JSON.stringify(request).split('"cache_control"').length > 5) return 'more than four cache breakpoints';
  const { messages } = request;
  if (messages[0]?.role !== 'user') return 'the first message must be a user message';
  if (messages.at(-1).role !== 'user' && !signed.paused.has(JSON.stringify(messages.at(-1).content)))
    return 'no prefill';
  for (const [at, message] of messages.entries()) {
    const blocks = blocksOf(message);
    if (blocks.length === 0 || blocks.some((block) => block.text?.trim() === ''))
      return `messages.${at}: empty content`;
    const calls = at > 0 ? blocksOf(messages[at - 1]).filter((block) => block.type === 'tool_use') : [];
    const results = blocks.filter((block) => block.type === 'tool_result');
    const paired = calls.every(({ id }) => blocks.slice(0, calls.length).some((block) => block.tool_use_id === id));
    if (!paired || results.length !== calls.length) return `messages.${at}: tool_use and tool_result do not pair up`;
    for (const block of blocks.filter(({ type }) => type === 'thinking')) {
      if (signed.prefixes.get(block.signature) !== prefixOf(request, at) + block.thinking)
        return `messages.${at}: thinking is not bound`;
    }
  }
  return undefined;
}

const prefixOf = ({ model, system, tools, messages }, at) =>
  JSON.stringify([model, system, tools, messages.slice(0, at)]);

function eventsOf(message) {
  const blockEvents = message.content.flatMap((block, index) => {
    const [start, ...deltas] = {
      text: [
        { ...block, text: '' },
        { type: 'text_delta', text: block.text },
      ],
      thinking: [
        { ...block, thinking: '', signature: '' },
        { type: 'thinking_delta', thinking: block.thinking },
        { type: 'signature_delta', signature: block.signature },
      ],
      tool_use: [
        { ...block, input: {} },
        ...(JSON.stringify(block.input ?? {}).match(/.{1,40}/gs) ?? []).map((partial_json) => ({
          type: 'input_json_delta',
          partial_json,
        })),
      ],
    }[block.type];
    return [
      { type: 'content_block_start', index, content_block: start },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ];
  });
  return [
    {
      type: 'message_start',
      message: { ...message, content: [], stop_reason: null, usage: { ...message.usage, output_tokens: 1 } },
    },
    ...blockEvents,
    {
      type: 'message_delta',
      delta: { stop_reason: message.stop_reason },
      usage: { output_tokens: message.usage.output_tokens },
    },
    { type: 'message_stop' },
  ];
}

const sse = (events) => events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`).join('');

/**
 * A scripted Messages API. `script(request)` gives `{content, stop_reason?, usage?}`, or `{status, message?}` for an
 * HTTP error. Adding `fault: 'cut' | 'ended' | 'error'` breaks the stream inside its first block.
 */
export async function startFakeModel(script = () => ({ status: 529 })) {
  const signed = { prefixes: new Map(), paused: new Set() };
  const model = { script, requests: recorder(), rejected: [] };
  let serial = 0;

  const server = createServer(async (incoming, response) => {
    const fail = (status, message = 'failed') =>
      response
        .writeHead(status, { 'content-type': 'application/json', 'retry-after-ms': '1' })
        .end(JSON.stringify({ type: 'error', error: { type: 'api_error', message } }));
    if (incoming.url !== '/v1/messages') return fail(404);
    if (incoming.headers.authorization !== `Bearer ${MODEL_KEY}` || !incoming.headers['anthropic-version'])
      return fail(401);
    const request = await json(incoming).catch(() => undefined);
    if (!request) return fail(400);
    const fault = faultIn(request, signed);
    if (fault) {
      model.rejected.push(fault);
      return fail(400, fault);
    }
    model.requests.add(request);
    const reply = await model.script(request);
    if (reply.status) return fail(reply.status, reply.message);

    const content = reply.content.map((block) => {
      if (block.type === 'tool_use') return { ...block, id: `toolu_${++serial}`, caller: { type: 'direct' } };
      if (block.type !== 'thinking') return block;
      const signature = `signature-${++serial}`;
      signed.prefixes.set(signature, prefixOf(request, request.messages.length) + block.thinking);
      return { ...block, signature };
    });
    const stop_reason =
      reply.stop_reason ?? (content.some(({ type }) => type === 'tool_use') ? 'tool_use' : 'end_turn');
    if (stop_reason === 'pause_turn') signed.paused.add(JSON.stringify(content));
    const usage = { input_tokens: 100, output_tokens: 20, ...reply.usage };
    const message = {
      id: `msg_${++serial}`,
      type: 'message',
      role: 'assistant',
      model: request.model,
      content,
      stop_reason,
      usage,
    };
    if (!request.stream)
      return response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(message));

    const events = eventsOf(message);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (reply.fault === 'cut') return response.write(sse(events.slice(0, 3)), () => response.destroy());
    const failure =
      reply.fault === 'error' ? [{ type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }] : [];
    response.end(sse(reply.fault ? [...events.slice(0, 3), ...failure] : events));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(model, {
    environment: { ANTHROPIC_API_KEY: MODEL_KEY, ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` },
    close: () => server.close().closeAllConnections(),
  });
}
