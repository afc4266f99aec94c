import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked';
import { type Block, type Line, paragraph, type Span } from '../../core/answer.ts';
import { joinLines, linkSpan } from './format-text.ts';

/** A scheme, or a word with a dot and letters after it, in any script and with any of the dots that browsers accept. */
const LOOKS_LIKE_ADDRESS = /:\/\/|[\p{L}\p{N}][.。．｡․]\p{L}{2}|\d+\.\d+\.\d+\.\d+/u;

/** The lexer's time grows with the square of the unpaired ones. No answer that fits a screen has so many. */
const MOST_EMPHASIS_MARKS = 1000;

const known = (tokens: Token[]) => tokens as MarkedToken[];
export const textOf = (line: Line): string => line.map((span) => span.text).join('');

/** The model's Markdown as neutral blocks. Raw HTML stays text. */
export function proseBlocks(markdown: string): Block[] {
  if ((markdown.match(/[*_]/g)?.length ?? 0) > MOST_EMPHASIS_MARKS) return [paragraph(markdown)];
  try {
    return known(Lexer.lex(markdown)).flatMap(blocksOf);
  } catch (error) {
    // Thousands of nested quotes overflow the lexer's stack.
    if (error instanceof RangeError) return [paragraph(markdown)];
    throw error;
  }
}

function blocksOf(token: MarkedToken): Block[] {
  switch (token.type) {
    case 'space':
    case 'hr':
    case 'def':
      return [];
    case 'heading':
      return [{ type: 'heading', text: textOf(spansOf(token.tokens)) }];
    case 'code':
      return [{ type: 'code', text: token.text }];
    case 'blockquote':
      return known(token.tokens).flatMap(blocksOf);
    case 'list':
      // A neutral list has bullets, so a numbered one keeps its numbers as lines of a paragraph.
      return [
        token.ordered
          ? { type: 'paragraph', line: joinLines(itemsOf(token), '\n') }
          : { type: 'list', items: itemsOf(token) },
      ];
    case 'table':
      return [
        {
          type: 'table',
          columns: token.header.map((cell) => cellOf(cell).text),
          rows: token.rows.map((row) => row.map(cellOf)),
        },
      ];
    default:
      return [{ type: 'paragraph', line: lineOf([token]) }];
  }
}

/** Nested lists are flattened. */
function itemsOf(list: Tokens.List): Line[] {
  return list.items.flatMap((item, index) => {
    const parts = known(item.tokens).filter((part) => part.type !== 'space');
    const own = parts.filter((part) => part.type !== 'list').map((part) => lineOf([part]));
    const number = list.ordered ? [{ text: `${Number(list.start) + index}. ` }] : [];
    return [[...number, ...joinLines(own, ' ')], ...parts.filter((part) => part.type === 'list').flatMap(itemsOf)];
  });
}

/** A cell is one span, so it keeps a link only when it has exactly one. */
function cellOf(cell: Tokens.TableCell): Span {
  const spans = lineOf(cell.tokens);
  const [link, ...others] = spans.filter((span) => span.url);
  const text = textOf(spans);
  return link && others.length === 0 && (text === link.url || !posesAsAddress(text))
    ? { text, url: link.url }
    : { text };
}

/** A label that reads as an address, alone or with the letters that touch it, is unlinked and followed by the real one. */
function lineOf(tokens: Token[]): Line {
  return spansOf(tokens).flatMap(({ url, ...plain }, index, spans): Line => {
    if (url === undefined) return [plain];
    const before = spans[index - 1]?.text.slice(-2).replace(/.*\s/s, '') ?? '';
    const after = spans[index + 1]?.text.slice(0, 3).replace(/\s.*/s, '') ?? '';
    if (plain.text === url || !posesAsAddress(before + plain.text + after)) return [{ ...plain, url }];
    return [plain, { text: ' (' }, { text: url, url }, { text: ')' }];
  });
}

function posesAsAddress(label: string): boolean {
  return LOOKS_LIKE_ADDRESS.test(label.replace(/\p{Cf}/gu, ''));
}

function spansOf(tokens: Token[], style?: Span['style']): Line {
  const styled = (span: Span): Line => [style ? { ...span, style } : span];
  return known(tokens).flatMap((token): Line => {
    switch (token.type) {
      case 'strong':
        return spansOf(token.tokens, 'bold');
      case 'em':
        return spansOf(token.tokens, style ?? 'italic');
      case 'codespan':
        return [{ text: token.text, style: 'code' }];
      case 'br':
        return [{ text: '\n' }];
      case 'link':
      case 'image': {
        const label = textOf(spansOf(token.tokens));
        // GFM also links bare "www." names and e-mail addresses, which the model did not write as links.
        if (token.raw === label && label !== token.href) return styled({ text: label });
        return styled(linkSpan(label || token.href, token.href));
      }
      // "~40 m to ~60 m" is two estimates, not a strike-through.
      case 'del':
      case 'html':
        return styled({ text: token.raw.trimEnd() });
      default:
        if ('tokens' in token && token.tokens) return spansOf(token.tokens, style);
        return styled({ text: 'text' in token ? token.text : token.raw });
    }
  });
}
