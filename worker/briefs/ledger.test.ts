import { expect, test } from 'vitest';
import { entryOf, isNews, pairUp } from './compare.ts';
import { emptyLedger, record } from './ledger.ts';

const DAY = 86_400_000;
const iso = (days) => new Date(days * DAY).toISOString();
const event = (id, days, more) => ({
  id,
  type: 'rendezvous',
  time: iso(days),
  createdAt: iso(days),
  lat: 0,
  lon: 0,
  vessels: [],
  ...more,
});
const entry = (...given) => entryOf(event(...given), { mark: 'rendezvous', seenBy: [], reply: given[0] });
const paired = (entries, events) => [...pairUp(entries, events)].map(([was, now]) => [was.id, now.id]);

test('an id with a new timestamp is the same event, but another meeting of the same vessels is not', () => {
  const briefed = [entry('a;b;1000000001', 1)];
  expect(paired(briefed, [event('a;b;1000000002', 1.01)])).toEqual([['a;b;1000000001', 'a;b;1000000002']]);
  expect(paired(briefed, [event('a;b;1000000002', 1.2, { createdAt: iso(1) })])).toHaveLength(1);
  expect(paired(briefed, [event('a;b;1000000002', 2)])).toEqual([]);
  expect(paired(briefed, [event('a;b;1000000002', 1.01), event('a;b;1000000001', 1)])).toEqual([
    ['a;b;1000000001', 'a;b;1000000001'],
  ]);
});

test('a ledger stays bounded, and forgets no event that could still count as news', () => {
  const ledger = emptyLedger();
  // The second topic was briefed once, and never again.
  ledger.marks = { rendezvous: { opened: 0, floor: 0 }, fishing: { opened: 0, floor: 0, until: 0 } };
  for (let day = 1; day <= 200; day++) {
    const tidings = {
      reply: `e${day}`,
      briefed: [entry(`e${day}`, day)],
      corrections: [],
      covers: ['rendezvous'],
      at: day * DAY,
    };
    record(ledger, tidings, { conversation: 'C1' });
    record(ledger, tidings, { conversation: 'C1' });
    const newestForgotten = event('', day - ledger.entries.length);
    if (ledger.entries.length < day) expect(isNews(newestForgotten, ledger.marks.fishing, day * DAY)).toBe(false);
  }
  expect([ledger.entries.length, Object.keys(ledger.threads).length]).toEqual([40, 40]);
});
