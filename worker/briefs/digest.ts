import { note, notice, warning } from '../../core/answer.ts';
import { say } from '../../core/language.ts';
import { formatTime } from '../answer/format-time.ts';
import { consultModel } from '../sessions/consult.ts';
import { isOverBudget } from '../sessions/limits.ts';
import { withoutProse } from '../sessions/report.ts';
import type { Response, Turn } from '../sessions/turn.ts';
import { revealsAccount } from '../sessions/visibility.ts';
import { type Draft, makeBrief } from './brief.ts';
import { BRIEF_PHRASES as PHRASES } from './brief-phrases.ts';
import { describeOrder, describeSchedule, labelOf, ownerOf } from './describe.ts';
import type { RunOutcome } from './post.ts';
import { isWeekly } from './schedule.ts';
import type { Subscription } from './subscriptions.ts';

/** A digest that runs later than this says so. */
const LATE_MS = 15 * 60_000;

export function uncheckedOutcome({ request, language }: Turn, digest: Subscription, cause: string): RunOutcome {
  const blocks = [
    warning(say(PHRASES.couldNotCheck, language), cause),
    note(`${labelOf(digest, language)} · ${describeOrder(digest, language)}`),
  ];
  return { posts: [{ reply: request.id, response: { answer: { ...notice(language), blocks } } }] };
}

async function answerSaved(turn: Turn, digest: Subscription, question: string): Promise<Response> {
  const { language, workbench, channel } = turn;
  const given = (await isOverBudget(turn)) ? 'over_budget' : await consultModel(turn, question);
  const shortfall = given === 'over_budget' ? PHRASES.overBudget : PHRASES.noModel;
  const { answer, ...response } = typeof given === 'string' ? withoutProse(turn, say(shortfall, language)) : given;
  const hasLapsed = workbench.runs.some(
    (run) => run.tool === 'skylight' && run.outcome.type === 'failure' && run.outcome.failure.kind === 'not_signed_in',
  );
  const lapse = hasLapsed ? [warning(say(PHRASES.signInLapsed, language, { ...ownerOf(digest) }))] : [];
  const title = { type: 'paragraph' as const, line: [{ text: question, style: 'bold' as const }] };
  // The owner consented to the question, and could not know that the agent would turn to their account's own areas.
  const isPrivate = workbench.runs.some((run) => revealsAccount(run, channel, digest.audience));
  const announcement = say(PHRASES.sentToOwner, language, { label: labelOf(digest, language), ...ownerOf(digest) });
  return {
    ...response,
    ...(isPrivate && { readers: 'asker', announcement }),
    answer: { ...answer, blocks: [title, ...lapse, ...answer.blocks] },
  };
}

export async function makeDigest(turn: Turn, digest: Subscription, dueAt: number): Promise<RunOutcome> {
  const { language, request, now } = turn;
  const { subject, schedule } = digest;
  const owner = ownerOf(digest);
  if (subject.type === 'watched') throw new Error('Only an alert follows the watch list.');
  if (subject.type === 'question' && !(await turn.services.accounts.kindOf(turn.user))) {
    return uncheckedOutcome(turn, digest, say(PHRASES.signInLapsed, language, { ...owner }));
  }
  const draft: Draft =
    subject.type === 'question'
      ? { response: await answerSaved(turn, digest, subject.text) }
      : await makeBrief(turn, { ...subject, reader: 'conversation', dueAt, owner, weekly: isWeekly(schedule) });
  const { blocks } = draft.response.answer;
  if (now.getTime() - dueAt > LATE_MS) {
    blocks.splice(1, 0, warning(say(PHRASES.catchUp, language, { time: formatTime(new Date(dueAt), turn) })));
  }
  blocks.push(note([labelOf(digest, language), describeSchedule(schedule, language), owner.who].join(' · ')));
  return { posts: [{ ...draft, reply: request.id }] };
}
