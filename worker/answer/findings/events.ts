import { type Block, type Line, note } from '../../../core/answer.ts';
import { type Language, type Phrase, say } from '../../../core/language.ts';
import { type EventFigures, eventFiguresSchema, eventLookupFiguresSchema } from '../../../skylight/events/figures.ts';
import { EVENT_TYPES, type EventType } from '../../../skylight/events/record.ts';
import type { Summary } from '../../../skylight/result.ts';
import { coverageLines } from '../coverage.ts';
import { countOfType, eventTypeName, UNMATCHED } from '../event-names.ts';
import { eventName, eventParties, eventTable, type ListedEvent, placeOf } from '../event-table.ts';
import { vesselOf } from '../featured.ts';
import { andMore, capitalise, inert, joinLines, linkSpan } from '../format-text.ts';
import { formatTimeAndAge } from '../format-time.ts';
import { vesselLabel } from '../format-vessel.ts';
import type { Reader } from '../reader.ts';
import { listing, TABLE_ROWS } from '../table.ts';
import { bounded, eventCount, nothing, vesselCount } from './counts.ts';
import { EVENT_PHRASES as PHRASES } from './event-phrases.ts';
import { describing, lead, scopeOf } from './finding.ts';

/** `ofSeveralTypes` counts the events from AIS when `byType` cannot tell them apart. */
type Totals = Pick<EventFigures, 'byType' | 'vessels' | 'detections' | 'darkDetections' | 'coverage'> & {
  ofSeveralTypes?: number;
};

export const describeEvents = describing(eventFiguresSchema, (figures, summary, reader) => {
  return {
    lead: lead(
      scopeOf(summary, reader),
      ...totalsText(figures, summary, reader.language),
      bufferText(figures, reader.language),
    ),
    inBrief: figures.newest[0] && latest(figures.newest[0], reader),
    details: vesselsByName(figures, reader.language),
    listing: [...eventListing(figures.newest, summary, reader), ...coverageNote(figures, reader)],
  };
});

export const describeLookup = describing(eventLookupFiguresSchema, ({ found, events }, summary, reader) => {
  const { language } = reader;
  if (found === 0) return { lead: lead(undefined, nothing(say(PHRASES.notFound, language), summary, language)) };
  return {
    lead: lead(undefined, say(PHRASES.found, language, { events: eventCount(found, language) })),
    listing: eventListing(events, summary, reader),
  };
});

function latest(event: ListedEvent, reader: Reader): Line {
  const { language } = reader;
  const facts = [eventParties(event, language), placeOf(event, language), formatTimeAndAge(event.time, reader)];
  return [
    { text: say(PHRASES.latest, language) },
    linkSpan(eventName(event, language), event.link),
    { text: `, ${facts.join(', ')}.` },
  ];
}

function eventListing(events: ListedEvent[], summary: Summary, reader: Reader): Block[] {
  return listing(events, summary, reader.language, (shown) => eventTable(shown, reader));
}

export function bufferText(
  { inside, inBuffer }: Pick<EventFigures, 'inside' | 'inBuffer'>,
  language: Language,
): string | undefined {
  if (inside === undefined || inBuffer === undefined) return undefined;
  return say(PHRASES.buffer, language, { inside, inBuffer });
}

/** Missing coverage is a warning, so only looks are noted here. */
export function coverageNote({ coverage }: Pick<Totals, 'coverage'>, reader: Reader): Block[] {
  if (coverage?.status !== 'looked') return [];
  const [sentence, ...sensors] = coverageLines(coverage, reader);
  return [note(`${sentence} ${sensors.join(' · ')}`.trim())];
}

/** The finding, then any further sentences. */
export function totalsText(totals: Totals, summary: Summary, language: Language): [string, ...string[]] {
  const searched = EVENT_TYPES.filter((type) => totals.byType[type] !== undefined);
  const found = searched.filter((type) => totals.byType[type]);
  const zeros = zeroText(
    searched.filter((type) => !found.includes(type)),
    totals,
    language,
  ).join('; ');
  if (found.length === 0 && !totals.ofSeveralTypes) return [nothing(zeros, summary, language)];

  const counts = found.map((type) =>
    type === 'detection' ? detectionCount(totals, language) : countOfType(type, totals.byType[type] ?? 0, language),
  );
  if (totals.ofSeveralTypes) counts.unshift(eventCount(totals.ofSeveralTypes, language));
  const events = bounded(new Intl.ListFormat(language).format(counts), summary, language);
  const vessels = bounded(vesselCount(totals.vessels, language), summary, language);
  const rest = zeros && summary.complete ? [`${capitalise(zeros)}.`] : [];
  // A search for one vessel also finds its partners, so a count of vessels would only puzzle.
  const isCounted = totals.vessels > 0 && !/^\d+$/.test(vesselOf(summary));
  if (totals.detections === 0) return [isCounted ? say(PHRASES.by, language, { events, vessels }) : events, ...rest];
  return [
    events,
    ...(isCounted ? [say(PHRASES.identified, language, { vessels })] : []),
    ...(totals.detections > 1 ? [say(PHRASES.repeats, language)] : []),
    ...rest,
  ];
}

function detectionCount({ detections, darkDetections }: Totals, language: Language): string {
  const count = countOfType('detection', detections, language);
  const unmatched = say(UNMATCHED, language);
  return darkDetections === detections
    ? `${count} ${unmatched}`
    : `${count} (${darkDetections.toLocaleString(language)} ${unmatched})`;
}

/** Zero is "looked and saw none", "did not look" or "coverage unknown", by the type and by what the satellites did. */
function zeroText(types: EventType[], { coverage }: Totals, language: Language): string[] {
  const status = coverage?.status ?? 'unknown';
  const isUnknown = (type: EventType) =>
    type === 'entry' || type === 'speed' || (type === 'detection' && status === 'unknown');
  const about = (phrase: Phrase, chosen: EventType[]) => {
    const names = chosen.map((type) => eventTypeName(type, language));
    return chosen.length > 0
      ? [say(phrase, language, { types: new Intl.ListFormat(language, { type: 'disjunction' }).format(names) })]
      : [];
  };
  const looked = types.includes('detection') && status !== 'unknown';
  return [
    ...about(
      PHRASES.noneRecorded,
      types.filter((type) => type !== 'detection' && !isUnknown(type)),
    ),
    ...(looked ? [say(status === 'looked' ? PHRASES.noneSeen : PHRASES.didNotLook, language)] : []),
    ...about(PHRASES.unknown, types.filter(isUnknown)),
  ];
}

function vesselsByName(
  { topVessels, otherVessels = [], topFlags, vessels }: EventFigures,
  language: Language,
): Block[] {
  const named = topVessels
    .slice(0, TABLE_ROWS)
    .map((vessel) => [
      linkSpan(vesselLabel(vessel, language), vessel.link),
      { text: ` ×${vessel.count.toLocaleString(language)}` },
    ]);
  if (named.length === 0) return [];
  const flags = topFlags
    .slice(0, TABLE_ROWS)
    .map(({ flag, vessels }) => `${inert(flag)} ${vessels.toLocaleString(language)}`)
    .join(', ');
  const unnamed = vessels - named.length - otherVessels.length;
  const rest = [
    ...otherVessels.map(({ name }) => inert(name, 40)),
    ...(unnamed > 0 ? [andMore(unnamed, language)] : []),
  ];
  const ending =
    rest.length > 0 ? `; ${rest.join('; ')}.${flags && ` ${say(PHRASES.flags, language, { flags })}`}` : '.';
  return [
    {
      type: 'paragraph',
      line: [{ text: say(PHRASES.mostEvents, language) }, ...joinLines(named, '; '), { text: ending }],
    },
  ];
}
