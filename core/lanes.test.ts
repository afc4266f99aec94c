import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { testBackbone, testEnvironment } from '../test/support/backbone.ts';
import { recorder } from '../test/support/recorder.ts';
import { createLanes } from './lanes.ts';

function setUp() {
  const backbone = testBackbone();
  const lanes = createLanes(backbone, 'test', z.string());
  const consume = (concurrency, handle) => {
    const consumer = lanes.consume(concurrency, handle);
    onTestFinished(() => consumer.close());
    return consumer;
  };
  return { backbone, lanes, consume, seen: recorder() };
}

test('two consumers keep each lane in order, without overlap or loss', async () => {
  const { backbone, lanes, consume, seen } = setUp();
  const busy = new Set();
  const handle = async (item) => {
    const [lane] = item.split('/');
    const overlapped = busy.has(lane);
    busy.add(lane);
    await backbone.redis.ping();
    busy.delete(lane);
    seen.add(overlapped ? 'overlap' : item);
  };
  consume(5, handle);
  consume(5, handle);
  const items = Array.from({ length: 300 }, (_, n) => `lane${n % 10}/${n}`);
  for (const item of items) await lanes.push(item.split('/')[0], item);
  await seen.until((all) => all.length === items.length);
  const byLane = (list) => list.toSorted((a, b) => a.split('/')[0].localeCompare(b.split('/')[0]));
  expect(byLane(seen.items)).toEqual(byLane(items));
});

test('a slow lane does not hold up another', async () => {
  const { lanes, consume, seen } = setUp();
  consume(2, async (item) => {
    if (item === 'slow') await seen.find((each) => each === 'quick');
    seen.add(item);
  });
  await lanes.push('a', 'slow');
  await lanes.push('b', 'quick');
  expect(await seen.until((all) => all.length === 2)).toEqual(['quick', 'slow']);
});

test('an id is taken once, even after its item is done', async () => {
  const { lanes, consume, seen } = setUp();
  consume(1, async (item) => seen.add(item));
  expect(await lanes.push('a', 'first', 'id')).toBe(true);
  await seen.find((item) => item === 'first');
  expect(await lanes.push('a', 'again', 'id')).toBe(false);
  await lanes.push('a', 'last');
  expect(await seen.until((all) => all.includes('last'))).toEqual(['first', 'last']);
});

test('an item whose wake-up was lost is found by the sweep', async () => {
  const { backbone, lanes, consume, seen } = setUp();
  consume(1, async (item) => seen.add(item));
  await backbone.store.apply(lanes.handover('a', 'stranded').writes);
  expect(await seen.until((all) => all.length > 0)).toEqual(['stranded']);
});

test('an item sealed with an unknown key is kept, in order, until a consumer has that key', async () => {
  const before = testEnvironment();
  const after = { ...before, SHIPPY_SECRET_KEY: testEnvironment().SHIPPY_SECRET_KEY };
  const seen = recorder();
  const log = { warn: ({ err }) => seen.add(err.message) };
  const lanesOf = (environment) => createLanes({ ...testBackbone(environment), log }, 'test', z.string());
  await lanesOf(before).push('a', 'first');
  const keyless = lanesOf(after);
  await keyless.push('a', 'second');
  const stuck = keyless.consume(1, async (item) => seen.add(item));
  expect(await seen.find(Boolean)).toContain('Add it to SHIPPY_PREVIOUS_SECRET_KEYS');
  await stuck.close();
  const mended = lanesOf({ ...after, SHIPPY_PREVIOUS_SECRET_KEYS: before.SHIPPY_SECRET_KEY });
  const consumer = mended.consume(1, async (item) => seen.add(item));
  onTestFinished(() => consumer.close());
  const all = await seen.until((each) => each.includes('second'));
  expect(all.filter((each) => !each.includes('KEYS'))).toEqual(['first', 'second']);
});

test('a closing consumer hands its item back, and its late commit has no effect', async () => {
  const { backbone, lanes, consume, seen } = setUp();
  const first = consume(1, async (_item, claim) => {
    seen.add(claim);
    await once(claim.signal, 'abort');
    throw new Error('handed back');
  });
  await lanes.push('a', 'item');
  const stale = await seen.find(Boolean);
  await first.close();
  consume(1, async (_item, claim) => {
    const late = await stale.commit({ writes: backbone.store.writes('winner', 'stale') });
    const own = await claim.commit({ writes: backbone.store.writes('winner', 'new') });
    seen.add({ late, own, attempt: claim.attempt });
  });
  expect(await seen.find((each) => 'late' in each)).toEqual({ late: false, own: true, attempt: 2 });
  expect(await backbone.store.get('winner', z.string())).toBe('new');
  expect(await lanes.backlog()).toBe(0);
});

test("a quiet tenant's item goes ahead of a busy tenant's backlog", async () => {
  const { backbone, seen } = setUp();
  const lanes = createLanes(backbone, 'fair', z.string(), (item) => item);
  for (let lane = 0; lane < 100; lane++) await lanes.push(`busy${lane}`, 'busy');
  await lanes.push('quiet', 'quiet');
  const consumer = lanes.consume(1, async (item) => seen.add(item));
  onTestFinished(() => consumer.close());
  expect((await seen.until((all) => all.length === 101)).indexOf('quiet')).toBe(1);
});
