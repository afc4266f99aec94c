import { note, paragraph, warning } from '../../core/answer.ts';
import { say } from '../../core/language.ts';
import { badInput } from '../../skylight/errors.ts';
import { detectLanguage } from '../answer/language.ts';
import { consultModel, type Shortfall } from '../sessions/consult.ts';
import { isOverBudget } from '../sessions/limits.ts';
import { PHRASES as SESSION_PHRASES } from '../sessions/phrases.ts';
import { withoutProse } from '../sessions/report.ts';
import type { Session } from '../sessions/session.ts';
import { hasModel, type Response, type Turn } from '../sessions/turn.ts';
import { tidy } from '../sessions/typed.ts';
import { FREE_TEXT_PHRASES as PHRASES, WHY } from './free-text-phrases.ts';
import { DESCRIPTIONS, matchCommand } from './grammar.ts';
import { helpAnswer } from './help.ts';
import { type LooseSearch, searchIfPlain, searchLoosely } from './loose-search.ts';

/** The agent may propose one command. Code reads it back, and only the asker's click runs it. */
async function askAgent(turn: Turn, text: string): Promise<Response | Shortfall> {
  const previews: string[] = [];
  let proposal: string | undefined;
  async function propose(command: string): Promise<string> {
    const preview = await matchCommand(tidy(command), turn)?.preview?.(turn);
    if (preview === undefined)
      throw badInput('not_proposable', 'Only "digest add", "alert add" and "watch add" can be proposed.');
    proposal = tidy(command);
    previews.push(preview);
    return `The person will see this with a confirm button, in place of any earlier proposal: ${preview}`;
  }
  const response = await consultModel(turn, text, propose, previews);
  const preview = previews.at(-1);
  if (typeof response === 'string' || preview === undefined) return response;
  const { answer } = response;
  const blocks = [...answer.blocks, paragraph(say(PHRASES.proposed, turn.language, { preview }))];
  const buttons = [{ action: 'confirm' as const, label: say(PHRASES.confirm, turn.language) }];
  return { ...response, proposal, answer: { ...answer, blocks, buttons } };
}

function readAsCommand({ language }: Turn, { response, command }: LooseSearch, why: string): Response {
  const blocks = [...response.answer.blocks, note(`${why} ${say(PHRASES.readAs, language, { command })}`)];
  return { ...response, answer: { ...response.answer, blocks } };
}

async function answerWithoutModel(turn: Turn, text: string, why: string): Promise<Response> {
  const { language } = turn;
  const found = await searchLoosely(turn, text);
  if (!found) {
    const unread = warning(why, say(PHRASES.notACommand, language));
    return { answer: helpAnswer(DESCRIPTIONS, language, [unread]), readers: 'anyone', passing: true };
  }
  return readAsCommand(turn, found, why);
}

/** Words that rest on no query give way to the search that was plainly asked for. Any that are shown say so first. */
async function withoutFalseComfort(
  turn: Turn,
  text: string,
  response: Response,
  transcript: Session['transcript'],
): Promise<Response> {
  const { language } = turn;
  const found = await searchIfPlain(turn, text);
  if (found) {
    turn.session.transcript = transcript;
    return { ...readAsCommand(turn, found, say(PHRASES.didNotLook, language)), grounding: 'dropped' };
  }
  if (!response.answer.byModel) return response;
  const blocks = [warning(say(SESSION_PHRASES.nothingChecked, language)), ...response.answer.blocks];
  return { ...response, answer: { ...response.answer, blocks } };
}

export async function answerFreeText(turn: Turn, text: string): Promise<Response> {
  turn.session.language = detectLanguage(text) ?? turn.session.language;
  turn.language = turn.session.language ?? turn.language;
  const why = (reason: keyof typeof WHY): string => say(WHY[reason], turn.language);
  if (!hasModel(turn)) return answerWithoutModel(turn, text, why('no_model'));
  if (await isOverBudget(turn)) return answerWithoutModel(turn, text, why('over_budget'));
  const { transcript } = turn.session;
  const response = await askAgent(turn, text);
  if (typeof response !== 'string') {
    return response.isUnfounded ? withoutFalseComfort(turn, text, response, transcript) : response;
  }
  const isUntouched = response === 'model_failed' && turn.workbench.runs.length === 0;
  return isUntouched ? answerWithoutModel(turn, text, why(response)) : withoutProse(turn, why(response));
}
