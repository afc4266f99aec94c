import { EventEmitter, once } from 'node:events';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startBotsRig } from '../../test/support/bots-rig.ts';
import { startFakeSlack } from '../../test/support/fake-slack.ts';
import { typedText } from './typed-text.ts';

async function setUp(slackOptions, rigOptions) {
  const slack = await startFakeSlack(slackOptions);
  return { slack, rig: await startBotsRig(slack, rigOptions) };
}

describe('over HTTP', () => {
  test('a wrong or old signature gets 401, and the address can be verified', async () => {
    const { slack } = await setUp();
    expect((await slack.mention('dark', { secret: 'wrong' })).status).toBe(401);
    expect((await slack.mention('dark', { sentAt: Date.now() - 6 * 60_000 })).status).toBe(401);
    expect((await slack.deliver({ type: 'url_verification', challenge: 'abc' })).body).toEqual({ challenge: 'abc' });
  });

  test('a Redis that hangs gets Slack a 500, and the retry does not run twice', async () => {
    const { slack, rig } = await setUp({}, { relayed: true });
    rig.relay.freeze();
    const sent = await slack.mention('first');
    expect(sent.status).toBe(500);
    rig.relay.mend();
    expect((await slack.deliver(sent.payload)).status).toBe(200);
    await slack.mention('last', { thread: sent.thread });
    expect([await rig.next(), await rig.next()].map(({ content }) => content.text)).toEqual(['first', 'last']);
  });

  test.each([
    ['message', 'app_mention'],
    ['app_mention', 'message'],
  ])('a post that comes as %s and then as %s runs once, and edits and bots not at all', async (...types) => {
    const { slack, rig } = await setUp();
    const post = { user: 'U0ANA', channel: 'C0OPS', channel_type: 'channel', ts: '1.1', text: '<@U0SHIPPY> once' };
    const inThread = { ...post, type: 'app_mention', thread_ts: '1.1' };
    const events = [
      ...types.map((type) => ({ ...post, type })),
      { ...post, type: 'app_mention', edited: { ts: '1.2' }, text: '<@U0SHIPPY> edited' },
      { ...inThread, ts: '1.3', bot_id: 'B0OTHER' },
      { ...inThread, ts: '1.4', type: 'message', channel_type: 'im', subtype: 'message_changed' },
      { ...inThread, ts: '1.5', subtype: 'thread_broadcast', text: '<@U0SHIPPY>' },
    ];
    for (const event of events) expect((await slack.deliver(slack.envelope(event))).status).toBe(200);
    expect([await rig.next(), await rig.next()].map(({ content }) => content.text)).toEqual(['once', '']);
  });
});

describe('in Socket Mode', () => {
  test('an event is acknowledged only once it is queued', async () => {
    const { slack, rig } = await setUp({ socketMode: true }, { relayed: true });
    rig.relay.cut();
    await new Promise((resolve) => rig.botsBackbone.redis.once('close', resolve));
    let isAcknowledged = false;
    void slack.mention('lost').then(() => {
      isAcknowledged = true;
    });
    await slack.deliver(slack.envelope({ type: 'reaction_added' }));
    rig.relay.mend();
    await new Promise((resolve) => rig.botsBackbone.redis.once('ready', resolve));
    const sent = await slack.mention('kept');
    await rig.answer(await rig.next(), 'Answered.');
    expect((await slack.answerTo(sent)).text).toBe('Answered.');
    expect(isAcknowledged).toBe(false);
    expect((await slack.slash('help')).body.text).toBe('Working on it…');
  });

  test('a socket that goes deaf is noticed, reported and reopened, through an outage', async () => {
    const { slack, rig } = await setUp({ socketMode: true });
    await slack.until(() => slack.sockets[0].pongs > 0);
    expect(rig.isReady()).toBe(true);
    slack.fail('apps.connections.open', { status: 503 });
    slack.sockets[0].isDeaf = true;
    await slack.until(() => slack.calls.some(({ result }) => result?.status === 503));
    expect(rig.isReady()).toBe(false);
    await slack.until(() => slack.sockets[1]);
    await slack.mention('heard');
    expect([(await rig.next()).content.text, rig.isReady()]).toEqual(['heard', true]);
  });
});

describe('a slash command', () => {
  test('is acknowledged before any look-up, and its answer begins a thread with its history', async () => {
    const { slack, rig } = await setUp();
    const gate = new EventEmitter();
    slack.fail('conversations.info', { until: once(gate, 'open') });
    const sent = await slack.slash('dark 24h');
    expect(sent.body).toEqual({ response_type: 'ephemeral', text: 'Working on it…' });
    gate.emit('open');
    const request = await rig.next();
    await rig.settled(request);
    expect([request.unseen, slack.messages]).toEqual([true, []]);
    await rig.answer(request, 'Two.', { files: [await rig.file(request, 'dark.csv', 'id')] });
    const answer = await slack.answerTo(sent);
    expect([answer.thread, answer.onlyFor, (await slack.file()).thread]).toEqual([undefined, undefined, answer.id]);
    await slack.mention('and yesterday?', { thread: answer.id });
    expect((await rig.next()).threadKey).toBe(request.threadKey);
    for (const { raw } of slack.messages) expect(raw).toMatchObject({ unfurl_links: 'false', unfurl_media: 'false' });
  });

  test('gets a passing remark through its response URL, where the bot is no member too', async () => {
    const { slack, rig } = await setUp();
    const sent = await slack.slash('help', { channel: 'C0ABSENT' });
    await rig.answer(await rig.next(), 'Commands.', { passing: true });
    expect(await slack.answerTo(sent)).toMatchObject({ text: 'Commands.', onlyFor: 'U0ANA' });
  });

  test.each(['C0ABSENT', 'C0UNLISTED'])('in %s is answered directly, with how to invite the bot', async (channel) => {
    const { slack, rig } = await setUp();
    const sent = await slack.slash('dark', { channel });
    const request = await rig.next();
    await rig.step(request, { type: 'progress', language: 'en' });
    await rig.answer(request, 'Two.');
    expect((await slack.privateAnswerTo(sent)).text).toMatch(/^Two\..*\/invite @Shippy/s);
    expect(await slack.answerTo(sent)).toMatchObject({ onlyFor: 'U0ANA', text: expect.stringContaining('/invite') });
  });

  test("is direct only in the asker's own conversation with the bot", async () => {
    const { slack, rig } = await setUp();
    await slack.slash('dark', { channel: 'DU0ANA' });
    expect((await rig.next()).audience.kind).toBe('direct');
    await slack.slash('dark', { channel: 'D0TWOPEOPLE' });
    expect((await rig.next()).audience.kind).toBe('unknown');
  });

  test('whose response URL is on another host is not answered there', async () => {
    const [{ slack, rig }, elsewhere] = [await setUp(), await startFakeSlack()];
    const command = { command: '/shippy', team_id: slack.team, channel_id: 'C0OPS', user_id: 'U0ANA' };
    await slack.deliver({ ...command, response_url: `${elsewhere.url}/respond/0` });
    await rig.answer(await rig.next(), 'Commands.', { passing: true });
    expect([(await slack.message(() => true)).onlyFor, elsewhere.calls]).toEqual(['U0ANA', []]);
  });
});

test("threads in a direct conversation are apart, and the one under a private answer has the question's key", async () => {
  const { slack, rig } = await setUp();
  const sent = await slack.mention('dark', { channel: 'C0CONNECT' });
  const request = await rig.next();
  expect(request.audience.outsiders).toEqual(['T0OTHER', 'U0FOREIGN']);
  await rig.answer(request, 'Private.', { visibility: 'asker' });
  const keyOf = async (options) => (await slack.dm('and yesterday?', options)) && (await rig.next()).threadKey;
  expect(await keyOf({ thread: (await slack.privateAnswerTo(sent)).id })).toBe(request.threadKey);
  expect(new Set([request.threadKey, await keyOf(), await keyOf()]).size).toBe(3);
});

test('a large channel takes a few calls, and a rate limit falls back on the last audience', async () => {
  const members = Array.from({ length: 500 }, (_, n) => `U${n}`);
  const users = Object.fromEntries(members.slice(400).map((id) => [id, { team_id: 'T0OTHER' }]));
  const { slack, rig } = await setUp({ channels: { C0BIG: { members } }, users });
  await slack.mention('dark', { channel: 'C0BIG', user: 'U1' });
  const { audience } = await rig.next();
  expect(audience.outsiders).toEqual(members.slice(400));
  expect(slack.calls.filter(({ method }) => method === 'users.info')).toHaveLength(1);
  slack.fail('conversations.info', { status: 429, headers: { 'retry-after': '30' } });
  await slack.mention('dark', { channel: 'C0BIG' });
  expect((await rig.next()).audience).toEqual(audience);
  await slack.mention('dark', { channel: 'C0OPS' });
  expect((await rig.next()).audience.kind).toBe('unknown');
});

test('an answer that is waiting out a rate limit at shutdown is handed back, and delivered once', async () => {
  const { slack, rig } = await setUp();
  slack.fail('chat.update', { status: 429, headers: { 'retry-after': '600' } });
  const sent = await slack.mention('dark');
  await rig.answer(await rig.next(), 'Two.');
  await slack.until(() => slack.calls.some(({ result }) => result?.status === 429));
  await rig.stop();
  await rig.start();
  await slack.answerTo(sent);
  expect(slack.messages.map(({ versions }) => versions)).toEqual([['Working on it…', 'Two.']]);
});

test("progress uses only a share of the workspace's updates", async () => {
  const { slack, rig } = await setUp();
  await slack.mention('dark');
  const request = await rig.next();
  for (let n = 0; n < 40; n++) {
    await rig.step(request, { type: 'progress', language: 'en', text: `Step ${n}` });
    await expect.poll(() => rig.backbone.replies.backlog(), { interval: 1 }).toBe(0);
  }
  // The budget is by the minute, and the test may straddle two.
  expect(slack.messages[0].versions.length - 1).toBeGreaterThanOrEqual(15);
  expect(slack.messages[0].versions.length - 1).toBeLessThanOrEqual(30);
});

test.each([
  ['gets no response', { drop: 'response' }, 1],
  ['is blocked', { status: 200, body: { ok: false, error: 'slack_connect_file_upload_sharing_blocked' } }, 0],
])('an upload that %s is not repeated, and the answer links to the file', async (_, fault, shown) => {
  const { slack, rig } = await setUp();
  slack.fail('upload', { status: 500 });
  slack.fail('files.completeUploadExternal', fault);
  const sent = await slack.mention('export csv');
  const request = await rig.next();
  await rig.answer(request, 'Here.', { files: [await rig.file(request, 'events.csv', 'id')] });
  await rig.settled(request);
  expect(slack.files.filter(({ channel }) => channel)).toHaveLength(shown);
  expect(await (await fetch((await slack.answerTo(sent)).links[0])).text()).toBe('id');
});

test("App Home shows the sign-in state in the person's language", async () => {
  const { slack, rig } = await setUp({ users: { U0BEN: { locale: 'es-LA' } } });
  const worker = rig.backbone.calls.serve({ isSignedIn: async ({ id }) => id === 'U0ANA' });
  onTestFinished(() => worker.close());
  for (const user of ['U0ANA', 'U0BEN'])
    await slack.deliver(slack.envelope({ type: 'app_home_opened', tab: 'home', user }));
  expect((await slack.until(() => slack.homes.U0ANA)).text).toMatch(/You are signed in.*\/shippy fishing/s);
  expect((await slack.until(() => slack.homes.U0BEN)).text).toContain('No ha iniciado sesión');
});

test.each([
  ['<@U1> dark 24h', 'dark 24h'],
  ['<@U1|shippy>: dark', 'dark'],
  ['dark ghana <@U1>', 'dark ghana'],
  ['vessel <tel:999123456|999123456>', 'vessel 999123456'],
  ['near <tel:8.5-79.2|8.5 -79.2>', 'near 8.5 -79.2'],
  ['<http://mar.co|mar.co> speed &gt; 5 &amp;&amp; &lt;@U2&gt; &amp;lt;', 'mar.co speed > 5 && <@U2> &lt;'],
  ['<https://a.example/?x=1&amp;y=2>', 'https://a.example/?x=1&y=2'],
  ['<https://a.example/event/1|this event>', 'this event (https://a.example/event/1)'],
  ['ask <@U2> in <#C1|ops> <!here>', 'ask @U2 in #ops @here'],
  ['`fishing\u00a0panama` *last month* _now_', 'fishing panama last month now'],
  ['dark_rendezvous 2 * 3 * 4', 'dark_rendezvous 2 * 3 * 4'],
])('%s was typed as %s', (text, typed) => {
  expect(typedText(text, 'U1')).toBe(typed);
});
