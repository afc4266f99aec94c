import type { Block, Span } from '../../../core/answer.ts';
import { proseBlocks, textOf } from '../prose.ts';

const MOST_EMPHASIS_MARKS = 2000;
const EMPHASIS_MARK = /(?<![a-z\d])[*_~]|[*_~](?![a-z\d])/gi;
const DEEP_NESTING = /^(?:[ \t]*(?:>|[-+*] |\d{1,9}[.)] )){20}|^[ \t]{60,}[-+*\d]/m;
const LIST_NUMBER = /^\d{1,3}[.)] /;
const RANK_COLUMN = /^(?:#|n[o°º]?\.?|rank|rang|puesto|)$/i;
const LONGEST_HEADER = 40;

/** The Markdown parser takes quadratic time over unmatched emphasis, and recurses on nesting. */
export function isTooIntricate(markdown: string): boolean {
  return (markdown.match(EMPHASIS_MARK)?.length ?? 0) > MOST_EMPHASIS_MARKS || DEEP_NESTING.test(markdown);
}

/** The lines that the reader will see, without list numbers. A table's cell is given after its column's name. */
export function linesOf(markdown: string): { lines: string[]; urls: string[] } {
  const blocks = proseBlocks(markdown);
  return {
    lines: blocks.flatMap(textsOf).flatMap((text) => text.split('\n').map((line) => line.replace(LIST_NUMBER, ''))),
    urls: blocks.flatMap(spansOf).flatMap((span) => span.url ?? []),
  };
}

function textsOf(block: Block): string[] {
  if (block.type === 'list') return block.items.map(textOf);
  if (block.type !== 'table') return ['line' in block ? textOf(block.line) : block.text];
  const labels = block.columns.map((column) => (column.length > LONGEST_HEADER ? '' : column));
  const rows = block.rows.map((row, rank) =>
    row
      .map(({ text }, column) => {
        const label = labels[column] ?? '';
        return column === 0 && RANK_COLUMN.test(label) && text === String(rank + 1) ? '' : `${label}: ${text}`;
      })
      .join(' | '),
  );
  return [block.columns.join(' | '), ...rows];
}

function spansOf(block: Block): Span[] {
  if (block.type === 'list') return block.items.flat();
  if (block.type === 'table') return block.rows.flat();
  return 'line' in block ? block.line : [];
}
