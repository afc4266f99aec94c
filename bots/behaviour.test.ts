import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { note, paragraph } from '../core/answer.ts';
import { assetPath } from '../core/assets.ts';
import { userOf } from '../core/request.ts';
import { startBotsRig } from '../test/support/bots-rig.ts';
import { startFakeSlack } from '../test/support/fake-slack.ts';
import { startFakeTeams } from '../test/support/fake-teams.ts';

const PNG = readFileSync(assetPath('infra/teams/color.png'));
const link = (n) => `https://app.skylight.earth/event_id/${'e'.repeat(60)}_${n}?a=1&b=[2]`;
const EXPORT = { action: 'export', label: 'CSV', value: 'csv' };

const SLACK = {
  name: 'slack',
  start: startFakeSlack,
  ...{ ana: 'U0ANA', ben: 'U0BEN', guest: 'U0GUEST', ops: 'C0OPS', guests: 'C0GUESTS', shared: 'C0CONNECT' },
  ...{ post: 'chat.postMessage', update: 'chat.update', roster: 'conversations.members', open: 'conversations.open' },
  whisper: 'chat.postEphemeral',
  foreign: { team: 'T0OTHER' },
  refusal: { status: 200, body: { ok: false, error: 'invalid_blocks' } },
  removeBot: (channel) => Object.assign(channel, { is_member: false }),
  async fileIn(chat, message, name) {
    const file = await chat.file((each) => each.name === name);
    expect(file).toMatchObject({ channel: message.channel, thread: message.thread ?? message.id });
    return file.bytes;
  },
};
const TEAMS = {
  name: 'teams',
  start: startFakeTeams,
  ...{ ana: 'ana', ben: 'ben', guest: 'guest', ops: '19:ops@thread.tacv2', guests: '19:guests@thread.tacv2' },
  ...{ shared: '19:shared@thread.tacv2', post: 'post', update: 'update', roster: 'pagedmembers' },
  ...{ open: 'conversations', whisper: 'post' },
  foreign: { tenant: 'other-tenant' },
  refusal: { status: 400, body: { error: { code: 'BadSyntax' } } },
  removeBot: (channel) => Object.assign(channel, { hasBot: false }),
  async fileIn(chat, message, name) {
    if (name.endsWith('.png')) return (await chat.until(() => message.picture)).png;
    const url = await chat.until(() => message.links.find((each) => each.endsWith(name)));
    return Buffer.from(await (await fetch(url)).arrayBuffer());
  },
};

describe.each([SLACK, TEAMS])('$name', (on) => {
  async function setUp(options) {
    const chat = await on.start();
    const rig = await startBotsRig(chat, options);
    async function ask(sending) {
      const sent = await sending;
      expect(sent.status).toBe(200);
      return { sent, request: await rig.next() };
    }
    const inChannel = (channel) => chat.messages.filter((each) => each.channel === channel && !each.onlyFor);
    return { chat, rig, ask, inChannel };
  }

  describe('a question', () => {
    test('gets a placeholder, progress and then the answer, all in one message in its thread', async () => {
      const { chat, rig, ask } = await setUp();
      const { sent, request } = await ask(chat.mention('fishing in Trinidad &amp; Tobago'));
      expect(request).toMatchObject({
        person: { platform: on.name, id: on.ana, name: `User ${on.ana}` },
        ...{ guest: false, unseen: false, language: 'en', audience: { kind: 'internal' } },
        content: { text: 'fishing in Trinidad & Tobago' },
      });
      expect(userOf(request.person)).toBe(chat.userName());
      await chat.message(() => true);
      await rig.step(request, { type: 'progress', language: 'en', text: 'Searching…' });
      await chat.message(({ text }) => text === 'Searching…');
      await rig.answer(request, 'Three events.');
      await rig.answer(request, 'A second answer.');
      await rig.step(request, { type: 'progress', language: 'en', text: 'Late progress' });
      await rig.settled(request);
      const versions = ['Working on it…', 'Searching…', 'Three events.'];
      expect(chat.messages).toMatchObject([{ thread: sent.thread, versions, buttons: [] }]);
    });

    test('delivered three times runs once', async () => {
      const { chat, rig, ask } = await setUp();
      const { sent } = await ask(chat.mention('first'));
      for (const retry of ['1', '0']) {
        expect((await chat.deliver(sent.payload, { headers: { 'x-slack-retry-num': retry } })).status).toBe(200);
      }
      await ask(chat.mention('last', { thread: sent.thread }));
      expect(rig.requests.items.map(({ content }) => content.text)).toEqual(['first', 'last']);
    });

    test('is answered in its own place, whoever has written since', async () => {
      const { chat, rig, ask } = await setUp();
      const asked = [];
      for (const send of [() => chat.dm('a'), () => chat.mention('b'), () => chat.mention('c')]) {
        asked.push(await ask(send()));
      }
      asked.push(await ask(chat.dm('d', { user: on.ben })));
      for (const { request } of asked.toReversed()) await rig.answer(request, request.content.text);
      const answers = await Promise.all(asked.map(({ sent }) => chat.answerTo(sent)));
      expect(answers.map(({ text }) => text)).toEqual(['a', 'b', 'c', 'd']);
      expect(new Set(asked.map(({ request }) => request.threadKey)).size).toBe(4);
      expect(asked[0].request.audience.kind).toBe('direct');
      const followUp = await ask(chat.mention('and yesterday?', { thread: asked[1].sent.thread }));
      expect(followUp.request.threadKey).toBe(asked[1].request.threadKey);
    });

    test('and its answer survive a restart', async () => {
      const { chat, rig, ask } = await setUp();
      const { sent, request } = await ask(chat.mention('dark'));
      await chat.message(() => true);
      await rig.settled(request);
      await rig.stop();
      await rig.answer(request, 'After the restart.');
      await rig.start();
      expect((await chat.answerTo(sent)).versions).toEqual(['Working on it…', 'After the restart.']);
    });

    test('gets a 500 while Redis is down, and is taken when it comes again', async () => {
      const { chat, rig } = await setUp({ relayed: true });
      const turns = (state) => new Promise((resolve) => rig.botsBackbone.redis.once(state, resolve));
      rig.relay.cut();
      await turns('close');
      const sent = await chat.mention('dark');
      expect([sent.status, rig.isReady()]).toEqual([500, false]);
      expect((await fetch(`${rig.url}/login/secret`)).status).toBe(503);
      rig.relay.mend();
      await turns('ready');
      expect((await chat.deliver(sent.payload)).status).toBe(200);
      expect((await rig.next()).content.text).toBe('dark');
    });

    test('from another organisation is not served', async () => {
      const { chat, ask } = await setUp();
      await chat.mention('foreign', on.foreign);
      expect((await ask(chat.mention('own'))).request.content.text).toBe('own');
    });

    test('with distress words gets no placeholder ahead of the pointer', async () => {
      const { chat, rig, ask } = await setUp();
      const { request } = await ask(chat.mention('MAYDAY we are sinking'));
      await rig.answer(request, 'Call the rescue centre.', { id: 'pointer' });
      await rig.settled(request);
      expect(chat.messages.map(({ text }) => text)).toEqual(['Call the rescue centre.']);
      expect([request, await rig.next()].filter(({ isUrgent }) => isUrgent)).toHaveLength(1);
    });
  });

  describe('the audience', () => {
    test('has outsiders when a guest or another organisation can read, even one who has just joined', async () => {
      const { chat, ask } = await setUp();
      const audienceOf = async (channel) => (await ask(chat.mention('dark', { channel }))).request.audience;
      expect(await audienceOf(on.guests)).toEqual({ kind: 'outsiders', outsiders: [on.guest] });
      expect((await audienceOf(on.shared)).kind).toBe('outsiders');
      expect((await audienceOf(on.ops)).kind).toBe('internal');
      chat.channels[on.ops].members.push(...Array.from({ length: 600 }, (_, n) => `U${n}`), on.guest);
      expect(await audienceOf(on.ops)).toEqual({ kind: 'outsiders', outsiders: [on.guest] });
      expect((await ask(chat.mention('dark', { user: on.guest }))).request.guest).toBe(true);
    });

    test.each([{ status: 500 }, { drop: 'response' }])('is still known after one %o', async (fault) => {
      const { chat, ask } = await setUp();
      chat.fail(on.roster, fault);
      expect((await ask(chat.mention('dark'))).request.audience.kind).toBe('internal');
    });

    test('is unknown when it cannot be looked up, and internal where the operator says so', async () => {
      const { chat, ask } = await setUp({ environment: { SHIPPY_APPROVED_CHANNELS: on.guests } });
      chat.fail(on.roster, { status: 500, times: 3 });
      expect((await ask(chat.mention('dark'))).request.audience.kind).toBe('unknown');
      expect((await ask(chat.mention('dark', { channel: on.guests }))).request.audience.kind).toBe('internal');
    });

    test('never sees an answer for the asker, nor its files', async () => {
      const { chat, rig, ask, inChannel } = await setUp();
      const { sent, request } = await ask(chat.mention('dark', { channel: on.guests }));
      await rig.answer(request, { blocks: [paragraph('Secret.')], buttons: [EXPORT] }, { visibility: 'asker' });
      await rig.step(request, { type: 'files', files: [await rig.file(request, 'list.csv', 'a,b')] });
      const answer = await chat.privateAnswerTo(sent);
      expect(String(await on.fileIn(chat, answer, 'list.csv'))).toBe('a,b');
      expect(answer.text).toContain('Secret.');
      expect(inChannel(on.guests).map(({ versions }) => versions)).toEqual([
        ['Working on it…', 'I answered privately, in a direct message.'],
      ]);
      expect((await ask(chat.click(answer, 'export'))).request.threadKey).toBe(request.threadKey);
    });

    test('does not see it either when no direct message can be sent', async () => {
      const { chat, rig, ask, inChannel } = await setUp();
      chat.fail(on.open, { status: 403 });
      const { request } = await ask(chat.mention('dark', { channel: on.guests }));
      const files = [await rig.file(request, 'list.csv', 'a,b')];
      await rig.answer(request, 'Secret.', { visibility: 'asker', files });
      await rig.settled(request);
      const answer = await chat.message(({ text }) => text.includes('Secret.'));
      expect(answer.onlyFor).toBe(on.ana);
      expect(await (await fetch(answer.links[0])).text()).toBe('a,b');
      expect(JSON.stringify([inChannel(on.guests), chat.files])).not.toMatch(/Secret|list\.csv/);
    });
  });

  describe('an answer', () => {
    test('keeps its links and tables, and its text stays text', async () => {
      const { chat, rig, ask } = await setUp();
      const hostile =
        '<!channel> <@U0BEN> <at>Ben</at> <https://evil.example|click> [x](https://evil.example/a) www.evil.example';
      const cells = [{ text: 'MAR & SOL [2]', url: link(1) }, { text: hostile }];
      const blocks = [
        { type: 'warning', text: hostile },
        {
          type: 'paragraph',
          line: [
            { text: 'Bold', style: 'bold' },
            { text: 'Skylight', url: 'https://evil.example/' },
          ],
        },
        { type: 'table', columns: ['Vessel', 'Remark'], rows: [cells] },
        { type: 'table', columns: ['Second', ''], rows: [[{ text: '' }, { text: 'table' }]] },
        { type: 'list', items: [[{ text: 'user', url: 'https://app.skylight.earth@evil.example/' }]] },
        { type: 'code', text: hostile },
        note(hostile),
      ];
      for (const isRefused of [false, true]) {
        const { sent, request } = await ask(chat.mention('dark'));
        if (isRefused) chat.fail(on.update, on.refusal);
        await rig.answer(request, { blocks });
        const answer = await chat.answerTo(sent);
        expect(answer).toMatchObject({ links: [link(1)], mentions: [] });
        expect(answer.text).toContain(`MAR & SOL [2] ${isRefused ? '·' : '|'} `);
        expect(JSON.stringify(answer.raw)).not.toMatch(/<!|<@|<at>|evil\.example/);
      }
    });

    test('that is too long loses whole rows, says so, keeps its small print and attaches the rest', async () => {
      const { chat, rig, ask } = await setUp();
      const { sent, request } = await ask(chat.mention('fishing'));
      const rows = Array.from({ length: 200 }, (_, n) => [
        { text: `SÃO JOÃO Nº ${n}`, url: link(n) },
        { text: 'Panamá' },
      ]);
      await rig.answer(request, { blocks: [{ type: 'table', columns: ['Vessel', 'Flag'], rows }, note('Evidence.')] });
      const answer = await chat.answerTo(sent);
      const shown = Number(/Showing (\d+) of 200 rows/.exec(answer.text)[1]);
      expect(shown).toBeGreaterThan(20);
      expect(answer.links.filter((url) => !url.includes('/files/'))).toEqual(
        rows.slice(0, shown).map(([{ url }]) => url),
      );
      expect(answer.text).toContain('Evidence.');
      expect(String(await on.fileIn(chat, answer, 'answer.txt'))).toContain(link(199));
      expect(chat.calls.filter(({ method }) => method === on.update)).toHaveLength(1);
    });

    test('has its files, and a map that comes later, in its thread', async () => {
      const { chat, rig, ask } = await setUp();
      const { sent, request } = await ask(chat.mention('export csv'));
      await rig.answer(request, 'Here.', { files: [await rig.file(request, 'events.csv', 'id\n1')] });
      const files = [await rig.file(request, 'map.png', PNG, 'image/png')];
      await rig.step(request, { type: 'files', files });
      await rig.step(request, { type: 'files', files });
      await rig.settled(request);
      const answer = await chat.answerTo(sent);
      expect(await on.fileIn(chat, answer, 'map.png')).toEqual(PNG);
      expect(String(await on.fileIn(chat, answer, 'events.csv'))).toBe('id\n1');
      expect(chat.messages).toHaveLength(1);
      expect(chat.files?.length ?? 2).toBe(2);
    });

    test('waits out a rate limit and an outage, in order and without repeats', async () => {
      const { chat, rig, ask } = await setUp();
      const { request } = await ask(chat.mention('dark'));
      const isThird = (args) => JSON.stringify(args).includes('Part 3');
      chat.fail(on.update, { status: 429, headers: { 'retry-after': '1' }, when: isThird });
      chat.fail(on.update, { status: 503, when: isThird });
      const parts = [1, 2, 3, 4, 5].map((n) => `Part ${n}`);
      for (const [at, part] of parts.entries()) await rig.answer(request, part, at === 0 ? {} : { id: `part${at}` });
      await rig.settled(request);
      expect(chat.messages.map(({ text }) => text)).toEqual(parts);
      const [refused, retried] = chat.calls.filter(({ args }) => args && isThird(args));
      expect(retried.at - refused.at).toBeGreaterThanOrEqual(1000);
    });

    test('appears once although responses are lost', async () => {
      const { chat, rig, ask } = await setUp();
      chat.fail(on.post, { drop: 'response' });
      chat.fail(on.update, { drop: 'response' });
      const { request } = await ask(chat.mention('dark'));
      await rig.answer(request, 'The answer.');
      await rig.settled(request);
      expect(chat.messages.map(({ text }) => text)).toEqual(['Working on it…', 'The answer.']);
    });

    test('is posted anew if its placeholder was deleted, and directly if the bot was removed', async () => {
      const { chat, rig, ask } = await setUp();
      const first = await ask(chat.mention('dark'));
      await rig.settled(first.request);
      chat.messages.length = 0;
      await rig.answer(first.request, 'Still here.');
      expect((await chat.answerTo(first.sent)).text).toBe('Still here.');
      const second = await ask(chat.mention('dark'));
      on.removeBot(chat.channels[on.ops]);
      await rig.answer(second.request, 'Not lost.');
      expect((await chat.privateAnswerTo(second.sent)).text).toMatch(/^Not lost\.\nI cannot post where you asked/);
    });
  });

  describe('a click', () => {
    test('reaches the worker under the name of whoever clicked, and a passing reply goes to them alone', async () => {
      const { chat, rig, ask } = await setUp();
      const { sent, request } = await ask(chat.mention('dark'));
      const stop = await ask(chat.click(await chat.message(() => true), 'stop'));
      expect(stop.request).toMatchObject({
        isUrgent: true,
        threadKey: request.threadKey,
        content: { reply: request.id },
      });
      await rig.answer(request, { blocks: [paragraph('Two.')], buttons: [EXPORT] });
      const click = await ask(chat.click(await chat.answerTo(sent), 'CSV', { user: on.ben }));
      expect(click.request.person.id).toBe(on.ben);
      expect(click.request.content).toEqual({ type: 'click', action: 'export', reply: request.id, value: 'csv' });
      chat.fail(on.whisper, { drop: 'response' });
      await rig.answer(click.request, 'Not yours.', { passing: true });
      await rig.settled(click.request);
      expect(chat.messages.slice(1)).toMatchObject([{ text: 'Not yours.', onlyFor: on.ben, thread: sent.thread }]);
    });
  });

  describe('an attached file', () => {
    test('reaches the worker byte for byte', async () => {
      const { chat, rig, ask } = await setUp();
      const bytes = Buffer.from('\ufeffMMSI;Name\r\n999000001;Ñandú', 'utf16le');
      const { request } = await ask(chat.dm('watch add', { files: [{ name: 'list.csv', bytes }] }));
      const [file] = request.content.attachments;
      expect([file.name, await rig.backbone.store.getBytes(`file:${file.id}`)]).toEqual(['list.csv', bytes]);
    });

    test('holds up neither the placeholder nor a call of distress', async () => {
      const { chat, rig } = await setUp();
      let release;
      chat.fail('download', { times: 2, until: new Promise((resolve) => (release = resolve)) });
      const files = [{ name: 'photo.jpg', bytes: Buffer.from('photo') }];
      await chat.dm('MAYDAY, we are sinking', { files });
      expect(await rig.next()).toMatchObject({ isUrgent: true });
      await chat.dm('what is this?', { files, user: on.ben });
      await chat.until(() => chat.messages.length > 0);
      expect(rig.requests.items).toHaveLength(1);
      release();
      expect((await rig.next()).content.attachments).toHaveLength(1);
    });

    test("holds up neither its sender's next call of distress nor their stop", async () => {
      const { chat, rig } = await setUp();
      let release;
      chat.fail('download', { until: new Promise((resolve) => (release = resolve)) });
      const { thread } = await chat.dm('what is this?', {
        files: [{ name: 'photo.jpg', bytes: Buffer.from('photo') }],
      });
      for (const text of ['MAYDAY', 'stop']) {
        await chat.dm(text, { thread });
        expect(await rig.next()).toMatchObject({ isUrgent: true, content: { text } });
      }
      release();
      const ordered = () => rig.requests.items.filter(({ isUrgent }) => !isUrgent).map(({ content }) => content.text);
      await rig.requests.until(() => ordered().length === 2);
      expect(ordered()).toEqual(['what is this?', 'MAYDAY']);
    });

    test('that cannot be taken does not stop a call of distress, nor say that it did', async () => {
      const { chat, rig } = await setUp();
      const sent = await chat.dm('MAYDAY', { files: [{ name: 'video.mp4', bytes: Buffer.alloc(21 * 2 ** 20) }] });
      expect((await chat.answerTo(sent)).text).toContain('I read this message without them');
      await rig.requests.until(() => rig.requests.items.length === 2);
    });

    test('is refused by name when it is too large or on another host', async () => {
      const { chat, rig } = await setUp();
      const elsewhere = await on.start();
      const large = await chat.dm('area add', { files: [{ name: 'big.kml', bytes: Buffer.alloc(21 * 2 ** 20) }] });
      expect((await chat.answerTo(large)).text).toContain('big.kml is larger than 20 MB');
      const astray = await chat.dm('area add', { files: [{ name: 'far.kml', url: `${elsewhere.url}/download/0` }] });
      expect((await chat.answerTo(astray)).text).toContain('could not fetch far.kml');
      expect([elsewhere.calls, rig.requests.items]).toEqual([[], []]);
    });
  });

  describe('an unasked post', () => {
    async function setUpDigest(channel) {
      const parts = await setUp();
      const { request } = await parts.ask(parts.chat.mention('digest add', { channel }));
      await parts.rig.settled(request);
      const origin = { ...request, threadKey: 'digest', address: { ...request.address, thread: undefined } };
      let count = 0;
      async function post(id) {
        await parts.rig.answer(origin, `Digest ${id}`, { id, consent: { outsiders: request.audience.outsiders } });
        const wanted = ++count;
        const own = () => parts.rig.receipts.items.filter(({ reply }) => !reply.startsWith('settled'));
        await parts.rig.receipts.until(() => own().length === wanted);
        return own().at(-1);
      }
      const digests = () => parts.chat.messages.filter(({ text }) => text.startsWith('Digest'));
      return { ...parts, origin, post, digests };
    }

    test('begins a thread, once, and its receipt says where', async () => {
      const { chat, rig, ask, origin, post, digests } = await setUpDigest(on.guests);
      await ask(chat.dm('someone else writes', { user: on.ben }));
      chat.fail(on.update, { drop: 'response' });
      const receipt = await post('one');
      expect([receipt.outcome, await post('one')]).toEqual(['delivered', receipt]);
      expect(digests()).toMatchObject([{ channel: on.guests, thread: undefined }]);
      const [{ id }] = digests();
      await rig.answer({ ...origin, address: receipt.thread }, 'A correction.', { id: 'correction' });
      expect((await chat.message(({ text }) => text === 'A correction.')).thread).toBe(id);
      expect((await ask(chat.mention('why?', { channel: on.guests, thread: id }))).request.threadKey).toBe('digest');
    });

    test('is held back, and reported, when it is refused, an outsider has joined or the bot is gone', async () => {
      const { chat, post, digests } = await setUpDigest(on.ops);
      chat.fail(on.post, { ...on.refusal, times: 2 });
      expect((await post('refused')).outcome).toBe('failed');
      chat.channels[on.ops].members.push(on.guest);
      expect((await post('joined')).outcome).toBe('audience_changed');
      chat.channels[on.ops].members.pop();
      on.removeBot(chat.channels[on.ops]);
      expect((await post('removed')).outcome).toBe('gone');
      expect([digests(), chat.messages.length]).toEqual([[], 1]);
    });
  });
});

test('replies that wait for Slack hold up none for Teams', async () => {
  const [slack, teams] = await Promise.all([startFakeSlack(), startFakeTeams()]);
  const rig = await startBotsRig(slack, { environment: teams.environment });
  teams.connect(rig.url);
  await slack.mention('first');
  const request = await rig.next();
  slack.fail('chat.postMessage', { times: Infinity, status: 429, headers: { 'retry-after': '600' } });
  const waiting = Array.from({ length: 250 }, (_, at) => ({
    ...request,
    id: `reply-${at}`,
    threadKey: `thread-${at}`,
  }));
  await Promise.all(waiting.map((each) => rig.answer(each, 'for Slack')));
  const sent = await teams.mention('second');
  await rig.answer(await rig.next(), 'for Teams');
  expect((await teams.answerTo(sent)).text).toContain('for Teams');
});

test('the demo stays out of a real workspace whose settings it is given', async () => {
  const slack = await startFakeSlack({ socketMode: true });
  await startBotsRig(slack, { demo: { examples: [] } });
  expect([slack.calls, slack.sockets]).toEqual([[], []]);
});
