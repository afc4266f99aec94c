import { randomUUID } from 'node:crypto';
import { type Block, paragraph } from '../../core/answer.ts';
import { saveFile } from '../../core/files.ts';
import { say } from '../../core/language.ts';
import { abridge } from '../../skylight/cli/abridge.ts';
import { creditsOf } from '../../skylight/events/api-types.ts';
import { eventFiguresSchema } from '../../skylight/events/figures.ts';
import { EVENT_TYPES } from '../../skylight/events/record.ts';
import { mmsisOf, tallyEvents } from '../../skylight/events/tally.ts';
import { toCsv } from '../../skylight/exports/csv.ts';
import type { Coverage } from '../../skylight/frames/figures.ts';
import { groupBy } from '../../skylight/group-by.ts';
import type { Note } from '../../skylight/notes.ts';
import type { Summary } from '../../skylight/result.ts';
import { toIso } from '../../skylight/time/units.ts';
import { eventTypeName } from '../answer/event-names.ts';
import { eventTable } from '../answer/event-table.ts';
import { nothing } from '../answer/findings/counts.ts';
import { totalsText } from '../answer/findings/events.ts';
import { lead } from '../answer/findings/finding.ts';
import { capitalise } from '../answer/format-text.ts';
import type { Reader } from '../answer/reader.ts';
import { showing, TABLE_ROWS } from '../answer/table.ts';
import { isDarkOnly, type Kind, typesOf } from '../commands/search-grammar.ts';
import { keepingOf, saveResult } from '../sessions/results.ts';
import type { Response, Turn } from '../sessions/turn.ts';
import { BRIEF_PHRASES as PHRASES } from './brief-phrases.ts';
import { topicOf } from './compare.ts';
import type { Changes, FreshEvent } from './survey.ts';

/** The new events as a result of their own, so that evidence lines, maps, exports and follow-ups all hold just those. */
export interface News {
  summary: Summary;
  events: FreshEvent[];
  /** Those in the table, in its order. */
  shown: (FreshEvent & { watched: boolean })[];
}

interface Framing {
  kinds: Kind[];
  since: number;
  watched: readonly string[];
  coverage: Coverage;
  appUrl: string;
}

const PRECEDENCE = ['watched', 'late', 'entry', 'rendezvous', 'dark', 'dark-rendezvous', 'fishing', 'matched'];

/** The newest of each sort in turn, so that a day's fishing buries no watched vessel, late arrival or rendezvous. */
function pickRows(events: FreshEvent[], watched: readonly string[]): News['shown'] {
  const rows = events.map((event) => ({ ...event, watched: mmsisOf(event).some((mmsi) => watched.includes(mmsi)) }));
  const sorts = groupBy(rows, (row) => [row.watched ? 'watched' : row.late ? 'late' : topicOf(row)]);
  return [...sorts]
    .flatMap(([sort, group]) => group.map((row, round) => ({ row, round, place: PRECEDENCE.indexOf(sort) })))
    .sort((a, b) => a.round - b.round || a.place - b.place)
    .slice(0, TABLE_ROWS)
    .map(({ row }) => row)
    .sort((a, b) => b.time.localeCompare(a.time));
}

/** The search's notes count and judge the whole look-back. */
function notesOn(events: FreshEvent[], { notes }: Summary): Note[] {
  const count = events.filter(({ vessels }) => vessels.some(({ likelyBuoy }) => likelyBuoy)).length;
  const ofLookBack = ['began_before', 'likely_buoys', 'no_coverage'];
  return [
    ...notes.filter(({ code, subject }) => !ofLookBack.includes(code) && subject !== 'detection'),
    ...(count > 0 ? [{ code: 'likely_buoys' as const, message: `${count} involve a likely buoy.`, count }] : []),
  ];
}

export function newsOf({ summary, fresh: events }: Changes, framing: Framing): News {
  const { kinds, since, watched, coverage, appUrl } = framing;
  const types = EVENT_TYPES.filter((type) => typesOf(kinds).includes(type));
  const areaCredits = summary.area?.sources.flatMap(({ credit }) => credit ?? []) ?? [];
  return {
    events,
    shown: pickRows(events, watched),
    summary: {
      ...summary,
      file: summary.file.replace('events-search', 'new-events'),
      count: events.length,
      window: { from: toIso(since), to: summary.queriedAt, timeZone: summary.window?.timeZone ?? 'UTC' },
      filters: { type: types, ...(isDarkOnly(kinds) && { dark: true }) },
      notes: notesOn(events, summary),
      credits: [...creditsOf([...events, ...coverage.sensors]), ...areaCredits],
      figures: {
        ...tallyEvents(events, types, appUrl),
        beganBefore: 0,
        ...(types.includes('detection') && { coverage }),
      },
    },
  };
}

/** The counts, of `all` kinds or only of those `found`, and then the table. */
export function newsBlocks({ summary, events, shown }: News, reader: Reader, kinds: 'all' | 'found' = 'all'): Block[] {
  const { language } = reader;
  const figures = eventFiguresSchema.parse(summary.figures);
  const present = EVENT_TYPES.filter((type) => figures.byType[type]);
  const absent = EVENT_TYPES.filter((type) => figures.byType[type] === 0).map((type) =>
    type === 'detection' && summary.filters?.dark
      ? say(PHRASES.darkDetection, language)
      : eventTypeName(type, language),
  );
  const none = nothing(say(PHRASES.noneNew, language, { types: absent.join(', ') }), summary, language);
  if (events.length === 0) return [paragraph(`${capitalise(none)}.`)];

  const byType = Object.fromEntries(present.map((type) => [type, figures.byType[type]]));
  const late = events.filter((event) => event.late).length;
  const more = [
    late > 0 ? say(PHRASES.lateCount, language, { n: late }) : undefined,
    kinds === 'all' && absent.length > 0 && summary.complete ? `${capitalise(none)}.` : undefined,
  ];
  const rows = shown.map((event) => {
    const remarks = [event.watched && PHRASES.watchedRemark, event.late && PHRASES.lateRemark];
    return { ...event, remark: remarks.flatMap((each) => (each ? say(each, language) : [])).join(', ') };
  });
  return [
    { type: 'paragraph', line: lead(undefined, ...totalsText({ ...figures, byType }, summary, language), ...more) },
    eventTable(rows, reader),
    ...showing(shown.length, summary, language),
  ];
}

/** Stores the news in the place of the turn's search, and gives the map and, if the table is cut short, the whole list. */
export async function keepNews(turn: Turn, { summary, events, shown }: News): Promise<Pick<Response, 'files' | 'map'>> {
  const { workbench, services, user } = turn;
  const { store } = services.backbone;
  const [stored, file] = [randomUUID(), { ...summary, records: events }];
  await saveResult(store, stored, Buffer.from(JSON.stringify(file)), keepingOf(services.settings, user));
  workbench.adopt(summary.file, stored);
  const others = workbench.runs
    .filter((run) => run.tool !== 'skylight' || run.args[1] !== 'search')
    .map((run) => ({ ...run, stored: undefined }));
  const outcome = { type: 'result' as const, exitCode: 0, summary: abridge(summary) };
  workbench.runs.splice(0, Infinity, ...others, { tool: 'skylight', args: summary.args, outcome, stored });
  const about = { name: 'new-events.csv', mediaType: 'text/csv' };
  return {
    // An empty chart would read as an all-clear.
    map: { results: events.length > 0 ? [stored] : [], numbered: shown.map(({ id }) => id) },
    files: events.length > shown.length ? [await saveFile(store, user, about, Buffer.from(toCsv(file)))] : [],
  };
}
