import { type Block, note, type Span } from '../../core/answer.ts';
import { type Language, type Phrase, say } from '../../core/language.ts';

/** What fits a phone's screen beside the finding and the evidence. */
export const TABLE_ROWS = 5;

const COLUMNS = {
  number: { en: '#', es: '#', fr: '#', pt: '#', id: '#' },
  event: { en: 'Event', es: 'Evento', fr: 'Événement', pt: 'Evento', id: 'Kejadian' },
  vessel: { en: 'Vessel', es: 'Buque', fr: 'Navire', pt: 'Embarcação', id: 'Kapal' },
  time: { en: 'Time', es: 'Hora', fr: 'Heure', pt: 'Hora', id: 'Waktu' },
  position: { en: 'Position', es: 'Posición', fr: 'Position', pt: 'Posição', id: 'Posisi' },
} satisfies Record<string, Phrase>;

const SHOWING: Phrase = {
  en: 'Showing {shown} of {total}.',
  es: 'Se {shown|muestra|muestran} {shown} de {total}.',
  fr: '{shown} sur {total} {shown|affiché|affichés}.',
  pt: 'Mostrando {shown} de {total}.',
  id: 'Menampilkan {shown} dari {total}.',
};

export function columnNames(columns: (keyof typeof COLUMNS)[], language: Language): string[] {
  return columns.map((column) => say(COLUMNS[column], language));
}

export function table(columns: string[], rows: (Span | string)[][]): Block {
  return {
    type: 'table',
    columns,
    rows: rows.map((row) => row.map((cell) => (typeof cell === 'string' ? { text: cell } : cell))),
  };
}

/** Says how much of a list is shown, unless all of it is. The total of a partial result is a minimum. */
export function showing(shown: number, total: { count: number; complete: boolean }, language: Language): Block[] {
  if (shown >= total.count) return [];
  const all = `${total.complete ? '' : '≥ '}${total.count.toLocaleString(language)}`;
  return [note(say(SHOWING, language, { shown, total: all }))];
}

/** A table of the first few items, and how many there are in all. */
export function listing<Item>(
  items: readonly Item[],
  total: { count: number; complete: boolean },
  language: Language,
  tabulate: (shown: Item[]) => Block,
): Block[] {
  const shown = items.slice(0, TABLE_ROWS);
  return shown.length > 0 ? [tabulate(shown), ...showing(shown.length, total, language)] : [];
}
