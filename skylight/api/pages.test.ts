import { expect, test } from 'vitest';
import { BOX, event, hoursAgo, startCli, subpath } from '../../test/support/cli.ts';

test.each([
  ['events', 'search', ...BOX],
  ['tracks', 'get', '999000001'],
])('%s %s reads everything from short pages that have no total', async (...args) => {
  const hours = Array.from({ length: 20 }, (_, i) => i + 2);
  const { run, host } = await startCli({
    events: hours.map((ago) => event(`e${ago}`, { time: hoursAgo(ago) })),
    subpaths: hours.map((ago) => subpath([ago, 0, 0], [ago - 1, 0, 0])),
  });
  const { call } = host;
  host.call = async (...request) => {
    const reply = await call(...request);
    return reply?.records ? { records: reply.records.slice(0, 7) } : reply;
  };
  expect(await run(...args)).toMatchObject({ count: 20, complete: true });
});
