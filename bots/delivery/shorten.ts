import { type Answer, type Block, note } from '../../core/answer.ts';
import { type Language, say } from '../../core/language.ts';
import { PHRASES } from '../phrases.ts';

/** Prose is dropped before a list gets shorter than this. */
const FEWEST_ROWS = 3;
/** No platform has room for more, so longer candidates need not be rendered. */
const MOST_ROWS = 500;

function rowCount(block: Block): number {
  if (block.type === 'table') return block.rows.length;
  if (block.type === 'list') return block.items.length;
  return block.type === 'code' ? block.text.split('\n').length : 0;
}

function withRows(block: Block, shown: number, language: Language): Block[] {
  const total = rowCount(block);
  if (total <= shown) return [block];
  const remark = note(say(PHRASES.rowsShown, language, { shown, total }));
  if (block.type === 'table') return [{ ...block, rows: block.rows.slice(0, shown) }, remark];
  if (block.type === 'list') return [{ ...block, items: block.items.slice(0, shown) }, remark];
  return block.type === 'code' ? [{ ...block, text: block.text.split('\n', shown).join('\n') }, remark] : [block];
}

/** The largest candidate that fits, given that size grows with the number. */
function largest<T>(from: number, to: number, candidate: (n: number) => T, fits: (each: T) => boolean): T | undefined {
  let best: T | undefined;
  for (let [low, high] = [from, to]; low <= high; ) {
    const middle = Math.floor((low + high) / 2);
    const each = candidate(middle);
    if (fits(each)) [best, low] = [each, middle + 1];
    else high = middle - 1;
  }
  return best;
}

/**
 * Drops whole rows, then whole blocks from the end, until the answer fits with `closing` after it. Warnings and small
 * print go only when they alone are too long, and warnings last.
 */
export function shorten(answer: Answer, closing: Block[], fits: (answer: Answer) => boolean): Answer {
  const { blocks, language } = answer;
  const keeping = (kept: Block[], rows: number): Answer => ({
    ...answer,
    blocks: [...kept.flatMap((block) => withRows(block, rows, language)), ...closing],
  });
  const rank = (block: Block): number => ['note', 'warning'].indexOf(block.type);
  const byWorth = blocks.toSorted((a, b) => rank(b) - rank(a));
  const worthiest = (count: number): Answer => {
    const kept = new Set(byWorth.slice(0, count));
    return keeping(
      blocks.filter((block) => kept.has(block)),
      FEWEST_ROWS,
    );
  };
  const mostRows = blocks.reduce((most, block) => Math.max(most, rowCount(block)), 0);
  return (
    largest(FEWEST_ROWS, Math.min(mostRows, MOST_ROWS), (rows) => keeping(blocks, rows), fits) ??
    largest(1, blocks.length, worthiest, fits) ??
    worthiest(0)
  );
}
