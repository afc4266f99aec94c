import type Anthropic from '@anthropic-ai/sdk';
import { type Message, messageSchema, OVER_LIMIT_STATUS, type Question, type QuestionReport } from '../core/task.ts';

/** Resolves only with a whole message, so half a tool call can never run. */
export type Model = (
  request: Pick<Anthropic.MessageCreateParams, 'system' | 'tools' | 'messages' | 'cache_control'>,
) => Promise<Anthropic.Message>;

export interface Tool {
  definition: Anthropic.Tool;
  /** A mistake in `input` is an answer with `isError`, for the model to mend. It throws only on a bug. */
  run(input: unknown): Promise<{ text: string; isError?: boolean }>;
}

export const CACHED = { type: 'ephemeral' } as const;

export function endingOf(error: unknown): QuestionReport {
  const { status, message } = error as { status?: number; message?: string };
  if (status === OVER_LIMIT_STATUS) return { ending: 'over_limit' };
  const tooLong = status === 413 || (status === 400 && /prompt is too long/i.test(message ?? ''));
  return { ending: tooLong ? 'context_full' : 'model_failed' };
}

async function runTools(tools: Tool[], calls: Anthropic.ToolUseBlock[]): Promise<Message> {
  const names = tools.map((tool) => tool.definition.name);
  const content: Exclude<Message['content'], string> = [];
  // In order, because a later call may read the file that an earlier one writes.
  for (const call of calls) {
    const { text, isError } = (await tools[names.indexOf(call.name)]?.run(call.input)) ?? {
      text: `There is no such tool. Use one of: ${names.join(', ')}.`,
      isError: true,
    };
    content.push({ type: 'tool_result', tool_use_id: call.id, content: text, is_error: isError });
  }
  return { role: 'user', content };
}

/** One turn. Only a turn that ends in an answer adds to the history, which therefore always stays valid. */
export async function runLoop(model: Model, tools: Tool[], question: Question): Promise<QuestionReport> {
  const messages: Message[] = [{ role: 'user', content: question.text }];
  // One breakpoint after the system prompt, shared by all sessions, and one that follows the conversation.
  const fixed = {
    system: [{ type: 'text' as const, text: question.system, cache_control: CACHED }],
    tools: tools.map((tool) => tool.definition),
    cache_control: CACHED,
  };
  for (let step = 0; step < question.maxSteps; step++) {
    let reply: Anthropic.Message;
    try {
      reply = await model({ ...fixed, messages });
    } catch (error) {
      return endingOf(error);
    }
    // The API refuses an empty text block, even one that it sent itself.
    const content = reply.content.filter((block) => block.type !== 'text' || block.text.trim() !== '');
    const said = messageSchema.safeParse({ role: 'assistant', content });
    if (!said.success) return { ending: 'model_failed' };
    const calls = content.filter((block) => block.type === 'tool_use');

    switch (reply.stop_reason) {
      case 'end_turn':
      case 'stop_sequence':
      case 'tool_use': {
        messages.push(said.data);
        if (calls.length > 0) {
          messages.push(await runTools(tools, calls));
          break;
        }
        const prose = content.map((block) => (block.type === 'text' ? block.text : '')).join('');
        return prose ? { ending: 'answered', prose, messages } : { ending: 'model_failed' };
      }
      case 'pause_turn':
        messages.push(said.data);
        break;
      case 'schema_enforcement_failed':
        break;
      case 'max_tokens':
        return { ending: 'cut_short' };
      case 'refusal':
        return { ending: 'declined' };
      case 'model_context_window_exceeded':
        return { ending: 'context_full' };
      default:
        return { ending: 'model_failed' };
    }
  }
  return { ending: 'over_limit' };
}
