import { describe, expect, it } from 'vitest';
import { BOX, event, hoursAgo, startCli } from '../../test/support/cli.ts';
import { summarySchema } from '../result.ts';
import { eventFiguresSchema } from './figures.ts';
import { eventRecordSchema } from './record.ts';

const SEARCH = ['events', 'search', ...BOX];
const trawler = { mmsi: 999000001, name: 'ALBA', countryCode: ['PAN'], category: 'fishing', length: 30 };
const tanker = { mmsi: 999000002, name: 'BRISA', countryCode: ['LBR'], category: 'tanker', length: 180 };
const buoy = { mmsi: 999000003, name: 'NET 07 82%' };
const at = (hours, lon = 5) => ({ time: hoursAgo(hours), point: { lat: 5, lon } });
const detection = (id, vessel, details) =>
  event(id, {
    eventType: 'sar_sentinel1',
    vessel,
    eventDetails: { detectionType: vessel ? 'ais_correlated' : 'dark', ...details },
  });
const mixed = [
  event('fishing', { vessel: trawler }),
  event('buoy', { vessel: buoy }),
  event('meeting', { eventType: 'standard_rendezvous', vessels: { vessel0: trawler, vessel1: tanker } }),
  event('entry', { eventType: 'aoi_visit', vessel: trawler, eventDetails: { entrySpeed: 102.3, entryHeading: 511 } }),
  detection('matched', tanker),
  detection('dark', null, { estimatedLength: 60 }),
];
const many = (count, given) =>
  Array.from({ length: count }, (_, i) =>
    event(`e${i}`, { lat: 1 + (i % 89) / 10, lon: 1 + (i % 83) / 10, ...given(i) }),
  );

describe('events search', () => {
  it('counts events, detections, vessels and buoys apart, and leaves out entries unless asked', async () => {
    const { run } = await startCli({ events: mixed });
    const { summary, records, ids } = await run(...SEARCH);
    expect(ids).toEqual(['buoy', 'dark', 'fishing', 'matched', 'meeting']);
    expect(summarySchema.parse(summary)).toMatchObject({ count: 5, complete: true, private: false });
    expect(eventFiguresSchema.parse(summary.figures)).toMatchObject({
      ...{ events: 3, detections: 2, darkDetections: 1, vessels: 2, likelyBuoys: 1 },
      byType: { fishing: 2, rendezvous: 1, 'dark-rendezvous': 0, detection: 2 },
    });
    expect(records.map((record) => eventRecordSchema.parse(record).link)).toContain(
      'https://app.example/event_id/meeting?notification_type=event-history',
    );
  });

  it.each([
    ['--category tanker', ['matched', 'meeting']],
    ['--flag Libéria', ['matched', 'meeting']],
    ['--flag pa,CHN', ['fishing', 'meeting']],
    ['--flag PAN --category tanker', []],
    ['--mmsi 999000002', ['matched', 'meeting']],
    ['--dark', ['dark']],
    ['--matched', ['matched']],
    ['--dark --type detection,rendezvous', ['dark', 'meeting']],
    ['--min-length 50 --max-length 100', ['dark']],
  ])('filters by %s', async (flags, expected) => {
    const { run } = await startCli({ events: mixed });
    expect((await run(...SEARCH, ...flags.split(' '))).ids).toEqual(expected);
  });

  it('finds many vessels worldwide, on either side of a rendezvous, with a short summary', async () => {
    const { run } = await startCli({ events: mixed });
    const mmsis = Array.from({ length: 500 }, (_, i) => 999000002 + i).join(',');
    const { ids, summary, filters } = await run('events', 'search', '--mmsi', mmsis);
    expect(ids).toEqual(['buoy', 'matched', 'meeting']);
    expect(filters.mmsi).toHaveLength(500);
    expect(Buffer.byteLength(JSON.stringify(summarySchema.parse(summary)))).toBeLessThan(4096);
  });

  it('takes the window as [from, to) and counts events that ran on into it apart', async () => {
    const events = [
      event('first', { time: hoursAgo(20) }),
      event('at the end', { time: hoursAgo(10) }),
      event('ran on', { time: hoursAgo(21), end: at(19) }),
      event('over', { time: hoursAgo(22), end: at(21) }),
    ];
    const { run } = await startCli({ events });
    const result = await run(...SEARCH, '--from', hoursAgo(20), '--to', hoursAgo(10), '--type', 'fishing');
    expect([result.ids, result.figures.beganBefore, result.noteCodes]).toEqual([['first'], 1, ['began_before']]);
  });

  it.each(['start', 'end'])('keeps events that cross the line when Skylight tests their %s', async (testedPoint) => {
    const events = [
      event('came in', { lon: 10.3, end: at(9, 9.9) }),
      event('went out', { lon: 9.9, end: at(9, 10.3) }),
      event('stayed out', { lon: 10.1, end: at(9, 10.3) }),
    ];
    const { run } = await startCli({ events, testedPoint });
    expect((await run(...SEARCH)).ids).toEqual(['came in', 'went out']);
    expect((await run(...SEARCH, '--buffer', '10nm')).figures).toMatchObject({ inside: 2, inBuffer: 1 });
  });

  it('searches both sides of 180° and nothing else', async () => {
    const { run } = await startCli({ events: [179.5, -179.5, -150].map((lon) => event(`${lon}`, { lat: -17, lon })) });
    expect((await run('events', 'search', '--bbox', '178,-19,-178,-15')).ids).toEqual(['-179.5', '179.5']);
  });

  it('gives range and bearing from a position that starts with a minus sign', async () => {
    const { run } = await startCli({ events: [event('north', { lat: -4.75, lon: 5 }), event('far', { lat: -4.6 })] });
    const { records } = await run('events', 'search', '--near', '-5, 5', '--radius', '20nm');
    expect(records).toMatchObject([{ id: 'north', bearing: 0, rangeNm: expect.closeTo(14.93, 1) }]);
  });

  it.each([
    ['2026-03-10T20:00:00Z', '2026-03-10T20:00:00.000Z'],
    ['2026-03-10T20:00:00.123999+00:00', '2026-03-10T20:00:00.123Z'],
    ['2026-03-10T22:00:00.5+02:00', '2026-03-10T20:00:00.500Z'],
  ])('reads the time %s', async (time, expected) => {
    const { run } = await startCli({ events: [event('one', { time })] });
    expect((await run(...SEARCH)).records).toMatchObject([
      { time: expected, end: { time: expected }, updatedAt: expected },
    ]);
  });

  it("agrees with the simulator's own list for a month off Panama", async () => {
    const { run, simulator } = await startCli({ seeded: true });
    const isInBox = (at) => at && at.point.lon >= -83 && at.point.lon <= -81 && at.point.lat >= 6 && at.point.lat <= 7;
    const expected = simulator.world
      .events({ from: '2026-02-01T00:00:00Z', to: '2026-03-01T00:00:00Z' })
      .filter(({ start, end }) => isInBox(start) || isInBox(end));
    const { ids } = await run('events', 'search', '--bbox', '-83,6,-81,7', '--when', 'last month');
    expect(expected.length).toBeGreaterThan(100);
    expect(ids).toEqual(expected.map(({ eventId }) => eventId).sort());
  });

  it('finds late arrivals by the time of their update', async () => {
    const { run } = await startCli({ events: [event('known'), event('late', { createdAt: hoursAgo(1) })] });
    const { records } = await run(...SEARCH, '--updated-since', hoursAgo(2));
    expect(records).toMatchObject([{ id: 'late', createdAt: hoursAgo(1), updatedAt: hoursAgo(1) }]);
  });

  it('marks entries private and of unknown coverage, and drops their "not available" values', async () => {
    const { run } = await startCli({ events: mixed });
    const result = await run(...SEARCH, '--type', 'entry', '--type', 'speed');
    expect(result.private).toBe(true);
    expect(result.notes.flatMap(({ subject }) => subject ?? [])).toEqual(['entry', 'speed']);
    expect(result.records[0].details).toEqual({});
  });

  it('leaves out of an AOI the entries that an overlapping AOI raised', async () => {
    const events = [];
    const { run, simulator } = await startCli({ events });
    const [aoi] = simulator.accounts[0].aois;
    const [[lon, lat]] = aoi.ring;
    for (const aoiId of [aoi.id, 'another']) {
      events.push(
        event(aoiId, {
          eventType: 'aoi_visit',
          lat,
          lon,
          aoiFeatureConfiguration: { aoiId, aoiName: aoiId, configId: 'c' },
        }),
      );
    }
    expect((await run('events', 'search', '--aoi', aoi.id, '--type', 'entry', '--buffer', '1')).ids).toEqual([aoi.id]);
    expect(
      (await run('events', 'search', '--near', `${lat},${lon}`, '--radius', '5', '--type', 'entry')).ids,
    ).toHaveLength(2);
  });

  it('knows the coverage of entries only when every zone raised some', async () => {
    const events = [];
    const { run, simulator, files } = await startCli({ events });
    const [aoi] = simulator.accounts[0].aois;
    const [[lon, lat]] = aoi.ring;
    const aoiFeatureConfiguration = { aoiId: aoi.id, aoiName: aoi.name, configId: 'c' };
    events.push(event('in', { eventType: 'aoi_visit', lat, lon, aoiFeatureConfiguration }));
    files.set('reef.csv', 'lat,lon\n0,0\n0,1\n1,1');
    await run('regions', 'import', 'reef.csv');
    const entries = ['events', 'search', '--type', 'entry', '--buffer', '1', '--region', aoi.id];
    expect((await run(...entries)).noteCodes).not.toContain('coverage_unknown');
    expect((await run(...entries, '--region', 'reef')).noteCodes).toContain('coverage_unknown');
  });

  it('says which of the newest events are in the buffer', async () => {
    const { run } = await startCli({ events: [event('in'), event('out', { lon: 10.1 })] });
    expect((await run(...SEARCH, '--buffer', '10nm')).figures.newest).toMatchObject([
      { inBuffer: false },
      { inBuffer: true },
    ]);
  });

  it('gives no MMSI as the name of a nameless vessel', async () => {
    const vessel = (i) => ({ mmsi: 999000100 + i, name: i === 6 ? null : `SHIP ${i}` });
    const { run } = await startCli({
      events: Array.from({ length: 7 }, (_, i) => event(`e${i}`, { vessel: vessel(i) })),
    });
    expect((await run(...SEARCH)).figures.otherVessels).toEqual([{ name: 'SHIP 5' }]);
  });

  it('never searches an AOI that the account does not have', async () => {
    const { run, simulator } = await startCli({ events: mixed });
    expect((await run('events', 'search', '--aoi', simulator.accounts[1].aois[0].id)).exitCode).toBe(2);
    expect(simulator.requests.map(({ operation }) => operation)).not.toContain('searchEventsV2');
  });

  it('passes the cap with one timestamp on every event, while events come, change and go', async () => {
    const events = many(12_000, () => ({}));
    const { run, simulator } = await startCli({ events });
    simulator.intercept(() => {
      events.splice(0, 20);
      events.push(event(`new${simulator.requests.length}`, { createdAt: hoursAgo(1) }));
      if (simulator.requests.length < 5) events[3000 + simulator.requests.length].updatedAt = hoursAgo(0.5);
    });
    const { ids, complete } = await run(...SEARCH, '--type', 'fishing');
    const found = new Set(ids);
    expect([complete, found.size]).toEqual([true, ids.length]);
    expect(events.filter(({ eventId }) => eventId.startsWith('e') && !found.has(eventId))).toEqual([]);
  });

  it.each([
    [{ kind: 'null-records' }, 4, 'null_records'],
    [{ kind: 'error' }, 4, 'query_failed'],
    [{ kind: 'status', status: 502 }, 4, 'server_error'],
    [{ kind: 'status', status: 404 }, 4, 'bad_response'],
    [{ kind: 'drop' }, 4, 'unreachable'],
    [{ kind: 'status', status: 429, retryAfterSeconds: 3600 }, 4, 'rate_limited'],
    [{ kind: 'error', code: 'UNAUTHENTICATED' }, 3, 'token_rejected'],
  ])('never reports %o as zero', async (fault, exitCode, code) => {
    const { run, simulator } = await startCli({ events: mixed });
    simulator.intercept(() => fault);
    expect(await run(...SEARCH)).toMatchObject({ type: 'failure', exitCode, failure: { code } });
  });

  it('writes a marked partial result when a later page keeps failing', async () => {
    const { run, simulator } = await startCli({ events: many(2500, (i) => ({ time: hoursAgo(1 + i / 1000) })) });
    simulator.intercept(() => (simulator.requests.length > 1 ? { kind: 'status', status: 500 } : undefined));
    const result = await run(...SEARCH, '--type', 'fishing');
    expect(result).toMatchObject({ exitCode: 5, count: 2000, complete: false, summary: { complete: false } });
    expect(result.notes[0]).toMatchObject({ code: 'partial', reason: 'server_error' });
  });

  it('is partial when a record cannot be placed', async () => {
    const { run } = await startCli({ events: [event('good'), event('lost', { lat: 91, lon: 181 })] });
    expect(await run('events', 'search', '--mmsi', '999000001')).toMatchObject({ exitCode: 5, ids: ['good'] });
  });

  it('refuses a window beyond retention, and accepts one just inside it', async () => {
    const { run } = await startCli();
    expect((await run(...SEARCH, '--when', '541d')).failure.code).toBe('beyond_retention');
    expect((await run(...SEARCH, '--from', hoursAgo(540 * 24 - 1))).exitCode).toBe(0);
  });

  it.each([
    ['events search', 'missing_area'],
    ['events search --mmsi 99900010', 'not_an_mmsi'],
    ['events search --bbox 0,0,1,1 --flag Congo', 'ambiguous_flag_state'],
    ['events search --bbox 0,0,1,1 --flag XQZ', 'unknown_flag_state'],
    ['events search --bbox 0,0,1,1 --dark --flag CHN', 'conflicting_flags'],
    ['events search --bbox 0,0,1,1 --dark --type fishing', 'conflicting_flags'],
  ])('refuses %s', async (command, code) => {
    const { run } = await startCli();
    expect(await run(...command.split(' '))).toMatchObject({ exitCode: 2, failure: { code } });
  });
});

it.each([
  ['far from the zone in use', ['--bbox', '-92,-2,-89,1'], '2026-03-11T00:00:00.000Z'],
  ['across 180°', ['--bbox', '178,-19,-179,-15'], '2026-03-10T06:00:00.000Z'],
  ['near the zone in use', ['--bbox', '10,0,20,5'], '2026-03-10T18:00:00.000Z'],
  ['with a zone given', ['--bbox', '-92,-2,-89,1', '--tz', 'UTC'], '2026-03-10T18:00:00.000Z'],
])('"last night" in an area %s begins at its own evening', async (_, flags, from) => {
  const { run } = await startCli();
  expect((await run('events', 'search', ...flags, '--when', 'last night')).window.from).toBe(from);
});

it('does not take an MMSI for a name, nor a buoy for a vessel among positions', async () => {
  const { run } = await startCli({ seeded: true });
  const { records } = await run('events', 'search', '--mmsi', '999000120', '--type', 'fishing', '--when', '30d');
  expect(new Set(records.map(({ vessels }) => vessels[0].name))).toEqual(new Set([undefined]));
  const { figures } = await run('vessels', 'positions', '--mmsi', '999000101,999000190');
  expect([figures.vessels, figures.positions.filter(({ likelyBuoy }) => likelyBuoy).map(({ mmsi }) => mmsi)]).toEqual([
    1,
    ['999000190'],
  ]);
});

it('writes the same file when it prepares the records as their pages arrive', async () => {
  const events = Array.from({ length: 5000 }, (_, n) =>
    event(`e${n}`, { time: hoursAgo(1 + n / 150), lat: 5 + n / 1e4 }),
  );
  const { run, host } = await startCli({ events });
  const args = ['events', 'search', '--near', '5,5', '--radius', '10nm', '--buffer', '5nm', '--out', 'found.json'];
  const whole = await run(...args);
  host.files.writeInParts = (name, parts) => host.files.write(name, [...parts].join(''));
  expect(whole.records.filter(({ inBuffer, rangeNm }) => inBuffer && rangeNm > 9.9).length).toBeGreaterThan(100);
  expect(await run(...args)).toEqual(whole);
});
