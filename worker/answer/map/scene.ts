import { type Language, type Phrase, say } from '../../../core/language.ts';
import { eventKey } from '../../../skylight/events/record.ts';
import { boxPolygons, type Polygons } from '../../../skylight/geo/polygons.ts';
import { formatPosition, type Position } from '../../../skylight/geo/position.ts';
import { regionsAtFiguresSchema } from '../../../skylight/regions/figures.ts';
import type { ResultFile } from '../../../skylight/result.ts';
import { vesselFiguresSchema } from '../../../skylight/vessels/figures.ts';
import { creditLine, filterTexts } from '../evidence.ts';
import { scopeOf } from '../findings/finding.ts';
import { capitalise, inert, listSome } from '../format-text.ts';
import { formatTime, formatWindow } from '../format-time.ts';
import { vesselLabel } from '../format-vessel.ts';
import { COAST_CREDIT } from './land.ts';
import { type Layer, layerOf, tabledPlaces } from './layers.ts';
import { type LegendEntry, legendOf } from './legend.ts';
import type { LineKind, MarkKind } from './symbols.ts';

const MOST_NUMBERED = 30;
/** A summary rounds its positions to five decimals. */
const SAME_PLACE_DEGREES = 2e-5;
const PHRASES = {
  map: { en: 'Map', es: 'Mapa', fr: 'Carte', pt: 'Mapa', id: 'Peta' },
  incomplete: {
    en: 'INCOMPLETE: some records are missing',
    es: 'INCOMPLETO: faltan registros',
    fr: 'INCOMPLET : il manque des données',
    pt: 'INCOMPLETO: faltam registros',
    id: 'TIDAK LENGKAP: ada catatan yang hilang',
  },
  coast: {
    en: 'Coast: {source}. Not for navigation.',
    es: 'Costa: {source}. No apto para la navegación.',
    fr: 'Côtes : {source}. Ne pas utiliser pour la navigation.',
    pt: 'Costa: {source}. Não usar para navegação.',
    id: 'Garis pantai: {source}. Bukan untuk navigasi.',
  },
  noBoundary: {
    en: "The area's boundary is not drawn.",
    es: 'No se dibuja el límite del área.',
    fr: "La limite de la zone n'est pas tracée.",
    pt: 'O limite da área não está desenhado.',
    id: 'Batas area tidak digambar.',
  },
  starts: {
    en: 'Events are marked where they began.',
    es: 'Los eventos se marcan donde empezaron.',
    fr: 'Les événements sont placés là où ils ont commencé.',
    pt: 'Os eventos são marcados onde começaram.',
    id: 'Kejadian ditandai di titik awalnya.',
  },
  numbers: {
    en: 'Numbers match the table.',
    es: 'Los números corresponden a la tabla.',
    fr: 'Les numéros renvoient au tableau.',
    pt: 'Os números correspondem à tabela.',
    id: 'Nomor sesuai dengan tabel.',
  },
} satisfies Record<string, Phrase>;

/** All that a map shows, in degrees and in the reader's words. */
export interface Scene extends Layer {
  language: Language;
  title: string;
  subtitle: string;
  warning?: string;
  boundary: Polygons;
  boundaryLine: LineKind;
  /** What must be in view beside the marks and strokes. */
  extent: Polygons;
  numbered: (Position & { number: number; kind?: MarkKind })[];
  legend: LegendEntry[];
  smallPrint: string;
}

export interface Sources {
  /** The first leads: its area, window and table are the map's. */
  files: [ResultFile, ...ResultFile[]];
  boundary: Polygons;
  numbered?: string[];
  language: Language;
}

/** Undefined when there is nothing to place. */
export function sceneOf({ files, boundary, numbered: ids, language }: Sources): Scene | undefined {
  const [leading] = files;
  const { area, window, command } = leading;
  const layer = merge(files.map(layerOf));
  if (layer.marks.length + layer.strokes.length + boundary.length === 0) return undefined;

  const byKey = (id: string) =>
    layer.marks.find((mark) => mark.id === id) ??
    layer.marks.find((mark) => mark.id && eventKey(mark.id) === eventKey(id));
  const places = ids ? ids.slice(0, MOST_NUMBERED).map(byKey) : tabledPlaces(leading);
  const numbered = places.flatMap((place, index) => {
    if (!place) return [];
    const { lat, lon } = place;
    const mark = layer.marks.find(
      (other) => Math.abs(other.lat - lat) + Math.abs(other.lon - lon) < SAME_PLACE_DEGREES,
    );
    return { lat, lon, number: index + 1, kind: mark?.kind };
  });
  const isRough = leading.notes.some(({ code }) => code === 'approximate_boundary');
  const boundaryLine = isRough ? 'roughBoundary' : 'boundary';
  const reader = { language, timeZone: window?.timeZone ?? 'UTC', now: new Date(0) };
  const when = window ? formatWindow(window, reader) : formatTime(leading.queriedAt, reader);
  const credits = creditLine(files, language);
  const remarks = [
    numbered.length > 0 && say(PHRASES.numbers, language),
    command === 'events search' && say(PHRASES.starts, language),
    area && boundary.length === 0 && say(PHRASES.noBoundary, language),
  ];
  return {
    ...layer,
    language,
    title: capitalise(titleOf(files, language) ?? say(PHRASES.map, language)),
    subtitle: [when, ...narrowing(leading, language)].join(' · '),
    warning: files.every(({ complete }) => complete) ? undefined : say(PHRASES.incomplete, language),
    boundary,
    boundaryLine,
    extent: command === 'regions at' ? [] : boundary.length === 0 && area ? boxPolygons(area.bbox) : boundary,
    numbered,
    legend: legendOf(layer, boundary.length > 0 ? boundaryLine : undefined, language),
    smallPrint: [...remarks, credits && `${credits}.`, say(PHRASES.coast, language, { source: COAST_CREDIT })]
      .filter(Boolean)
      .join(' '),
  };
}

/** Two files of one track would draw it twice, so only the first is drawn. */
function merge(layers: Layer[]): Layer {
  const track = layers.find(({ gapHours }) => gapHours !== undefined);
  const all = layers.flatMap((layer) => (layer.gapHours === undefined || layer === track ? layer.marks : []));
  return { strokes: [], ...track, marks: [...new Map(all.map((mark) => [mark.id ?? mark, mark])).values()] };
}

/** The filters that neither the title nor the legend shows. A picture is passed on without its text. */
function narrowing({ command, area, filters = {} }: ResultFile, language: Language): string[] {
  const shown = [...(command === 'events aggregate' ? [] : ['type', 'dark', 'matched']), ...(area ? [] : ['mmsi'])];
  const others = Object.entries(filters).filter(([name]) => !shown.includes(name));
  return filterTexts({ filters: Object.fromEntries(others) }, language);
}

function titleOf(files: Sources['files'], language: Language): string | undefined {
  const [leading] = files;
  const at = regionsAtFiguresSchema.safeParse(leading.figures).data;
  if (at) return formatPosition(at);
  if (leading.command === 'regions get')
    return listSome(
      leading.records.map(({ name }) => inert(String(name))),
      2,
      language,
    );
  const [vessel] = files.flatMap(({ figures }) => vesselFiguresSchema.safeParse(figures).data?.vessel ?? []);
  return vessel && !leading.area ? vesselLabel(vessel, language) : scopeOf(leading, { language });
}

/** The alt text. */
export function describeScene({ language, title, subtitle, warning, legend }: Scene): string {
  const sentences = [
    `${say(PHRASES.map, language)}: ${title}, ${subtitle}`,
    warning,
    legend.map(({ label }) => label).join(', '),
  ];
  return `${sentences.filter(Boolean).join('. ')}.`;
}
