import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { EVERY_DAY, nextDue, WORKING_DAYS } from './schedule.ts';

function dueTimes(schedule, from, count) {
  let time = Date.parse(from);
  return Array.from({ length: count }, () => {
    time = nextDue({ days: EVERY_DAY, ...schedule }, time);
    return new Date(time).toISOString().slice(5, 16);
  });
}

const zone = 'America/New_York';

test.each([
  [
    '06:00 across the spring change',
    { times: [360], zone },
    '2026-03-07',
    ['03-07T11:00', '03-08T10:00', '03-09T10:00'],
  ],
  [
    '06:00 across the autumn change',
    { times: [360], zone },
    '2026-10-31',
    ['10-31T10:00', '11-01T11:00', '11-02T11:00'],
  ],
  ['a skipped 02:30', { times: [150], zone }, '2026-03-07', ['03-07T07:30', '03-08T07:30', '03-09T06:30']],
  ['a repeated 01:30', { times: [90], zone }, '2026-10-31', ['10-31T05:30', '11-01T05:30', '11-02T06:30']],
  ['two times that a change joins', { times: [150, 210], zone }, '2026-03-08', ['03-08T07:30', '03-09T06:30']],
  ['a skipped midnight', { times: [0], zone: 'America/Santiago' }, '2026-09-05T12:00Z', ['09-06T04:00', '09-07T03:00']],
  ['a fixed offset', { times: [390, 1080], zone: 'UTC+12' }, '2026-03-11', ['03-11T06:00', '03-11T18:30']],
  [
    'weekdays by the local date',
    { days: WORKING_DAYS, times: [360], zone: 'Pacific/Fiji' },
    '2026-03-12',
    ['03-12T18:00', '03-15T18:00'],
  ],
])('%s', (_, schedule, from, expected) => {
  expect(dueTimes(schedule, from, expected.length)).toEqual(expected);
});

test('a daily time is due once on each local date around a clock change, from wherever one asks', () => {
  const changes = [
    [zone, '2026-03-08'],
    [zone, '2026-11-01'],
    ['Europe/Lisbon', '2026-10-25'],
    ['Australia/Lord_Howe', '2026-04-05'],
    ['America/Santiago', '2026-04-05'],
  ];
  const cases = [fc.constantFrom(...changes), fc.nat(1439), fc.double({ min: 0, max: 0.999, noNaN: true })];
  fc.assert(
    fc.property(...cases, ([zone, day], minutes, part) => {
      const schedule = { days: EVERY_DAY, times: [minutes], zone };
      let time = nextDue(schedule, Date.parse(day) - 3 * 86_400_000);
      for (let step = 0; step < 5; step++) {
        const next = nextDue(schedule, time);
        const [before, after] = [time, next].map((each) => DateTime.fromMillis(each, { zone }));
        expect(after.ordinal - before.ordinal).toBe(1);
        expect(nextDue(schedule, time + Math.floor((next - time) * part))).toBe(next);
        time = next;
      }
    }),
    { seed: 6 },
  );
});
