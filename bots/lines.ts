import type { Block, Line } from '../core/answer.ts';

export type Table = Extract<Block, { type: 'table' }>;

/** The header and each row as one line, for where a table cannot be drawn. */
export function tableLines({ columns, rows }: Table): Line[] {
  const header: Line = columns.map((text) => ({ text, style: 'bold' }));
  return [header, ...rows].map((row) => row.flatMap((cell, at) => (at === 0 ? [cell] : [{ text: ' · ' }, cell])));
}

/** A block as lines of text that keep their links. */
export function linesOf(block: Block): Line[] {
  if (block.type === 'table') return tableLines(block);
  if (block.type === 'list') return block.items.map((item) => [{ text: '• ' }, ...item]);
  if ('line' in block) return [block.line];
  return [[{ text: block.type === 'warning' ? `⚠️ ${block.text}` : block.text }]];
}
