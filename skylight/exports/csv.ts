import Papa from 'papaparse';
import type { ResultFile } from '../result.ts';
import { itemsOf } from './items.ts';

/** Without it, Excel reads accents in the computer's own code page. */
const BYTE_ORDER_MARK = '\uFEFF';
const STARTS_A_FORMULA = /^\s*[=+\-@]|^[\t\r\n]/;

/** One row for each record and no titles, so that it loads as a table. Each row says where it came from. */
export function toCsv(result: ResultFile): string {
  const rows = itemsOf(result).map(({ fields }) => fields);
  const columns = new Set(rows.length > 0 ? [] : ['id']);
  // Only a row can say that the result is incomplete, and a bare header would read as "none".
  if (rows.length === 0 && !result.complete) rows.push({});
  for (const row of rows) for (const key in row) columns.add(key);
  const keys = [...columns];
  const areaCredits = result.area?.sources.map(({ credit }) => credit) ?? [];
  const provenance = {
    data_source: result.credits.filter((credit) => !areaCredits.includes(credit)).join('; '),
    retrieved_at: result.queriedAt,
    result_complete: result.complete,
  };
  const table = [
    [...keys, ...Object.keys(provenance)],
    ...rows.map((row) => [...keys.map((key) => row[key]), ...Object.values(provenance)]),
  ];
  // Where Excel splits on semicolons, one inside an unquoted name would start a new cell, and perhaps a formula.
  const quotes = (value: unknown) => typeof value === 'string' && /[;\t]/.test(value);
  return `${BYTE_ORDER_MARK}${Papa.unparse(table, { escapeFormulae: STARTS_A_FORMULA, quotes })}\r\n`;
}
