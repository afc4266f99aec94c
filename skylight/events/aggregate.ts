import * as z from 'zod';
import { SkylightError } from '../errors.ts';
import { startCoverage } from '../frames/coverage.ts';
import type { Host } from '../host.ts';
import { defineOperation } from '../operation.ts';
import { type Area, areaFlags, resolveArea } from '../regions/area.ts';
import { rangeOf, requiredArea } from '../scope.ts';
import type { TimeWindow } from '../time/when.ts';
import { resolveWindow, windowFlags } from '../time/window.ts';
import { describeFinding } from './caveats.ts';
import { type AggregateFigures, GROUPINGS, type Group } from './figures.ts';
import { type Filter, filterFlags, resolveFilter } from './filters.ts';
import { findEvents } from './find.ts';
import { groupEvents, periodBefore } from './groups.ts';
import { countBuffer, countEvents, vesselsOf } from './tally.ts';

const LISTED = 31;

export const aggregateEvents = defineOperation({
  resource: 'events',
  name: 'aggregate',
  description: `Counts of events, detections and distinct vessels, by group.
Takes the area, window and filters of "events search". A rendezvous counts in the group of each of its vessels.`,
  input: z.object({
    by: z
      .enum(GROUPINGS)
      .default('type')
      .describe('What to group by. Days and weeks (from Monday) follow --tz; one that the window cuts is "clipped".'),
    cellSize: z.number().min(0.01).max(10).default(0.25).describe('With --by cell: the side of a cell, in degrees.'),
    compare: z
      .boolean()
      .optional()
      .describe('Also count the period before: the same length, or the same number of calendar months.'),
    ...areaFlags,
    ...windowFlags,
    ...filterFlags,
  }),
  examples: [
    ['--region', 'Ghana', '--type', 'fishing', '--when', 'last month', '--by', 'flag'],
    ['--region', 'Fiji', '--when', 'last week', '--compare'],
    ['--region', 'Galapagos', '--type', 'fishing', '--when', 'last 90d', '--by', 'cell', '--cell-size', '0.5'],
  ],
  async run(input, host) {
    const { by } = input;
    const filter = await resolveFilter(input);
    const area = await (filter.mmsis ? resolveArea : requiredArea)(input, host);
    const window = resolveWindow(input, host, area);
    const earlier = periodBefore(window);
    const [current, before] = await Promise.all([
      readPeriod(host, filter, area, window),
      input.compare ? readPeriod(host, filter, area, earlier).catch(lostPeriod) : undefined,
    ]);
    // A count that may be short would distort the change, so periods are compared only when both are whole.
    const previous = before && 'events' in before && !before.failure && !current.failure ? before : undefined;

    const hasBuffer = input.buffer !== undefined;
    const grouping = { by, cellDegrees: input.cellSize, types: filter.types, appUrl: host.appUrl, hasBuffer };
    let groups = groupEvents(current, window, grouping);
    if (previous && by !== 'day' && by !== 'week') groups = compare(groups, groupEvents(previous, earlier, grouping));
    const figures: AggregateFigures = {
      by,
      ...current.totals,
      groups: groups.slice(0, LISTED).map(({ key, name, flag, count, inBuffer, clipped, vessels, previous, link }) => ({
        key,
        name,
        flag,
        count,
        inBuffer,
        clipped,
        vessels,
        previous,
        link,
      })),
      previous: previous && { from: earlier.from.toISOString(), to: earlier.to.toISOString(), ...previous.totals },
    };
    const { events, vessels, totals, unmeasured, failure = before?.failure } = current;
    const finding = await describeFinding(host, {
      filter,
      area,
      window,
      events,
      vessels,
      coverage: totals.coverage,
      failure,
      unmeasured,
    });
    return { ...finding, records: groups, figures };
  },
});

async function readPeriod(host: Host, filter: Filter, area: Area | undefined, window: TimeWindow) {
  const began = rangeOf(window, host);
  const [{ rows: events, failure, unmeasured }, coverageGiven] = await Promise.all([
    findEvents(host, { filter, area, began }),
    startCoverage(host, filter.types, area, began),
  ]);
  const vessels = vesselsOf(events);
  return {
    events,
    vessels,
    failure,
    unmeasured: unmeasured.length,
    totals: {
      total: events.length,
      ...countEvents(events, [...vessels.values()]),
      ...countBuffer(events, area?.summary.bufferNm !== undefined),
      coverage: coverageGiven(events),
    },
  };
}

function lostPeriod(error: unknown) {
  if (!(error instanceof SkylightError) || error.failure.kind === 'not_signed_in') throw error;
  return { failure: { ...error.failure, message: `The period before could not be read. ${error.message}` } };
}

/** Keeps the groups that have vanished, with a count of zero. */
function compare(groups: Group[], earlier: Group[]): Group[] {
  const counts = new Map(earlier.map(({ key, count }) => [key, count]));
  const present = new Set(groups.map(({ key }) => key));
  const vanished = earlier
    .filter(({ key }) => !present.has(key))
    .map((group) => ({ ...group, count: 0, ...countEvents([], []), ...countBuffer([], group.inBuffer !== undefined) }));
  return [...groups, ...vanished].map((group) => ({ ...group, previous: counts.get(group.key) ?? 0 }));
}
