import { warning } from '../../core/answer.ts';
import type { Backbone } from '../../core/backbone.ts';
import { digest } from '../../core/digest.ts';
import { type Language, say } from '../../core/language.ts';
import { type Request, sessionOf } from '../../core/request.ts';
import { PHRASES } from './phrases.ts';

/**
 * Points to the rescue centre, in a message of its own. The urgent queue and the turn itself both call this, and only
 * the first call counts: so the pointer waits behind nothing, and still comes before the answer.
 */
export async function pointToRescue({ replies }: Backbone, request: Request, language: Language): Promise<void> {
  const id = digest(request.id, 'distress');
  const answer = { language, blocks: [warning(say(PHRASES.distress, language))] };
  const { address, person, threadKey } = request;
  const step = { type: 'answer' as const, answer, visibility: 'conversation' as const };
  await replies.push(sessionOf(request), { id, address, person, threadKey, step }, id);
}
