import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { ringOf } from '../../simulator/geometry.ts';
import { hoursAgo, NOW, startCli, subpath } from '../../test/support/cli.ts';
import { trackAnalysisSchema } from './figures.ts';

const DATA = process.env.SHIPPY_TEST_DATA;
const fishing = { activityClassification: 'FISHING' };

/** With two zones loaded: West from 0° to 1°E, and East from 1°E to 2°E. */
async function analyse(subpaths, ...flags) {
  const { run, files } = await startCli({ subpaths });
  const features = ['West', 'East'].map((geoname, mrgid) => ({
    type: 'Feature',
    properties: { mrgid: mrgid + 1, geoname },
    geometry: { type: 'Polygon', coordinates: [ringOf([mrgid, -1, mrgid + 1, 1])] },
  }));
  files.set('zones.geojson', JSON.stringify({ type: 'FeatureCollection', features }));
  await run('regions', 'import', 'zones.geojson', '--kind', 'eez');
  const result = await run('tracks', 'analyze', '999000001', '--when', '24h', ...flags);
  trackAnalysisSchema.parse(result.figures);
  return result;
}

describe('tracks', () => {
  it('gives time by activity and zone, within the window only', async () => {
    const { figures } = await analyse([
      subpath([30, 0, 0.1], [20, 0, 0.5]),
      subpath([20, 0, 0.5], [0, 0, 1.5], fishing),
    ]);
    expect(figures.hoursByActivity).toEqual({ transiting: 4, fishing: 20 });
    expect(figures.zones).toMatchObject([
      { name: 'West', first: hoursAgo(24), hours: expect.closeTo(14, 0), fishingHours: expect.closeTo(10, 0) },
      { name: 'East', last: hoursAgo(0), hours: expect.closeTo(10, 0) },
    ]);
  });

  it('gives both ends of a gap, even one that began days before, and infers no zone from it', async () => {
    const track = [
      subpath([80, 0, -1], [78, 0, -0.6]),
      subpath([22, 0, -0.6], [20, 0, -0.5]),
      subpath([6, 0, 1.5], [3, 0, 1.6]),
    ];
    const { figures, noteCodes } = await analyse(track);
    expect(figures).toMatchObject({
      gapThresholdHours: 2,
      gaps: [
        { hours: 56 },
        { from: { lon: -0.5 }, to: { lon: 1.5 }, hours: 14, distanceNm: 120.2, impliedSpeedKn: 8.6 },
      ],
      silence: { since: { time: hoursAgo(3) }, hours: 3 },
      zones: [{ name: 'East' }],
    });
    expect(noteCodes).toEqual(['outside_loaded_zones']);
    expect((await analyse(track, '--gap-hours', '20')).figures.gapCount).toBe(1);
  });

  it.each(['get', 'analyze'])('%s says how many hours at the end have no segment yet', async (operation) => {
    const positions = [{ mmsi: '999000001', location: { lat: 0, lon: 1 }, sentAt: hoursAgo(0.1) }];
    const { run } = await startCli({ subpaths: [subpath([20, 0, 0], [11, 0, 0.5])], positions });
    const hours = async (...window) =>
      (await run('tracks', operation, '999000001', ...window)).notes.find(({ code }) => code === 'track_stops_early')
        ?.hours;
    expect(await hours()).toBe(11);
    expect(await hours('--from', hoursAgo(24), '--to', hoursAgo(10))).toBeUndefined();
  });

  it.each(['get', 'analyze'])('%s ends a track with its latest position when segments overlap', async (operation) => {
    const { run } = await startCli({ subpaths: [subpath([20, 0, 0], [1, 0, 1]), subpath([15, 9, 9], [11, 9, 9.1])] });
    const { figures, noteCodes } = await run('tracks', operation, '999000001');
    expect(figures.last.time).toBe(hoursAgo(1));
    expect(noteCodes).not.toContain('track_stops_early');
  });

  it('does not call a vessel silent whose newest positions are not yet a segment', async () => {
    const positions = [{ mmsi: '999000001', location: { lat: 0, lon: 1 }, sentAt: hoursAgo(0.1) }];
    const subpaths = [subpath([20, 0, 0], [11, 0, 0.5])];
    const { run } = await startCli({ subpaths, positions });
    const silence = async (...window) => (await run('tracks', 'analyze', '999000001', ...window)).figures.silence;
    expect(await silence()).toBeUndefined();
    positions[0].sentAt = hoursAgo(5);
    expect(await silence()).toEqual({ since: { time: hoursAgo(5), lat: 0, lon: 1 }, hours: 5 });
    subpaths.push(subpath([6, 0, 0.9], [5, 0, 1]));
    expect(await silence('--from', hoursAgo(24), '--to', hoursAgo(7))).toMatchObject({ hours: 4 });
  });

  it('flags one stray position and infers nothing from it', async () => {
    const [before, stray, after] = [
      [2.02, 0, 0.1],
      [2, 0, 1.9],
      [1.98, 0, 0.1],
    ];
    const track = [
      subpath([4, 0, 0.2], before),
      subpath(before, stray),
      subpath(stray, after),
      subpath(after, [0, 0, 0.2]),
    ];
    const { figures, noteCodes } = await analyse(track);
    expect(figures).toMatchObject({ jumpCount: 2, strayPositions: 1, zones: [{ name: 'West' }], transmitters: [{}] });
    expect(noteCodes).toEqual([]);
  });

  it('shows both places of a shared MMSI', async () => {
    const track = [subpath([6, -12, -80], [5, -12, -80.1]), subpath([2, 35, 123], [1, 35, 123.1])];
    const { figures, noteCodes } = await analyse(track);
    expect(figures.transmitters).toMatchObject([{ last: { lon: -80.1 } }, { last: { lon: 123.1 } }]);
    expect(noteCodes).toContain('shared_mmsi');
  });

  it('crosses 180° without a jump, and drops "not available" values', async () => {
    const unavailable = { meanSog: 102.3, cog: 360 };
    const track = [subpath([3, 0, 179.9], [2, 0, -179.9], unavailable), subpath([2, 0, -179.9], [1, 91, 181])];
    const { figures, records } = await analyse(track);
    expect(figures).toMatchObject({ jumpCount: 0, zones: [], last: { lon: -179.9 } });
    expect([records[0].speedKn, records[0].course]).toEqual([undefined, undefined]);
  });

  it('reads a track of several pages, and reports no gap where a page is missing', async () => {
    const subpaths = Array.from({ length: 1200 }, (_, i) => subpath([(i + 1) / 10, 0, 0], [i / 10, 0, 0]));
    const { run, simulator } = await startCli({ subpaths });
    expect(await run('tracks', 'get', '999000001')).toMatchObject({ count: 1200, complete: true });
    simulator.intercept(({ variables: { input } }) =>
      input.limit > 5 && input.startTime.lt < hoursAgo(1) ? { kind: 'error' } : undefined,
    );
    subpaths.push(subpath([200, 0, 0], [199, 0, 0]));
    expect(await run('tracks', 'analyze', '999000001')).toMatchObject({ exitCode: 5, figures: { gapCount: 0 } });
  });
});

describe.skipIf(!DATA)('tracks analyze on real tracks', () => {
  /** Each vessel's fixes as `[hours ago, lat, lon]`, moved in time to end at the test's clock. */
  function readTracks(file, [id, time, lat, lon]) {
    const rows = Papa.parse(readFileSync(`${DATA}/tracks/${file}.csv`, 'utf8'), {
      header: true,
      skipEmptyLines: true,
    }).data;
    const timeOf = (row) => Date.parse(`${row[time].replace(' ', 'T')}Z`);
    return [...new Set(rows.map((row) => row[id]))].map((vessel) => {
      const own = rows.filter((row) => row[id] === vessel).sort((a, b) => timeOf(a) - timeOf(b));
      return own.map((row) => [(timeOf(own.at(-1)) - timeOf(row) + 60_000) / 3_600_000, +row[lat], +row[lon]]);
    });
  }

  /** Cuts a track as Skylight does: after two hours of silence, and here at every sixth fix. */
  function cut(fixes, mmsi) {
    const runs = [];
    fixes.forEach((fix, index) => {
      if (index === 0 || runs.at(-1).length === 6 || fixes[index - 1][0] - fix[0] > 2) runs.push([]);
      runs.at(-1).push(fix);
    });
    return runs.map((run) => subpath(run[0], run.at(-1), { mmsi, numPositions: run.length }));
  }

  it.each([
    ['cargo-us-east-coast-ais', ['mmsi', 'send', 'lat', 'lon']],
    ['adriatic-fishing-vessel-ais', ['vessel_id', 'time_stamp', 'lat', 'lon']],
    ['new-york-harbor-ais', ['MMSI', 'BaseDateTime', 'LAT', 'LON']],
    ['portugal-small-scale-labelled', ['vessel_id', 'time', 'lat', 'lon']],
    ['scotland-creel-labelled', ['id', 'time', 'lat', 'lon']],
  ])('finds every silence in %s, and no second vessel', async (file, columns) => {
    const subpaths = [];
    const { run } = await startCli({ subpaths, now: NOW });
    for (const fixes of readTracks(file, columns)) {
      subpaths.splice(0, Infinity, ...cut(fixes, '999000001'));
      const silences = fixes.slice(1).map(([hours], index) => fixes[index][0] - hours);
      const { details, figures, complete } = await run('tracks', 'analyze', '999000001', '--when', '530d');
      expect(details.gaps.map(({ hours }) => hours)).toEqual(
        silences.filter((hours) => hours > 2).map((hours) => expect.closeTo(hours, 1)),
      );
      expect([complete, figures.jumpCount, figures.transmitters.length]).toEqual([true, 0, 1]);
    }
  });
});
