import { expect, test } from 'vitest';
import { answerText } from '../../../core/answer-text.ts';
import { BOX, event, hoursAgo, NOW, startCli } from '../../../test/support/cli.ts';
import { composeAnswer } from '../compose.ts';

async function answerTo(...flags) {
  const events = [event('in'), event('out', { lon: 10.1 }), event('earlier', { lon: 10.1, time: hoursAgo(30) })];
  const args = ['events', 'aggregate', ...BOX, '--type', 'fishing', ...flags];
  const { type, exitCode, summary } = await (await startCli({ events })).run(...args);
  const runs = [{ tool: 'skylight', args, outcome: { type, exitCode, summary } }];
  return answerText(composeAnswer({ runs, language: 'en', timeZone: 'UTC', now: NOW }));
}

test('an aggregate tells the area from its buffer, in both periods and in the table', async () => {
  const text = await answerTo('--buffer', '10nm', '--compare');
  expect(text).toMatch(/area: 1\. In its buffer: 1\. Period before .+ area: 0\. In its buffer: 1\./);
  expect(text).toMatch(/Events \| Of which in buffer[\s\S]+\| 2 \| 1 \|/);
});

test('an aggregate marks a day that is counted only in part', async () => {
  expect(await answerTo('--when', '48h', '--by', 'day')).toMatch(/\n9 Mar 2026 \(part\) .+\n10 Mar 2026 \| 1/);
});
