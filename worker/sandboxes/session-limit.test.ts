import { expect, test } from 'vitest';
import { lastText, remarks } from '../../test/support/fake-model.ts';
import { testWorker } from '../../test/support/worker.ts';
import { deferred } from '../waiting.ts';

test('at the session limit a question waits and is told so, then takes the place of an idle session', async () => {
  const thinking = deferred();
  const { send, answerTo, ask, replies, model, worker } = await testWorker({
    settings: { SHIPPY_MAX_SESSIONS: '1' },
    script: (request) => (lastText(request).includes('slowly') ? thinking.promise : remarks('Hello.')),
  });
  const first = await send('please think slowly');
  await model.requests.find(() => true);
  const second = await send('are you there, then?', { user: 'ben', thread: 'other' });
  await replies.find(({ id, step }) => id === second && step.text?.includes('in line'));
  expect(worker.services.pool.counts()).toMatchObject({ busy: 1, waiting: 1 });

  thinking.resolve(remarks('Done.'));
  expect((await answerTo(first)).text).toContain('Done.');
  expect((await answerTo(second)).text).toContain('Hello.');
  expect(worker.services.pool.counts()).toMatchObject({ idle: 1, busy: 0, waiting: 0 });

  await ask('and what came of it?');
  expect(JSON.stringify(model.requests.items.at(-1).messages)).toContain('please think slowly');
});
