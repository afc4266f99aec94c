type Block =
  | { type: 'text'; text: string }
  | { type: 'thinking'; thinking: string; signature: string }
  | { type: 'tool_use'; input: unknown }
  | { type: 'redacted_thinking' };

/** How a block opens, and the deltas that fill it. */
function partsOf(block: Block): [opening: object, ...deltas: object[]] {
  switch (block.type) {
    case 'text':
      return [
        { ...block, text: '' },
        { type: 'text_delta', text: block.text },
      ];
    case 'thinking':
      return [
        { ...block, thinking: '', signature: '' },
        { type: 'thinking_delta', thinking: block.thinking },
        { type: 'signature_delta', signature: block.signature },
      ];
    case 'tool_use':
      return [
        { ...block, input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(block.input) },
      ];
    default:
      return [block];
  }
}

/** A whole message of the Messages API, as the server-sent events that would have carried it. */
export function messageStream(message: { content: object[]; stop_reason: string | null; usage: object }): string {
  const { content, stop_reason, usage } = message;
  return [
    { type: 'message_start', message: { ...message, role: 'assistant', content: [], stop_reason: null } },
    ...content.flatMap((block, index) => {
      const [content_block, ...deltas] = partsOf(block as Block);
      return [
        { type: 'content_block_start', index, content_block },
        ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
        { type: 'content_block_stop', index },
      ];
    }),
    { type: 'message_delta', delta: { stop_reason }, usage },
    { type: 'message_stop' },
  ]
    .map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    .join('');
}
