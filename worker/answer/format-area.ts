import { type Language, type Phrase, say } from '../../core/language.ts';
import { formatPosition } from '../../skylight/geo/position.ts';
import type { AreaSummary } from '../../skylight/regions/area-summary.ts';
import { formatMiles } from './format-measure.ts';
import { andMore, inert, listSome } from './format-text.ts';

const MOST_IN_LABEL = 1;
const MOST_IN_EVIDENCE = 4;
const PHRASES = {
  circle: {
    en: '{radius} around {centre}',
    es: '{radius} alrededor de {centre}',
    fr: '{radius} autour de {centre}',
    pt: '{radius} ao redor de {centre}',
    id: '{radius} di sekitar {centre}',
  },
  box: {
    en: 'box {corners}',
    es: 'recuadro {corners}',
    fr: 'rectangle {corners}',
    pt: 'retângulo {corners}',
    id: 'kotak {corners}',
  },
  polygon: {
    en: 'polygon within {corners}',
    es: 'polígono dentro de {corners}',
    fr: 'polygone dans {corners}',
    pt: 'polígono dentro de {corners}',
    id: 'poligon di dalam {corners}',
  },
  source: {
    en: 'boundary: {names}',
    es: 'límite: {names}',
    fr: 'limite : {names}',
    pt: 'limite: {names}',
    id: 'batas: {names}',
  },
  approximate: {
    en: 'approximate zone, not an official boundary',
    es: 'zona aproximada, no es un límite oficial',
    fr: 'zone approximative, pas une limite officielle',
    pt: 'zona aproximada, não é um limite oficial',
    id: 'zona perkiraan, bukan batas resmi',
  },
  buffer: {
    en: 'plus {distance} outside it',
    es: 'más {distance} por fuera',
    fr: "plus {distance} à l'extérieur",
    pt: 'mais {distance} por fora',
    id: 'ditambah {distance} di luarnya',
  },
  notIncluded: {
    en: 'not included: {names}',
    es: 'no incluye: {names}',
    fr: 'non inclus : {names}',
    pt: 'não inclui: {names}',
    id: 'tidak termasuk: {names}',
  },
} satisfies Record<string, Phrase>;

/** Names stay as their publishers give them. The shapes that the CLI names in English are translated. */
export function areaLabel(area: AreaSummary, language: Language, most = MOST_IN_LABEL): string {
  const { name, zones, centre, radiusNm, bbox } = area;
  if (centre && radiusNm !== undefined) {
    return say(PHRASES.circle, language, { radius: formatMiles(radiusNm, language), centre: formatPosition(centre) });
  }
  const [west, south, east, north] = bbox;
  const corners = [formatPosition({ lat: south, lon: west }), formatPosition({ lat: north, lon: east })];
  const kind = zones[0]?.kind;
  if (kind === 'box' || kind === 'polygon') {
    return say(PHRASES[kind], language, { corners: corners.join(' – ') });
  }
  // A summary's list of zones may have been cut short, but the area's name still counts them all.
  const count = Number(/ \+ (\d+) more zones$/.exec(name)?.[1] ?? -1) + 1;
  if (count === 0) return inert(name, 240);
  const shown = zones.slice(0, most).map((zone) => inert(zone.name));
  return [shown.join(' + '), ...(count > shown.length ? [andMore(count - shown.length, language)] : [])].join(' ');
}

/** Who drew the boundary, and whether it is only a rough outline. */
function boundaryText(
  { sources, approximate }: Pick<AreaSummary, 'sources' | 'approximate'>,
  language: Language,
): string {
  const names = sources.map(({ name, version }) => inert([name, version].filter(Boolean).join(' '))).join(', ');
  return [approximate && say(PHRASES.approximate, language), names && say(PHRASES.source, language, { names })]
    .filter(Boolean)
    .join('; ');
}

export function areaEvidence(area: AreaSummary, language: Language): string {
  const left = (area.notIncluded ?? []).map(({ name }) => inert(name));
  const remarks = [
    boundaryText(area, language),
    area.bufferNm && say(PHRASES.buffer, language, { distance: formatMiles(area.bufferNm, language) }),
    left.length > 0 && say(PHRASES.notIncluded, language, { names: listSome(left, 2, language) }),
  ].filter(Boolean);
  return areaLabel(area, language, MOST_IN_EVIDENCE) + (remarks.length > 0 ? ` (${remarks.join('; ')})` : '');
}
