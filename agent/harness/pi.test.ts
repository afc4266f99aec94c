import { describe, expect, test } from 'vitest';
import { lastText, MODEL_KEY, says, uses } from '../../test/support/fake-model.ts';
import { COUNT, SEARCH, UNVERIFIED } from '../../test/support/harness.ts';
import { addWorker, testWorker } from '../../test/support/worker.ts';

/** `infra/harness-pi` with its packages installed. */
const piFolder = process.env.SHIPPY_TEST_PI_DIR;

describe.skipIf(!piFolder)('pi', { timeout: 180_000 }, () => {
  const settings = { SHIPPY_HARNESS: '/harness/start', SHIPPY_HARNESS_DIR: piFolder };
  const isResult = ({ messages }) => messages.at(-1).content.at?.(-1).type === 'tool_result';
  const shell = (command) => ({
    content: [
      { type: 'thinking', thinking: 'Look.' },
      ...says('Looking.').content,
      ...uses('bash', { command }).content,
    ],
  });

  test('answers from the CLI, and continues in another worker', async () => {
    const commands = [SEARCH, COUNT];
    const finding = (output) => `There were ${output.count ?? output} apparent fishing events.`;
    const setUp = await testWorker({
      settings,
      script: (request) => (isResult(request) ? says(finding(JSON.parse(lastText(request)))) : shell(commands.shift())),
    });
    const { ask, model, simulator, worker } = setUp;
    const first = await ask('what happened off Panama?');
    expect(model.rejected).toEqual([]);
    const expected = finding(JSON.parse(lastText(model.requests.items[1])));
    expect(first.answer.blocks[0]).toEqual({ type: 'paragraph', line: [{ text: expected }] });
    expect(first.text).toContain('Panama');

    await worker.close();
    await addWorker(setUp);
    expect((await ask('count them again')).text).toContain(expected);
    expect(lastText(model.requests.items[2])).toContain('what happened off Panama?');
    expect(model.requests.items).toHaveLength(4);
    expect(JSON.stringify(model.requests.items)).not.toMatch(new RegExp(`${simulator.accounts[0].token}|${MODEL_KEY}`));
  });

  test('has an invented figure kept out of its answer', async () => {
    const script = (request) => (isResult(request) ? says('There were 987654 events.') : shell(SEARCH));
    const { text } = await (await testWorker({ settings, script })).ask('what happened off Panama?');
    expect(text).toContain(UNVERIFIED);
    expect(text).toContain('Panama');
    expect(text).not.toContain('987654');
  });
});
