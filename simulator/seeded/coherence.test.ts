import { createRequire } from 'node:module';
import { booleanPointInPolygon } from '@turf/boolean-point-in-polygon';
import { geoContains, geoDistance } from 'd3-geo';
import { feature } from 'topojson-client';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { startSimulator } from '../server.ts';
import { testClient } from '../test-client.ts';
import { SEAS } from './seas.ts';

const HOUR = 3_600_000;
const MONTH = { gte: '2026-02-01T00:00:00Z', lt: '2026-03-01T00:00:00Z' };
const lonLat = ({ lon, lat }) => [lon, lat];
const metres = (a, b) => geoDistance(lonLat(a), lonLat(b)) * 6_371_000;
const hours = (from, to) => (Date.parse(to) - Date.parse(from)) / HOUR;
const eastward = (lon) => (lon < -170 ? lon + 360 : lon);

describe.each([1, 2026])('a month of the world with seed %i', (seed) => {
  let simulator, client, events, frames;
  const tracks = new Map();

  beforeAll(async () => {
    simulator = await startSimulator({ seed, now: () => new Date('2026-03-11T06:00:00Z') });
    client = testClient(simulator);
    events = (await client.events({ startTime: MONTH })).records;
    frames = (await client.search('searchSatelliteFramesV2', { collectedAt: MONTH, limit: 5000 })).records;
    for (const mmsi of new Set(simulator.world.vessels().map(({ vessel }) => String(vessel.mmsi)))) {
      const input = { mmsi: { eq: mmsi }, startTime: { gte: MONTH.gte }, sortDirection: 'asc', limit: 1000 };
      for (const subpath of (await client.search('searchTrackSubpaths', input)).records) {
        if (!tracks.has(subpath.trackId)) tracks.set(subpath.trackId, []);
        tracks.get(subpath.trackId).push(subpath);
      }
    }
  });
  afterAll(() => simulator.close());

  function ofType(...types) {
    const found = events.filter(({ eventType }) => types.includes(eventType));
    expect(found.length).toBeGreaterThan(10);
    return found;
  }
  const detections = () => ofType('viirs', 'sar_sentinel1', 'eo_sentinel2', 'eo_landsat_8_9');

  /** Where the subpaths put a track; undefined in a gap. */
  function onTrack(trackId, time) {
    const subpath = tracks.get(trackId).find(({ endTime }) => hours(time, endTime) >= 0);
    if (hours(subpath.startTime, time) < 0) return undefined;
    const share = hours(subpath.startTime, time) / hours(subpath.startTime, subpath.endTime);
    const { startLocation: a, endLocation: b } = subpath;
    return { lat: a.lat + (b.lat - a.lat) * share, lon: a.lon + (eastward(b.lon) - eastward(a.lon)) * share };
  }

  it('puts every event on the track of each vessel that it names', () => {
    const offTrack = events.filter(({ start, end, vessels }) =>
      [start, end ?? start].some(
        ({ time, point }) =>
          (vessels.vessel0 && metres(onTrack(vessels.vessel0.trackId, time), point) > 100) ||
          (vessels.vessel1 && metres(onTrack(vessels.vessel1.trackId, time), point) > 250),
      ),
    );
    expect(offTrack).toEqual([]);
    expect(new Set(events.map(({ eventType }) => eventType)).size).toBe(9);
    expect(new Set(events.map(({ eventId }) => eventId)).size).toBe(events.length);
  });

  it('raises fishing only on a subpath classed as fishing', () => {
    for (const { start, vessels } of ofType('fishing_activity_history')) {
      const subpath = tracks.get(vessels.vessel0.trackId).find(({ startTime }) => startTime === start.time);
      expect(subpath.activityClassification).toBe('fishing');
    }
  });

  it('holds rendezvous over 30 minutes, with the carrier on either side, and names no dark partner', () => {
    const meetings = ofType('standard_rendezvous');
    expect(meetings.filter(({ start, end }) => hours(start.time, end.time) <= 0.5)).toEqual([]);
    expect(meetings.some(({ vessels }) => vessels.vessel0.category === 'cargo')).toBe(true);
    expect(meetings.some(({ vessels }) => vessels.vessel1.category === 'cargo')).toBe(true);
    expect(ofType('dark_rendezvous').filter(({ vessels }) => vessels.vessel1)).toEqual([]);
  });

  it('sails at possible speeds, without jumps, and breaks a track only for a real gap', () => {
    const breaks = [...tracks.values()].flatMap((subpaths) =>
      subpaths.slice(1).map((next, i) => ({
        hours: hours(subpaths[i].endTime, next.startTime),
        metres: metres(subpaths[i].endLocation, next.startLocation),
      })),
    );
    expect(breaks.filter((gap) => (gap.hours ? gap.hours < 6 || gap.metres / gap.hours > 24_000 : gap.metres))).toEqual(
      [],
    );
    expect(breaks.filter((gap) => gap.hours).length).toBeGreaterThan(20);
    const knots = (each) => metres(each.startLocation, each.endLocation) / 1852 / hours(each.startTime, each.endTime);
    const wrong = (each) => knots(each) > 13 || (each.meanSog !== 102.3 && Math.abs(each.meanSog - knots(each)) > 0.1);
    expect([...tracks.values()].flat().filter(wrong)).toEqual([]);
  });

  it('keeps each track within one ground', () => {
    const boxes = SEAS.flatMap(({ grounds }) => grounds.map(({ box }) => box));
    const strays = [...tracks].filter(
      ([, subpaths]) =>
        !boxes.some(([w, s, e, n]) =>
          subpaths.every(
            ({ endLocation: { lat, lon } }) => lat >= s && lat <= n && eastward(lon) >= w && eastward(lon) <= e + 0.001,
          ),
        ),
    );
    expect(strays.map(([trackId]) => trackId)).toEqual([]);
  });

  it('detects only inside a frame, at its time, and in the numbers that the frame states', () => {
    const byId = new Map(frames.map((frame) => [frame.frameId, { ...frame, totalCount: 0, correlatedCount: 0 }]));
    expect(byId.size).toBe(frames.length);
    for (const { start, eventDetails, vessels } of detections()) {
      const frame = byId.get(eventDetails.frameIds[0]);
      expect([
        hours(frame.collectedAt, start.time),
        booleanPointInPolygon(lonLat(start.point), frame.geometry),
      ]).toEqual([0, true]);
      expect(eventDetails.detectionType).toBe(vessels.vessel0 ? 'ais_correlated' : 'dark');
      frame.totalCount++;
      if (vessels.vessel0) frame.correlatedCount++;
    }
    for (const { numDetections, totalCount, correlatedCount } of byId.values()) {
      expect(numDetections).toEqual({ totalCount, correlatedCount });
    }
    expect(frames.some(({ numDetections }) => numDetections.totalCount === 0)).toBe(true);
  });

  it('leaves a detection dark only where no vessel was transmitting', () => {
    const dark = detections().filter(({ vessels }) => !vessels.vessel0);
    expect(dark.length).toBeGreaterThan(300);
    for (const { start } of dark.slice(0, 100)) {
      const heard = [...tracks.keys()].flatMap((trackId) => onTrack(trackId, start.time) ?? []);
      expect(Math.min(...heard.map((point) => metres(point, start.point)))).toBeGreaterThan(20);
    }
  });

  it('raises an entry where a track crosses in, and a speed event inside, for the owner alone', async () => {
    const [owner, ...others] = simulator.accounts;
    const aoi = { type: 'Polygon', coordinates: [owner.aois[0].ring] };
    for (const { start, end, vessels } of ofType('aoi_visit')) {
      const before = onTrack(vessels.vessel0.trackId, new Date(Date.parse(start.time) - HOUR / 6).toISOString());
      expect(booleanPointInPolygon(lonLat(start.point), aoi)).toBe(true);
      for (const outside of [before, end?.point].filter(Boolean)) {
        expect(booleanPointInPolygon(lonLat(outside), aoi)).toBe(false);
      }
    }
    for (const { start, eventDetails: run } of ofType('speed_range')) {
      expect([
        booleanPointInPolygon(lonLat(start.point), aoi),
        run.averageSpeed >= 2,
        run.averageSpeed <= 4,
      ]).not.toContain(false);
      expect(run.distance).toBeCloseTo((run.averageSpeed * 1.852 * run.durationSec) / 3600, 1);
    }
    for (const { token, aois } of others) {
      const eventType = { inc: ['aoi_visit', 'speed_range'] };
      const { records } = await testClient(simulator, token).events({ eventType, startTime: MONTH });
      const raisedIn = new Set(records.map(({ aoiFeatureConfiguration }) => aoiFeatureConfiguration.aoiId));
      expect([...raisedIn]).toEqual(aois.filter(({ entries }) => entries).map(({ id }) => id));
    }
  });

  it('publishes after the fact and within a day, in both forms of time', () => {
    const delays = events.map(({ start, createdAt }) => hours(start.time, createdAt));
    expect([Math.min(...delays) >= 0.25, Math.max(...delays) > 20, Math.max(...delays) <= 24]).not.toContain(false);
    expect(events.filter(({ end, updatedAt }) => end && hours(end.time, updatedAt) < 0)).toEqual([]);
    expect(new Set(events.map(({ start }) => start.time.slice(19)))).toEqual(new Set(['Z', '.000000+00:00']));
  });

  it('finds every shape of id again, in both generations', async () => {
    for (const event of new Map(events.map((each) => [each.eventType, each])).values()) {
      expect((await client.events({ eventId: { eq: event.eventId } })).records).toEqual([event]);
      const { data } = await client.ask('query($id: ID!) { event(eventId: $id) { event_type start { time } } }', {
        id: event.eventId,
      });
      expect(data.event).toEqual({ event_type: event.eventType, start: { time: event.start.time } });
    }
    expect((await client.ask('{ event(eventId: "unknown") { event_id } }')).data).toEqual({ event: null });
  });

  it('shows the oracle what it shows a client', () => {
    const known = simulator.world.events({ from: MONTH.gte, to: MONTH.lt, username: simulator.accounts[0].username });
    expect(known.map(({ eventId }) => eventId).sort()).toEqual(events.map(({ eventId }) => eventId).sort());
  });

  it('has last known positions that later subpaths bear out', async () => {
    const earlier = await startSimulator({ seed, now: () => new Date('2026-02-20T12:00:00Z') });
    const { records } = await testClient(earlier).search('searchLastKnownPositions', { limit: 400 });
    await earlier.close();
    expect(records).toHaveLength(tracks.size);
    expect(records.filter(({ trackId, sentAt, location }) => metres(onTrack(trackId, sentAt), location) > 100)).toEqual(
      [],
    );
    expect(records.some(({ ageOfPositionSeconds }) => ageOfPositionSeconds > 7200)).toBe(true);
    expect(records.find(({ mmsi }) => mmsi === '999000120')).toMatchObject({ heading: 511, speedOverGround: 102.3 });
  });
});

it('has no land in or within a mile of any ground', () => {
  const atlas = createRequire(import.meta.url)('world-atlas/land-10m.json');
  const polygons = feature(atlas, atlas.objects.land).features.flatMap(({ geometry }) => geometry.coordinates);
  function hasLand([w, s, e, n]) {
    const within = (margin) => (polygon) =>
      polygon[0].some(
        ([lon, lat]) =>
          eastward(lon) > w - margin && eastward(lon) < e + margin && lat > s - margin && lat < n + margin,
      );
    const around = { type: 'MultiPolygon', coordinates: polygons.filter(within(6)) };
    return around.coordinates.some(within(0.02)) || [w, e].some((x) => [s, n].some((y) => geoContains(around, [x, y])));
  }
  const [wholeIsland, inland] = [
    [-90.6, -1.5, -90.2, -1.1],
    [-2, 7, -1, 8],
  ];
  expect([hasLand(wholeIsland), hasLand(inland)]).toEqual([true, true]);
  expect(SEAS.flatMap(({ grounds }) => grounds).filter(({ box }) => hasLand(box))).toEqual([]);
});
