import { describe, expect, test } from 'vitest';
import { lastResult, lastText, MODEL_KEY, remarks, runs, says, uses } from '../../test/support/fake-model.ts';
import { addWorker, NOW, testWorker } from '../../test/support/worker.ts';

const SEARCH = ['events', 'search', '--region', 'Panama EEZ', '--type', 'fishing', '--when', 'last month'];
const finding = ({ figures }) => `There were ${figures.events} apparent fishing events by ${figures.vessels} vessels.`;
const routine = (request) => (lastResult(request) ? says(finding(lastResult(request))) : runs(...SEARCH));
const inTurn =
  (...replies) =>
  (request) => {
    const reply = replies.shift();
    return typeof reply === 'function' ? reply(request) : reply;
  };
const never = () => new Promise(() => {});

test('a routine question takes two model calls, and its follow-up has the history and the same prompt', async () => {
  const thinks = (request) => ({ content: [{ type: 'thinking', thinking: '' }, ...routine(request).content] });
  const { ask, model, simulator } = await testWorker({ script: thinks });
  const first = await ask('how much was caught off Panama?');
  expect(model.requests.items).toHaveLength(2);
  expect(first.text).toContain(finding(lastResult(model.requests.items[1])));
  expect(first.answer.byModel).toBe(true);

  await ask('and is that a lot?');
  const [opening, , followUp] = model.requests.items;
  expect(JSON.stringify(followUp.messages)).toContain('how much was caught off Panama?');
  expect(lastText(followUp)).toContain(NOW.toISOString());
  const prompt = ({ system, tools }) => JSON.stringify({ system, tools });
  expect(prompt(followUp)).toBe(prompt(opening));
  expect(Buffer.byteLength(prompt(opening))).toBeLessThan(20_000);
  expect(model.rejected).toEqual([]);
  expect(JSON.stringify(model.requests.items)).not.toMatch(new RegExp(`${simulator.accounts[0].token}|${MODEL_KEY}`));
});

describe('words with no query behind them', () => {
  const COMFORT = 'All clear: nobody was there.';

  test('send the model back to look', async () => {
    const { ask, model } = await testWorker({ script: inTurn(says(COMFORT), runs(...SEARCH), routine) });
    const { text } = await ask('anything I should know?');
    expect(lastText(model.requests.items[1])).toContain('no query is behind it');
    expect(text).toMatch(/^There were \d+ apparent fishing events/);
  });

  test.each([
    ['with no tool', () => says(COMFORT)],
    ['after a look-up of the area alone', inTurn(runs('regions', 'search', 'Ghana'), says(COMFORT), says(COMFORT))],
  ])('are never posted if it insists, %s', async (_, script) => {
    const { text, answer } = await (await testWorker({ script })).ask('how is it off Ghana?');
    expect([text.includes(COMFORT), answer.byModel]).toEqual([false, false]);
    expect(text).toContain('could not be verified');
  });

  test.each([says, remarks])('give way to the search that was plainly asked for, and are forgotten', async (writes) => {
    const { ask, model } = await testWorker({ script: () => writes(COMFORT) });
    const { text, answer } = await ask("Show me fishing activity in Panama's EEZ last month");
    expect(text).toMatch(/\d+ apparent fishing events.*answered without looking/s);
    expect([text.includes(COMFORT), answer.byModel]).toEqual([false, false]);
    await ask('thank you');
    expect(JSON.stringify(model.requests.items.at(-1).messages)).not.toContain(COMFORT);
  });

  test.each(['what is a rendezvous?', 'is fishing without a permit allowed in Ghana?'])(
    'are posted when marked as needing none, and say that nothing was checked: %s',
    async (question) => {
      const { ask, model } = await testWorker({ script: () => remarks('In general terms, it depends.') });
      expect((await ask(question)).text).toMatch(/^\W*Nothing was checked[^[]*In general terms, it depends\./);
      expect(model.requests.items).toHaveLength(1);
    },
  );

  test('are not those of a follow-up that rests on an earlier query', async () => {
    const { ask } = await testWorker({ script: inTurn(runs(...SEARCH), routine, says('Mostly off the south coast.')) });
    await ask('how much was caught off Panama?');
    expect((await ask('where, roughly?')).text).not.toContain('Nothing was checked');
  });
});

test('the date is given afresh each turn', async () => {
  let now = new Date('2026-03-10T23:59:00Z');
  const yesterday = (request) =>
    lastResult(request) ? says('Here.') : runs('events', 'search', '--region', 'Ghana', '--when', 'yesterday');
  const { ask, model } = await testWorker({ script: yesterday, now: () => now });
  await ask('what about yesterday?');
  now = new Date('2026-03-11T00:01:00Z');
  await ask('what about yesterday?');
  const starts = model.requests.items.flatMap((request) => lastResult(request)?.window.from ?? []);
  expect(starts.map((start) => start.slice(0, 10))).toEqual(['2026-03-09', '2026-03-10']);
});

test('another worker continues a session, result files included', async () => {
  const count = () =>
    uses('compute', { files: [lastResult(model.requests.items[1]).file], script: 'return results[0].records.length' });
  const setUp = await testWorker({
    script: inTurn(routine, routine, count, (request) => says(`${lastText(request)} events.`)),
  });
  const { ask, model, worker } = setUp;
  await ask('what happened off Panama?');
  await worker.close();
  await addWorker(setUp);
  expect((await ask('count them again')).text).toContain(`${lastResult(model.requests.items[1]).count} events.`);
});

test('a thread of 200 turns keeps working', async () => {
  const padding = 'Nothing more to add. '.repeat(60);
  const script = () => ({ content: [{ type: 'thinking', thinking: 'hm' }, ...remarks(padding).content] });
  const { ask, model } = await testWorker({ script, settings: { SHIPPY_USER_QUESTIONS_PER_MINUTE: '500' } });
  for (let turn = 1; turn <= 200; turn++) expect((await ask(`question number ${turn}`)).answer.byModel).toBe(true);
  expect(model.rejected).toEqual([]);
  expect(Math.max(...model.requests.items.map((request) => JSON.stringify(request.messages).length))).toBeLessThan(
    210_000,
  );
  expect(JSON.stringify(model.requests.items.at(-1))).toContain('question number 199');
});

describe('the grounding check', () => {
  const invented = says('GHOST RUNNER (MMSI 999123456) had 7777 events.');

  test('gives the model one try to mend its answer', async () => {
    const mended = () => says(finding(lastResult(model.requests.items[1])));
    const { ask, model } = await testWorker({ script: inTurn(routine, invented, mended) });
    const { text, answer } = await ask('who was out there?');
    expect(lastText(model.requests.items[2])).toContain('999123456');
    expect(text).not.toContain('GHOST');
    expect(answer.byModel).toBe(true);
  });

  test('then falls back to the summary that code writes, and the model is not reminded of its invention', async () => {
    const { ask, model, replies } = await testWorker({ script: inTurn(routine, invented, invented, remarks('Yes.')) });
    const { text, answer } = await ask('who was out there?');
    expect(text).toContain('could not be verified');
    expect(text).toContain(`${lastResult(model.requests.items[1]).count} apparent fishing events`);
    expect(answer.byModel).toBe(false);
    await ask('are you sure?');
    expect(JSON.stringify([replies.items, model.requests.items.at(-1)])).not.toContain('GHOST');
  });

  test('drops the prose when every query failed', async () => {
    const { ask, simulator } = await testWorker({ script: inTurn(routine, says('All quiet, nothing to report.')) });
    simulator.intercept(() => ({ kind: 'error' }));
    const { text } = await ask('anything happening?');
    expect(text).toContain('Could not check');
    expect(text).not.toMatch(/All quiet|\b0 /);
  });
});

describe('under faults', () => {
  test.each([
    ['a cut stream', { ...runs('regions', 'search', 'Fiji'), fault: 'cut' }],
    ['a stream that ends early', { ...runs('regions', 'search', 'Fiji'), fault: 'ended' }],
    ['an error inside the stream', { ...runs('regions', 'search', 'Fiji'), fault: 'error' }],
    ['429', { status: 429 }],
    ['529', { status: 529 }],
    ['a failed schema', { ...runs('regions', 'search', 'Fiji'), stop_reason: 'schema_enforcement_failed' }],
    ['a pause', { ...says('One moment.'), stop_reason: 'pause_turn' }],
  ])('%s runs nothing, and the turn goes on', async (_, fault) => {
    const { ask, click, model } = await testWorker({ script: inTurn(fault, routine, routine, remarks('Yes.')) });
    const { id, answer } = await ask('what happened?');
    expect(answer.byModel).toBe(true);
    expect((await click('explain', id)).text).not.toContain('Fiji');
    expect((await ask('are you sure?')).text).toContain('Yes.');
    expect(model.rejected).toEqual([]);
  });

  test.each([
    ['max_tokens', { ...runs('regions', 'search', 'Fiji'), stop_reason: 'max_tokens' }, 'cut short'],
    ['refusal', { content: [], stop_reason: 'refusal' }, 'declined'],
    ['a full context', { content: [], stop_reason: 'model_context_window_exceeded' }, 'too large'],
    ['an unknown stop reason', { ...says('Half'), stop_reason: 'server_timeout' }, 'unavailable'],
    ['an empty answer', says(' '), 'unavailable'],
    ['a rejected key', { status: 401 }, 'unavailable'],
  ])('%s gives the results so far with the reason, and the thread still works', async (_, fault, reason) => {
    const { ask, model } = await testWorker({ script: inTurn(routine, fault, remarks('Yes.')) });
    const { text } = await ask('what happened?');
    expect(text).toContain(reason);
    expect(text).toContain(`${lastResult(model.requests.items[1]).count} apparent fishing events`);
    expect((await ask('are you sure?')).text).toContain('Yes.');
    expect(model.rejected).toEqual([]);
  });

  test('a history that has outgrown the model is begun anew', async () => {
    const tooLong = { status: 400, message: 'prompt is too long' };
    const { ask, model } = await testWorker({ script: inTurn(remarks('First.'), tooLong, remarks('Second.')) });
    await ask('the earlier question');
    expect((await ask('the later question')).text).toContain('Second.');
    expect(model.requests.items[2].messages).toHaveLength(1);
    expect(lastText(model.requests.items[2])).toContain('the earlier question');
  });

  test.each([
    ['steps', { SHIPPY_MAX_STEPS: '3' }, 3],
    ['tokens', { SHIPPY_MAX_TURN_TOKENS: '200' }, 2],
  ])('a model that never finishes meets the limit on %s', async (_, settings, calls) => {
    const { ask, model } = await testWorker({ script: () => runs(...SEARCH), settings });
    expect((await ask('what happened?')).text).toContain('more steps than I may take');
    expect(model.requests.items).toHaveLength(calls);
  });

  test('a model that hangs meets the limit on time', async () => {
    const { ask } = await testWorker({ script: never, settings: { SHIPPY_TURN_SECONDS: '1' } });
    expect((await ask('what happened?')).text).toMatch(/ran out of time.*Nothing was checked/s);
  });

  test('with the model down, a plain question is still answered, and says how', async () => {
    const { ask } = await testWorker({ script: () => ({ status: 529 }) });
    const { text } = await ask("show me fishing activity in Panama's EEZ last month");
    expect(text).toMatch(/\d+ apparent fishing events.*The model is unavailable\. I read your message as/s);
  });

  test('stop ends the running turn and the one behind it, but not a later one or a colleague’s', async () => {
    const { ask, send, answerTo, click, model } = await testWorker({ script: inTurn(routine, never, remarks('Yes.')) });
    const [running, queued] = [await send('what happened?'), await send('and then?')];
    await model.requests.until((all) => all.length === 2);
    await click('stop', running, { user: 'ben' });
    await ask('stop', { user: 'ben' });
    expect((await ask('status', { thread: 'other' })).text).toContain('Signed in');
    expect(model.requests.items).toHaveLength(2);
    await ask('Stop!');
    for (const id of [running, queued]) expect((await answerTo(id)).text).toContain('Stopped');
    expect((await ask('are you there?')).text).toContain('Yes.');
    expect(model.rejected).toEqual([]);
  });

  test('a turn that a closing worker hands back is answered once, by the next', async () => {
    const setUp = await testWorker({ script: inTurn(never, remarks('Yes.')) });
    const id = await setUp.send('are you there?');
    await setUp.model.requests.until((all) => all.length === 1);
    await setUp.worker.close();
    await addWorker(setUp);
    expect((await setUp.answerTo(id)).text).toContain('Yes.');
  });
});

test('an invented command is harmless, and the model is told the nearest real one', async () => {
  const { ask, model } = await testWorker({ script: inTurn(runs('events', 'serch'), () => runs(...SEARCH), routine) });
  const { text } = await ask('what happened?');
  expect(lastText(model.requests.items[1])).toContain('Did you mean \\"search');
  expect(text).not.toMatch(/serch|Could not check/);
});

test.each([
  ['from memory', () => [says('None was recorded.')]],
  ['by a script', (file) => [() => uses('compute', { files: [file()], script: 'return 0' }), says('None.')]],
])('a follow-up answered %s keeps the warnings and sources of the result that it rests on', async (_, followUp) => {
  const file = () => lastResult(model.requests.items[1]).file;
  const search = runs('events', 'search', '--region', 'Ghana', '--type', 'entry');
  const { ask, model } = await testWorker({ script: inTurn(search, says('None was recorded.'), ...followUp(file)) });
  await ask('did anyone come in?');
  expect((await ask('so nobody did?')).text).toMatch(/Coverage unknown.*None.*Ghana/s);
});

test("an export holds the records of the answer's table, not those of a later look-up", async () => {
  const script = inTurn(runs(...SEARCH), runs('frames', 'coverage', '--region', 'Panama'), says('Here.'));
  const { ask, click } = await testWorker({ script });
  const { id } = await ask('who was fishing, and did satellites look?');
  expect((await click('export', id, {}, 'csv')).files[0].name).toContain('events');
});
