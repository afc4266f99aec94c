import { readFileSync } from 'node:fs';
import { generateKeyPair } from 'jose';
import { expect, test } from 'vitest';
import { paragraph } from '../../core/answer.ts';
import { assetPath } from '../../core/assets.ts';
import { startBotsRig } from '../../test/support/bots-rig.ts';
import { startFakeTeams } from '../../test/support/fake-teams.ts';

async function setUp(teamsOptions, rigOptions) {
  const teams = await startFakeTeams(teamsOptions);
  return { teams, rig: await startBotsRig(teams, rigOptions) };
}

test('only an activity that the connector signed for this bot, tenant and service address is taken', async () => {
  const [{ teams, rig }, elsewhere] = [await setUp(), await startFakeTeams()];
  const spoiled = [
    { authorization: '' },
    { authorization: 'Bearer nonsense' },
    { signingKey: (await generateKeyPair('RS256')).privateKey },
    { claims: { exp: 1_000_000 } },
    { claims: { aud: 'another-bot' } },
    { claims: { iss: 'https://issuer.example' } },
    { claims: { serviceurl: elsewhere.url } },
    { activity: { channelId: 'webchat' } },
  ];
  for (const options of spoiled) expect([options, (await teams.dm('no', options)).status]).toEqual([options, 401]);
  expect((await teams.dm('no', { tenant: 'other-tenant' })).status).toBe(403);
  expect((await teams.dm('no', { activity: { serviceUrl: elsewhere.url } })).status).toBe(403);
  await teams.dm('yes');
  expect([(await rig.next()).content.text, elsewhere.calls]).toEqual(['yes', []]);
});

test('while the keys cannot be fetched, Teams gets a 500 and not a refusal', async () => {
  const { teams } = await setUp();
  teams.fail('keys', { status: 503 });
  const sent = await teams.dm('dark');
  expect([sent.status, (await teams.deliver(sent.payload)).status]).toEqual([500, 200]);
});

test('a government cloud and a further tenant need only settings, and a revoked token is renewed', async () => {
  const environment = { TEAMS_ALLOWED_TENANTS: 'Other-Tenant' };
  const { teams, rig } = await setUp({ issuer: 'https://api.botframework.us' }, { environment });
  const sent = await teams.dm('dark', { tenant: 'other-tenant' });
  const request = await rig.next();
  await rig.settled(request);
  teams.revokeToken();
  await rig.answer(request, 'Two.');
  expect((await teams.answerTo(sent)).text).toBe('Two.');
  expect(teams.calls.filter(({ method }) => method === 'token')).toHaveLength(2);
});

test('the demo takes unsigned activities, if their service address is on loopback', async () => {
  const { teams, rig } = await setUp({ unsigned: true }, { demo: { examples: [] } });
  expect((await teams.dm('no', { activity: { serviceUrl: 'file:///connector' } })).status).toBe(401);
  const sent = await teams.dm('dark');
  await rig.answer(await rig.next(), 'Two.');
  expect((await teams.answerTo(sent)).text).toBe('Two.');
});

test('a group chat is one thread, where only a mention is heard', async () => {
  const { teams, rig } = await setUp();
  const channel = '19:group@thread.v2';
  await teams.mention('not for the bot', { channel, activity: { entities: [] } });
  await teams.mention('an edit', { channel, activity: { type: 'messageUpdate' } });
  await teams.mention('first', { channel });
  await teams.mention(
    '<blockquote itemscope="">quoted</blockquote><p>ask&nbsp;<at>Ben</at>: 5 &lt; <b>6</b></p><blockquote>a<blockquote>b</blockquote>c</blockquote>',
    {
      channel,
    },
  );
  const [first, second] = [await rig.next(), await rig.next()];
  expect([first.content.text, second.content.text]).toEqual(['first', 'ask @Ben: 5 < 6']);
  expect([second.threadKey, second.audience.kind]).toEqual([first.threadKey, 'internal']);
});

test.each(['conversation', 'asker'])('a targeted message gets a targeted answer (%s)', async (visibility) => {
  const { teams, rig } = await setUp();
  await teams.slash('set area ghana');
  const request = await rig.next();
  await rig.answer(request, 'Done.', { visibility });
  await rig.answer(request, 'A remark.', { id: 'remark', passing: true });
  await rig.answer(request, 'Ana set the area.', { id: 'announcement' });
  await rig.settled(request);
  expect(request.unseen).toBe(true);
  expect(teams.messages.map(({ text, onlyFor }) => [text, onlyFor])).toEqual([
    ['Done.', 'ana'],
    ['A remark.', 'ana'],
    ['Ana set the area.', undefined],
  ]);
});

test('where targeted messages are refused, the answer goes to the personal chat', async () => {
  const { teams, rig } = await setUp();
  teams.fail('post', { status: 400, times: 99, when: ({ recipient }) => Boolean(recipient) });
  const sent = await teams.slash('dark');
  const request = await rig.next();
  await rig.answer(request, 'Two.');
  await rig.settled(request);
  expect(teams.messages).toEqual([await teams.privateAnswerTo(sent)]);
});

test("a model's answer has the AI label, citations and feedback, which reaches the worker", async () => {
  const { teams, rig } = await setUp();
  const sent = await teams.mention('why?');
  const request = await rig.next();
  const credit = { type: 'note', line: [{ text: 'Marine Regions', url: 'https://marineregions.org/' }] };
  const buttons = ['helpful', 'unhelpful', 'explain'].map((action) => ({ action, label: action }));
  await rig.answer(request, { blocks: [paragraph('{{DATE(2027-01-01T00:00:00Z)}}'), credit], buttons, byModel: true });
  const answer = await teams.answerTo(sent);
  expect(answer.raw).toMatchObject({
    channelData: { feedbackLoop: { type: 'default' } },
    entities: [
      { additionalType: ['AIGeneratedContent'], citation: [{ position: 1, appearance: { name: 'Marine Regions' } }] },
    ],
  });
  expect(answer.text).toMatch(/^\{\u2060\{DATE.*\nMarine Regions \[1\]$/);
  expect(answer.buttons.map(({ action }) => action)).toEqual(['helpful', 'unhelpful', 'explain']);
  expect(await teams.rate(answer, 'dislike', { user: 'ben' })).toMatchObject({ status: 200, body: {} });
  expect(await rig.next()).toMatchObject({
    person: { id: 'ben' },
    content: { action: 'unhelpful', reply: request.id },
  });
});

test('a picture too large for Teams becomes a link, and one wrong "not found" doubles nothing', async () => {
  const { teams, rig } = await setUp();
  await teams.dm('dark');
  const request = await rig.next();
  const wide = readFileSync(assetPath('infra/teams/color.png'));
  wide.writeUInt32BE(1025, 16);
  teams.fail('update', { status: 404 });
  await rig.answer(request, 'Two.', { files: [await rig.file(request, 'map.png', wide, 'image/png')] });
  await rig.settled(request);
  expect(teams.messages).toMatchObject([{ picture: undefined, links: [expect.stringMatching(/map\.png$/)] }]);
});

test('a card that is refused for its embedded map keeps its buttons, and shows the map from a link', async () => {
  const { teams, rig } = await setUp();
  const sent = await teams.dm('dark');
  const request = await rig.next();
  const png = readFileSync(assetPath('infra/teams/color.png'));
  teams.fail('update', { status: 413, times: 9, when: (activity) => JSON.stringify(activity).includes('base64') });
  const files = [await rig.file(request, 'map.png', png, 'image/png')];
  await rig.answer(request, { blocks: [paragraph('Two.')], buttons: [{ action: 'explain', label: 'How' }] }, { files });
  const { buttons, picture } = await teams.answerTo(sent);
  expect([buttons.length, Buffer.from(await (await fetch(picture.url)).arrayBuffer())]).toEqual([1, png]);
});
