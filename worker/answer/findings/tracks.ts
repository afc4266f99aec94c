import type { Block } from '../../../core/answer.ts';
import { type Language, type Phrase, say } from '../../../core/language.ts';
import { formatPosition } from '../../../skylight/geo/position.ts';
import type { Summary } from '../../../skylight/result.ts';
import { HOUR_MS } from '../../../skylight/time/units.ts';
import {
  type Leap,
  type TrackAnalysis,
  type TrackFigures,
  trackAnalysisSchema,
  trackFiguresSchema,
} from '../../../skylight/tracks/figures.ts';
import type { Fix } from '../../../skylight/tracks/record.ts';
import { formatKnots, formatMiles } from '../format-measure.ts';
import { inert, linkSpan, listSome, translate } from '../format-text.ts';
import { formatDuration, formatTime, formatTimeAndAge } from '../format-time.ts';
import type { Reader } from '../reader.ts';
import { listing, table } from '../table.ts';
import { nothing } from './counts.ts';
import { describing, type Finding, lead, scopeOf } from './finding.ts';
import { ACTIVITIES, TRACK_PHRASES as PHRASES } from './track-phrases.ts';

const MOST_LISTED = 3;

const hoursText = (hours: number, language: Language): string => formatDuration(hours * HOUR_MS, language);
const fixText = (fix: Fix, reader: Reader): string => `${formatPosition(fix)}, ${formatTime(fix.time, reader)}`;

function activityText({ hoursByActivity }: TrackFigures, language: Language): string {
  return Object.entries(hoursByActivity)
    .filter(([, hours]) => hours > 0)
    .sort(([, a], [, b]) => b - a)
    .map(([activity, hours]) => `${translate(ACTIVITIES, activity, language)} ${hoursText(hours, language)}`)
    .join(', ');
}

function noTrack(summary: Summary, reader: Reader): Finding {
  return {
    lead: lead(scopeOf(summary, reader), nothing(say(PHRASES.none, reader.language), summary, reader.language)),
  };
}

function bullets({ last, link }: TrackFigures, texts: string[], reader: Reader): Block[] {
  const ending =
    last &&
    say(PHRASES.ends, reader.language, { position: formatPosition(last), time: formatTimeAndAge(last.time, reader) });
  return [
    {
      type: 'list',
      items: [
        ...texts.map((text) => [{ text }]),
        ...(ending ? [[{ text: `${ending} ` }, linkSpan('Skylight', link)]] : []),
      ],
    },
  ];
}

export const describeTrack = describing(trackFiguresSchema, (figures, summary, reader) => {
  if (summary.count === 0) return noTrack(summary, reader);
  const activities = say(PHRASES.activity, reader.language, { list: activityText(figures, reader.language) });
  return { lead: lead(scopeOf(summary, reader), activities), details: bullets(figures, [], reader) };
});

export const describeAnalysis = describing(trackAnalysisSchema, (figures, summary, reader) => {
  if (summary.count === 0) return noTrack(summary, reader);
  const { language } = reader;
  const { gapCount: n, gaps, silence, jumpCount, jumpThresholdKn } = figures;
  const [longest] = gaps;
  const threshold = hoursText(figures.gapThresholdHours, language);
  const found = say(n > 0 ? PHRASES.gaps : PHRASES.noGaps, language, { n, threshold });
  return {
    lead: lead(
      scopeOf(summary, reader),
      // A piece of track that could not be fetched looks just like a gap, so a partial track has no count of them.
      summary.complete ? found : say(PHRASES.gapsUnknown, language),
      n > 0 && summary.complete ? say(PHRASES.cause, language) : undefined,
      silence && summary.complete
        ? say(PHRASES.silence, language, {
            since: fixText(silence.since, reader),
            duration: hoursText(silence.hours, language),
          })
        : undefined,
      jumpCount > 0
        ? say(PHRASES.jumps, language, { n: jumpCount, speed: formatKnots(jumpThresholdKn, language) })
        : undefined,
    ),
    inBrief:
      longest && summary.complete
        ? [
            {
              text: say(PHRASES.longest, language, {
                duration: hoursText(longest.hours, language),
                from: fixText(longest.from, reader),
              }),
            },
          ]
        : undefined,
    details: bullets(figures, analysisDetails(figures, reader), reader),
    listing: listing(summary.complete ? gaps : [], { ...summary, count: n }, language, (shown) =>
      gapTable(shown, reader),
    ),
  };
});

function analysisDetails(figures: TrackAnalysis, reader: Reader): string[] {
  const { language } = reader;
  const zones = (figures.zones ?? []).map(({ name, hours }) => `${inert(name)} ${hoursText(hours, language)}`);
  const places = figures.transmitters.map(({ last }) => fixText(last, reader));
  const listed = (phrase: Phrase, items: string[]) =>
    say(phrase, language, { list: listSome(items, MOST_LISTED, language, '; ') });
  return [
    say(PHRASES.activity, language, { list: activityText(figures, language) }),
    ...(zones.length > 0 ? [listed(PHRASES.zones, zones)] : []),
    ...(places.length > 1 ? [listed(PHRASES.transmitters, places)] : []),
  ];
}

function gapTable(gaps: Leap[], reader: Reader): Block {
  const { language } = reader;
  const rows = gaps.map(({ from, to, hours, distanceNm, impliedSpeedKn }, index) => [
    String(index + 1),
    hoursText(hours, language),
    fixText(from, reader),
    fixText(to, reader),
    formatMiles(distanceNm, language) +
      (impliedSpeedKn === undefined ? '' : ` (${formatKnots(impliedSpeedKn, language)})`),
  ]);
  return table(
    [
      '#',
      ...[PHRASES.gap, PHRASES.lastHeard, PHRASES.nextHeard, PHRASES.distance].map((phrase) => say(phrase, language)),
    ],
    rows,
  );
}
