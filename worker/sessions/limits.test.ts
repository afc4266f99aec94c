import { expect, test } from 'vitest';
import { testWorker } from '../../test/support/worker.ts';

test("an organisation has a rate of its own, of which one person's refused questions use none", async () => {
  const settings = { SHIPPY_USER_QUESTIONS_PER_MINUTE: '2', SHIPPY_TENANT_QUESTIONS_PER_MINUTE: '3' };
  const { ask } = await testWorker({ settings });
  const receivedAt = Date.now();
  const refusals = [];
  for (const user of ['ana', 'ana', 'ana', 'ana', 'ben', 'ben']) {
    refusals.push(/\w+ ha(s|ve) sent more than \d/.exec((await ask('help', { user, receivedAt })).text)?.[0]);
  }
  const [own, shared] = ['You have sent more than 2', 'organisation has sent more than 3'];
  expect(refusals).toEqual([undefined, undefined, own, own, undefined, shared]);
});
