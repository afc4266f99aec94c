import * as z from 'zod';
import { creditsOf } from '../events/api-types.ts';
import { describeDelay } from '../events/delay.ts';
import { SENSORS } from '../events/record.ts';
import type { Host } from '../host.ts';
import { completeness } from '../notes.ts';
import { defineOperation } from '../operation.ts';
import { areaFlags } from '../regions/area.ts';
import { describeScope, rangeOf, requiredArea } from '../scope.ts';
import { resolveWindow, windowFlags } from '../time/window.ts';
import { coverageNotes, measureCoverage } from './coverage.ts';
import { fetchFootprints } from './fetch.ts';
import type { FrameFigures } from './figures.ts';

const LISTED = 10;

const input = z.object({
  ...areaFlags,
  ...windowFlags,
  sensor: z.array(z.enum(SENSORS)).optional().describe('Only these sensors. Sentinel-1 is radar.'),
});

async function survey(flags: z.infer<typeof input>, host: Host) {
  const area = await requiredArea(flags, host);
  const window = resolveWindow(flags, host, area);
  const { rows, failure } = await fetchFootprints(host, area.tightRectangles, rangeOf(window, host));
  const wanted = rows.filter(({ sensor }) => flags.sensor?.includes(sensor) ?? true);
  const { frames, coverage } = measureCoverage(area, { rows: wanted, failure });
  const scope = describeScope(area, window);
  const { dataCutoff, notes } = describeDelay(['detection'], window, host.now(), 'Images taken');
  return {
    ...scope,
    dataCutoff,
    records: frames,
    figures: coverage,
    filters: flags.sensor && { sensor: flags.sensor },
    credits: [...creditsOf(frames), ...scope.credits],
    ...completeness(failure, [...coverageNotes(coverage, flags.sensor), ...scope.notes, ...notes]),
  };
}

const searchFrames = defineOperation({
  resource: 'frames',
  name: 'search',
  description: `The satellite images that touch an area, newest first, each with its footprint and share of the area.
The default window is the last 24 hours.`,
  input,
  examples: [['--region', 'Ghana', '--when', 'last 7d', '--sensor', 'sentinel-1']],
  async run(flags, host) {
    const report = await survey(flags, host);
    const newest = report.records.slice(0, LISTED).map(({ id, geometry, ...frame }) => frame);
    return { ...report, figures: { ...report.figures, newest } satisfies FrameFigures };
  },
});

const frameCoverage = defineOperation({
  resource: 'frames',
  name: 'coverage',
  description: `Which sensors looked at what share of an area, and when each last did.
The default window is the last 24 hours. A footprint says nothing about cloud.`,
  input,
  examples: [['--region', 'Galapagos', '--when', 'last night', '--tz', 'Pacific/Galapagos']],
  run: survey,
});

export const operations = [searchFrames, frameCoverage];
