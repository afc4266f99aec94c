import { expect, test } from 'vitest';
import { eventRecord, listWorld } from '../../simulator/list-world.ts';
import { lastResult, lastText, runs, says, uses } from '../../test/support/fake-model.ts';
import { testWorker } from '../../test/support/worker.ts';

const BLIND = 'No satellite imaged';
const COMPUTED = "computed by the assistant's own script";
const search = (region, type, when = '24h') =>
  runs('events', 'search', '--region', region, '--type', type, '--when', when);

/** One fishing event and no images. `asks` has the model take these steps and then write a sentence. */
async function setUp() {
  const steps = [];
  const world = listWorld([eventRecord({ eventId: 'one', time: '2026-03-11T02:00:00Z', lat: 4, lon: -1.5 })]);
  const rig = await testWorker({ world, script: () => steps.shift() ?? says('So it seems.') });
  async function asks(user, ...given) {
    steps.push(...given);
    return (await rig.ask('and what do you make of it?', { user })).text;
  }
  function countLast(script = 'return results[0].records.length') {
    const { file } = lastResult(rig.model.requests.items.at(-1));
    return uses('compute', { files: [file], script });
  }
  return { ...rig, asks, countLast };
}

test("an earlier turn's result does not mend this turn's failure", async () => {
  const { asks, countLast, simulator } = await setUp();
  await asks('ana', search('Ghana', 'fishing'));
  simulator.intercept(() => ({ kind: 'error' }));
  expect(await asks('ana', countLast(), search('Ghana', 'fishing'))).toContain('Could not check');
});

test('a follow-up that runs another query keeps the warning of the last answer, which then lapses', async () => {
  const { asks } = await setUp();
  expect(await asks('ana', search('Ghana', 'detection'))).toContain(BLIND);
  expect(await asks('ana', search('Ghana', 'fishing'))).toContain(BLIND);
  expect(await asks('ana')).toContain(BLIND);
  expect(await asks('ana', search('Fiji', 'fishing'))).not.toMatch(new RegExp(`${BLIND}|Ghana`));
});

test('a follow-up that repeats a query takes the place of its earlier result', async () => {
  const { asks, simulator } = await setUp();
  simulator.intercept(({ operation }) => (/frame/i.test(operation) ? { kind: 'error' } : undefined));
  expect(await asks('ana', search('Ghana', 'detection'))).toContain('coverage is unknown');
  simulator.intercept(undefined);
  expect(await asks('ana', search('Ghana', 'detection'))).not.toContain('coverage is unknown');
});

test("a follow-up on a colleague's answer has its warnings and evidence, and not the asker's older ones", async () => {
  const { asks } = await setUp();
  await asks('ben', search('Fiji', 'fishing'));
  await asks('ana', search('Ghana', 'detection'));
  const text = await asks('ben');
  expect(text).toMatch(new RegExp(`${BLIND}.*So it seems.*Ghana.*Sources`, 's'));
  expect(text).not.toContain('Fiji');
  expect(await asks('ben', search('Ghana', 'fishing'))).toContain(`From an earlier answer: ${BLIND}`);
  expect(await asks('ana', search('Fiji', 'fishing'))).not.toContain(BLIND);
});

test('a follow-up on computed figures keeps their label, whoever asks', async () => {
  const { asks, countLast } = await setUp();
  await asks('ana', search('Ghana', 'fishing'));
  expect(await asks('ana', countLast())).toContain(COMPUTED);
  for (const user of ['ana', 'ben']) expect(await asks(user)).toMatch(new RegExp(`${COMPUTED}.*Ghana`, 's'));
});

test('beside a new query, the label stays only if a computed figure is repeated', async () => {
  const { asks, countLast, model } = await setUp();
  await asks('ana', search('Ghana', 'fishing'));
  await asks('ana', countLast('return JSON.stringify(results[0].records).length'));
  const repeats = says(`The total was ${lastText(model.requests.items.at(-1))}.`);
  expect(await asks('ana', search('Fiji', 'fishing'), repeats)).toContain(COMPUTED);
  expect(await asks('ana', search('Panama', 'fishing'))).not.toContain(COMPUTED);
});

test("an answer that is shared later reaches a colleague's model", async () => {
  const { ask, asks, click, model } = await setUp();
  const { id } = await ask('fishing ghana 24h', { audience: 'outsiders' });
  await asks('ben');
  expect(lastText(model.requests.items.at(-1))).not.toContain('TEST VESSEL');
  await click('share', id);
  await asks('ben');
  expect(lastText(model.requests.items.at(-1))).toContain('TEST VESSEL');
});
