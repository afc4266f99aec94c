import { notice } from '../../core/answer.ts';
import { SkylightError } from '../../skylight/errors.ts';
import { failureCause } from '../answer/failures.ts';
import type { Response, Turn } from '../sessions/turn.ts';
import { tidy } from '../sessions/typed.ts';
import { namesAnAoi } from '../sessions/visibility.ts';
import { denial } from './access.ts';
import { answerClick } from './clicks.ts';
import { answerFreeText } from './free-text.ts';
import { matchCommand } from './grammar.ts';

async function answerText(turn: Turn, text: string): Promise<Response> {
  const invocation = matchCommand(text, turn);
  const response = invocation && ((await denial(turn, invocation.access)) ?? (await invocation.run(turn)));
  if (response) return response;
  // What was tried as a command is no part of the answer to the question.
  turn.workbench.runs.length = 0;
  return (await denial(turn, 'signed-in')) ?? answerFreeText(turn, text);
}

/** A click, a command, or else free text. A command refuses its input by throwing a `SkylightError`. */
export async function respond(turn: Turn): Promise<Response> {
  const { content } = turn.request;
  try {
    return await (content.type === 'click' ? answerClick(turn, content) : answerText(turn, tidy(content.text)));
  } catch (error) {
    if (!(error instanceof SkylightError)) throw error;
    const { failure } = error;
    const answer = notice(turn.language, failureCause(failure, turn.language));
    const items = failure.candidates?.map(({ name }) => [{ text: name }]) ?? [];
    if (items.length > 0) answer.blocks.push({ type: 'list', items });
    return { answer, readers: namesAnAoi(failure) ? 'asker' : 'members', passing: true };
  }
}
