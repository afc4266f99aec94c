import { expect, test } from 'vitest';
import { testWorker } from '../../test/support/worker.ts';

test('a digest at an interval is refused, and not read as a time of day', async () => {
  const { ask } = await testWorker();
  await ask('digest add daily 6h, ghana');
  for (const command of [
    'digest add every 6h, fiji',
    'digest every 12 hours, fiji',
    'digest add hourly, fiji',
    'digest add every 2 days 0600, fiji',
    'digest add cada 6h, fiji',
    'digest edit 1 every 8h',
  ]) {
    expect([command, (await ask(command)).text]).toEqual([command, expect.stringContaining('not at an interval')]);
  }
  expect((await ask('digest list')).text).toMatch(/^\W*Digest 1[^\n]*every day at 06:00[^\n]*$/);
});

test('"twice a day" changes the times of a digest and keeps its days', async () => {
  const { ask } = await testWorker();
  const { text } = await ask('digest add weekdays 0600 1800, ghana');
  const [schedule] = /[^·]*06:00[^·]*?18:00/.exec(text);
  await ask('digest edit 1 0900');
  expect((await ask('digest edit 1 twice a day 0600')).text).toContain(schedule);
  expect((await ask('digest add twice a day 0600, fiji')).text).toContain('every day at 06:00');
});
