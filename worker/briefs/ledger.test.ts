import { expect, onTestFinished, test, vi } from 'vitest';
import { testBackbone } from '../../test/support/backbone.ts';
import { entryOf, isNews, pairUp } from './compare.ts';
import { changeLedger, emptyLedger, loadLedger, record, whileReserved } from './ledger.ts';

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

test('a reservation outlasts its minute only while its post is being written', async () => {
  const backbone = testBackbone();
  vi.useFakeTimers({ toFake: ['Date', 'setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const held = (reply) => ({ reply, briefed: [], corrections: [], covers: [], at: 0, reservedAt: Date.now() });
  const reserved = async () => (await loadLedger(backbone, 'area')).reserved;
  await changeLedger(backbone, 'area', (ledger) => ledger.reserved.push(held('slow'), held('stopped')));

  let fail;
  const writing = whileReserved(backbone, 'area', 'slow', new Promise((_, reject) => (fail = reject)));
  for (let renewal = 0; renewal < 4; renewal++) {
    const before = Date.now();
    vi.advanceTimersByTime(20_000);
    await vi.waitFor(async () => expect((await reserved())[0].reservedAt).toBeGreaterThan(before), 5000);
    // Waits for the renewal to let go of the lock.
    await changeLedger(backbone, 'area', () => {});
  }
  expect((await reserved()).map(({ reply }) => reply)).toEqual(['slow']);

  fail(new Error('Stopped.'));
  await expect(writing).rejects.toThrow('Stopped.');
  expect(vi.getTimerCount()).toBe(0);
  vi.advanceTimersByTime(60_000);
  expect(await reserved()).toEqual([]);
});
