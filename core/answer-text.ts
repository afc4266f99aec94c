import type { Answer, Block, Line, Span } from './answer.ts';

function spanText({ text, url }: Span): string {
  return url === undefined || url === text ? text : `${text} (${url})`;
}

function lineText(line: Line): string {
  return line.map(spanText).join('');
}

function blockText(block: Block): string {
  switch (block.type) {
    case 'warning':
      return `⚠ ${block.text}`;
    case 'heading':
    case 'code':
      return block.text;
    case 'paragraph':
    case 'note':
      return lineText(block.line);
    case 'list':
      return block.items.map((item) => `• ${lineText(item)}`).join('\n');
    case 'table':
      return [block.columns, ...block.rows.map((row) => row.map(spanText))].map((row) => row.join(' | ')).join('\n');
  }
}

/** The whole answer as plain text, for a terminal, an attachment or a transcript. */
export function answerText(answer: Pick<Answer, 'blocks'>): string {
  return answer.blocks.map(blockText).join('\n\n');
}
