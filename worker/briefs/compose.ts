import { asGrounds, type Block, note, paragraph, warning } from '../../core/answer.ts';
import { say } from '../../core/language.ts';
import type { Failure } from '../../skylight/errors.ts';
import { aggregateFiguresSchema } from '../../skylight/events/figures.ts';
import { type Coverage, coverageSchema } from '../../skylight/frames/figures.ts';
import { DAY_MS } from '../../skylight/time/units.ts';
import { evidenceNotes } from '../answer/evidence.ts';
import { failureCause } from '../answer/failures.ts';
import { describe } from '../answer/findings/describe.ts';
import { inert } from '../answer/format-text.ts';
import { formatTime } from '../answer/format-time.ts';
import type { Reader } from '../answer/reader.ts';
import type { Result } from '../answer/standing.ts';
import { warningsOf } from '../answer/warnings.ts';
import { BRIEF_PHRASES as PHRASES } from './brief-phrases.ts';
import { CATCH_UP_DAYS } from './compare.ts';
import { type News, newsBlocks } from './news.ts';
import { correctionBlocks, coverageBlocks, heading, type Sighting, watchedBlocks } from './sections.ts';
import type { Changes, Survey } from './survey.ts';

export interface Brief extends Pick<Survey, 'since' | 'horizon'> {
  area: string;
  found: (Changes & { news: News }) | { failure: Failure };
  /** Whose sign-in an unasked brief runs on, and the command that takes it over. */
  owner?: Owner;
  /** Absent for a reader who may not see the watch list. */
  sightings?: Sighting[];
  coverage: Coverage;
  coverageFrom: number;
  /** For a weekly digest. */
  week?: Result | 'failed';
}

export interface Owner {
  who: string;
  takeOver: string;
}

/** Why nothing could be checked, and who can mend it. */
export function causeOf(failure: Failure, owner: Owner | undefined, { language }: Reader): string {
  if (owner && failure.kind === 'not_signed_in') return say(PHRASES.signInLapsed, language, { ...owner });
  if (failure.kind === 'upstream_failed') return say(PHRASES.skylightDown, language);
  const cause = failureCause(failure, language);
  return owner ? `${cause} ${say(PHRASES.ownerCanMend, language, { who: owner.who })}` : cause;
}

/** What must be said above news that is incomplete, or that rests on sensors or rules that may not have been there. */
function blindSpots({ summary }: News, reader: Reader): Block[] {
  // A brief has its own words for being incomplete.
  const result = { args: summary.args, summary: { ...summary, complete: true } };
  return [
    ...(summary.complete ? [] : [warning(say(PHRASES.partial, reader.language))]),
    ...warningsOf({ results: [result], failures: [] }, reader),
  ];
}

function warnings({ found, owner, since }: Brief, reader: Reader): Block[] {
  const { language } = reader;
  if ('failure' in found) {
    const cause = causeOf(found.failure, owner, reader);
    return [warning(say(PHRASES.couldNotCheck, language), cause, say(PHRASES.nextCovers, language))];
  }
  const isGapTooLong = reader.now.getTime() - since > CATCH_UP_DAYS * DAY_MS;
  return [
    ...blindSpots(found.news, reader),
    ...(isGapTooLong ? [warning(say(PHRASES.longGap, language, { days: CATCH_UP_DAYS }))] : []),
    ...(found.elsewhere > 0 ? [warning(say(PHRASES.elsewhere, language, { n: found.elsewhere }))] : []),
  ];
}

function correctionsOf({ corrections, unchecked }: Changes, horizon: number, most: number, reader: Reader): Block[] {
  const { language } = reader;
  const lookBack = say(PHRASES.lookBack, language, { time: formatTime(new Date(horizon), reader) });
  const doubt = unchecked > 0 ? [asGrounds(warning(say(PHRASES.notLookedUp, language, { n: unchecked })))] : [];
  if (corrections.length + unchecked === 0) return [paragraph(`${say(PHRASES.none, language)} ${lookBack}`)];
  return [...correctionBlocks(corrections, most, reader), ...doubt, note(lookBack)];
}

/** Two weeks side by side. The notes hold each week's satellite looks. */
function weekBlocks(week: Result | 'failed', reader: Reader): Block[] {
  const isCompared = week !== 'failed' && aggregateFiguresSchema.safeParse(week.summary.figures).data?.previous;
  if (!isCompared) return [paragraph(say(PHRASES.notChecked, reader.language))];
  const { lead, listing = [] } = describe(week, reader);
  return [{ type: 'paragraph', line: lead }, ...listing];
}

/** Always the same sections in the same order, each of which says so when it could not be checked. */
export function composeBrief(brief: Brief, most: number, reader: Reader): Block[] {
  const { found, sightings, week } = brief;
  const { language } = reader;
  const changes = 'failure' in found ? undefined : found;
  const notChecked = [paragraph(say(PHRASES.notChecked, language))];
  const time = (ms: number): string => formatTime(new Date(ms), reader);
  const title = say(PHRASES.title, language, { area: inert(brief.area, 200), time: time(reader.now.getTime()) });
  return [
    { type: 'paragraph', line: [{ text: title, style: 'bold' }] },
    ...warnings(brief, reader).map(asGrounds),
    heading(PHRASES.newHeading, reader, { time: time(brief.since) }),
    ...(changes ? newsBlocks(changes.news, reader) : notChecked),
    heading(PHRASES.correctionsHeading, reader),
    ...(changes ? correctionsOf(changes, brief.horizon, most, reader) : notChecked),
    heading(PHRASES.watchedHeading, reader),
    ...(sightings ? watchedBlocks(sightings, most, reader) : [paragraph(say(PHRASES.membersOnly, language))]),
    heading(PHRASES.coverageHeading, reader, { time: time(brief.coverageFrom) }),
    ...coverageBlocks(brief.coverage, coverageSchema.safeParse(changes?.summary.figures.coverage).data, reader),
    ...(week ? [heading(PHRASES.weekHeading, reader), ...weekBlocks(week, reader)] : []),
    ...(changes ? evidenceNotes([changes.news.summary], reader) : []),
  ];
}
