import type { Answer, Block, Line, Span } from '../../core/answer.ts';
import { breakDomains, WORD_JOINER } from '../delivery/safe-text.ts';
import { linesOf, type Table } from '../lines.ts';
import type { Message } from '../platform.ts';

/** Teams takes 100 KB, counted as UTF-16 and without pictures, and advises staying under 80. */
const MOST_BYTES = 80_000;
const PICTURE = { bytes: 1_000_000, pixels: 1024 };
const CITATIONS = { most: 20, name: 80 };
const PRIMARY_ACTIONS = 6;
const SUMMARY_LENGTH = 120;

/** A text run takes no Markdown, but does take `{{DATE(…)}}`. */
function run({ text, url, style }: Span, look: object = {}): object {
  return {
    type: 'TextRun',
    text: text.replaceAll('{{', `{${WORD_JOINER}{`) || ' ',
    ...look,
    ...(style && { bold: { weight: 'Bolder' }, italic: { italic: true }, code: { fontType: 'Monospace' } }[style]),
    ...(url && { color: 'Accent', selectAction: { type: 'Action.OpenUrl', url } }),
  };
}

function text(line: Line, look?: object, spacing?: string): object {
  return { type: 'RichTextBlock', spacing, inlines: line.map((span) => run(span, look)) };
}

function table({ columns, rows }: Table): object {
  const all = [columns.map((name): Span => ({ text: name, style: 'bold' })), ...rows];
  // Room for a cell's longest word, and for all of it on about three lines.
  const need = (cell = ''): number =>
    cell.split(' ').reduce((most, word) => Math.max(most, word.length), cell.length / 3);
  const widthOf = (at: number): number => all.reduce((most, row) => Math.max(most, need(row[at]?.text)), 0);
  const cell = (span: Span = { text: '' }): object => ({ type: 'TableCell', items: [text([span], { size: 'Small' })] });
  return {
    type: 'Table',
    gridStyle: 'accent',
    columns: columns.map((_, at) => ({ width: Math.ceil(Math.min(widthOf(at), 24)) + 3 })),
    rows: all.map((row) => ({ type: 'TableRow', cells: columns.map((_, at) => cell(row[at])) })),
  };
}

/** A text run does not break at a line feed on every client, so each line is an element. */
function lines(all: Line[], look?: object): object[] {
  const broken: Line[] = [];
  for (const line of all) {
    broken.push([]);
    for (const span of line) {
      for (const [at, part] of span.text.split('\n').entries()) {
        if (at > 0) broken.push([]);
        broken.at(-1)?.push({ ...span, text: part });
      }
    }
  }
  return broken.filter((line) => line.length > 0).map((line, at) => text(line, look, at > 0 ? 'None' : undefined));
}

function elements(block: Block): object[] {
  switch (block.type) {
    case 'warning':
      return [{ type: 'Container', style: 'warning', items: lines(linesOf(block), { weight: 'Bolder' }) }];
    case 'heading':
      return lines(linesOf(block), { weight: 'Bolder', size: 'Medium' });
    case 'paragraph':
    case 'list':
      return lines(linesOf(block));
    case 'code':
      return [{ type: 'Container', style: 'emphasis', items: lines(linesOf(block), { fontType: 'Monospace' }) }];
    case 'note':
      return lines(linesOf(block), { size: 'Small', isSubtle: true });
    case 'table':
      return [table(block)];
  }
}

/** Teams' own feedback buttons may not appear on a message that has been updated, so the card keeps ours as well. */
export function asksForFeedback({ buttons }: Answer): boolean {
  return buttons.some(({ action }) => action === 'helpful');
}

function card({ reply, answer, picture }: Message): object {
  const body = answer.blocks.flatMap(elements);
  if (picture)
    body.push({ type: 'Image', url: picture.url, altText: picture.description, msTeams: { allowExpand: true } });
  const actions = answer.buttons.map(({ action, label, value }, at) => ({
    type: 'Action.Execute',
    title: label,
    verb: action,
    data: { reply, value },
    mode: at < PRIMARY_ACTIONS ? undefined : 'secondary',
  }));
  return { type: 'AdaptiveCard', version: '1.5', msteams: { width: 'Full' }, body, actions };
}

/** Numbers the sources that the small print links to. Teams matches each `[n]` to a citation. */
function cite(answer: Answer, publicUrl: string): { answer: Answer; citation: object[] } {
  const citation: object[] = [];
  const numbered = (span: Span): Span[] => {
    if (!span.url || span.url.startsWith(`${publicUrl}/`) || citation.length === CITATIONS.most) return [span];
    const position = citation.length + 1;
    const name = span.text.slice(0, CITATIONS.name);
    const appearance = { '@type': 'DigitalDocument', name, abstract: new URL(span.url).host, url: span.url };
    citation.push({ '@type': 'Claim', position, appearance });
    return [span, { text: ` [${position}]` }];
  };
  const blocks = answer.blocks.map((block) =>
    block.type === 'note' ? { ...block, line: block.line.flatMap(numbered) } : block,
  );
  return { answer: { ...answer, blocks }, citation };
}

function markdown({ blocks }: Answer): string {
  const inert = (source: string): string => source.replace(/[&<>[\]\\*_`~#]/g, (char) => `&#${char.charCodeAt(0)};`);
  const spanText = ({ text, url }: Span): string => (url ? `[${inert(text)}](${url})` : inert(breakDomains(text)));
  return blocks.flatMap((block) => linesOf(block).map((line) => line.map(spanText).join(''))).join('\n\n');
}

/** A card alone: with text beside it, Teams splits the message in two and returns no id. */
export function renderTeams(message: Message, publicUrl: string): object {
  if (message.plain) return { type: 'message', textFormat: 'markdown', text: markdown(message.answer) };
  const { answer, citation } = cite(message.answer, publicUrl);
  const about = {
    type: 'https://schema.org/Message',
    '@type': 'Message',
    '@id': '',
    '@context': 'https://schema.org',
    additionalType: answer.byModel ? ['AIGeneratedContent'] : undefined,
    citation,
  };
  const opening = answer.blocks.slice(0, 1).flatMap(linesOf)[0] ?? [];
  return {
    type: 'message',
    entities: answer.byModel || citation.length > 0 ? [about] : [],
    channelData: asksForFeedback(answer) ? { feedbackLoop: { type: 'default' } } : undefined,
    summary: breakDomains(opening.map((span) => span.text).join('')).slice(0, SUMMARY_LENGTH),
    attachments: [{ contentType: 'application/vnd.microsoft.card.adaptive', content: card({ ...message, answer }) }],
  };
}

export function fitsTeams(message: Message, publicUrl: string): boolean {
  return JSON.stringify(renderTeams({ ...message, picture: undefined }, publicUrl)).length * 2 <= MOST_BYTES;
}

/** Teams accepts a larger picture and then fails to show it. A PNG's width and height are at bytes 16 and 20. */
export function showsInTeams(png: Buffer): boolean {
  if (png.length < 24 || png.length > PICTURE.bytes) return false;
  return Math.max(png.readUInt32BE(16), png.readUInt32BE(20)) <= PICTURE.pixels;
}
