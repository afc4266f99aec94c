import { expect, test } from 'vitest';
import { testWorker } from '../../test/support/worker.ts';
import { takeTurn } from '../sessions/take-turn.ts';
import { respond } from './respond.ts';

test.each([
  ['digest add daily 0700 ghana', 'digest remove 1', 'removed Digest 1'],
  ['alert add ghana', 'alert remove', 'removed Alert 1'],
  ['watch add 999000101', 'watch remove 999000101', 'removed'],
  ['area add zulu: 5N 1W; 5N 0W; 4N 0W; 4N 1W', 'area remove zulu', 'removed the sector'],
])('after "%s", a removal whose first reply was lost is still announced', async (add, text, announcement) => {
  const { ask, worker, replies } = await testWorker();
  await ask(add);
  const { person, address, threadKey } = replies.items[0];
  const request = {
    ...{ id: 'removal', receivedAt: Date.now(), person, address, threadKey, guest: false, unseen: false },
    audience: { kind: 'internal', outsiders: [] },
    content: { type: 'text', text, attachments: [] },
  };
  const { signal } = new AbortController();
  const attempt = (number, isCommitted) =>
    takeTurn(worker.services, request, { attempt: number, signal, commit: async () => isCommitted }, respond);
  await attempt(1, false);
  expect((await attempt(2, true)).answer).toContain(`ana ${announcement}`);
  expect((await ask(text)).text).not.toContain(`ana ${announcement}`);
});
