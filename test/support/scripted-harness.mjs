// A harness of the Agent Client Protocol that behaves as its first argument says, including badly.
import { spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';

const behaviour = process.argv[2];
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => JSON.parse((await lines.next()).value);
const write = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const update = (fields) => write({ method: 'session/update', params: { sessionId: 's', update: fields } });
const say = (text) => update({ sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });
async function ask(method, params) {
  write({ id: method, method, params: { sessionId: 's', ...params } });
  return read();
}

console.log('A notice that is not JSON');
write({ id: (await read()).id, result: { protocolVersion: behaviour === 'newer' ? 2 : 1 } });
const opening = await read();
say('Welcome. ');
write({ id: opening.id, result: { sessionId: 's' } });
const { id, params } = await read();
if (behaviour === 'dies') {
  console.error(params.prompt[0].text);
  process.exit(1);
}

const options = ['reject_once', 'allow_once'].map((kind) => ({ kind, optionId: `${kind}-id`, name: kind }));
const { result } = await ask('session/request_permission', { toolCall: { toolCallId: 't' }, options });
const { error } = await ask('fs/read_text_file', { path: '/etc/passwd' });
if (result.outcome.optionId !== 'allow_once-id' || error.code !== -32601) process.exit(1);

// The model's reply is a shell command, whose output is the answer.
const body = JSON.stringify({ system: 'Its own.', messages: [{ role: 'user', content: params.prompt[0].text }] });
let reply;
do {
  const response = await fetch(`${process.env.ANTHROPIC_BASE_URL}/v1/messages?beta=true`, { method: 'POST', body });
  reply = await response.json();
} while (behaviour === 'loops');
say('Let me look. ');
update({ sessionUpdate: 'tool_call', toolCallId: 't', title: 'sh' });
for (const word of spawnSync('sh', ['-c', reply.content[0].text]).stdout.toString().split(/(?= )/)) say(word);
write({ id, result: { stopReason: 'end_turn' } });
