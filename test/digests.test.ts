import { Queue } from 'bullmq';
import { expect, test, vi } from 'vitest';
import { eventRecord, listWorld } from '../simulator/list-world.ts';
import { startDigestsRig } from './support/digests-rig.ts';
import { lastResult, lastText, remarks, runs, says, uses } from './support/fake-model.ts';

const on = (dayAndTime) => `2026-03-${dayAndTime}:00Z`;
const ghana = (eventId, time, more) => eventRecord({ eventId, time: on(time), lat: 4, lon: -1.5, ...more });
const dark = (eventId, time) =>
  ghana(eventId, time, { eventType: 'viirs', vessel: null, eventDetails: { detectionType: 'dark' } });
const meeting = (eventId, time, more) => ghana(eventId, time, { eventType: 'standard_rendezvous', ...more });
const DOWN = { kind: 'error', message: 'down' };

/** The clock starts at 11 March 06:00 UTC. */
async function setUp(events = [], options = {}) {
  const rig = await startDigestsRig({ world: listWorld(events), ...options });
  const postAt = async (time) => {
    const posts = await rig.at(on(time));
    expect(posts).toHaveLength(1);
    return posts[0];
  };
  return { ...rig, events, postAt };
}

test('a handover carries what is new or late, then corrections, watched vessels and coverage, in that order', async () => {
  const late = meeting('late;1773200000', '11T03:00', { createdAt: on('11T08:00') });
  const renamed = meeting('a;b;1773190000', '11T01:00');
  const [gone, moved, unlit] = [ghana('gone', '11T02:00'), ghana('moved', '11T02:30'), dark('unlit', '11T02:40')];
  const { say, at, events, eventsIn } = await setUp([ghana('old', '10T05:00'), renamed, gone, moved, unlit, late]);
  await say('set area ghana');
  await say('watch add 999000555 reason: tip');
  expect((await eventsIn(await say('brief'))).sort()).toEqual(['a;b;1773190000', 'gone', 'moved', 'unlit']);

  events.splice(events.indexOf(gone), 1);
  renamed.eventId = 'a;b;1773230000';
  moved.start = moved.end = { time: moved.start.time, point: { lat: -20, lon: -10 } };
  unlit.eventDetails.detectionType = 'ais_correlated';
  unlit.vessels.vessel0 = { mmsi: 999_000_002, name: 'FOUND' };
  await at(on('11T18:00'));
  const second = await say('handover');
  expect(await eventsIn(second)).toEqual(['late;1773200000']);
  expect(second.text).toMatch(
    /New since 11 Mar 06:00.*Rendezvous \(late\).*Corrections.*Watched vessels.*No position found: MMSI 999000555.*Coverage/s,
  );
  expect(second.text.match(/(Withdrawn|Now matched).* UTC,/g)).toEqual([
    'Withdrawn: Apparent fishing, TEST VESSEL (PAN, 999000001), 11 Mar 02:00 UTC,',
    'Now matched to AIS: Night lights, FOUND (999000002), 11 Mar 02:40 UTC,',
  ]);
  const third = await say('brief');
  expect(third.text).toMatch(/Nothing new.*Corrections\nNone/s);
  expect(third.text).toContain('No satellite imaged this area');
});

test('a busy day buries no late arrival, rendezvous or watched vessel, and the whole list is attached', async () => {
  const { say, at, events, eventsIn } = await setUp();
  await say('watch add 999000007');
  await say('brief me on ghana');
  events.push(
    ...Array.from({ length: 30 }, (_, n) => ghana(`f${n}`, '11T12:00')),
    ghana('late', '11T05:00', { createdAt: on('11T09:00') }),
    ghana('watched', '11T07:00', { vessel: { mmsi: 999_000_007 } }),
    meeting('met', '11T08:00'),
  );
  await at(on('11T18:00'));
  const brief = await say('brief ghana');
  expect(brief.text).toMatch(/3 \| Rendezvous.*4 \| Apparent fishing \(watched\).*5 \| Apparent fishing \(late\)/s);
  expect(await eventsIn(brief)).toHaveLength(33);
});

test('an event is withdrawn only if a look-up succeeds, under an account that saw it', async () => {
  const { say, events, simulator } = await setUp([ghana('gone', '11T02:00')]);
  await say('brief ghana');
  events.length = 0;
  const colleagues = await say('brief ghana', { user: 'U0BEN' });
  expect(colleagues.text).toContain('not confirmed as withdrawn: Apparent fishing');
  simulator.intercept(({ variables }) => (variables.input?.eventId ? DOWN : undefined));
  expect((await say('brief ghana')).text).toMatch(/Corrections\n\W*1 briefed event could not be checked again/);
  simulator.intercept(() => undefined);
  expect((await say('brief ghana')).text).toContain('Withdrawn: Apparent fishing');
});

test('two briefs at once do not both carry an event, and one that reached only its asker has briefed nobody', async () => {
  const { slack, teams, say, settled, eventsIn } = await setUp([ghana('one', '11T02:00')], { workers: 2 });
  slack.channels.C0OPS.members.push('U0GUEST');
  expect(await eventsIn(await say('brief ghana', { privately: true }))).toEqual(['one']);
  slack.channels.C0OPS.members.pop();
  const targeted = await teams.answerTo(await teams.slash('brief ghana'));
  await settled();
  const exported = await teams.answerTo(await teams.click(targeted, 'CSV'));
  expect([exported.onlyFor, exported.text]).toEqual(['ana', expect.stringContaining('.csv')]);
  expect([targeted.onlyFor, await eventsIn(await say('brief ghana', { chat: teams }))]).toEqual(['ana', ['one']]);

  let release;
  slack.fail('chat.update', {
    until: new Promise((resolve) => (release = resolve)),
    when: ({ text }) => /Brief/.test(text),
  });
  const sent = await Promise.all(['U0ANA', 'U0BEN'].map((user) => slack.mention('brief ghana', { user })));
  await Promise.race(sent.map((each) => slack.answerTo(each)));
  release();
  const briefs = await Promise.all(sent.map((each) => slack.answerTo(each)));
  expect((await Promise.all(briefs.map(eventsIn))).flat()).toEqual(['one']);
  expect(briefs.filter(({ text }) => text.includes('1 more item is in another brief'))).toHaveLength(1);
});

test('a digest is read back, added once, edited, paused and removed, and a dark one swallows no fishing', async () => {
  const { say, at, postAt, eventsIn, slack } = await setUp([ghana('fish', '11T10:00'), dark('unlit', '11T11:00')]);
  const command = 'digest every day 0600 fiji time, ghana, dark + rendezvous';
  const { text } = await say(command);
  expect(text).toMatch(/Digest 1.*Ghanaian.*06:00, Pacific\/Fiji.*11 Mar 18:00 UTC \(12 Mar 06:00 Fiji\)/s);
  expect(text).toContain('cannot renew itself');
  expect((await say('digest add daily 6am Pacific/Fiji, rendezvous, dark, Ghana')).text).toContain('Digest 1 already');
  await slack.answerTo(await slack.dm('help', { user: 'U0BEN' }));
  expect(await at(on('11T17:59'))).toEqual([]);
  const first = await postAt('11T18:00');
  expect([first.channel, first.thread, await eventsIn(first)]).toEqual(['C0OPS', undefined, ['unlit']]);
  await slack.file(({ name, thread }) => name === 'map.png' && thread === first.id);
  expect(await eventsIn(await say('brief ghana'))).toEqual(['fish']);

  await say('digest edit 1 dark');
  expect(await at(on('11T18:01'))).toEqual([]);
  await at(on('12T12:00'));
  expect((await say('digest edit 0800', { user: 'U0BEN' })).text).toContain('"digest take over 1"');
  expect((await say('digest edit 0800')).text).toMatch(/not matched to AIS · every day at 08:00, Pacific\/Fiji/);
  expect(await at(on('12T18:00'))).toEqual([]);
  expect((await postAt('12T20:00')).text).toContain('Nothing new recorded');
  await say('digest pause 1', { user: 'U0BEN' });
  expect(await at(on('13T20:00'))).toEqual([]);
  await say('digest resume 1');
  await postAt('14T20:00');
  await say('digest remove 1');
  expect([await at(on('15T20:00')), (await say('digest list')).text]).toEqual([
    [],
    expect.stringContaining('has none'),
  ]);
});

test('a job scheduler fires a digest by the real clock, and goes when the digest does', async () => {
  const { say, slack, backbone, workers } = await setUp();
  await say('digest add every day 0630 and 1800 UTC+12, ghana');
  const queue = new Queue('schedules', { connection: backbone.redis, prefix: backbone.prefix });
  const [{ next }, ...others] = await queue.getJobSchedulers();
  expect([others, ['18:30', '06:00'].includes(new Date(next).toISOString().slice(11, 16))]).toEqual([[], true]);

  // Due, with nobody told so: only the scheduler's job can start it before the next sweep.
  const [key] = await backbone.redis.zrange(`${backbone.prefix}:due`, '0', '0');
  await backbone.redis.zadd(`${backbone.prefix}:due`, workers[0].services.now().getTime(), key);
  await (await queue.getDelayed())[0].promote();
  await vi.waitFor(() => expect(slack.messages.at(-1).text).toContain('Brief: Ghanaian'), 15_000);
  expect(await queue.getDelayedCount()).toBe(1);
  await say('digest remove 1');
  expect([await queue.getJobSchedulers(), await queue.getDelayedCount()]).toEqual([[], 0]);
  await queue.close();
});

test('a lapsed sign-in is said, a colleague takes over, and the next digest covers the missed time', async () => {
  const { say, postAt, eventsIn, accounts, slack, simulator } = await setUp([ghana('first', '10T08:00')]);
  await say('digest add daily 0700 ghana');
  await accounts.link(slack.userName(), { type: 'token', token: 'lapsed' });
  expect((await postAt('11T07:00')).text).toMatch(/Could not check.*User U0ANA can send "login".*digest take over 1/);
  await say('digest take over 1', { user: 'U0BEN' });
  simulator.requests.length = 0;
  expect(await eventsIn(await postAt('12T07:00'))).toEqual(['first']);
  expect(new Set(simulator.requests.map(({ username }) => username))).toEqual(
    new Set([simulator.accounts[1].username]),
  );
});

test('a post that the platform refuses briefs nobody, and its owner is told', async () => {
  const { say, at, postAt, eventsIn, slack } = await setUp([ghana('one', '11T02:00')]);
  await say('digest add daily 0700 ghana');
  const refusal = { status: 200, body: { ok: false, error: 'invalid_blocks' }, times: 2 };
  slack.fail('chat.postMessage', { ...refusal, when: ({ channel }) => channel === 'C0OPS' });
  expect(await at(on('11T07:00'))).toMatchObject([
    { channel: 'DU0ANA', text: expect.stringContaining('events are kept') },
  ]);
  expect(await eventsIn(await postAt('12T07:00'))).toEqual(['one']);
});

test('a brief that its channel refuses goes to the asker, and briefs nobody', async () => {
  const { say, eventsIn, slack } = await setUp([ghana('one', '11T02:00')]);
  slack.fail('chat.update', {
    ...{ status: 200, body: { ok: false, error: 'is_archived' }, times: 1 },
    when: ({ channel, text }) => channel === 'C0OPS' && text.includes('Brief'),
  });
  expect(await eventsIn(await say('brief ghana', { privately: true }))).toEqual(['one']);
  expect(await eventsIn(await say('brief ghana'))).toEqual(['one']);
});

test('while a post is stuck no more pile up, and one catch-up follows it', async () => {
  const { say, at, fireAt, settled, postAt, slack } = await setUp();
  await say('digest add daily 0700 ghana');
  let release;
  slack.fail('conversations.info', { until: new Promise((resolve) => (release = resolve)) });
  const [calls, messages] = [slack.calls.length, slack.messages.length];
  await fireAt(on('11T07:00'));
  await vi.waitFor(() => expect(slack.calls.length).toBeGreaterThan(calls), 15_000);
  for (const day of ['12', '13', '14']) await fireAt(on(`${day}T07:00`));
  release();
  await settled();
  await at(on('14T09:00'));
  expect(slack.messages.slice(messages).map(({ text }) => /This was due [^.]*/.exec(text)?.[0])).toEqual([
    undefined,
    'This was due 12 Mar 07:00 UTC',
  ]);
  await postAt('15T07:00');
});

test('a digest pauses when an outsider joins, its channel goes or its owner says forget', async () => {
  const { say, at, postAt, eventsIn, slack, accounts, simulator } = await setUp([ghana('one', '11T02:00')]);
  await say('watch add 999000555');
  await say('digest add daily 0700 ghana');
  slack.channels.C0OPS.members.push('U0GUEST');
  const told = await at(on('11T07:00'));
  expect(told.map(({ channel }) => channel).sort()).toEqual(['C0OPS', 'DU0ANA']);
  expect(told.find(({ channel }) => channel === 'C0OPS').text).toMatch(/^Digest 1 is paused(?!.*Ghana)/s);
  expect(await at(on('12T07:00'))).toEqual([]);
  await accounts.link(slack.userName('U0GUEST'), { type: 'token', token: simulator.accounts[2].token });
  const guest = { user: 'U0GUEST', privately: true };
  expect((await say('digest list', guest)).text).toMatch(/^Digest 1 · details hidden/);
  expect((await say('brief ghana', guest)).text).not.toContain('999000555');
  for (const command of ['watch list', 'digest take over 1'])
    expect((await say(command, { user: 'U0GUEST' })).text).toContain('guests');

  expect((await say('digest resume 1', { privately: true })).text).toContain('people from outside');
  expect(await eventsIn(await postAt('13T07:00'))).toEqual(['one']);
  slack.channels.C0OPS.is_archived = true;
  expect(await at(on('14T07:00'))).toMatchObject([
    { channel: 'DU0ANA', text: expect.stringContaining('channel is gone') },
  ]);
  slack.channels.C0OPS.is_archived = false;
  expect(await at(on('15T07:00'))).toEqual([]);
  await say('digest resume 1', { privately: true });
  await slack.answerTo(await slack.dm('forget'));
  expect(await at(on('16T07:00'))).toEqual([]);
});

test("a digest on an AOI is its owner's to give, and no colleague's to take or, once outsiders join, to read", async () => {
  const { say, at, slack } = await startDigestsRig();
  expect((await say('brief Coiba Ridge Watch', { privately: true })).text).toContain('Brief: Coiba Ridge Watch');
  expect((await say('digest add daily 0700, Coiba Ridge Watch, entries')).text).toContain('Everyone here will see');
  expect(await at(on('11T07:00'))).toMatchObject([{ channel: 'C0OPS', text: expect.stringContaining('Coiba') }]);
  expect((await say('digest take over', { user: 'U0BEN' })).text).toContain("someone else's Skylight account");
  slack.channels.C0OPS.members.push('U0GUEST');
  expect((await say('digest list', { user: 'U0BEN', privately: true })).text).not.toContain('Coiba');
});

test('a digest that was withheld from its chat is not told to a colleague there', async () => {
  const { say, at, teams, model } = await setUp([ghana('one', '11T02:00')], { script: () => remarks('Noted.') });
  const inChat = { chat: teams, channel: '19:group@thread.v2' };
  await say('digest add daily 0700 ghana', inChat);
  teams.channels[inChat.channel].members.push('guest');
  expect(JSON.stringify(await at(on('11T07:00')))).not.toContain('TEST VESSEL');
  await say('what did the digest say?', { ...inChat, user: 'ben', privately: true });
  expect(lastText(model.requests.items.at(-1))).toMatch(/<thread>(?!.*TEST VESSEL)/s);
});

test('an alert on entries says that Skylight must be set up to raise them', async () => {
  const { say } = await setUp();
  expect((await say('alert add entries ghana')).text).toContain('has set them up');
});

test('a weekly digest compares with the week before, beside the coverage, in the language of its channel', async () => {
  const { say, at, teams } = await startDigestsRig();
  await say('set language pt', { chat: teams });
  await say('digest add weekly thursday 0700, ghana, dark', { chat: teams });
  const [post] = await at(on('12T07:00'));
  expect(post.text).toMatch(/Os últimos 7 dias e os 7 anteriores.*Período anterior.*Período anterior: .*imagens/s);
  expect(await at(on('13T07:00'))).toEqual([]);
});

test('plain words get a proposal, a saved question goes to the agent, and a follow-up has the digest as context', async () => {
  function script(request) {
    const asked = lastText(request);
    if (asked.endsWith('send me that each morning'))
      return uses('propose', { command: 'digest add daily 0700, ask: who fished?' });
    if (asked.endsWith('who fished?')) return runs('events', 'search', '--region', 'ghana', '--type', 'fishing');
    if (asked.endsWith('my areas?')) return runs('events', 'search', '--aoi', 'Coiba Ridge Watch');
    return says(
      asked.startsWith('{') && lastResult(request).count === 1 ? 'Apparent fishing was recorded.' : '[no query] Noted.',
    );
  }
  const { say, at, postAt, slack, settled, model } = await setUp([ghana('one', '12T02:00')], { script });
  const proposal = await say('send me that each morning');
  expect(proposal.text).toMatch(/not yet done: Digest · the question "who fished\?" · every day at 07:00, UTC/);
  expect(await at(on('11T07:00'))).toEqual([]);
  await slack.answerTo(await slack.click(proposal, 'confirm'));
  await settled();
  const post = await postAt('12T07:00');
  expect(post.text).toMatch(/^who fished\?\nApparent fishing was recorded\..*TEST VESSEL/s);
  await say('what flag is that?', { thread: post.id, user: 'U0BEN' });
  expect(lastText(model.requests.items.at(-1))).toMatch(/<thread>.*TEST VESSEL/s);

  await say('digest edit ask: anything in my areas?');
  const posts = await at(on('13T07:00'));
  expect(posts.map(({ channel, text }) => [channel, text.includes('Coiba')]).sort()).toEqual([
    ['C0OPS', false],
    ['DU0ANA', true],
  ]);
});

test('what cannot be set up is refused with its cause', async () => {
  const { say } = await setUp();
  const causes = {
    'digest add ghana': 'at what time',
    'digest add daily 2500 ghana': 'at what time',
    'digest add daily 0600': 'Which area?',
    'digest add daily 0600 narnia time, ghana': '"narnia time" is not a time zone',
    'digest add daily 0600, ghana except tankers': 'ghana except tankers',
    'digest add daily 0600 ask: who?': 'needs a model',
    'digest pause 3': '"digest list"',
    'alert add dark watched': 'no known vessel',
    'watch add': 'nine-digit',
  };
  for (const [command, cause] of Object.entries(causes)) expect((await say(command)).text).toContain(cause);
  expect((await say('digest list')).text).toContain('has none');
});

test('a watch list takes many at once, keeps the good rows and names the bad', async () => {
  const { say, attachment } = await setUp();
  const typed = await say('add 999000101, 999000102 and 99900010 to VOI, reason: tip from observer');
  expect(typed.text).toMatch(/added 2 vessels.*"99900010" has 8 digits.*members of this conversation/s);
  const rows = [
    'MMSI;Motivo',
    '999000101;again',
    '9,99E+08;x',
    ...[3, 4, 5, 6, 7].map((n) => `99900010${n};<!channel>`),
  ];
  const filed = await say('watch add', { user: 'U0BEN', files: [{ name: 'voi.csv', bytes: rows.join('\r\n') }] });
  expect(filed.text).toMatch(/added 5 vessels.*left as they were: 999000101.*Row 3: "9,99E\+08" was rounded/s);
  expect(filed.mentions).toEqual([]);
  await say('watch remove 999000102');
  const { text } = await say('watch list');
  expect(text).toMatch(/^6 watched.*999000101 · tip from observer · User U0ANA · 11 Mar 06:00 UTC/s);
  const brief = await say('brief ghana');
  expect(brief.text).toContain('No position found: 6.');
  expect((await attachment(brief, 'brief.txt')).match(/MMSI 99900010\d/g)).toHaveLength(6);
});

test.each(['slack', 'teams'])('an alert posts a burst once, and corrects it in its thread, in %s', async (platform) => {
  const rig = await setUp([ghana('before', '11T05:00')], { workers: 2 });
  const { say, at, postAt, eventsIn, events } = rig;
  for (const command of ['alert add fishing + dark, ghana', 'watch add 999000001', 'alert add watched']) {
    await say(command, { chat: rig[platform] });
  }
  expect(await at(on('11T06:05'))).toEqual([]);
  const stranger = { mmsi: 999_000_009, name: 'STRANGER' };
  const burst = Array.from({ length: 8 }, (_, n) =>
    ghana(`f${n}`, '11T04:00', { createdAt: on('11T06:07'), vessel: stranger }),
  );
  events.push(...burst);
  const first = await postAt('11T06:10');
  expect((await eventsIn(first)).sort()).toEqual(burst.map(({ eventId }) => eventId));
  events.push(ghana('both', '11T06:11'));
  expect(await eventsIn(await postAt('11T06:15'))).toEqual(['both']);
  events.push(ghana('far', '11T06:16', { lat: -40, lon: 100 }));
  expect((await postAt('11T06:20')).text).toMatch(/^Alert 2.*Apparent fishing \(watched\)/s);

  events.splice(events.indexOf(burst[0]), 1);
  const correction = await postAt('11T07:30');
  expect([correction.thread, correction.text]).toEqual([first.id, expect.stringMatching(/Withdrawn: .*STRANGER/)]);
  expect(await at(on('11T09:00'))).toEqual([]);
});

test('an alert that cannot check says so once, and again when it recovers, with what it missed', async () => {
  const { say, at, postAt, eventsIn, simulator } = await setUp([ghana('missed', '11T06:20')]);
  await say('alert add ghana');
  await at(on('11T06:05'));
  simulator.intercept(() => DOWN);
  expect(await at(on('11T06:30'))).toEqual([]);
  expect((await postAt('11T06:35')).text).toContain('unable to check since 11 Mar 06:05 UTC');
  expect(await at(on('11T06:50'))).toEqual([]);
  simulator.intercept(() => undefined);
  const posts = await at(on('11T06:55'));
  expect(posts.filter(({ text }) => text.includes('is checking again'))).toHaveLength(1);
  expect((await Promise.all(posts.map(eventsIn))).flat()).toEqual(['missed']);
  expect(await at(on('11T07:00'))).toEqual([]);
});

test('a weekly digest, and a brief that looked an event up by id, export their new events', async () => {
  const moved = ghana('moved', '11T02:00');
  const { say, at, postAt, events, attachment, slack } = await setUp([moved]);
  async function exportedFrom(post) {
    const thread = post.thread ?? post.id;
    expect(post.buttons.map(({ action }) => action)).toContain('export');
    await say('export csv', { thread });
    const { name } = await slack.file((file) => file.thread === thread && file.name.endsWith('.csv'));
    return attachment(post, name);
  }
  await say('digest add weekly wednesday 0700, ghana');
  expect(await exportedFrom(await postAt('11T07:00'))).toContain('event_id/moved');
  moved.start = moved.end = { time: moved.start.time, point: { lat: -20, lon: -10 } };
  events.push(ghana('fresh', '11T08:00'));
  await at(on('11T09:00'));
  expect((await exportedFrom(await say('brief ghana'))).match(/event_id\/\w+/g)).toEqual(['event_id/fresh']);
});

test("a saved question counts in the model's metrics and its sandbox in the gauge, but not as a wait", async () => {
  const { say, postAt, workers } = await setUp([], { script: () => remarks('Noted.') });
  await say('digest add daily 0700, ask: who fished?');
  await postAt('11T07:00');
  const metrics = await workers[0].services.metrics.registry.metrics();
  expect(metrics).toMatch(/shippy_model_tokens_total\{kind="output"\} [1-9]/);
  expect(metrics).toMatch(/shippy_model_dollars_total 0\.0*[1-9]/);
  expect(metrics).toContain('shippy_grounding_total{outcome="passed"} 1');
  expect(metrics).toContain('shippy_sandboxes{state="idle"} 1');
  expect(metrics).toContain('shippy_answer_seconds_count 1');
});

test('a resumed alert says that it will post what it missed, and does', async () => {
  const { say, at, postAt, eventsIn } = await setUp([ghana('missed', '11T06:20')]);
  expect((await say('alert add ghana')).text).toContain('from now on');
  await say('alert pause');
  await at(on('11T08:00'));
  for (const command of ['alert resume', 'alert take over']) {
    expect((await say(command)).text).toContain('since its last check');
  }
  expect(await eventsIn(await postAt('11T08:05'))).toEqual(['missed']);
});
