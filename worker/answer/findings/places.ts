import * as z from 'zod';
import type { Block } from '../../../core/answer.ts';
import { type Phrase, say } from '../../../core/language.ts';
import { formatPosition } from '../../../skylight/geo/position.ts';
import { regionsAtFiguresSchema, regionsSearchFiguresSchema } from '../../../skylight/regions/figures.ts';
import { formatKnots, formatMiles, formatRange } from '../format-measure.ts';
import { inert, listSome } from '../format-text.ts';
import { formatDuration } from '../format-time.ts';
import { showing, TABLE_ROWS } from '../table.ts';
import { describing, lead } from './finding.ts';

const PHRASES = {
  inside: {
    en: 'inside {zones}',
    es: 'dentro de {zones}',
    fr: 'dans {zones}',
    pt: 'dentro de {zones}',
    id: 'di dalam {zones}',
  },
  outside: {
    en: 'in none of the loaded zones',
    es: 'fuera de las zonas cargadas',
    fr: 'hors des zones chargées',
    pt: 'fora das zonas carregadas',
    id: 'di luar semua zona yang dimuat',
  },
  insideBy: {
    en: '{zone}: {distance} inside the line ({source})',
    es: '{zone}: {distance} dentro del límite ({source})',
    fr: "{zone} : {distance} à l'intérieur de la limite ({source})",
    pt: '{zone}: {distance} dentro do limite ({source})',
    id: '{zone}: {distance} di dalam garis batas ({source})',
  },
  outsideBy: {
    en: '{zone}: {distance} outside the line ({source})',
    es: '{zone}: {distance} fuera del límite ({source})',
    fr: "{zone} : {distance} à l'extérieur de la limite ({source})",
    pt: '{zone}: {distance} fora do limite ({source})',
    id: '{zone}: {distance} di luar garis batas ({source})',
  },
  areas: {
    en: '{n} matching {n|area|areas}',
    es: '{n} {n|área coincide|áreas coinciden}',
    fr: '{n} {n|zone correspond|zones correspondent}',
    pt: '{n} {n|área corresponde|áreas correspondem}',
    id: '{n} area cocok',
  },
  noArea: {
    en: 'no known area has that name',
    es: 'ningún área conocida tiene ese nombre',
    fr: 'aucune zone connue ne porte ce nom',
    pt: 'nenhuma área conhecida tem esse nome',
    id: 'tidak ada area yang dikenal dengan nama itu',
  },
  passage: {
    en: '{duration} at {speed}.',
    es: '{duration} a {speed}.',
    fr: '{duration} à {speed}.',
    pt: '{duration} a {speed}.',
    id: '{duration} pada {speed}.',
  },
  straight: {
    en: 'This is a straight line that ignores land, not a route.',
    es: 'Es una línea recta que ignora la tierra, no una ruta.',
    fr: "C'est une ligne droite qui ignore les terres, pas une route.",
    pt: 'É uma linha reta que ignora a terra, não uma rota.',
    id: 'Ini garis lurus yang mengabaikan daratan, bukan rute.',
  },
} satisfies Record<string, Phrase>;

const list = (texts: string[]): Block[] =>
  texts.length > 0 ? [{ type: 'list', items: texts.slice(0, TABLE_ROWS).map((text) => [{ text }]) }] : [];

export const describeWaters = describing(regionsAtFiguresSchema, (figures, _, { language }) => {
  const zones = listSome(
    figures.inside.map(({ name }) => inert(name)),
    TABLE_ROWS,
    language,
  );
  const lines = (phrase: Phrase, placed: typeof figures.inside) =>
    placed.flatMap(({ name, distanceToLineNm, source }) =>
      distanceToLineNm === undefined
        ? []
        : say(phrase, language, {
            zone: inert(name),
            distance: formatMiles(distanceToLineNm, language),
            source: inert(source),
          }),
    );
  return {
    lead: lead(
      formatPosition(figures),
      zones ? say(PHRASES.inside, language, { zones }) : say(PHRASES.outside, language),
    ),
    details: list([...lines(PHRASES.insideBy, figures.inside), ...lines(PHRASES.outsideBy, figures.nearby)]),
  };
});

export const describeAreas = describing(regionsSearchFiguresSchema, ({ matches }, summary, { language }) => ({
  lead: lead(
    undefined,
    summary.count > 0 ? say(PHRASES.areas, language, { n: summary.count }) : say(PHRASES.noArea, language),
  ),
  details: [
    ...list(matches.map(({ id, name }) => `${inert(name)} (${inert(id)})`)),
    ...showing(Math.min(TABLE_ROWS, matches.length), summary, language),
  ],
}));

const rulesSchema = z.record(z.string(), z.union([z.string(), z.array(z.string())]));
const boundariesSchema = z.object({
  regions: z.array(z.object({ id: z.string(), name: z.string(), rules: rulesSchema.optional() })).min(1),
});

export const describeBoundaries = describing(boundariesSchema, ({ regions }, _, { language }) => ({
  lead: lead(
    undefined,
    listSome(
      regions.map(({ id, name }) => `${inert(name)} (${inert(id)})`),
      TABLE_ROWS,
      language,
    ),
  ),
  details: list(
    regions.flatMap(({ rules = {} }) =>
      Object.entries(rules).map(([rule, text]) => inert(`${rule}: ${[text].flat().join(', ')}`, 240)),
    ),
  ),
}));

export const describePosition = describing(z.object({ lat: z.number(), lon: z.number() }), (position) => ({
  lead: lead(undefined, `${formatPosition(position)} (${position.lat.toFixed(4)}, ${position.lon.toFixed(4)})`),
}));

const distanceSchema = z.object({
  from: z.string(),
  to: z.string(),
  rangeNm: z.number(),
  bearing: z.number(),
  speedKn: z.number().optional(),
  minutes: z.number().optional(),
});

export const describeDistance = describing(
  distanceSchema,
  ({ from, to, rangeNm, bearing, speedKn, minutes = 0 }, _, { language }) => ({
    lead: lead(
      `${inert(from)} → ${inert(to)}`,
      formatRange(rangeNm, bearing, language),
      speedKn
        ? say(PHRASES.passage, language, {
            duration: formatDuration(minutes * 60_000, language),
            speed: formatKnots(speedKn, language),
          })
        : undefined,
      say(PHRASES.straight, language),
    ),
  }),
);
