import { describe, expect, test } from 'vitest';
import { digest } from '../../core/digest.ts';
import { loadFile, saveFile } from '../../core/files.ts';
import { remarks } from '../../test/support/fake-model.ts';
import { testWorker } from '../../test/support/worker.ts';
import { readAudit } from '../audit.ts';

const countIn = (text) => Number(/([\d,]+) apparent fishing event/.exec(text)[1].replace(',', ''));

test('commands need no model, and a message with a word left over goes to it', async () => {
  const { ask, model } = await testWorker({ script: () => remarks('From the model.') });
  for (const text of [
    'fishing panama last month',
    'dark ghana 7d',
    'rendezvous fiji 30d',
    'entries panama',
    'events galapagos',
  ]) {
    expect((await ask(text)).text, text).toContain('Skylight');
  }
  expect(model.requests.items).toEqual([]);
  const { text } = await ask('fishing panama tankers last month', { thread: 'other' });
  expect(text).toContain('From the model.');
  expect(text).not.toContain('Could not check');
});

describe('without a model', () => {
  test('a plain question is read as a command and says so, and a follow-up keeps what it leaves out', async () => {
    const { ask } = await testWorker();
    const first = await ask("show me fishing activity in Panama's EEZ last month");
    expect(first.text).toContain('I read your message as the command "fishing Panama\'s EEZ last month"');
    expect(countIn(first.text)).toBe(countIn((await ask('fishing panama last month', { thread: 'b' })).text));
    const followUp = await ask('and Ghana?');
    expect(countIn(followUp.text)).toBe(countIn((await ask('fishing ghana last month', { thread: 'c' })).text));
  });

  test('anything else gets the list of commands', async () => {
    const { ask, simulator } = await testWorker();
    expect((await ask('who owns that trawler?')).text).toMatch(/checked nothing.*vessel ID/s);
    expect(simulator.requests).toEqual([]);
  });

  test('an unknown area gets candidates and no search', async () => {
    const { ask, simulator } = await testWorker();
    expect((await ask('fishing panama tankers 24h')).text).toMatch(/Could not check.*Panama/s);
    expect((await ask('fishing --help 24h')).text).toContain('Could not check');
    expect(simulator.requests.filter(({ operation }) => operation === 'searchEventsV2')).toEqual([]);
  });

  test('the answer is in the language of the question', async () => {
    const { ask } = await testWorker();
    expect((await ask('¿cuántos barcos pescaron en Panamá el mes pasado?')).answer.language).toBe('es');
  });
});

test.each([[{ kind: 'status', status: 500 }], [{ kind: 'error' }], [{ kind: 'null-records' }], [{ kind: 'drop' }]])(
  'the Skylight fault %o is "could not check", never zero',
  async (fault) => {
    const { ask, simulator } = await testWorker();
    simulator.intercept(() => fault);
    const { text } = await ask('fishing panama last month');
    expect(text).toContain('Could not check');
    expect(text).not.toMatch(/\b0 |No apparent|\.ts:/);
  },
);

test('a distress message gets the pointer first: signed out, over the limit, or behind a running turn', async () => {
  const settings = { SHIPPY_USER_QUESTIONS_PER_MINUTE: '1' };
  const { send, answerTo, replies, model } = await testWorker({ script: () => new Promise(() => {}), settings });
  const receivedAt = Date.now();
  for (const user of ['cy', 'cy']) {
    const id = await send('MAYDAY fv taking water', { user, receivedAt });
    await answerTo(id);
    expect(replies.items.slice(-2).map((reply) => reply.id)).toEqual([digest(id, 'distress'), id]);
  }
  await send('a question that never ends');
  await model.requests.until((all) => all.length === 1);
  const pointer = await answerTo(digest(await send('PAN-PAN engine failure'), 'distress'));
  expect(pointer).toMatchObject({
    visibility: 'conversation',
    text: expect.stringContaining('rescue coordination centre'),
  });
});

test('channel defaults apply to everyone there, and only members change them', async () => {
  const { ask, replies } = await testWorker();
  expect((await ask('dark 24h')).text).toContain('Which area?');
  expect((await ask('set area ghana', { guest: true })).text).toContain('not guests');
  expect((await ask('set area atlantis')).text).toContain('atlantis');
  expect((await ask('Set Area to Ghana')).text).toMatch(/^ana set .*Ghana/);
  await ask('set timezone fiji time');
  await ask('set language français');
  const { text, answer } = await ask('dark 24h', { user: 'ben', thread: 'other' });
  expect([answer.language, text]).toEqual(['fr', expect.stringMatching(/Ghana.*Fiji/s)]);
  expect((await ask('dark 24h', { conversation: 'C2' })).text).toContain('Which area?');

  const { id, visibility } = await ask('set area fiji', { audience: 'outsiders' });
  const { step } = await replies.find((reply) => reply.id === digest(id, 'announcement'));
  expect([visibility, step.visibility]).toEqual(['asker', 'conversation']);
  expect(JSON.stringify(step)).toMatch(/^(?!.*Fiji).*ana /);
});

test('a sector, from corners or a file, belongs to its conversation', async () => {
  const { ask, backbone } = await testWorker();
  expect((await ask('area add gulf: 9N 84W; 9N 77W; 5N 77W; 5N 84W')).text).toContain("09°00.0'N 084°00.0'W");
  const ring = [
    [-84, 9],
    [-77, 9],
    [-77, 5],
    [-84, 5],
    [-84, 9],
  ];
  const bytes = Buffer.from(JSON.stringify({ type: 'Polygon', coordinates: [ring] }));
  const file = await saveFile(
    backbone.store,
    'slack:T1:ana',
    { name: 'a.geojson', mediaType: 'application/json' },
    bytes,
  );
  await ask({ type: 'text', text: 'area add Patrol Two', attachments: [file] });
  const count = countIn((await ask('fishing gulf last month', { user: 'ben' })).text);
  expect(count).toBeGreaterThan(0);
  expect(countIn((await ask('fishing patrol two last month')).text)).toBe(count);
  expect((await ask('fishing patrol two', { conversation: 'C2' })).text).toContain('Could not check');
  expect((await ask('area add Panama: 9N 84W; 9N 77W; 5N 77W')).text).toContain('already means');
  await ask('area remove gulf');
  expect((await ask('area list')).text).toMatch(/^(?!.*gulf).*Patrol Two · ana/s);
});

test('vessel, near and where', async () => {
  const { ask } = await testWorker();
  const [, name, mmsi] = /([A-Z][A-Z ]{4,}\d*) \([A-Z]{3}\W+(?:MMSI )?(999\d{6})/.exec(
    (await ask('fishing panama 7d')).text,
  );
  expect((await ask(`vessel ${mmsi}`)).text).toContain(name.trim());
  expect((await ask(`vessel ${mmsi.slice(1)}`)).text).toMatch(/nine digits/);
  expect((await ask('near 0700.0N 08000.0W 100nm')).text).toContain("100 nm around 07°00.0'N 080°00.0'W");
  expect((await ask('where 7N 80W')).text).toContain('Panama');
  expect((await ask('where -91.2, -0.6')).text).toContain("00°36.0'S 091°12.0'W");
});

test('an export holds every record, not only those shown', async () => {
  const { ask, backbone } = await testWorker();
  expect((await ask('export csv')).text).toContain('no result here');
  const count = countIn((await ask('fishing panama last month')).text);
  const { files } = await ask('export KML + csv');
  expect(files.map(({ name }) => name.split('.').at(-1))).toEqual(['kml', 'csv']);
  expect((await loadFile(backbone.store, files[1])).toString().trim().split('\n')).toHaveLength(count + 1);
  expect((await ask('export csv', { user: 'ben' })).text).toContain('no result here');
});

test('"how I got this" gives the commands and versions, and feedback joins the audit record', async () => {
  const { ask, click, backbone } = await testWorker();
  const { id } = await ask('fishing panama last month');
  expect((await click('explain', id)).text).toMatch(
    /skylight events search --region panama --type fishing --when 'last month'.*shippy \d/s,
  );
  await click('helpful', id, { user: 'ben' });
  await click('unhelpful', id, { user: 'ben' });
  const records = [];
  for await (const record of readAudit(backbone.store)) records.push(record);
  expect(records.find((record) => record.id === id)).toMatchObject({
    user: 'slack:T1:ana',
    question: 'fishing panama last month',
    feedback: [{ user: 'slack:T1:ben', helpful: false }],
  });
});

test('limits on size, rate and spend each get a clear reply, and spare other people', async () => {
  const settings = { SHIPPY_USER_QUESTIONS_PER_MINUTE: '4', SHIPPY_USER_DOLLARS_PER_DAY: '1' };
  const script = () => ({ ...remarks('Costly.'), usage: { output_tokens: 50_000 } });
  const { ask } = await testWorker({ script, settings });
  const minute = { receivedAt: Date.now() };
  expect((await ask('x'.repeat(20_001), minute)).text).toContain('20,000 characters');
  expect((await ask('tell me something', minute)).text).toContain('Costly.');
  expect((await ask('tell me more', minute)).text).toContain('allowance');
  expect((await ask('fishing panama 7d', minute)).text).toContain('apparent fishing');
  await ask('help', minute);
  expect((await ask('help', minute)).text).toContain('more than 4 questions');
  expect((await ask('tell me something', { ...minute, user: 'ben' })).text).toContain('Costly.');
});

test('a sector never stands in for the zone that it is named after', async () => {
  const { ask } = await testWorker();
  await ask('area add Fiji bank: 9N 84W; 9N 77W; 5N 77W');
  expect((await ask('fishing fiji 7d')).text).not.toContain('Fiji bank');
  expect((await ask('fishing FIJI BANK 7d')).text).toContain('Fiji bank');
});

test("of a thread's area and the conversation's, the later one counts", async () => {
  const { ask } = await testWorker();
  await ask('fishing fiji 7d');
  await ask('set area ghana');
  expect((await ask('dark 24h')).text).toContain('Ghana');
  await ask('fishing panama 7d');
  expect((await ask('dark 24h')).text).toContain('Panama');
});
