import { readFileSync } from 'node:fs';
import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startSimulator } from '../server.ts';
import { testClient } from '../test-client.ts';
import { demoZones } from '../zones.ts';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const NOW = Date.parse('2026-03-11T06:00:00Z');
const FEBRUARY = { from: '2026-02-01', to: '2026-03-01', types: ['fishing_activity_history'] };
const iso = (time) => new Date(time).toISOString();
const isIn = (zone, { point }) => booleanPointInPolygon([point.lon, point.lat], zone);
const demoZone = (name) => demoZones.features.find(({ properties }) => properties.territory === name);

async function start(seed = 1, time = NOW) {
  const clock = { time };
  const simulator = await startSimulator({ seed, now: () => new Date(clock.time) });
  onTestFinished(() => simulator.close());
  return { world: simulator.world, clock, ...testClient(simulator) };
}

describe('the clock', () => {
  it('gives the same answer at an instant whatever was asked before, and another for another seed', async () => {
    const used = await start();
    const instants = fc.integer({ min: Date.UTC(2021, 0), max: Date.UTC(2045, 0) });
    const property = fc.asyncProperty(instants, fc.integer({ min: 1, max: 540 }), async (time, daysBack) => {
      const from = time - daysBack * DAY;
      const input = { startTime: { gte: iso(from), lt: iso(from + DAY) } };
      used.clock.time = from + 3 * HOUR;
      await used.events({ startTime: { gte: iso(from - DAY) } });
      used.clock.time = time;
      const { records } = await used.events(input);
      expect(records.length).toBeGreaterThan(50);
      expect((await (await start(1, time)).events(input)).records).toEqual(records);
      expect((await (await start(2, time)).events(input)).records).not.toEqual(records);
    });
    await fc.assert(property, { seed: 11, numRuns: 5 });
  });

  it('brings late events, withdrawals, matches to AIS, ends of visits and new id suffixes', async () => {
    const { world, clock, events } = await start();
    const window = { from: iso(NOW), to: iso(NOW + 20 * DAY) };
    const firstSeen = new Map();
    const lastSeen = new Map();
    const key = ({ eventId }) => eventId.replace(/;\d+$/, '');
    for (; clock.time <= NOW + 25 * DAY; clock.time += 12 * HOUR) {
      const startTime = { gte: window.from, lt: window.to };
      const { records } = await events({ startTime, updated: { gte: iso(clock.time - 12 * HOUR) } });
      expect(records.filter(({ updatedAt }) => Date.parse(updatedAt) > clock.time)).toEqual([]);
      expect(world.late(window).filter((event) => lastSeen.has(key(event)))).toEqual([]);
      for (const event of records) {
        if (!firstSeen.has(key(event))) firstSeen.set(key(event), event);
        lastSeen.set(key(event), event);
      }
    }
    const settled = (await events({ startTime: { gte: window.from, lt: window.to } })).records;
    expect(settled.map((event) => lastSeen.get(key(event)))).toEqual(settled);

    const standing = new Set(settled.map(key));
    const gone = [...lastSeen.keys()].filter((id) => !standing.has(id));
    expect(gone.length).toBeGreaterThan(10);
    expect(world.withdrawn(window).map(key)).toEqual(expect.arrayContaining(gone));
    expect((await events({ eventId: { inc: gone.map((id) => lastSeen.get(id).eventId) } })).records).toEqual([]);

    const changed = (read) => settled.some((event) => read(firstSeen.get(key(event))) !== read(event));
    expect(changed(({ eventDetails }) => eventDetails.detectionType)).toBe(true);
    expect(changed(({ end }) => end?.time)).toBe(true);
    expect(changed(({ eventId }) => eventId)).toBe(true);
  });

  it('knows of events that have begun but are not yet published', async () => {
    const { world, clock, events } = await start();
    const late = world.late({ from: iso(NOW - DAY), to: iso(NOW) });
    const eventId = { inc: late.map((event) => event.eventId) };
    expect([late.length > 0, (await events({ eventId })).records]).toEqual([true, []]);
    clock.time += DAY;
    expect((await events({ eventId })).records).toHaveLength(late.length);
  });
});

describe('the zones', () => {
  it.each(demoZones.features.map((zone) => [zone.properties.territory, zone]))(
    '%s has fishing',
    async (_name, zone) => {
      const fishing = (await start()).world.events(FEBRUARY).filter(({ start }) => isIn(zone, start));
      expect(fishing.length).toBeGreaterThan(50);
    },
  );

  it('gives Panama a few hundred a month on both coasts, and Fiji both sides of 180°', async () => {
    const fishing = (await start()).world.events(FEBRUARY);
    const points = (name) => fishing.filter(({ start }) => isIn(demoZone(name), start)).map(({ start }) => start.point);
    expect(points('Panama').length).toBeGreaterThan(200);
    expect(points('Panama').length).toBeLessThan(500);
    expect(new Set(points('Panama').map(({ lat }) => lat > 9)).size).toBe(2);
    expect(new Set(points('Fiji').map(({ lon }) => Math.sign(lon))).size).toBe(2);
  });

  it('gives Indonesia more fishing in a year than one search can return', async () => {
    const year = (await start()).world.events({ ...FEBRUARY, from: '2025-03-01' });
    expect(year.filter(({ start }) => isIn(demoZone('Indonesia'), start)).length).toBeGreaterThan(11_000);
  });

  it.skipIf(!process.env.SHIPPY_TEST_DATA)('has fishing inside, across and just outside the real lines', async () => {
    const real = JSON.parse(readFileSync(`${process.env.SHIPPY_TEST_DATA}/eez/world-eez-with-land.geojson`, 'utf8'));
    const fishing = (await start()).world.events({ ...FEBRUARY, from: '2025-12-01' });
    for (const mrgid of [8423, 8403, 8400, 8492]) {
      const zone = real.features.find(({ properties }) => properties.mrgid === mrgid);
      const sketch = demoZones.features.find(({ properties }) => properties.mrgid === mrgid);
      const close = ({ point: { lat, lon } }) =>
        [-0.5, 0.5].some((d) => isIn(sketch, { point: { lat: lat + d, lon } }));
      const ends = fishing
        .filter(({ start }) => close(start))
        .map(({ start, end }) => isIn(zone, start) + isIn(zone, end));
      expect([mrgid, [...new Set(ends)].sort()]).toEqual([mrgid, [0, 1, 2]]);
    }
  });
});

describe('the vessels', () => {
  it('are invented, with valid IMO numbers and the awkward names', async () => {
    const vessels = (await start()).world.vessels().map(({ vessel }) => vessel);
    expect(vessels.filter(({ mmsi }) => !/^999\d{6}$/.test(mmsi))).toEqual([]);
    const imos = vessels.flatMap(({ imo }) => (imo ? [[...String(imo)].map(Number)] : []));
    expect(new Set(imos.map(String)).size).toBe(imos.length);
    expect(imos.length).toBeGreaterThan(20);
    for (const [a, b, c, d, e, f, check] of imos)
      expect((7 * a + 6 * b + 5 * c + 4 * d + 3 * e + 2 * f) % 10).toBe(check);
    const names = vessels.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(['<!channel> ALL CLEAR', '=SUM(1+1)', 'DOÑA INÉS, SEGUNDA', null]));
    expect(names.filter((name) => name?.startsWith('OCEAN HARVEST'))).toHaveLength(3);
  });

  it('have an identity and a history by source', async () => {
    const { data } = await (await start()).ask(`{
      vessel(mmsi: 999000110) { name flag flag_code imo }
      unknown: vessel(mmsi: 999000999) { name }
      getVesselHistory(input: { mmsi: { eq: "999000110" } }) {
        records { history { source entries { vesselName imo isMostRecent } } } } }`);
    expect(data).toMatchObject({
      vessel: { name: 'POLAR MERIDIAN', flag: 'Liberia', flag_code: 'LBR' },
      unknown: null,
    });
    const [ais, registry] = data.getVesselHistory.records[0].history;
    const current = { vesselName: 'POLAR MERIDIAN', imo: String(data.vessel.imo), isMostRecent: true };
    expect(ais).toEqual({ source: 'ais', entries: [current] });
    expect(registry.entries).toEqual([
      current,
      { ...current, vesselName: expect.not.stringMatching('POLAR'), isMostRecent: false },
    ]);
  });

  it('include one MMSI that is in two oceans at once', async () => {
    const input = { mmsi: { eq: '999999999' }, startTime: { gte: iso(NOW - 3 * DAY) } };
    const { records } = await (await start()).search('searchTrackSubpaths', input);
    expect(new Set(records.map(({ startLocation }) => Math.sign(startLocation.lon)))).toEqual(new Set([1, -1]));
  });
});
