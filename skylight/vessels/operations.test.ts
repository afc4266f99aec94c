import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { describe, expect, it, onTestFinished } from 'vitest';
import { BOX, event, hoursAgo, startCli, subpath } from '../../test/support/cli.ts';
import {
  partnerFiguresSchema,
  positionFiguresSchema,
  vesselFiguresSchema,
  vesselSearchFiguresSchema,
} from './figures.ts';

const ship = (number, name, more) => ({ mmsi: 999000000 + number, name, countryCode: ['PAN'], ...more });
const position = (number, lat, lon, hours, more) => ({
  trackId: `track ${number}`,
  mmsi: `${999000000 + number}`,
  location: { lat, lon },
  sentAt: hoursAgo(hours),
  ...more,
});
const carrier = ship(1, 'POLAR MERIDIAN', { imo: 1234567 });
const identities = [
  {
    vessel: carrier,
    callSign: 'HP1',
    history: [
      {
        source: 'registry',
        entries: [
          { vesselName: 'Polar Meridian', flag: 'LBR', isMostRecent: true },
          { vesselName: 'OLD NAME', flag: 'BLZ', effectiveTo: '2024-01-01T00:00:00Z', isMostRecent: false },
        ],
      },
    ],
  },
];

/** Global Fishing Watch, with one hull a page. The first held the MMSI years ago. */
async function startGfw(token = 'right') {
  const hull = (id, shipname, transmissionDateTo, owner) => ({
    selfReportedInfo: [{ id, ssvid: '999000001', shipname, imo: null, sourceCode: ['AIS'], transmissionDateTo }],
    registryOwners: [{ name: owner, sourceCode: ['IMO'] }],
    registryPublicAuthorizations: [{ sourceCode: ['ICCAT'], dateFrom: '2026-01-01T00:00:00Z' }],
  });
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://localhost');
    const reply = (body) => response.end(JSON.stringify(body));
    if (request.headers.authorization !== 'Bearer right') return response.writeHead(401).end();
    if (pathname === '/v3/insights/vessels') {
      const listed = Number((await json(request)).vessels[0].vesselId === 'now');
      return reply({ vesselIdentity: { iuuVesselList: { totalTimesListed: listed, totalTimesListedInThePeriod: 0 } } });
    }
    if (pathname !== '/v3/vessels/search' || !searchParams.has('datasets[0]')) return response.writeHead(422).end();
    if (!searchParams.has('since'))
      return reply({ entries: [hull('then', 'SCRAPPED', '2015', 'Old Ltd')], since: 'next' });
    reply({ entries: [hull('now', 'POLAR MERIDIAN', '2026', 'Example Ltd')], since: null });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return { url: `http://127.0.0.1:${server.address().port}/v3`, token };
}

describe('vessels get', () => {
  it('names the source of each field, shows conflicts, and says what was not checked', async () => {
    const { run } = await startCli({ identities });
    const { figures, notes } = await run('vessels', 'get', 'https://app.example/vesselsearch?mmsi=999000001');
    expect(vesselFiguresSchema.parse(figures)).toMatchObject({
      vessel: { name: 'POLAR MERIDIAN', flag: 'PAN', imo: '1234567', callSign: 'HP1' },
      sources: { flag: 'Skylight (AIS)' },
      conflicts: [{ value: 'PAN' }, { field: 'flag', value: 'LBR', source: 'Skylight (registry)' }],
      formerIdentities: [{ name: 'OLD NAME' }],
    });
    expect(notes.at(-1).subjects).toEqual(['ownership', 'authorisations', 'iuu_listing', 'licences', 'vms', 'catch']);
  });

  it('adds the owners and listing of the hull that holds the MMSI now', async () => {
    const { run } = await startCli({ identities, gfw: await startGfw() });
    const { figures, credits, notes } = await run('vessels', 'get', '999000001');
    expect(figures).toMatchObject({
      owners: [{ name: 'Example Ltd', source: 'Global Fishing Watch (IMO)' }],
      authorisations: [{ source: 'Global Fishing Watch (ICCAT)' }],
      iuu: { timesListed: 1, listedInLastYear: false },
    });
    expect([credits.length, notes.at(-1).subjects]).toEqual([2, ['licences', 'vms', 'catch']]);
  });

  it('is partial, not signed out or clean, when Global Fishing Watch refuses', async () => {
    const { run } = await startCli({ identities, gfw: await startGfw('wrong') });
    const { exitCode, figures } = await run('vessels', 'get', '999000001');
    expect([exitCode, figures.vessel.name, figures.owners, figures.iuu]).toEqual([
      5,
      carrier.name,
      undefined,
      undefined,
    ]);
  });

  it('lists what AIS says once in a conflict', async () => {
    const history = [{ source: 'ais', entries: [{ flag: 'PAN', isMostRecent: true }] }, ...identities[0].history];
    const { run } = await startCli({ identities: [{ vessel: carrier, history }] });
    const { conflicts } = (await run('vessels', 'get', '999000001')).figures;
    expect(conflicts.map(({ source }) => source)).toEqual(['Skylight (AIS)', 'Skylight (registry)']);
  });

  it('gives no one name to a placeholder that several ships use', async () => {
    const { run } = await startCli({ seeded: true });
    const { vessel, conflicts, lastPosition } = (await run('vessels', 'get', '999999999')).figures;
    expect(Object.keys(vessel)).toEqual(['mmsi', 'link']);
    expect(conflicts.map(({ value }) => value)).toEqual(expect.arrayContaining(['YUAN XING 66', 'HAI PHAT 09']));
    expect(lastPosition.mmsi).toBe('999999999');
  });

  it('marks a likely buoy', async () => {
    const { run } = await startCli({ identities: [...identities, { vessel: ship(2, 'NET 07 82%'), history: [] }] });
    expect((await run('vessels', 'get', '999000002')).figures.vessel.likelyBuoy).toBe(true);
    expect((await run('vessels', 'get', '999000001')).figures.vessel.likelyBuoy).toBeUndefined();
  });

  it('tells an unknown placeholder from a failed history', async () => {
    const { run, simulator } = await startCli({ identities });
    expect((await run('vessels', 'get', '412000000')).noteCodes).toEqual([
      'not_found',
      'placeholder_mmsi',
      'not_checked',
    ]);
    simulator.intercept(({ operation }) => (operation === 'getVesselHistory' ? { kind: 'error' } : undefined));
    expect(await run('vessels', 'get', '999000001')).toMatchObject({ exitCode: 5, count: 1 });
  });
});

describe('vessels search', () => {
  const names = ['OCEAN HARVEST 9', 'F/V Océan Harvest No. 08', 'OCEAN HARVEST VIII', 'OCEAN PEARL'];
  const events = [carrier, ...names.map((name, i) => ship(i + 2, name))].map((vessel) =>
    event(vessel.name, { vessel }),
  );

  it('lists every spelling of a name, best first, and states the scope', async () => {
    const { run } = await startCli({ events });
    const { figures, noteCodes } = await run('vessels', 'search', 'ocean', 'harvest', '8', ...BOX);
    const { candidates } = vesselSearchFiguresSchema.parse(figures);
    expect(candidates.map(({ name }) => name)).toEqual([names[1], names[2], names[0]]);
    expect([candidates[0].to, noteCodes]).toEqual([hoursAgo(10), ['search_scope']]);
  });

  it('finds an IMO number or an MMSI, and refuses a mistyped one', async () => {
    const { run } = await startCli({ events });
    expect((await run('vessels', 'search', 'IMO 1234567', ...BOX)).records).toMatchObject([{ mmsi: '999000001' }]);
    expect((await run('vessels', 'search', '999 000 001')).records).toMatchObject([{ name: carrier.name }]);
    expect((await run('vessels', 'search', '1234568')).failure.code).toBe('not_an_imo');
    expect((await run('vessels', 'search', '99900010')).failure.message).toContain('has 8 digits');
  });

  it('needs an area for a name unless Global Fishing Watch is connected', async () => {
    const { failure } = await (await startCli()).run('vessels', 'search', 'polar');
    expect(failure).toMatchObject({ code: 'missing_area', message: expect.stringMatching(/--region.*vessels get/) });
    const { run } = await startCli({ gfw: await startGfw() });
    expect((await run('vessels', 'search', 'polar')).records).toMatchObject([{ source: 'Global Fishing Watch (AIS)' }]);
  });
});

describe('vessels positions', () => {
  it('lists contacts by range with bearing and age, without "not available" values', async () => {
    const unavailable = { speedOverGround: 102.3, courseOverGround: 360, heading: 511 };
    const positions = [position(2, 5, 5.2, 0.1), position(1, 5.1, 5, 3, unavailable), position(3, 5.3, 5.3, 0)];
    const { run } = await startCli({ positions, identities });
    const { figures, records } = await run('vessels', 'positions', '--near', '5,5');
    expect(positionFiguresSchema.parse(figures).positions).toMatchObject([
      { name: carrier.name, bearing: 0, ageMinutes: 180 },
      { mmsi: '999000002', bearing: 90, ageMinutes: 6 },
    ]);
    expect([records[0].speedKn, records[0].course, records[0].heading]).toEqual([undefined, undefined, undefined]);
    expect((await run('vessels', 'positions', '--near', '5,5', '--max-age', '1')).count).toBe(1);
  });

  it('keeps a category, counts those of no known type, and is partial when a look-up fails', async () => {
    const typed = (number, vesselType) => ({ vessel: { ...ship(number, `SHIP ${number}`), vesselType }, history: [] });
    const numbers = Array.from({ length: 13 }, (_, index) => index + 1);
    const { run, simulator } = await startCli({
      positions: numbers.map((number) => position(number, 5, 5, number)),
      identities: numbers.slice(1).map((number) => typed(number, number > 11 ? 'FISHING' : 'CARGO')),
    });
    const listed = (category) => run('vessels', 'positions', ...BOX, '--category', category);
    expect(await listed('fishing')).toMatchObject({
      complete: true,
      records: [{ name: 'SHIP 12' }, { name: 'SHIP 13' }],
      notes: [{ code: 'unknown_category', count: 1 }],
    });
    expect(await listed('fishing,unknown')).toMatchObject({ count: 3, notes: [] });
    simulator.intercept(({ variables }) =>
      JSON.stringify(variables).includes('999000013') ? { kind: 'error' } : undefined,
    );
    expect(await listed('fishing')).toMatchObject({ exitCode: 5, count: 1 });
  });

  it('gives a placeholder MMSI no name, and warns of it wherever it turns up', async () => {
    const shared = { mmsi: 412000000, name: 'ELSEWHERE' };
    const { run } = await startCli({
      positions: [position(1, 5, 5, 1, { mmsi: '412000000' })],
      identities: [{ vessel: shared, history: [] }],
      events: [event('a', { vessel: shared })],
    });
    const found = await run('vessels', 'positions', ...BOX);
    expect(found.records.map(({ mmsi, name }) => [mmsi, name])).toEqual([['412000000', undefined]]);
    for (const { notes } of [
      found,
      await run('vessels', 'search', 'elsewhere', ...BOX),
      await run('events', 'search', ...BOX),
      await run('events', 'aggregate', '--by', 'vessel', ...BOX),
    ]) {
      expect(notes).toContainEqual(expect.objectContaining({ code: 'placeholder_mmsi', mmsi: '412000000' }));
    }
  });

  it('lists more vessels than one page holds', async () => {
    const positions = Array.from({ length: 1700 }, (_, i) => position(i, (i % 97) / 10, (i % 89) / 10, 1));
    expect(await (await startCli({ positions })).run('vessels', 'positions', ...BOX)).toMatchObject({
      count: 1700,
      complete: true,
    });
  });

  it.each([
    [8, { exitCode: 0, records: [{ lon: 1, basis: 'track' }] }],
    [500, { exitCode: 4 }],
  ])('does not take %i segments with no position for no track', async (count, expected) => {
    const blind = Array.from({ length: count }, (_, i) => subpath([9 - i / 100, 91, 181], [9 - i / 100, 91, 181]));
    const { run } = await startCli({ subpaths: [subpath([12, 0, 0], [10, 0, 1]), ...blind] });
    expect(await run('vessels', 'positions', '--mmsi', '999000001')).toMatchObject(expected);
  });

  it('accounts for every MMSI, following a vessel past the end of its track and across 180°', async () => {
    const subpaths = [1, 2, 3].map((number) => subpath([12, 0, 179], [10, 0, 179.9], { mmsi: `99900000${number}` }));
    const { run, simulator } = await startCli({ subpaths, positions: [position(1, 0, -178, 0.5)] });
    simulator.intercept(({ variables }) => (variables.input?.mmsi?.eq === '999000003' ? { kind: 'error' } : undefined));
    const result = await run('vessels', 'positions', '--mmsi', '999000001, 999000002 999000003;999000004');
    expect(result).toMatchObject({
      exitCode: 5,
      records: [
        { mmsi: '999000001', lon: -178, basis: 'position', ageMinutes: 30 },
        { mmsi: '999000002', lon: 179.9, basis: 'track', ageMinutes: 600 },
      ],
      details: { notFound: ['999000004'], failed: ['999000003'] },
    });
  });
});

it('vessels partners finds meetings on either side and keeps dark rendezvous apart', async () => {
  const meeting = (hours, vessel0, vessel1) =>
    event(`m${hours}`, { eventType: 'standard_rendezvous', time: hoursAgo(hours), vessels: { vessel0, vessel1 } });
  const [alba, brisa] = [ship(2, 'ALBA'), ship(3, 'BRISA')];
  const dark = event('dark', { eventType: 'dark_rendezvous', vessel: carrier });
  const events = [
    meeting(90, carrier, alba),
    meeting(50, brisa, carrier),
    meeting(20, alba, carrier),
    meeting(9, alba, brisa),
    dark,
  ];
  const { figures } = await (await startCli({ events })).run('vessels', 'partners', '999000001');
  expect(partnerFiguresSchema.parse(figures)).toMatchObject({
    meetings: 3,
    darkRendezvous: 1,
    partners: [{ name: 'ALBA', meetings: 2, first: hoursAgo(90), last: hoursAgo(20) }, { name: 'BRISA' }],
  });
});

it.each(['vessels partners', 'events search --mmsi', 'events aggregate --mmsi'])(
  '%s tells an unknown MMSI from a vessel with no events',
  async (words) => {
    const { run, simulator } = await startCli({ identities });
    const notesFor = async (mmsi) => (await run(...words.split(' '), mmsi)).noteCodes;
    expect(await notesFor('999000002')).toContain('unknown_mmsi');
    expect(await notesFor('999000001')).not.toContain('unknown_mmsi');
    simulator.intercept(({ operation }) => (operation === 'vessel' ? { kind: 'error' } : undefined));
    expect(await notesFor('999000001')).not.toContain('unknown_mmsi');
  },
);

it.each(['partners 999000001', 'search polar'])(
  'vessels %s takes last night to be the night at the area',
  async (words) => {
    const { run } = await startCli();
    const scope = ['--bbox', '170,-19,175,-15', '--when', 'last night'];
    expect((await run('vessels', ...words.split(' '), ...scope)).window).toEqual(
      (await run('events', 'search', ...scope)).window,
    );
  },
);
