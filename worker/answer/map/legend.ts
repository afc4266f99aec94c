import { type Language, type Phrase, say } from '../../../core/language.ts';
import { eventTypeName, UNMATCHED } from '../event-names.ts';
import { capitalise } from '../format-text.ts';
import type { Layer } from './layers.ts';
import type { LineKind, MarkKind } from './symbols.ts';

const LABELS = {
  unmatched: {
    en: 'Detection {unmatched}',
    es: 'Detección {unmatched}',
    fr: 'Détection {unmatched}',
    pt: 'Detecção {unmatched}',
    id: 'Deteksi {unmatched}',
  },
  matched: {
    en: 'Detection matched to AIS',
    es: 'Detección con correlación AIS',
    fr: 'Détection avec correspondance AIS',
    pt: 'Detecção com correspondência AIS',
    id: 'Deteksi cocok dengan AIS',
  },
  cell: {
    en: 'Events in a grid cell, by size',
    es: 'Eventos por celda, según tamaño',
    fr: 'Événements par maille, selon la taille',
    pt: 'Eventos por célula, pelo tamanho',
    id: 'Kejadian per sel, menurut ukuran',
  },
  position: {
    en: 'Last AIS position',
    es: 'Última posición AIS',
    fr: 'Dernière position AIS',
    pt: 'Última posição AIS',
    id: 'Posisi AIS terakhir',
  },
  first: { en: 'Start of track', es: 'Inicio', fr: 'Début', pt: 'Início', id: 'Awal lintasan' },
  last: { en: 'End of track', es: 'Fin', fr: 'Fin', pt: 'Fim', id: 'Akhir lintasan' },
  centre: {
    en: 'Position asked about',
    es: 'Posición consultada',
    fr: 'Position demandée',
    pt: 'Posição consultada',
    id: 'Posisi yang ditanyakan',
  },
  track: { en: 'AIS track', es: 'Trayectoria AIS', fr: 'Trajectoire AIS', pt: 'Trajetória AIS', id: 'Lintasan AIS' },
  fishingTrack: {
    en: 'Apparent fishing on the track',
    es: 'Tramo de pesca aparente',
    fr: 'Tronçon de pêche apparente',
    pt: 'Trecho de pesca aparente',
    id: 'Lintasan dugaan menangkap ikan',
  },
  gap: {
    en: 'AIS gap over {hours} h, route unknown',
    es: 'Sin AIS más de {hours} h, ruta desconocida',
    fr: 'Sans AIS plus de {hours} h, route inconnue',
    pt: 'Sem AIS por mais de {hours} h, rota desconhecida',
    id: 'Jeda AIS lebih dari {hours} jam, rute tak diketahui',
  },
  boundary: { en: 'Boundary', es: 'Límite', fr: 'Limite', pt: 'Limite', id: 'Batas' },
  roughBoundary: {
    en: 'Approximate zone',
    es: 'Zona aproximada',
    fr: 'Zone approximative',
    pt: 'Zona aproximada',
    id: 'Zona perkiraan',
  },
} satisfies Partial<Record<MarkKind | LineKind, Phrase>>;

const UNCOUNTED: MarkKind[] = ['first', 'last', 'centre', 'cell'];

export type LegendEntry = { label: string } & ({ mark: MarkKind } | { line: LineKind });

function labelOf(kind: MarkKind | LineKind, layer: Layer, language: Language): string {
  const isLabelled = (name: string): name is keyof typeof LABELS => name in LABELS;
  if (!isLabelled(kind)) return capitalise(eventTypeName(kind, language));
  return say(LABELS[kind], language, { unmatched: say(UNMATCHED, language), hours: layer.gapHours ?? 0 });
}

/** How many marks there are of each kind, the commonest first. */
export function countMarks({ marks }: Layer): [MarkKind, number][] {
  const counts = new Map<MarkKind, number>();
  for (const { kind } of marks) counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return [...counts].sort(([, a], [, b]) => b - a);
}

/** Only what is on the map. */
export function legendOf(layer: Layer, boundary: LineKind | undefined, language: Language): LegendEntry[] {
  const marks = countMarks(layer).map(([mark, count]) => {
    const label = labelOf(mark, layer, language);
    return { mark, label: UNCOUNTED.includes(mark) ? label : `${label} (${count.toLocaleString(language)})` };
  });
  const lines = [...new Set(layer.strokes.map(({ kind }) => kind)), ...(boundary ? [boundary] : [])];
  return [...marks, ...lines.map((line) => ({ line, label: labelOf(line, layer, language) }))];
}
