import { answerText } from '../../core/answer-text.ts';
import { digest } from '../../core/digest.ts';
import { say } from '../../core/language.ts';
import type { QuestionReport } from '../../core/task.ts';
import { VERSION } from '../../core/version.ts';
import { checkFollowUp, checkProse } from '../answer/grounding/check.ts';
import { readMark } from '../answer/no-query.ts';
import { isQuery } from '../answer/standing.ts';
import type { ToolRun } from '../answer/tool-run.ts';
import type { Powers } from '../broker/broker.ts';
import { briefing, LOOK_FIRST, mendingRequest } from './briefing.ts';
import { threadIds } from './exchanges.ts';
import { PHRASES } from './phrases.ts';
import { recall, recalledExchanges } from './recall.ts';
import { answerFromRuns, withoutProse } from './report.ts';
import type { Transcript } from './session.ts';
import type { Response, Turn } from './turn.ts';

/** About 60,000 tokens. A longer transcript is not trimmed, which would unbind its thinking blocks, but begun anew. */
const MAX_TRANSCRIPT_CHARACTERS = 200_000;

/** Why the model gave no prose. */
export type Shortfall = Exclude<QuestionReport['ending'], 'answered'>;

function openTranscript({ session, services }: Turn): Transcript {
  const { SHIPPY_MODEL, SHIPPY_HARNESS = '' } = services.settings;
  const basis = digest(SHIPPY_MODEL, SHIPPY_HARNESS, services.bundle.system, VERSION);
  const { transcript } = session;
  if (transcript?.basis === basis && transcript.characters < MAX_TRANSCRIPT_CHARACTERS) return transcript;
  return { basis, messages: [], characters: 0, told: [], runs: [], words: [], posted: [] };
}

/** The last script among the `older` runs, if the prose gives a figure that only their scripts account for. */
function quotedScripts(prose: string, older: ToolRun[], evidence: Parameters<typeof checkProse>[1]): ToolRun[] {
  const scripts: ToolRun[] = older.filter(({ tool }) => tool === 'compute');
  if (scripts.length === 0) return [];
  const runs = evidence.runs.filter((run) => !scripts.includes(run));
  return checkProse(prose, { ...evidence, runs }).length > checkProse(prose, evidence).length ? scripts.slice(-1) : [];
}

/**
 * Has the agent answer, and checks its prose against the evidence. `shown` is code-written text that the model gets to
 * see and may repeat, such as a proposal's read-back.
 */
export async function consultModel(
  turn: Turn,
  text: string,
  propose?: Powers['propose'],
  shown: string[] = [],
): Promise<Response | Shortfall> {
  const { services, workbench, request, now, timeZone } = turn;
  const earlier = openTranscript(turn);
  const ids = await threadIds(services.backbone, request.threadKey);
  const news = await recalledExchanges(
    turn,
    ids.filter((id) => !earlier.told.includes(id)),
  );
  // One that is withheld now may be shared later.
  const told = ids.filter((id) => earlier.told.includes(id) || news.some((each) => each.id === id));
  const { context, message } = briefing(turn, news, text);
  const ownQuestions = news.filter(({ user }) => user === turn.user).map(({ question }) => question);
  const words = [...new Set([...earlier.words, ...ownQuestions, text])];
  const posted = [...earlier.posted, ...news.map(({ answer }) => answerText(answer))];
  const firstRun = workbench.runs.length;
  const runs = (): Transcript['runs'] => [...earlier.runs, ...workbench.runs.slice(firstRun)];

  let { messages, characters } = earlier;
  let prompt = message;
  let isUnfounded = false;
  for (const grounding of ['passed', 'mended'] as const) {
    const report = await workbench.ask(prompt, messages, propose);
    if (report.ending === 'context_full' && earlier.messages.length > 0) {
      turn.session.transcript = undefined;
      return consultModel(turn, text, propose, shown);
    }
    if (report.ending !== 'answered') {
      if (grounding === 'passed') return report.ending;
      break;
    }
    messages = [...messages, ...report.messages];
    characters += JSON.stringify(report.messages).length;
    const { prose, needsNoQuery } = readMark(report.prose);
    const own = { runs: workbench.runs.slice(firstRun), words, posted: [context, ...shown], now, timeZone };
    const problems = checkFollowUp(prose, own, { runs: earlier.runs, posted });
    const recalled = await recall(turn, ids, earlier.runs, news);
    isUnfounded =
      shown.length === 0 &&
      recalled.posted.length === 0 &&
      ![...recalled.turns.flat(), ...workbench.runs].some(isQuery);
    // "Nobody was there" holds nothing for the check to trace.
    if (isUnfounded && !needsNoQuery) prompt = LOOK_FIRST;
    else if (problems.length > 0) prompt = mendingRequest(problems);
    else {
      turn.session.transcript = { basis: earlier.basis, messages, characters, told, runs: runs(), words, posted };
      const scripts = quotedScripts(prose, earlier.runs, { ...own, runs: runs(), posted: [context] });
      return {
        ...answerFromRuns(turn, prose, { ...recalled, turns: [...recalled.turns, scripts] }),
        grounding,
        isUnfounded,
      };
    }
  }
  // The transcript stays as it was, so the model is never reminded of prose that nobody was shown.
  isUnfounded &&= !workbench.runs.some(isQuery);
  return { ...withoutProse(turn, say(PHRASES.proseDropped, turn.language)), grounding: 'dropped', isUnfounded };
}
