import type { KnownBlock, RichTextBlock, RichTextElement, RichTextSection, TableBlock } from '@slack/types';
import type { Block, Line, Span } from '../../core/answer.ts';
import { breakDomains } from '../delivery/safe-text.ts';
import { linesOf, type Table, tableLines } from '../lines.ts';
import type { Message } from '../platform.ts';

const LIMITS = {
  blocks: 50,
  /** Slack has been seen to refuse blocks that total about 13,200 characters. */
  blocksJson: 12_500,
  /** `chat.update` takes 4,000. */
  text: 3_900,
  summary: 600,
  contextText: 3_000,
  tableRows: 100,
  tableColumns: 20,
  buttons: 25,
  label: 75,
};

export interface SlackMessage {
  text: string;
  blocks: KnownBlock[];
}

function escapeText(text: string): string {
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}

function mrkdwn(line: Line, inert: (text: string) => string = String): string {
  const spanText = ({ text, url }: Span): string =>
    url ? `<${escapeText(url)}|${escapeText(text.replaceAll('\n', ' '))}>` : escapeText(inert(text));
  return line.map(spanText).join('');
}

/** Rich text is literal, so nothing in it needs escaping. Slack refuses an empty element. */
function section(line: Line): RichTextSection {
  const elements = line
    .filter(({ text }) => text !== '')
    .map(({ text, url, style }): RichTextElement => {
      const styled = style && { style: { [style]: true } };
      return url ? { type: 'link', url, text, ...styled } : { type: 'text', text, ...styled };
    });
  return { type: 'rich_text_section', elements: elements.length > 0 ? elements : [{ type: 'text', text: ' ' }] };
}

function rich(...elements: RichTextBlock['elements']): RichTextBlock {
  return { type: 'rich_text', elements };
}

function bullets(items: Line[]): RichTextBlock['elements'] {
  return items.length > 0 ? [{ type: 'rich_text_list', style: 'bullet', elements: items.map(section) }] : [];
}

function tableBlock({ columns, rows }: Table): TableBlock {
  const cell = (span: Span = { text: '' }): TableBlock['rows'][number][number] =>
    span.url || span.style ? rich(section([span])) : { type: 'raw_text', text: span.text || ' ' };
  return {
    type: 'table',
    column_settings: columns.map(() => ({ is_wrapped: true })),
    rows: [columns.map((text) => cell({ text })), ...rows.map((row) => columns.map((_, at) => cell(row[at])))],
  };
}

function slackBlocks(block: Block, mayBeTable: boolean): KnownBlock[] {
  switch (block.type) {
    case 'warning':
      return [rich(section([{ text: '⚠️ ' }, { text: block.text, style: 'bold' }]))];
    case 'heading':
      return [rich(section([{ text: block.text, style: 'bold' }]))];
    case 'paragraph':
      return [rich(section(block.line))];
    case 'list':
      return block.items.length > 0 ? [rich(...bullets(block.items))] : [];
    case 'code':
      return [rich({ type: 'rich_text_preformatted', elements: [{ type: 'text', text: block.text || ' ' }] })];
    case 'table': {
      if (mayBeTable && block.columns.length > 0 && block.columns.length <= LIMITS.tableColumns) {
        return [tableBlock(block)];
      }
      const [header = [], ...rows] = tableLines(block);
      return [rich(section(header), ...bullets(rows))];
    }
    case 'note': {
      const text = mrkdwn(block.line) || ' ';
      if (text.length > LIMITS.contextText) return [rich(section(block.line))];
      return [{ type: 'context', elements: [{ type: 'mrkdwn', text, verbatim: true }] }];
    }
  }
}

function buttonBlocks({ reply, answer }: Message): KnownBlock[] {
  const elements = answer.buttons.slice(0, LIMITS.buttons).map(({ action, label, value }, at) => ({
    type: 'button' as const,
    action_id: `${action}:${at}`,
    text: { type: 'plain_text' as const, text: label.slice(0, LIMITS.label) },
    value: JSON.stringify({ reply, value }),
  }));
  return elements.length > 0 ? [{ type: 'actions', elements }] : [];
}

/** What a notification shows: the opening words, without links. */
function summary(blocks: Block[]): string {
  const opening = blocks.filter(({ type }) => type !== 'table' && type !== 'list').flatMap(linesOf);
  const text = opening.map((line) => line.map((span) => span.text).join('')).join('\n');
  const cut = text.length > LIMITS.summary ? `${text.slice(0, LIMITS.summary).replace(/\S*$/, '')}…` : text;
  return escapeText(breakDomains(cut)) || 'Shippy';
}

export function renderSlack(message: Message): SlackMessage {
  const { blocks } = message.answer;
  if (message.plain) {
    const text = blocks.map((block) => linesOf(block).map((line) => mrkdwn(line, breakDomains)));
    return { text: text.map((lines) => lines.join('\n')).join('\n\n'), blocks: [] };
  }
  // Slack takes one table in a message, so further ones become lists.
  const firstTable = blocks.find(({ type }) => type === 'table');
  const body = blocks.flatMap((block) => slackBlocks(block, block === firstTable));
  return { text: summary(blocks), blocks: [...body, ...buttonBlocks(message)] };
}

export function fitsSlack(message: Message): boolean {
  const { text, blocks } = renderSlack(message);
  return (
    Buffer.byteLength(text) <= LIMITS.text &&
    blocks.length <= LIMITS.blocks &&
    blocks.every((block) => block.type !== 'table' || block.rows.length <= LIMITS.tableRows) &&
    JSON.stringify(blocks).length <= LIMITS.blocksJson
  );
}
