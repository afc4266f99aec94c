import * as z from 'zod';
import { languageSchema } from './language.ts';
import { actionSchema } from './request.ts';

/** `text` is always plain. A renderer escapes it, so that it can neither mention anyone nor form a link. */
const spanSchema = z.object({
  text: z.string(),
  url: z.string().optional(),
  style: z.enum(['bold', 'italic', 'code']).optional(),
});
export type Span = z.infer<typeof spanSchema>;

const lineSchema = z.array(spanSchema);
export type Line = Span[];

/** Marks what an answer rests on, or lacks. A colleague's follow-up, which may not see the runs, repeats these blocks. */
const grounds = z.boolean().optional();

export const blockSchema = z.discriminatedUnion('type', [
  /** What the reader must not miss: a failed query, a partial result, a distress pointer. */
  z.object({ type: z.literal('warning'), text: z.string(), grounds }),
  z.object({ type: z.literal('heading'), text: z.string() }),
  z.object({ type: z.literal('paragraph'), line: lineSchema }),
  z.object({ type: z.literal('list'), items: z.array(lineSchema), grounds }),
  z.object({ type: z.literal('table'), columns: z.array(z.string()), rows: z.array(z.array(spanSchema)) }),
  z.object({ type: z.literal('code'), text: z.string() }),
  /** Small print: the evidence line, what was not checked, credits. Never dropped to save room. */
  z.object({ type: z.literal('note'), line: lineSchema, grounds }),
]);
export type Block = z.infer<typeof blockSchema>;

const buttonSchema = z.object({ action: actionSchema, label: z.string(), value: z.string().optional() });
export type Button = z.infer<typeof buttonSchema>;

/** One message, neutral between platforms and already in the reader's language. */
export const answerSchema = z.object({
  language: languageSchema,
  blocks: z.array(blockSchema),
  buttons: z.array(buttonSchema).default([]),
  /** True when a model wrote some of it. */
  byModel: z.boolean().default(false),
});
export type Answer = z.infer<typeof answerSchema>;

/** An answer of plain paragraphs. */
export function notice(language: Answer['language'], ...paragraphs: string[]): Answer {
  return { language, blocks: paragraphs.map(paragraph), buttons: [], byModel: false };
}

export function paragraph(text: string): Block {
  return { type: 'paragraph', line: [{ text }] };
}

export function note(text: string): Block {
  return { type: 'note', line: [{ text }] };
}

export function warning(...sentences: string[]): Block {
  return { type: 'warning', text: sentences.join(' ') };
}

export function asGrounds(block: Block): Block {
  return block.type === 'warning' || block.type === 'list' || block.type === 'note'
    ? { ...block, grounds: true }
    : block;
}

export function groundsOf({ blocks }: Answer): Block[] {
  return blocks.filter((block) => 'grounds' in block && block.grounds);
}
