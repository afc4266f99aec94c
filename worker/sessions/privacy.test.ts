import { expect, test } from 'vitest';
import { loadFile } from '../../core/files.ts';
import { lastText, remarks } from '../../test/support/fake-model.ts';
import { testWorker } from '../../test/support/worker.ts';
import { readAudit } from '../audit.ts';

const FISHING = 'fishing panama last month';

test("each person's question runs with their own token, even in one thread at one time", async () => {
  const { ask, simulator } = await testWorker();
  await Promise.all([ask('fishing panama 7d'), ask('rendezvous panama 7d', { user: 'ben' })]);
  const usersOf = (type) =>
    new Set(
      simulator.requests
        .filter(({ variables }) => JSON.stringify(variables).includes(type))
        .map(({ username }) => username),
    );
  expect(usersOf('fishing_activity_history')).toEqual(new Set([simulator.accounts[0].username]));
  expect(usersOf('standard_rendezvous')).toEqual(new Set([simulator.accounts[1].username]));
});

test('someone who is not signed in gets a private link and no data', async () => {
  const { ask, simulator, model } = await testWorker({ script: () => remarks('Hello.') });
  for (const text of [FISHING, 'what is going on?', 'set area ghana']) {
    expect(await ask(text, { user: 'cy' })).toMatchObject({
      visibility: 'asker',
      text: expect.stringContaining('https://shippy.example/login/'),
    });
  }
  expect([simulator.requests, model.requests.items]).toEqual([[], []]);
});

test('a colleague is told only what was posted in that thread for all to see', async () => {
  const { ask, model, simulator } = await testWorker({ script: () => remarks('Noted.') });
  const aoi = simulator.accounts[0].aois[0].name;
  await ask('fishing ghana last month');
  await ask('an unseen slash question', { unseen: true });
  await ask('words in another thread', { thread: 'other' });
  await ask(`fishing ${aoi} last month`);
  await ask('words after the private result');
  await ask('what did she find?', { user: 'ben' });
  const told = JSON.stringify(model.requests.items.at(-1).messages);
  expect(told).toContain('Ghana');
  expect(told).not.toMatch(new RegExp(`unseen slash|another thread|${aoi}|private result|\\.json`));
});

test("one person's threads do not mix", async () => {
  const { ask, model } = await testWorker({ script: () => remarks('Noted.') });
  await ask('fishing ghana 7d', { audience: 'direct', thread: 'a' });
  await ask('fishing fiji 7d', { audience: 'direct', thread: 'b' });
  await ask('and was it so before?', { audience: 'direct', thread: 'a' });
  expect(lastText(model.requests.items[0])).toContain('Ghana');
  expect(lastText(model.requests.items[0])).not.toContain('Fiji');
});

test.each(['outsiders', 'unknown'])(
  'with an audience of %s, an answer goes to the asker, who alone can share it',
  async (audience) => {
    const { ask, click, replies } = await testWorker();
    const { id, visibility, answer } = await ask(FISHING, { audience });
    expect(visibility).toBe('asker');
    expect(answer.buttons.map(({ action }) => action)).toContain('share');
    const posted = () =>
      replies.items.filter(({ step }) => step.visibility === 'conversation' && JSON.stringify(step).includes('Panama'));

    for (const action of ['share', 'export', 'explain']) {
      expect((await click(action, id, { user: 'ben', audience })).text).toContain('Only the person who asked');
    }
    expect(posted()).toEqual([]);
    const inPrivate = { conversation: 'D1', audience: 'direct' };
    await click('share', id, inPrivate);
    await replies.until(() => posted().length > 0);
    expect((await click('share', id, inPrivate)).text).toContain('already done');
    expect(posted().map(({ address }) => address.conversation)).toEqual(['C1']);
  },
);

test("once a result uses an account's own area, the rest of the session is private", async () => {
  const { ask, simulator } = await testWorker();
  expect((await ask(FISHING)).visibility).toBe('conversation');
  expect((await ask(`fishing ${simulator.accounts[0].aois[0].name} 7d`)).visibility).toBe('asker');
  expect((await ask(FISHING)).visibility).toBe('asker');
  expect((await ask('entries panama 7d', { thread: 'other' })).visibility).toBe('asker');
  expect((await ask(FISHING, { thread: 'third' })).visibility).toBe('conversation');
});

test("setting an AOI as the channel's area is consent for that audience only", async () => {
  const { ask, simulator } = await testWorker();
  await ask(`set area ${simulator.accounts[0].aois[0].name}`);
  expect((await ask('entries 7d', { thread: 'a' })).visibility).toBe('conversation');
  expect((await ask('entries 7d', { thread: 'b', audience: 'outsiders' })).visibility).toBe('asker');
});

test('a thread that was continued in a direct message never returns to the channel', async () => {
  const { ask, replies } = await testWorker({ script: () => remarks('Noted.') });
  await ask(FISHING);
  const { threadKey } = replies.items[0];
  await ask('something in confidence', { conversation: 'D1', audience: 'direct', threadKey });
  expect((await ask('what did I say?')).visibility).toBe('asker');
});

test('Redis holds no question, result, user id or token in the clear', async () => {
  const { ask, backbone, simulator } = await testWorker();
  await ask(FISHING);
  const keys = await backbone.redis.keys(`${backbone.prefix}:*`);
  const strings = (await Promise.all(keys.map((key) => backbone.redis.get(key).catch(() => '')))).join();
  expect(
    keys.filter((key) => /:record:(session|exchange|result|account|audit):/.test(key)).length,
  ).toBeGreaterThanOrEqual(6);
  expect(keys.join() + strings).not.toMatch(new RegExp(`panama|T1:ana|${simulator.accounts[0].token}`, 'i'));
});

test("forget erases one person's history, results, credentials and files, and leaves the audit", async () => {
  const { ask, click, backbone, replies } = await testWorker();
  const { id } = await ask(FISHING);
  await replies.find(({ step }) => step.type === 'files');
  const [file] = (await click('export', id, {}, 'csv')).files;
  expect(await loadFile(backbone.store, file)).toBeDefined();

  expect((await ask('forget')).text).toContain('Audit records remain');
  expect(await loadFile(backbone.store, file)).toBeUndefined();
  const kinds = (await backbone.store.names('')).map((name) => name.split(':')[0]);
  expect(kinds.sort()).toEqual(['account', 'audit', 'audit', 'audit']);
  expect((await readAudit(backbone.store).next()).value.user).toBe('slack:T1:ana');
  expect((await ask(FISHING)).text).toContain('not signed in');
  expect((await ask(FISHING, { user: 'ben' })).text).toContain('apparent fishing');
});

test.each([
  ['Stop!', 'stop'],
  ['log out', 'logout'],
  ['forget', 'forget'],
])('"%s" leaves an audit record of who asked', async (typed, question) => {
  const { ask, backbone } = await testWorker();
  const { id } = await ask(typed, { user: 'ben' });
  const records = [];
  for await (const record of readAudit(backbone.store)) records.push(record);
  expect(records).toMatchObject([{ id, user: 'slack:T1:ben', question, answer: '', commands: [], dollars: 0 }]);
});

test('a turn that forget interrupts leaves nothing behind', async () => {
  const { ask, send, answerTo, backbone, model } = await testWorker({ script: () => new Promise(() => {}) });
  const id = await send('a long question');
  await model.requests.until((all) => all.length === 1);
  await ask('forget');
  expect((await answerTo(id)).text).toContain('Stopped');
  expect((await backbone.store.names('')).filter((name) => !/^(audit|account):/.test(name))).toEqual([]);
});

test('a password typed after any spelling of "login" reaches neither the model nor the audit log', async () => {
  const { ask, model, backbone } = await testWorker({ script: () => remarks('Noted.') });
  const words = [
    'login',
    'Log in',
    'sign-in',
    'signin:',
    'log  in',
    'sign\u00a0in',
    'log\u200bin',
    '`login`',
    '**Log in**:',
  ];
  for (const text of [...words.map((word) => `${word} ana hunter2`), '_login ana hunter2_']) {
    expect((await ask(text)).text).toContain('Never put a password');
  }
  const records = [];
  for await (const record of readAudit(backbone.store)) records.push(record);
  expect(records).toHaveLength(10);
  expect(JSON.stringify([records, model.requests.items])).not.toContain('hunter2');
});

test("a guest who joins later is not told of the channel's AOI", async () => {
  const { ask, model, simulator } = await testWorker({ script: () => remarks('Noted.') });
  const { name } = simulator.accounts[0].aois[0];
  await ask(`set area ${name}`);
  expect((await ask('status', { user: 'ben' })).text).toContain(name);
  const guest = { user: 'ben', guest: true, audience: 'outsiders', thread: 'later' };
  expect((await ask('status', guest)).text).not.toContain(name);
  await ask('which area is this channel about?', guest);
  expect(lastText(model.requests.items[0])).not.toContain(name);
});

test('a targeted message in Teams stays private, and leaves the rest of the chat open', async () => {
  const { ask, model } = await testWorker({ script: () => remarks('Noted.') });
  const address = { platform: 'teams', tenant: 'T1', conversation: 'C1', thread: 'C1' };
  const targeted = { address, unseen: true };
  expect((await ask('a tip in confidence', targeted)).visibility).toBe('asker');
  expect((await ask('what did I say?', targeted)).visibility).toBe('asker');
  expect((await ask('what did I say?', { address })).visibility).toBe('conversation');
  const told = model.requests.items.map(({ messages }) => JSON.stringify(messages).includes('in confidence'));
  expect(told).toEqual([true, true, false]);
});
