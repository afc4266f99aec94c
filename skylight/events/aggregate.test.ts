import { describe, expect, it } from 'vitest';
import { BOX, event, startCli } from '../../test/support/cli.ts';
import { aggregateFiguresSchema } from './figures.ts';

const ship = (number, flag) => ({ mmsi: 999000000 + number, name: `SHIP ${number}`, countryCode: [flag] });
const events = [
  event('a', { time: '2026-02-02T23:00:00Z', vessel: ship(1, 'PAN') }),
  event('b', { time: '2026-02-03T01:00:00Z', vessel: ship(1, 'PAN'), lat: 6.2 }),
  event('c', {
    time: '2026-02-10T12:00:00Z',
    eventType: 'standard_rendezvous',
    vessels: { vessel0: ship(2, 'PAN'), vessel1: ship(3, 'LBR') },
  }),
  event('d', { time: '2026-02-11T12:00:00Z', eventType: 'viirs', vessel: null }),
  event('january', { time: '2026-01-01T00:00:00Z', vessel: ship(4, 'CHN') }),
  event('december', { time: '2025-12-31T23:59:59Z', vessel: ship(4, 'CHN') }),
];
const AGGREGATE = ['events', 'aggregate', ...BOX, '--when', 'last month'];

describe('events aggregate', () => {
  it.each([
    ['--by type', { fishing: [2, 1], detection: [1, 0], rendezvous: [1, 2], 'dark-rendezvous': [0, 0] }],
    ['--by flag', { PAN: [3, 2], LBR: [1, 1], 'no AIS match': [1, 0] }],
    ['--by category', { unknown: [3, 3], 'no AIS match': [1, 0] }],
    ['--by vessel --type fishing', { 999000001: [2, 1] }],
    ['--by cell --cell-size 1', { '5.5,5.5': [3, 3], '6.5,5.5': [1, 1] }],
    [
      '--by week',
      { '2026-01-26': [0, 0], '2026-02-02': [2, 1], '2026-02-09': [2, 2], '2026-02-16': [0, 0], '2026-02-23': [0, 0] },
    ],
  ])('counts records and vessels %s', async (flags, expected) => {
    const { run } = await startCli({ events });
    const { records } = await run(...AGGREGATE, ...flags.split(' '));
    expect(Object.fromEntries(records.map(({ key, count, vessels }) => [key, [count, vessels]]))).toEqual(expected);
  });

  it('cuts days in the given zone', async () => {
    const { run } = await startCli({ events });
    const { records } = await run(...AGGREGATE, '--by', 'day', '--type', 'fishing', '--tz', 'Pacific/Fiji');
    expect(records).toHaveLength(28);
    expect(records.filter(({ count }) => count > 0)).toMatchObject([{ key: '2026-02-03', count: 2 }]);
  });

  it('compares a calendar month with the one before, keeping groups that vanished', async () => {
    const { run } = await startCli({ events });
    const { figures, records } = await run(...AGGREGATE, '--by', 'flag', '--compare');
    const previous = { from: '2026-01-01T00:00:00.000Z', to: '2026-02-01T00:00:00.000Z', total: 1 };
    expect(aggregateFiguresSchema.parse(figures)).toMatchObject({ total: 4, previous });
    expect(records.at(-1)).toMatchObject({ key: 'CHN', count: 0, previous: 1 });
  });

  it('counts the buffer apart, in both periods and in each group', async () => {
    const outside = event('outside', { time: '2026-02-05T00:00:00Z', vessel: ship(3, 'LBR'), lon: 10.1 });
    const { run } = await startCli({ events: [...events, outside] });
    const { figures } = await run(...AGGREGATE, '--by', 'flag', '--compare', '--buffer', '10nm');
    expect(aggregateFiguresSchema.parse(figures)).toMatchObject({
      inside: 4,
      inBuffer: 1,
      previous: { inside: 1, inBuffer: 0 },
      groups: [0, 1, 0, 0].map((inBuffer) => ({ inBuffer })),
    });
  });

  it('marks the days and weeks that the window holds only in part', async () => {
    const { run } = await startCli({ events });
    const clipped = async (...flags) =>
      (await run('events', 'aggregate', ...BOX, ...flags)).figures.groups.flatMap((group) =>
        group.clipped ? group.key : [],
      );
    expect(await clipped('--when', 'last month', '--by', 'week')).toEqual(['2026-01-26', '2026-02-23']);
    expect(await clipped('--when', 'last month', '--by', 'day')).toEqual([]);
    expect(await clipped('--when', '3d', '--by', 'day')).toEqual(['2026-03-08', '2026-03-11']);
  });

  it('makes no comparison when the current period is partial', async () => {
    const { run, simulator } = await startCli({ events });
    simulator.intercept(({ variables: { input } }) =>
      input.startTime?.gte.startsWith('2026-02') && !input.vesselMain ? { kind: 'error' } : undefined,
    );
    const { exitCode, figures } = await run(...AGGREGATE, '--mmsi', '999000001,999000004', '--compare');
    expect([exitCode, figures.total, figures.previous, figures.groups[0].previous]).toEqual([
      5,
      2,
      undefined,
      undefined,
    ]);
  });

  it('makes no comparison with a period beyond retention', async () => {
    const { run } = await startCli({ events });
    const result = await run('events', 'aggregate', ...BOX, '--when', '300d', '--compare');
    expect(result).toMatchObject({ exitCode: 5, figures: { total: 6 } });
    expect([result.figures.previous, result.notes[0].reason]).toEqual([undefined, 'beyond_retention']);
  });
});
