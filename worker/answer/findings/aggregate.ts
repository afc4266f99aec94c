import { type Block, note } from '../../../core/answer.ts';
import { type Language, type Phrase, say } from '../../../core/language.ts';
import { type AggregateFigures, aggregateFiguresSchema, NO_AIS_MATCH } from '../../../skylight/events/figures.ts';
import { EVENT_TYPES } from '../../../skylight/events/record.ts';
import { formatPosition } from '../../../skylight/geo/position.ts';
import type { Summary } from '../../../skylight/result.ts';
import { coverageLines } from '../coverage.ts';
import { eventTypeName, UNMATCHED } from '../event-names.ts';
import { fieldName } from '../field-names.ts';
import { capitalise, inert, linkSpan } from '../format-text.ts';
import { formatDay, formatWindow } from '../format-time.ts';
import { vesselLabel } from '../format-vessel.ts';
import type { Reader } from '../reader.ts';
import { showing, TABLE_ROWS, table } from '../table.ts';
import { bufferText, coverageNote, totalsText } from './events.ts';
import { describing, lead, scopeOf } from './finding.ts';

/** A week by day, even when it starts and ends in the middle of one. */
const MOST_PERIODS = 8;
const PHRASES = {
  before: {
    en: 'Period before ({window}): {totals}.',
    es: 'Periodo anterior ({window}): {totals}.',
    fr: 'Période précédente ({window}) : {totals}.',
    pt: 'Período anterior ({window}): {totals}.',
    id: 'Periode sebelumnya ({window}): {totals}.',
  },
  looksBefore: {
    en: 'Period before: {coverage} More images bring more detections.',
    es: 'Periodo anterior: {coverage} Con más imágenes hay más detecciones.',
    fr: "Période précédente : {coverage} Plus d'images donnent plus de détections.",
    pt: 'Período anterior: {coverage} Mais imagens trazem mais detecções.',
    id: 'Periode sebelumnya: {coverage} Lebih banyak citra menghasilkan lebih banyak deteksi.',
  },
  events: { en: 'Events', es: 'Eventos', fr: 'Événements', pt: 'Eventos', id: 'Kejadian' },
  vessels: { en: 'Vessels', es: 'Buques', fr: 'Navires', pt: 'Embarcações', id: 'Kapal' },
  previous: {
    en: 'Events before',
    es: 'Eventos antes',
    fr: 'Événements avant',
    pt: 'Eventos antes',
    id: 'Kejadian sebelumnya',
  },
  inBuffer: {
    en: 'Of which in buffer',
    es: 'De ellos, en la franja',
    fr: 'Dont dans la bande',
    pt: 'Dos quais na faixa',
    id: 'Di antaranya di zona penyangga',
  },
  clipped: {
    en: '{day} (part)',
    es: '{day} (en parte)',
    fr: '{day} (en partie)',
    pt: '{day} (em parte)',
    id: '{day} (sebagian)',
  },
  unknown: { en: 'unknown', es: 'desconocido', fr: 'inconnu', pt: 'desconhecido', id: 'tidak diketahui' },
} satisfies Record<string, Phrase>;

type Period = Omit<AggregateFigures, 'by' | 'groups' | 'previous'>;

export const describeAggregate = describing(aggregateFiguresSchema, (figures, summary, reader) => {
  const { language } = reader;
  const { previous } = figures;
  const before =
    previous &&
    say(PHRASES.before, language, {
      window: formatWindow(previous, reader),
      totals: periodText(previous, summary, language)[0],
    });
  return {
    lead: lead(
      scopeOf(summary, reader),
      ...periodText(figures, summary, language),
      bufferText(figures, language),
      before,
      previous && bufferText(previous, language),
    ),
    listing: [
      ...groupTable(figures, summary, language),
      ...coverageNote(figures, reader),
      ...looksBefore(figures, reader),
    ],
  };
});

function periodText(period: Period, summary: Summary, language: Language) {
  const types = EVENT_TYPES.filter((type) => [summary.filters?.type].flat().includes(type));
  const fromAis = types.filter((type) => type !== 'detection');
  const isTold = fromAis.length === 1 || period.events === 0;
  const byType = Object.fromEntries([
    ...(isTold ? fromAis.map((type) => [type, period.events]) : []),
    ...(types.includes('detection') ? [['detection', period.detections]] : []),
  ]);
  return totalsText({ ...period, byType, ofSeveralTypes: isTold ? 0 : period.events }, summary, language);
}

function looksBefore({ previous }: AggregateFigures, reader: Reader): Block[] {
  if (!previous?.coverage) return [];
  const [status, ...sensors] = coverageLines(previous.coverage, reader);
  const coverage = sensors.length > 0 ? `${sensors.join(' · ')}.` : status;
  return [note(say(PHRASES.looksBefore, reader.language, { coverage }))];
}

function groupTable({ by, groups, total }: AggregateFigures, summary: Summary, language: Language): Block[] {
  const shown = groups.slice(0, by === 'day' || by === 'week' ? MOST_PERIODS : TABLE_ROWS);
  if (total === 0 || shown.length === 0) return [];
  const isCompared = shown.some(({ previous }) => previous !== undefined);
  const hasBuffer = shown.some(({ inBuffer }) => inBuffer !== undefined);
  const figure = (n = 0) => n.toLocaleString(language);
  const rows = shown.map((group, index) => [
    ...(by === 'cell' ? [String(index + 1)] : []),
    linkSpan(groupName(by, group, language), group.link),
    figure(group.count),
    ...(hasBuffer ? [figure(group.inBuffer)] : []),
    ...(isCompared ? [figure(group.previous)] : []),
    // Detections that have no AIS match are of an unknown number of vessels, not of none.
    ...(by === 'vessel' ? [] : [group.vessels === 0 && group.count > 0 ? '–' : figure(group.vessels)]),
  ]);
  const columns = [
    ...(by === 'cell' ? ['#'] : []),
    capitalise(fieldName(by, language)),
    ...[
      PHRASES.events,
      ...(hasBuffer ? [PHRASES.inBuffer] : []),
      ...(isCompared ? [PHRASES.previous] : []),
      ...(by === 'vessel' ? [] : [PHRASES.vessels]),
    ].map((phrase) => say(phrase, language)),
  ];
  return [table(columns, rows), ...showing(shown.length, summary, language)];
}

function groupName(
  by: AggregateFigures['by'],
  { key, name, flag, clipped }: AggregateFigures['groups'][number],
  language: Language,
): string {
  if (key === NO_AIS_MATCH) return say(UNMATCHED, language);
  if (key === 'unknown') return say(PHRASES.unknown, language);
  if (by === 'vessel') return vesselLabel({ name, flag, mmsi: key }, language);
  if (clipped) return say(PHRASES.clipped, language, { day: formatDay(key, language) });
  if (by === 'day' || by === 'week') return formatDay(key, language);
  const [lat = 0, lon = 0] = key.split(',').map(Number);
  if (by === 'cell') return formatPosition({ lat, lon });
  const type = by === 'type' ? EVENT_TYPES.find((known) => known === key) : undefined;
  return type ? capitalise(eventTypeName(type, language)) : inert(key);
}
