import { describe, expect, it } from 'vitest';
import { ringOf } from '../../simulator/geometry.ts';
import { BOX, event, hoursAgo, startCli } from '../../test/support/cli.ts';
import { frameFiguresSchema } from './figures.ts';

const frame = (frameId, eventType, box, hours = 10) => ({
  frameId,
  eventType,
  collectedAt: hoursAgo(hours),
  status: 'Completed',
  geometry: { type: 'Polygon', coordinates: [ringOf(box)] },
});

describe('coverage', () => {
  it('gives each sensor its share and last look, counting an overlap once', async () => {
    const frames = [
      frame('west', 'sar_sentinel1', [-5, -5, 3, 15]),
      frame('middle', 'sar_sentinel1', [2, -5, 5, 15], 4),
      frame('east', 'eo_sentinel2', [8, -5, 15, 15]),
      frame('too old', 'viirs', [-5, -5, 15, 15], 30),
    ];
    const { run } = await startCli({ frames });
    const { figures, ids } = await run('frames', 'search', ...BOX);
    expect(ids).toEqual(['east', 'middle', 'west']);
    expect(frameFiguresSchema.parse(figures)).toMatchObject({
      status: 'looked',
      share: expect.closeTo(0.7, 2),
      sensors: [
        { sensor: 'sentinel-1', frames: 2, share: expect.closeTo(0.5, 2), lastLook: hoursAgo(4) },
        { sensor: 'sentinel-2', frames: 1, share: expect.closeTo(0.2, 2) },
      ],
    });
    expect((await run('frames', 'coverage', ...BOX, '--sensor', 'landsat')).noteCodes).toEqual([
      'no_coverage',
      'may_still_arrive',
    ]);
    expect((await run('frames', 'coverage', ...BOX, '--sensor', 'landsat')).notes[0].message).toMatch(
      /no landsat image/,
    );
  });

  it('says that images of the last hours may still arrive', async () => {
    const { run } = await startCli();
    const recent = await run('frames', 'coverage', ...BOX, '--when', '3h');
    expect([recent.dataCutoff, recent.notes[1].message]).toEqual([hoursAgo(6), expect.stringMatching(/^Images taken/)]);
    expect((await run('frames', 'coverage', ...BOX, '--when', 'last month')).noteCodes).toEqual(['no_coverage']);
  });

  it('counts a sliver as a look, but not an image that only meets the bounding box', async () => {
    const frames = [frame('sliver', 'viirs', [5.16, 4.9, 6, 5.1]), frame('corner', 'viirs', [5.15, 5.15, 6, 6])];
    const { run } = await startCli({ frames });
    const { ids, figures } = await run('frames', 'search', '--near', '5,5', '--radius', '10nm');
    expect(ids).toEqual(['sliver']);
    expect(figures.share).toBeGreaterThan(0);
  });

  it('measures an area across 180°', async () => {
    const { run } = await startCli({ frames: [frame('east', 'viirs', [-180, -30, -170, 0])] });
    expect((await run('frames', 'coverage', '--bbox', '177,-19,-179,-15')).figures.share).toBeCloseTo(0.25, 2);
  });

  it('gives zero detections three different meanings', async () => {
    const frames = [];
    const { run, simulator } = await startCli({ frames });
    const meaning = async () => {
      const { count, figures, noteCodes } = await run('events', 'search', ...BOX, '--dark', '--when', 'yesterday');
      return [count, figures.coverage.status, ...noteCodes];
    };
    expect(await meaning()).toEqual([0, 'did_not_look', 'no_coverage']);
    frames.push(frame('all', 'viirs', [-5, -5, 15, 15]));
    expect(await meaning()).toEqual([0, 'looked']);
    simulator.intercept(({ operation }) => (operation === 'searchSatelliteFramesV2' ? { kind: 'error' } : undefined));
    expect(await meaning()).toEqual([0, 'unknown', 'coverage_unknown']);
  });

  it('does not say that nothing looked when something was detected', async () => {
    const { run } = await startCli({ events: [event('light', { eventType: 'viirs', vessel: null })] });
    expect((await run('events', 'search', ...BOX)).figures.coverage.status).toBe('unknown');
  });
});
