import { type Block, type Line, note, paragraph } from '../../core/answer.ts';
import { type Phrase, say } from '../../core/language.ts';
import { SENSORS } from '../../skylight/events/record.ts';
import type { Coverage } from '../../skylight/frames/figures.ts';
import { formatPosition } from '../../skylight/geo/position.ts';
import type { VesselPosition } from '../../skylight/vessels/figures.ts';
import { coverageLines } from '../answer/coverage.ts';
import { sensorName } from '../answer/event-names.ts';
import { eventName, eventParties } from '../answer/event-table.ts';
import { capitalise, inert, linkSpan } from '../answer/format-text.ts';
import { formatAge, formatTime } from '../answer/format-time.ts';
import { vesselLabel } from '../answer/format-vessel.ts';
import type { Reader } from '../answer/reader.ts';
import { showing } from '../answer/table.ts';
import { BRIEF_PHRASES as PHRASES } from './brief-phrases.ts';
import type { Correction } from './compare.ts';
import type { Watched } from './watch-list.ts';

const STALE_HOURS = 6;

/** Worst first. */
const STANDINGS = ['unchecked', 'missing', 'stale', 'current'] as const;

/** A watched vessel, and its position if Skylight has one. It is `missing` only if the look-up worked. */
export interface Sighting extends Watched {
  found: VesselPosition | 'missing' | 'unchecked';
}

export function someOf(items: Line[], most: number, { language }: Reader): Block[] {
  if (items.length === 0) return [];
  const shown = items.slice(0, most);
  return [{ type: 'list', items: shown }, ...showing(shown.length, { count: items.length, complete: true }, language)];
}

export function correctionBlocks(corrections: Correction[], most: number, reader: Reader): Block[] {
  const { language } = reader;
  const withdrawnFirst = corrections.toSorted((a, b) => Number(a.kind === 'matched') - Number(b.kind === 'matched'));
  const items = withdrawnFirst.map(({ kind, entry, vessels = [] }): Line => {
    const parties = kind === 'matched' ? vesselLabel(vessels[0] ?? {}, language) : eventParties(entry, language);
    const facts = [parties, formatTime(entry.time, reader), formatPosition(entry)];
    return [
      { text: say(PHRASES[kind], language), style: 'bold' },
      { text: ' ' },
      // A withdrawn event's page is gone.
      linkSpan(eventName(entry, language), kind === 'withdrawn' ? undefined : entry.link),
      { text: `, ${facts.join(', ')}` },
    ];
  });
  return someOf(items, most, reader);
}

function standingOf({ found }: Sighting): (typeof STANDINGS)[number] {
  if (typeof found === 'string') return found;
  return found.ageMinutes > STALE_HOURS * 60 ? 'stale' : 'current';
}

function sightingLine(sighting: Sighting, reader: Reader): Line {
  const { language } = reader;
  const { found, mmsi, reason } = sighting;
  const standing = standingOf(sighting);
  const flag = capitalise(say(PHRASES[standing], language, { hours: STALE_HOURS }));
  return [
    ...(standing === 'current' ? [] : [{ text: `⚠ ${flag}:`, style: 'bold' as const }, { text: ' ' }]),
    ...(typeof found === 'string'
      ? [{ text: vesselLabel({ mmsi }, language) }]
      : [
          linkSpan(vesselLabel(found, language), found.link),
          { text: `, ${formatPosition(found)}, ${formatAge(found.time, reader)}` },
        ]),
    ...(reason ? [{ text: ` · ${inert(reason, 60)}` }] : []),
  ];
}

/** Counts every vessel, and lists the worst first. */
export function watchedBlocks(sightings: Sighting[], most: number, reader: Reader): Block[] {
  const { language } = reader;
  if (sightings.length === 0) return [paragraph(say(PHRASES.noneWatched, language))];
  const groups = STANDINGS.map((standing) => ({
    name: say(PHRASES[standing], language, { hours: STALE_HOURS }),
    members: sightings.filter((each) => standingOf(each) === standing),
  })).filter(({ members }) => members.length > 0);
  const counts = groups.map(({ name, members }) => `${capitalise(name)}: ${members.length}.`);
  const lines = groups.flatMap(({ members }) => members.map((each) => sightingLine(each, reader)));
  return [paragraph(counts.join(' ')), ...someOf(lines, most, reader)];
}

/** `earlier` is the coverage of the look-back, which tells when an absent sensor last looked. */
export function coverageBlocks(coverage: Coverage, earlier: Coverage | undefined, reader: Reader): Block[] {
  const { language } = reader;
  const [status, ...looks] = coverageLines(coverage, reader);
  const absent = SENSORS.filter((sensor) => !coverage.sensors.some((each) => each.sensor === sensor)).map((sensor) => {
    const last = earlier?.sensors.find((each) => each.sensor === sensor)?.lastLook;
    const name = sensorName(sensor, language);
    return last ? say(PHRASES.lastLooked, language, { sensor: name, age: formatAge(last, reader) }) : name;
  });
  const isAbsenceKnown = coverage.status !== 'unknown' && absent.length > 0;
  const idle = isAbsenceKnown ? [say(PHRASES.noImage, language, { sensors: absent.join(', ') })] : [];
  const lines = [...looks, ...idle];
  return [paragraph(status), ...(lines.length > 0 ? [note(lines.join('\n'))] : [])];
}

export const heading = (phrase: Phrase, { language }: Reader, values?: Parameters<typeof say>[2]): Block => ({
  type: 'heading',
  text: say(phrase, language, values),
});
