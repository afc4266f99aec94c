import { Duplex, PassThrough } from 'node:stream';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openChannel } from '../../agent/channel.ts';
import { ROUTES } from '../../core/task.ts';
import { deferred } from '../waiting.ts';
import { linkTo, SandboxError } from './agent-link.ts';

/** A link to an agent in this process, which has taken a task. Its input, like a dead process's, never drains its end. */
async function linked(broker) {
  const [output, input, ended] = [new PassThrough(), new PassThrough(), deferred()];
  const channel = new Duplex({
    read() {},
    write: (chunk, _, done) => input.write(chunk, done),
    final() {},
  });
  output.on('data', (chunk) => channel.push(chunk));
  const link = linkTo({ channel, ended: ended.promise, destroy: async () => void channel.destroy() });
  const send = openChannel(input, output, () => {});
  const outcome = link.run({}, broker, new AbortController().signal).catch((error) => error);
  await send('GET', ROUTES.task);
  return { send, outcome, channel, ended };
}

test.each([0, 1, 2, 3])('a sandbox that dies %i turns before its reply is ready fails only its task', async (turns) => {
  const { send, outcome, channel, ended } = await linked(async () => {
    channel.push(null);
    for (let turn = 0; turn < turns; turn++) await nextTurn();
    void nextTurn().then(nextTurn).then(ended.resolve);
    return { status: 200, body: 'late' };
  });
  send('POST', ROUTES.call, '{}').catch(() => {});
  expect(await outcome).toBeInstanceOf(SandboxError);
});

test('at most 32 requests are served at once, and the rest wait their turn', async () => {
  let [serving, most] = [0, 0];
  const { send } = await linked(async ({ body }) => {
    most = Math.max(most, ++serving);
    await nextTurn();
    serving--;
    return { status: 200, body };
  });
  const bodies = Array.from({ length: 100 }, (_, number) => String(number));
  const replies = await Promise.all(bodies.map((body) => send('POST', ROUTES.call, body)));
  expect([most, replies.map(({ body }) => String(body))]).toEqual([32, bodies]);
});
