import { expect, onTestFinished, test } from 'vitest';
import { notice } from '../core/answer.ts';
import { testBackbone } from '../test/support/backbone.ts';
import { askFromTerminal } from './terminal.ts';

test("the terminal gets the request's own answer, and earlier ones on the way", async () => {
  const backbone = testBackbone();
  const worker = backbone.requests.consume(1, async ({ content, ...request }) => {
    const answer = (text) => ({ type: 'answer', answer: notice('en', text), visibility: 'conversation' });
    await backbone.replies.push('lane', { ...request, step: { type: 'progress', language: 'en' } });
    await backbone.replies.push('lane', { ...request, id: 'pointer', step: answer('First.') });
    await backbone.replies.push('lane', { ...request, step: answer(content.text) });
  });
  onTestFinished(() => worker.close());
  const earlier = [];
  const person = { platform: 'terminal', tenant: 'local', id: 'me' };
  const result = await askFromTerminal(backbone, person, 'dark', (answer) => earlier.push(answer));
  expect([earlier, result]).toEqual([[notice('en', 'First.')], { answer: notice('en', 'dark'), files: [] }]);
});
