import * as z from 'zod';
import { round, SKYLIGHT_CREDIT } from '../api/fields.ts';
import type { Host } from '../host.ts';
import { vesselLink } from '../links.ts';
import { completeness, type Note } from '../notes.ts';
import { defineOperation } from '../operation.ts';
import { orNothing } from '../paging/collect.ts';
import { creditsOf, regionNotes, sourcesOf } from '../regions/region.ts';
import { describeScope, rangeOf } from '../scope.ts';
import { HOUR_MS } from '../time/units.ts';
import { resolveWindow, type WindowInput, windowFlags } from '../time/window.ts';
import { mmsiField, parseMmsi, placeholderNotes } from '../vessels/identifiers.ts';
import { analyseTrack, hoursByActivity, JUMP_THRESHOLD_KN, sailedSegments, startOf, timeOf } from './analysis.ts';
import { fetchNewestSegment, fetchSegments } from './fetch.ts';
import type { TrackAnalysis, TrackFigures } from './figures.ts';
import { findSilence } from './silence.ts';
import { zonesCrossed } from './zones.ts';

/** Skylight's own map draws a gap after this long. */
const DEFAULT_GAP_HOURS = 2;
const LISTED = 5;

const getTrack = defineOperation({
  resource: 'tracks',
  name: 'get',
  description: `A vessel's AIS track, oldest first, as segments that each have one activity.
The default window is the last 7 days. Skylight gives segments, not raw AIS positions; the first and last may run past the window.`,
  input: z.object({ mmsi: mmsiField, ...windowFlags }),
  positionals: ['mmsi'],
  examples: [['999000101', '--when', 'last 30d']],
  async run(input, host) {
    const { report, end, failure } = await readTrack(input, host);
    return { ...report, ...completeness(failure, [...report.notes, ...earlyStopNotes(report.figures, end)]) };
  },
});

const analyzeTrack = defineOperation({
  resource: 'tracks',
  name: 'analyze',
  description: `A track's time by activity, zones crossed, gaps, impossible jumps and signs of a shared MMSI.
The default window is the last 7 days. Gaps come longest first and whole, even where they run past the window.
A gap has many causes, poor reception among them.`,
  input: z.object({
    mmsi: mmsiField,
    ...windowFlags,
    gapHours: z
      .number()
      .min(DEFAULT_GAP_HOURS)
      .default(DEFAULT_GAP_HOURS)
      .describe(
        'A silence longer than this many hours is a gap. Shorter ones than 2 hours are hidden inside segments.',
      ),
  }),
  positionals: ['mmsi'],
  examples: [['999000101', '--when', 'this week', '--gap-hours', '12']],
  async run(input, host) {
    const { report, segments, range, end, failure } = await readTrack(input, host);
    const { mmsi } = report.figures;
    const { sailed, lastHeard, jumps, ...analysis } = analyseTrack(segments, range, input.gapHours);
    // Missing segments would look like silences.
    const gaps = failure ? [] : analysis.gaps;
    const isShared = analysis.transmitters.length > 1;
    const trackEnd = failure || isShared ? undefined : lastHeard;
    const silence = await orNothing(findSilence(host, mmsi, trackEnd, end, input.gapHours));
    const { zones, regions, hoursOutside } = await zonesCrossed(host, sailed, range);
    const figures: TrackAnalysis = {
      ...report.figures,
      gapThresholdHours: input.gapHours,
      gapCount: gaps.length,
      gaps: gaps.toSorted((a, b) => b.hours - a.hours).slice(0, LISTED),
      silence: silence.rows[0],
      jumpThresholdKn: JUMP_THRESHOLD_KN,
      jumpCount: jumps.length,
      jumps: jumps.slice(0, LISTED),
      strayPositions: analysis.strayPositions,
      transmitters: analysis.transmitters,
      zones,
    };
    const notes = [...report.notes, ...(figures.silence ? [] : earlyStopNotes(figures, end)), ...regionNotes(regions)];
    if (failure)
      notes.push({ code: 'not_checked', message: 'Gaps cannot be told from missing data.', subjects: ['gaps'] });
    if (isShared) {
      const message = `One vessel cannot have sent all the positions of ${mmsi}. The times and zones add up several.`;
      notes.unshift({ code: 'shared_mmsi', message, mmsi });
    }
    if (hoursOutside > 0) {
      const message = `${hoursOutside} hours of the track lie outside every loaded zone.`;
      notes.push({ code: 'outside_loaded_zones', message, hours: hoursOutside });
    }
    const credits = [...report.credits, ...creditsOf(sourcesOf(regions))];
    return {
      ...report,
      figures,
      credits,
      details: { gaps, jumps, zones },
      ...completeness(failure ?? silence.failure, notes),
    };
  },
});

/** `segments` begins with the last one before the window, which may run into it or be the near end of a gap. */
async function readTrack(input: WindowInput & { mmsi: string }, host: Host) {
  const mmsi = parseMmsi(input.mmsi);
  const window = resolveWindow(input, host, undefined, 'last 7d');
  const range = rangeOf(window, host);
  const [before, { rows, failure }] = await Promise.all([
    fetchNewestSegment(host, mmsi, range[0]),
    fetchSegments(host, mmsi, range),
  ]);
  const segments = before ? [before, ...rows] : rows;
  const records = segments.filter((segment) => timeOf(segment) >= range[0] || timeOf(segment.end) > range[0]);
  const figures: TrackFigures = {
    mmsi,
    link: vesselLink(host.appUrl, mmsi),
    first: records[0] && startOf(records[0]),
    // Segments overlap where ships share an MMSI, so the last to start need not be the last to end.
    last: records.map(({ end }) => end).sort((a, b) => timeOf(b) - timeOf(a))[0],
    hoursByActivity: hoursByActivity(sailedSegments(records, DEFAULT_GAP_HOURS), range),
  };
  const notes: Note[] = placeholderNotes([mmsi]);
  if (records.length === 0)
    notes.push({ code: 'not_found', message: 'Skylight has no track in this window.', count: 1 });
  const scope = describeScope(undefined, window);
  const report = { ...scope, records, figures, filters: { mmsi }, credits: [SKYLIGHT_CREDIT], notes };
  return { report, segments, range, end: Math.min(range[1], host.now().getTime()), failure };
}

/** Without it, "no fishing" would seem to hold for hours that Skylight has not classified. */
function earlyStopNotes({ last }: TrackFigures, end: number): Note[] {
  const hours = last ? round((end - timeOf(last)) / HOUR_MS, 1) : 0;
  const message = `The track says nothing of the window's last ${hours} hours. A segment can come up to a day late.`;
  return hours > DEFAULT_GAP_HOURS ? [{ code: 'track_stops_early', message, hours }] : [];
}

export const operations = [getTrack, analyzeTrack];
