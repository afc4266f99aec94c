import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { eventRecord, listWorld } from './list-world.ts';
import { startSimulator } from './server.ts';
import { testClient } from './test-client.ts';

const NOW = Date.parse('2026-03-11T06:00:00Z');
const DAY = 86_400_000;
const iso = (time) => new Date(time).toISOString();
const event = (eventId, more = {}) => eventRecord({ eventId, time: '2026-03-01T00:00:00Z', lat: 0, lon: 0, ...more });
const ids = ({ records }) => records.map(({ eventId }) => eventId);
const polygon = (...rings) => ({ type: 'Polygon', coordinates: rings });
const corners = (text) => text.split(' ').map((corner) => corner.split(',').map(Number));
const box = (w, s, e, n) => polygon(corners(`${w},${s} ${e},${s} ${e},${n} ${w},${n} ${w},${s}`));
const PING = '{ searchAOIs(input: {}) { records { id } } }';

async function start(events = [], options = {}) {
  const clock = { time: NOW };
  const simulator = await startSimulator({ now: () => new Date(clock.time), world: listWorld(events), ...options });
  onTestFinished(() => simulator.close());
  return { simulator, clock, ...testClient(simulator) };
}

describe('tokens', () => {
  const LOGIN = `query($username: String!, $password: String!) {
    getToken(username: $username, password: $password) { access_token expires_in token_type } }`;
  const refusal = async (simulator, token) =>
    (await testClient(simulator, token).ask(PING)).errors?.[0].extensions.code;

  it('keeps a ready-made token for ever, until a login revokes it and every earlier one', async () => {
    const { simulator, clock, ask } = await start();
    const [account, other] = simulator.accounts;
    clock.time += 400 * DAY;
    expect(await refusal(simulator, account.token)).toBeUndefined();
    const first = (await ask(LOGIN, account)).data.getToken;
    expect(first).toMatchObject({ expires_in: 86_400, token_type: 'Bearer' });
    expect(await refusal(simulator, first.access_token)).toBeUndefined();
    expect(await refusal(simulator, account.token)).toBe('UNAUTHENTICATED');
    await ask(LOGIN, account);
    expect(await refusal(simulator, first.access_token)).toBe('UNAUTHENTICATED');
    expect(await refusal(simulator, other.token)).toBeUndefined();
  });

  it('lets a login lapse after 24 hours on its own clock', async () => {
    const { simulator, clock, ask } = await start();
    const { access_token } = (await ask(LOGIN, simulator.accounts[0])).data.getToken;
    clock.time += DAY - 1;
    expect(await refusal(simulator, access_token)).toBeUndefined();
    clock.time += 1;
    expect(await refusal(simulator, access_token)).toBe('UNAUTHENTICATED');
  });

  it('refuses a wrong password under HTTP 200, and revokes nothing', async () => {
    const { simulator, ask } = await start();
    const [account] = simulator.accounts;
    expect(await ask(LOGIN, { ...account, password: 'wrong' })).toMatchObject({
      status: 200,
      data: { getToken: null },
      errors: [{ extensions: { code: 'UNAUTHENTICATED' } }],
    });
    expect(await refusal(simulator, account.token)).toBeUndefined();
  });
});

describe('the schema', () => {
  it.each([
    ['{ __schema { types { name } } }', /introspection/],
    ['{ searchRegions { id } }', /searchRegions/],
    ['{ searchAOIs(input: { name: "x" }) { records { id } } }', /name/],
    ['query($g: GeometryInput) { searchAOIs(input: { intersectsGeometry: $g }) { meta { total } } }', /GeometryInput/],
    ['{ searchAOIs(', /Syntax/],
  ])('refuses %s', async (query, message) => {
    const { status, errors } = await (await start()).ask(query);
    expect([status, errors[0].message]).toEqual([400, expect.stringMatching(message)]);
  });

  it('refuses an MMSI filter given as a number', async () => {
    expect((await (await start()).events({ vesselMain: { mmsi: { eq: 999000001 } } })).status).toBe(400);
  });

  it('answers an operation that it does not serve with an error', async () => {
    const { errors } = await (await start()).ask('{ events(eventTypes: [viirs]) { meta { total } } }');
    expect(errors[0].message).toBe('The simulator does not serve events');
  });

  it('refuses other paths, methods, content types and huge bodies', async () => {
    const { simulator, post } = await start();
    expect((await fetch(`${simulator.url}/x`)).status).toBe(404);
    expect((await fetch(simulator.url)).status).toBe(405);
    expect((await fetch(simulator.url, { method: 'POST', body: '{}' })).status).toBe(415);
    expect((await post(PING, { padding: 'x'.repeat(1_050_000) })).status).toBe(413);
  });
});

describe('event search', () => {
  it('stops offset + limit and the total at 10,000', async () => {
    const { events } = await start(Array.from({ length: 10_050 }, (_, i) => event(`e${i}`)));
    const last = await events({ offset: 9990, limit: 10 });
    expect([last.records.length, last.meta]).toEqual([10, { total: 10_000, snapshotId: null }]);
    expect(await events({ offset: 9991, limit: 10 })).toMatchObject({
      status: 200,
      errors: [{ message: 'offset + limit must be at most 10000' }],
    });
  });

  it('pages over live data, so a withdrawal makes an offset skip a row', async () => {
    const list = ['a', 'b', 'c', 'd'].map((id) => event(id));
    const { events } = await start(list);
    expect(ids(await events({ limit: 2 }))).toEqual(['a', 'b']);
    list.shift();
    expect(ids(await events({ limit: 2, offset: 2 }))).toEqual(['d']);
  });

  it('fails beyond retention rather than clamping, and forgets older events', async () => {
    const { events } = await start([539, 541].map((days) => event(`${days}`, { time: iso(NOW - days * DAY) })));
    expect(ids(await events({ startTime: { gte: iso(NOW - 540 * DAY) } }))).toEqual(['539']);
    expect(ids(await events())).toEqual(['539']);
    const { status, errors } = await events({ startTime: { gte: iso(NOW - 540 * DAY - 1) } });
    expect([status, errors[0].message]).toEqual([200, expect.stringContaining('start_time.gte must be greater than')]);
  });

  it('compares times to the microsecond, in either form', async () => {
    const { events } = await start([
      event('later', { updatedAt: '2026-03-02T00:00:00.000002+00:00' }),
      event('whole', { updatedAt: '2026-03-02T00:00:00Z' }),
    ]);
    const edge = '2026-03-02T00:00:00.000002Z';
    expect(ids(await events({ updated: { gte: edge } }))).toEqual(['later']);
    expect(ids(await events({ updated: { lt: edge } }))).toEqual(['whole']);
    const sorted = await events({ updated: { lte: edge }, sortBy: 'updated', sortDirection: 'asc' });
    expect(ids(sorted)).toEqual(['whole', 'later']);
  });

  it.each([
    { startTime: { gte: '2026-03-01' } },
    { startTime: { gte: '2026-02-30T00:00:00Z' } },
    { startTime: { lt: '2026-03-01T00:00:00+07:00' } },
    { eventType: { inc: ['fishing'] } },
    { eventType: {} },
    { limit: -1 },
  ])('refuses %j', async (input) => {
    expect((await (await start()).events(input)).errors[0].extensions.code).toBe('BAD_USER_INPUT');
  });

  it('ignores an AOI that is unknown or not the account’s, and goes worldwide', async () => {
    const { simulator, events } = await start([event('in', { lat: 6.3, lon: -82.2 }), event('far')]);
    const [own, foreign] = simulator.accounts.map(({ aois }) => aois[0].id);
    expect(ids(await events({ intersectsAoiId: own }))).toEqual(['in']);
    expect(ids(await events({ intersectsAreaId: { inc: [own] } }))).toEqual(['in']);
    expect(ids(await events({ intersectsAoiId: foreign }))).toEqual(['in', 'far']);
    expect(ids(await events({ intersectsAoiId: 'typo' }))).toEqual(['in', 'far']);
  });

  it('matches only the first vessel of a rendezvous', async () => {
    const vessels = { vessel0: { mmsi: 999000001 }, vessel1: { mmsi: 999000002 } };
    const { events } = await start([event('met', { eventType: 'standard_rendezvous', vessels })]);
    expect(ids(await events({ vesselMain: { mmsi: { eq: '999000001' } } }))).toEqual(['met']);
    expect(ids(await events({ vesselMain: { mmsi: { eq: '999000002' } } }))).toEqual([]);
  });

  it('drops every other event under a detection filter', async () => {
    const eventDetails = { detectionType: 'dark', estimatedLength: 60 };
    const { events } = await start([event('fishing'), event('seen', { eventType: 'eo_sentinel2', eventDetails })]);
    expect(ids(await events({ eventDetails: { detectionType: { eq: 'dark' } } }))).toEqual(['seen']);
    expect(ids(await events({ eventDetails: { detectionEstimatedLength: { gte: 0 } } }))).toEqual(['seen']);
    expect(ids(await events({ eventDetails: { detectionEstimatedLength: { gte: 61 } } }))).toEqual([]);
  });

  it('hides an event until it is published', async () => {
    const { simulator, clock, events } = await start([event('late', { createdAt: iso(NOW + 1) })]);
    expect(ids(await events())).toEqual([]);
    expect(simulator.world.late({ from: '2026-03-01', to: '2026-03-02' })).toHaveLength(1);
    clock.time += 1;
    expect(ids(await events())).toEqual(['late']);
  });
});

describe('geometry', () => {
  it.each([
    ['a triangle', polygon(corners('0,0 1,0 1,1 0,0'))],
    ['an open ring', polygon(corners('0,0 1,0 1,1 0,1'))],
    ['a bow tie', polygon(corners('0,0 1,1 1,0 0,1 0,0'))],
    ['a diamond', polygon(corners('0,1 1,0 2,1 1,2 0,1'))],
    ['a line', box(0, 0, 3, 0)],
    ['a hole', polygon(...box(0, 0, 9, 9).coordinates, ...box(1, 1, 2, 2).coordinates)],
    ['a MultiPolygon', { type: 'MultiPolygon', coordinates: [box(0, 0, 1, 1).coordinates] }],
    ['a box past 180°', box(178, 0, 182, 1)],
    ['a box past the pole', box(0, 80, 1, 91)],
    ['text', { type: 'Polygon', coordinates: '[[0,0]]' }],
  ])('refuses %s', async (_name, intersectsGeometry) => {
    expect((await (await start()).events({ intersectsGeometry })).errors[0].message).toMatch(/rectangle/);
  });

  it('reads a box from 178 to -178 as the other 356°', async () => {
    const { events } = await start([179.5, -179.5, -150].map((lon) => event(`${lon}`, { lon })));
    expect(ids(await events({ intersectsGeometry: box(178, -1, -178, 1) }))).toEqual(['-150']);
  });

  it.each([
    ['start', ['leaves']],
    ['end', ['arrives']],
    ['either', ['leaves', 'arrives']],
  ])('can test the %s point', async (testedPoint, expected) => {
    const endingAt = (lon) => ({ time: '2026-03-01T01:00:00Z', point: { lat: 0, lon } });
    const list = [event('leaves', { end: endingAt(5) }), event('arrives', { lon: 5, end: endingAt(0) })];
    const { events } = await start(list, { testedPoint });
    expect(ids(await events({ intersectsGeometry: box(-1, -1, 1, 1) }))).toEqual(expected);
  });

  it('pages any rectangle into exactly its points, edges included', async () => {
    const grid = Array.from({ length: 49 }, (_, i) => ({ lon: (i % 7) - 3, lat: Math.floor(i / 7) - 3 }));
    const { events } = await start(grid.map((point, i) => event(`${i}`, point)));
    const span = fc.uniqueArray(fc.integer({ min: -3, max: 3 }), { minLength: 2, maxLength: 2 });
    const property = fc.asyncProperty(span, span, fc.integer({ min: 3, max: 20 }), async ([w, e], [s, n], limit) => {
      const count = (Math.abs(e - w) + 1) * (Math.abs(n - s) + 1);
      const found = [];
      for (let offset = 0; offset <= count; offset += limit) {
        found.push(...ids(await events({ intersectsGeometry: box(w, s, e, n), limit, offset })));
      }
      const inside = ({ lon, lat }) => (lon - w) * (lon - e) <= 0 && (lat - s) * (lat - n) <= 0;
      expect(found).toEqual(grid.flatMap((point, i) => (inside(point) ? `${i}` : [])));
    });
    await fc.assert(property, { seed: 7, numRuns: 25 });
  });
});

describe('faults and the log', () => {
  it('injects each kind of fault, and then none', async () => {
    const { simulator, post, events } = await start([event('a')]);
    simulator.intercept(() => ({ kind: 'status', status: 429, retryAfterSeconds: 2 }));
    const limited = await post(PING);
    expect([limited.status, limited.headers.get('retry-after')]).toEqual([429, '2']);
    simulator.intercept(() => ({ kind: 'error', message: 'Boom' }));
    expect(await events()).toMatchObject({ status: 200, errors: [{ message: 'Boom' }] });
    simulator.intercept(() => ({ kind: 'null-records' }));
    expect(await events()).toEqual({ status: 200, records: null, meta: null });
    simulator.intercept(() => ({ kind: 'drop' }));
    await expect(events()).rejects.toThrow('fetch failed');
    simulator.intercept(undefined);
    expect(ids(await events())).toEqual(['a']);
  });

  it('answers others while one request is delayed, and closes without waiting for it', async () => {
    const { simulator, events } = await start([event('a')]);
    let held;
    await new Promise((arrived) => {
      simulator.intercept(() => {
        arrived();
        return { kind: 'delay', ms: 600_000 };
      });
      held = events().catch((error) => error.message);
    });
    simulator.intercept(() => ({ kind: 'delay', ms: 1 }));
    expect(ids(await events())).toEqual(['a']);
    await simulator.close();
    expect(await held).toBe('fetch failed');
  });

  it('logs who asked what', async () => {
    const { simulator, search } = await start();
    await search('searchAOIs', { limit: 5 });
    await testClient(simulator, 'stale').ask(PING);
    expect(simulator.requests).toEqual([
      { operation: 'searchAOIs', username: simulator.accounts[0].username, variables: { input: { limit: 5 } } },
      { operation: 'searchAOIs', username: undefined, variables: {} },
    ]);
  });
});

it('lists each account’s own AOIs and no others', async () => {
  const { simulator, search } = await start();
  for (const { token, aois } of simulator.accounts) {
    const { records } = await testClient(simulator, token).search('searchAOIs', {});
    expect(records.map(({ id }) => id).sort()).toEqual(aois.map(({ id }) => id).sort());
  }
  const { records } = await search('searchAOIs', { intersectsGeometry: box(-80, 7, -78, 8) });
  expect(records.map(({ properties }) => properties)).toEqual([
    { name: 'Gulf Approaches', areaKm2: expect.closeTo(5140, -2) },
  ]);
});
