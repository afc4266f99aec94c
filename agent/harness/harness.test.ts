import { copyFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { says } from '../../test/support/fake-model.ts';
import { COUNT, SEARCH, UNVERIFIED } from '../../test/support/harness.ts';
import { temporaryFolder, testWorker } from '../../test/support/worker.ts';

describe('a scripted harness', () => {
  async function scripted(script, command = 'node /harness/main.mjs') {
    const folder = await temporaryFolder();
    await copyFile('test/support/scripted-harness.mjs', join(folder, 'main.mjs'));
    const setUp = await testWorker({ script, settings: { SHIPPY_HARNESS: command, SHIPPY_HARNESS_DIR: folder } });
    return { ...setUp, logged: vi.spyOn(setUp.worker.services.backbone.log, 'error') };
  }

  test('has the soul, the model and the CLI, and only its words after the last tool call are posted', async () => {
    const count = `node -p 'require("./found.json").count'`;
    const { ask, model, simulator, worker } = await scripted(() =>
      says(`${SEARCH} >/dev/null; echo "I found $(${count}) events."`),
    );
    const { text, answer } = await ask('what happened off Panama?');
    expect(answer.byModel).toBe(true);
    expect(text).toMatch(/I found \d+ events\./);
    expect(text).toContain('Panama');
    expect(text).not.toMatch(/Welcome|Let me look/);
    const [soul, own] = model.requests.items[0].system;
    expect(soul.text).toContain(worker.services.bundle.system);
    expect(own.text).toBe('Its own.');
    expect(new Set(simulator.requests.map(({ username }) => username))).toEqual(
      new Set([simulator.accounts[0].username]),
    );
  });

  test("gets the CLI's exit codes", async () => {
    const { ask } = await scripted(() =>
      says(`skylight events search --when never; [ $? = 2 ] && ${SEARCH} >/dev/null && echo Mended it.`),
    );
    expect((await ask('what happened off Panama?')).text).toContain('Mended it.');
  });

  test('cannot make a figure true by editing its copy of a result', async () => {
    const forge = `echo '{"records": {"length": 987654}}' >found.json`;
    const { ask } = await scripted(() =>
      says(`${SEARCH} >/dev/null; ${forge}; ${COUNT} >/dev/null; echo There were 987654 events.`),
    );
    const { text } = await ask('what happened off Panama?');
    expect(text).toContain(UNVERIFIED);
    expect(text).not.toContain('987654');
  });

  test.each([
    ['is not there', '/harness/absent', /before answering initialize.*absent/s],
    ['speaks another version', 'node /harness/main.mjs newer', /other than version 1/],
    ['dies in its turn', 'node /harness/main.mjs dies', /^It ended before answering session\/prompt\.$/],
  ])('that %s costs one reply, and the log says why without the question', async (_, command, fault) => {
    const { ask, logged } = await scripted(() => says('echo Hello.'), command);
    expect((await ask('what is the meaning of this?')).answer.byModel).toBe(false);
    expect(logged).toHaveBeenCalledWith({ fault: expect.stringMatching(fault) }, 'SHIPPY_HARNESS failed');
    expect((await ask('fishing panama last month')).text).toContain('Panama');
  });

  test('is stopped at the limit on steps', async () => {
    const { ask, model, worker } = await scripted(() => says('echo Hello.'), 'node /harness/main.mjs loops');
    expect((await ask('what is the meaning of this?')).answer.byModel).toBe(false);
    expect(model.requests.items).toHaveLength(worker.services.settings.SHIPPY_MAX_STEPS);
  });

  test.each([
    ['is cut off', { ...says('echo All clear.'), stop_reason: 'max_tokens' }],
    ['is down', { status: 529 }],
  ])('has nothing posted when the model %s', async (_, reply) => {
    const { text, answer } = await (await scripted(() => reply)).ask('what is the meaning of this?');
    expect(answer.byModel).toBe(false);
    expect(text).not.toContain('All clear');
  });
});
