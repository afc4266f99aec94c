import Papa from 'papaparse';
import { badInput } from '../errors.ts';
import { fold } from '../fold.ts';
import { decodeText } from './text.ts';

const MAX_BYTES = 20 * 2 ** 20;
const MAX_ROWS = 100_000;
/** How many rows that are not empty may stand above the header. */
const MAX_TITLE_ROWS = 30;
/** The comma is last, because it is also the decimal mark wherever the others are used. */
const DELIMITERS = ['\t', ';', '|', ','];

export interface Row<Key extends string> {
  /** As the spreadsheet numbers it. */
  number: number;
  /** Trimmed. */
  cells: string[];
  /** The cell in the first column whose heading matched each pattern, unless it is empty. */
  values: Partial<Record<Key, string>>;
}

export interface Table<Key extends string> {
  /** In lower case without accents, with `_` as a space. Empty when no row matched a pattern. */
  headings: string[];
  /** Those below the header, without empty rows and repeats of the header. With no header, all that are not empty. */
  rows: Row<Key>[];
}

/**
 * Reads a CSV file as spreadsheets save it: any separator, a byte-order mark, a `sep=` line, titles above the header
 * and empty rows. The header is the row whose cells match the most `patterns`, which are tried on the tidied headings.
 */
export function readTable<Key extends string>(bytes: Uint8Array, patterns: Record<Key, RegExp>): Table<Key> {
  if (bytes.length > MAX_BYTES) throw badInput('too_large', `A table may be at most ${MAX_BYTES / 2 ** 20} MB.`);
  const whole = decodeText(bytes).replace(/\r\n?/g, '\n');
  const [hint = '', declared] = /^"?sep=(.)"?\n/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const layouts = (declared ? [declared] : DELIMITERS).map((delimiter) => surveyLayout(text, delimiter, patterns));
  const { delimiter, header } = layouts.reduce((best, layout) => (layout.score > best.score ? layout : best));

  const { data, errors } = Papa.parse<string[]>(text, { delimiter });
  const broken = errors.find(({ code }) => code === 'MissingQuotes');
  if (broken) throw badInput('bad_table', `Row ${(broken.row ?? 0) + 1} opens a quotation mark and does not close it.`);
  const headings = header?.cells.map(tidyHeading) ?? [];
  const repeat = header?.cells.join();
  const rows = filledRows(data).filter(
    ({ number, cells }) => number > (header?.number ?? 0) && cells.join() !== repeat,
  );
  if (rows.length > MAX_ROWS)
    throw badInput('too_large', `A table may have at most ${MAX_ROWS.toLocaleString('en')} rows.`);
  const columns = Object.entries<RegExp>(patterns).map(
    ([key, pattern]) => [key, headings.findIndex((heading) => pattern.test(heading))] as const,
  );
  const valuesOf = (cells: string[]) =>
    Object.fromEntries(columns.flatMap(([key, i]) => (cells[i] ? [[key, cells[i]]] : []))) as Row<Key>['values'];
  return { headings, rows: rows.map((row) => ({ ...row, values: valuesOf(row.cells) })) };
}

function surveyLayout(text: string, delimiter: string, patterns: Record<string, RegExp>) {
  const rows = filledRows(Papa.parse<string[]>(text, { delimiter, preview: 1000 }).data).slice(0, MAX_TITLE_ROWS + 1);
  // A cell can match only one pattern, or a header left unsplit would do as well as a split one.
  const matches = rows.map(({ cells }) => {
    const matched = cells
      .map(tidyHeading)
      .map((heading) => Object.values(patterns).find((pattern) => pattern.test(heading)));
    return new Set(matched.filter(Boolean)).size;
  });
  const most = Math.max(0, ...matches);
  const splitsMostRows = rows.filter(({ cells }) => cells.length > 1).length * 2 >= rows.length;
  return {
    delimiter,
    header: most > 0 ? rows[matches.indexOf(most)] : undefined,
    score: most * 2 + Number(splitsMostRows),
  };
}

function filledRows(data: string[][]): { number: number; cells: string[] }[] {
  // Excel keeps long numbers as text with ="…" or a leading apostrophe.
  const tidy = (cell: string) =>
    cell
      .replace(/[\0\u00a0]/g, ' ')
      .trim()
      .replace(/^=?"([^"]*)"$|^'(?=[\d=+@-])/, '$1');
  return data.flatMap((cells, i) =>
    cells.some((cell) => cell.trim()) ? [{ number: i + 1, cells: cells.map(tidy) }] : [],
  );
}

function tidyHeading(cell: string): string {
  return fold(cell.slice(0, 100).replaceAll('_', ' '));
}
