import { expect, test } from 'vitest';
import { lastText, remarks, uses } from '../../test/support/fake-model.ts';
import { testWorker } from '../../test/support/worker.ts';

function script(request) {
  const [, command] = /please (.*)$/.exec(lastText(request)) ?? [];
  return command ? uses('propose', { command }) : remarks('Noted.');
}

test('a proposal that can no longer be carried out says so, and is not used up', async () => {
  const { ask, click } = await testWorker({ script });
  const addSector = 'area add zulu: 5N 1W; 5N 0W; 4N 0W; 4N 1W';
  await ask(addSector);
  const { id } = await ask('could you please alert add fishing, zulu');
  await ask('area remove zulu');
  expect((await click('confirm', id)).text).toContain('Nothing was changed');
  await ask(addSector);
  expect((await click('confirm', id)).text).toContain('set up Alert 1');
  expect((await click('confirm', id)).text).toContain('already done');
});

test('a proposal names an AOI to its owner alone, until they open it to the channel', async () => {
  const { ask, simulator } = await testWorker({ script });
  const { name } = simulator.accounts[0].aois[0];
  const propose = (command, thread) => ask(`could you please ${command}`, { thread });
  for (const command of [`alert add ${name}`, `digest add daily 0700, ${name}`]) {
    expect(await propose(command, command)).toMatchObject({ visibility: 'asker', text: expect.stringContaining(name) });
  }
  expect((await propose('alert add ghana', 'public')).visibility).toBe('conversation');
  await ask(`set area ${name}`);
  expect((await propose('alert add fishing', 'opened')).visibility).toBe('conversation');
});
