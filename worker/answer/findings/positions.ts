import { type Language, type Phrase, say } from '../../../core/language.ts';
import { formatBearing } from '../../../skylight/geo/distance.ts';
import { formatPosition } from '../../../skylight/geo/position.ts';
import type { Summary } from '../../../skylight/result.ts';
import { positionFiguresSchema, type VesselPosition } from '../../../skylight/vessels/figures.ts';
import { placeOf } from '../event-table.ts';
import { formatKnots } from '../format-measure.ts';
import { linkSpan } from '../format-text.ts';
import { formatTimeAndAge } from '../format-time.ts';
import { vesselLabel } from '../format-vessel.ts';
import type { Reader } from '../reader.ts';
import { columnNames, listing, table } from '../table.ts';
import { bounded, nothing, vesselCount } from './counts.ts';
import { describing, lead, scopeOf } from './finding.ts';

const PHRASES = {
  last: {
    en: 'Last position {position}, {time}.',
    es: 'Última posición {position}, {time}.',
    fr: 'Dernière position {position}, {time}.',
    pt: 'Última posição {position}, {time}.',
    id: 'Posisi terakhir {position}, {time}.',
  },
  noLast: {
    en: 'No recent AIS position was found.',
    es: 'No se encontró ninguna posición AIS reciente.',
    fr: 'Aucune position AIS récente trouvée.',
    pt: 'Nenhuma posição AIS recente foi encontrada.',
    id: 'Tidak ditemukan posisi AIS terbaru.',
  },
  lastUnknown: {
    en: 'Its last position could not be established.',
    es: 'No se pudo determinar su última posición.',
    fr: "Sa dernière position n'a pas pu être établie.",
    pt: 'Não foi possível determinar a última posição.',
    id: 'Posisi terakhirnya tidak dapat ditentukan.',
  },
  onAis: {
    en: '{vessels} by last AIS position',
    es: '{vessels} según su última posición AIS',
    fr: "{vessels} d'après la dernière position AIS",
    pt: '{vessels} pela última posição AIS',
    id: '{vessels} menurut posisi AIS terakhir',
  },
  none: {
    en: 'no AIS position found',
    es: 'no se encontró ninguna posición AIS',
    fr: 'aucune position AIS trouvée',
    pt: 'nenhuma posição AIS encontrada',
    id: 'tidak ditemukan posisi AIS',
  },
  motion: {
    en: 'Speed, course',
    es: 'Velocidad, rumbo',
    fr: 'Vitesse, route',
    pt: 'Velocidade, rumo',
    id: 'Kecepatan, haluan',
  },
} satisfies Record<string, Phrase>;

function motionOf({ speedKn, course }: VesselPosition, language: Language): string {
  return [speedKn !== undefined && formatKnots(speedKn, language), course !== undefined && formatBearing(course)]
    .filter(Boolean)
    .join(' ');
}

export function lastPositionText(last: VesselPosition | undefined, { complete }: Summary, reader: Reader): string {
  const { language } = reader;
  if (!last) return say(complete ? PHRASES.noLast : PHRASES.lastUnknown, language);
  const motion = motionOf(last, language);
  const position = formatPosition(last) + (motion && ` (${motion})`);
  return say(PHRASES.last, language, { position, time: formatTimeAndAge(last.time, reader) });
}

export const describePositions = describing(positionFiguresSchema, ({ vessels, positions }, summary, reader) => {
  const { language } = reader;
  const counted = say(PHRASES.onAis, language, { vessels: bounded(vesselCount(vessels, language), summary, language) });
  const columns = [...columnNames(['number', 'vessel', 'position', 'time'], language), say(PHRASES.motion, language)];
  const rowOf = (position: VesselPosition, index: number) => [
    String(index + 1),
    linkSpan(vesselLabel(position, language), position.link),
    placeOf(position, language),
    formatTimeAndAge(position.time, reader),
    motionOf(position, language) || '–',
  ];
  return {
    lead: lead(
      scopeOf(summary, reader),
      summary.count > 0 ? counted : nothing(say(PHRASES.none, language), summary, language),
    ),
    listing: listing(positions, summary, language, (shown) => table(columns, shown.map(rowOf))),
  };
});
