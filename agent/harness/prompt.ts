import type Anthropic from '@anthropic-ai/sdk';
import type { Question } from '../../core/task.ts';
import { CACHED, type Model } from '../loop.ts';

// The protocol can hand a harness neither a history nor a system prompt.

export function promptOf({ harness, text }: Question): string {
  const history = harness?.history ?? [];
  if (history.length === 0) return text;
  return `<earlier>${JSON.stringify(history).replaceAll('<', '\\u003c')}</earlier>\n${text}`;
}

const unmarked = <Part extends object>(parts: Part[]): Part[] =>
  parts.map((part) => ({ ...part, cache_control: undefined }));

/** A harness's request with the soul in front, and with the built-in loop's cache breakpoints in place of its own. */
export function withSoul(soul: string, request: Anthropic.MessageCreateParams): Parameters<Model>[0] {
  const { system = [], tools, messages } = request;
  const own = typeof system === 'string' ? [{ type: 'text' as const, text: system }] : unmarked(system);
  return {
    system: [{ type: 'text', text: soul, cache_control: CACHED }, ...own.filter(({ text }) => text.trim())],
    tools: tools && unmarked(tools),
    messages: messages.map(
      <Said extends Anthropic.MessageParam>(message: Said): Said =>
        typeof message.content === 'string' ? message : { ...message, content: unmarked<object>(message.content) },
    ),
    cache_control: CACHED,
  };
}
