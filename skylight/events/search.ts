import * as z from 'zod';
import { startCoverage } from '../frames/coverage.ts';
import type { Note } from '../notes.ts';
import { defineOperation } from '../operation.ts';
import { areaFlags, resolveArea } from '../regions/area.ts';
import { rangeOf, requiredArea } from '../scope.ts';
import { toIso } from '../time/units.ts';
import { parseBound } from '../time/when.ts';
import { resolveWindow, windowFlags } from '../time/window.ts';
import { describeFinding } from './caveats.ts';
import type { EventFigures } from './figures.ts';
import { filterFlags, resolveFilter } from './filters.ts';
import { findEvents, lookBackFrom } from './find.ts';
import { countBuffer, tallyEvents, vesselsOf } from './tally.ts';

export const searchEvents = defineOperation({
  resource: 'events',
  name: 'search',
  description: `Every event that began in a window and starts or ends in an area, newest first.
Needs an area or --mmsi. The default window is the last 24 hours. Detections come with the satellites' coverage.`,
  input: z.object({
    ...areaFlags,
    ...windowFlags,
    ...filterFlags,
    updatedSince: z
      .string()
      .optional()
      .describe('Of the events in the window, only those that Skylight added or changed at or after this time.'),
  }),
  examples: [
    ['--region', 'Panama EEZ', '--type', 'fishing', '--when', 'last month', '--tz', 'UTC'],
    ['--near', "04°35.2'N 001°12.8'W", '--radius', '20nm', '--when', '6h'],
    ['--bbox', '178,-19,-178,-15', '--dark', '--min-length', '50', '--when', 'last 7d'],
    ['--mmsi', '999000101,999000102', '--type', 'rendezvous', '--when', 'last 30d'],
  ],
  async run(input, host, prepare) {
    const filter = await resolveFilter(input);
    const area = await (filter.mmsis ? resolveArea : requiredArea)(input, host);
    const window = resolveWindow(input, host, area);
    const [from, to] = rangeOf(window, host);
    const updatedSince = input.updatedSince
      ? parseBound(input.updatedSince, 'from', host.now(), window.timeZone).getTime()
      : undefined;
    if (updatedSince !== undefined) filter.description.updatedSince = toIso(updatedSince);
    const [{ rows, failure, ...left }, coverageGiven] = await Promise.all([
      findEvents(host, { filter, area, began: [lookBackFrom(from, filter, host), to], updatedSince }, prepare),
      startCoverage(host, filter.types, area, [from, to]),
    ]);

    const start = toIso(from);
    const events = rows.slice(0, rows.findLastIndex(({ time }) => time >= start) + 1);
    const beganBefore = rows
      .slice(events.length)
      .filter(({ end, type }) => (end ? end.time > start : type === 'entry'));
    const vessels = vesselsOf(events);
    const coverage = coverageGiven(events);
    const figures: EventFigures = {
      ...tallyEvents(events, filter.types, host.appUrl, vessels),
      beganBefore: beganBefore.length,
      ...countBuffer(events, input.buffer !== undefined),
      coverage,
    };
    const notes = beganBeforeNotes(beganBefore.length);
    const unmeasured = left.unmeasured.filter(({ time }) => time >= start).length;
    const finding = await describeFinding(host, {
      filter,
      area,
      window,
      events,
      vessels,
      coverage,
      failure,
      notes,
      unmeasured,
    });
    return { ...finding, records: events, figures, details: { beganBefore } };
  },
});

function beganBeforeNotes(count: number): Note[] {
  const message = `Not counted: ${count} more that began in the day before the window and ran on into it.`;
  return count > 0 ? [{ code: 'began_before', message, count }] : [];
}
