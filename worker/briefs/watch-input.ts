import { readTable } from '../../skylight/tables/table.ts';

/** One vessel as it was given. `row` is its number in a file. */
export interface Listed {
  text: string;
  reason?: string;
  row?: number;
}

export type Fault = { type: 'digits'; count: number } | { type: 'rounded' | 'no_number' };

const COLUMNS = {
  mmsi: /^(?:(?:vessel|ship|no\.?|n[o°º]\.?|numero|nomor) (?:de )?)?m\.?m\.?s\.?i\.?(?: ?(?:no|nr|number|#|\(.*\))\.?)?[ :*]*$/,
  reason:
    /^(?:reasons?|why|notes?|remarks?|comments?|motivo|razon|razao|notas?|observac\w+|raison|motif|remarques?|alasan|catatan|keterangan)\b/,
};
const REASON = /(?:^|[\s,;]+)(?:(?:reason|why|note|motivo|raison|motif|alasan)\s*[:=]|because\s|reason\s)\s*/i;
const IDENTIFIER = String.raw`(?:mmsi:?\s*)?(?:\d[\w.+]{4,}|\S*[?&]mmsi=\d+\S*)`;
const SEPARATOR = String.raw`(?:[\s,;&]|\b(?:and|y|et|e|dan)\b)+`;
const RUN = new RegExp(`^((?:(?:${IDENTIFIER}|\\d+(?=\\s*(?:[,;]|$)))(?:${SEPARATOR}|(?=:)|$))+)(.*)$`, 'is');

/** Reads an MMSI as typed, linked or formatted by a spreadsheet. A digit that is missing is never guessed. */
export function mmsiOf(text: string): string | Fault {
  if (/^\d[.,]\d{8}e\+?0?8$/i.test(text)) return text.replace(/[.,]|e.*/gi, '');
  if (/^\d[.,]\d+e\+?\d+$/i.test(text)) return { type: 'rounded' };
  const digits = (/[?&]mmsi=(\d+)/.exec(text)?.[1] ?? text.normalize('NFKC'))
    .replace(/^mmsi:?|(?<=\d{3})[.,]0{1,2}$|\.$/gi, '')
    .replace(/[\s\p{Cf}-]|[.,'’](?=\d{3}(?!\d))/gu, '');
  if (/^\d{9}$/.test(digits)) return digits;
  return /^\d+$/.test(digits) ? { type: 'digits', count: digits.length } : { type: 'no_number' };
}

/** Numbers with commas or on lines of their own. Words after a run of them are its reason, and "reason:" is everyone's. */
export function readTyped(text: string): { listed: Listed[]; reason?: string } {
  const listed: Listed[] = [];
  let reason: string | undefined;
  const lines = text.replace(/(?<![\d.,])(\d{3}) (\d{3}) (\d{3})(?!\d)/g, '$1$2$3').split('\n');
  for (const line of lines) {
    const mark = REASON.exec(line);
    const stated = mark ? line.slice(mark.index + mark[0].length).trim() : undefined;
    const parts = line
      .slice(0, mark?.index)
      .replace(/^\s*(?:[-•*]|\d{1,3}[.)])\s+/, '')
      .split(/(?<=[^\d\s,;])\s*[,;]\s*(?=\d{7})/)
      .filter((part) => part.trim());
    if (parts.length === 0) reason = stated ?? reason;
    for (const part of parts) {
      const [, run, words = ''] = RUN.exec(part.trim()) ?? [];
      const own = [words.replace(/^[\s:–—-]+/, ''), stated].filter(Boolean).join('; ') || undefined;
      const texts = run?.replace(/mmsi:?\s+/gi, '').split(new RegExp(SEPARATOR.replace('&', ''), 'i')) ?? [part.trim()];
      listed.push(...texts.filter((each) => each && each !== '&').map((each) => ({ text: each, reason: own })));
    }
  }
  return { listed, reason };
}

/** The MMSI column of a CSV file or, where none is headed so, whichever cell of each row holds one. */
export function readWatchFile(bytes: Uint8Array): Listed[] {
  const { headings, rows } = readTable(bytes, COLUMNS);
  const isHeaded = headings.some((heading) => COLUMNS.mmsi.test(heading));
  return rows.map(({ number, cells, values }) => {
    if (isHeaded) return { row: number, text: values.mmsi ?? '', reason: values.reason };
    const numbers = cells.filter((cell) => typeof mmsiOf(cell) === 'string');
    // Of two such cells, either could be a telephone or licence number.
    const text = numbers.length === 1 ? (numbers[0] ?? '') : cells.filter(Boolean).join(', ');
    const others = cells.filter((cell) => cell && cell !== text).join(', ');
    return { row: number, text, reason: headings.length > 0 ? values.reason : others || undefined };
  });
}
