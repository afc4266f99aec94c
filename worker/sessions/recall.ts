import { type Block, groundsOf, warning } from '../../core/answer.ts';
import { type Phrase, say } from '../../core/language.ts';
import { NOTHING_RECALLED, type Recalled } from '../answer/recalled.ts';
import { isQuery, queryKey, standingOf } from '../answer/standing.ts';
import { summaryOf, type ToolRun } from '../answer/tool-run.ts';
import { warningsOf } from '../answer/warnings.ts';
import { type Exchange, type VisibleExchange, visibleExchanges } from './exchanges.ts';
import type { Turn } from './turn.ts';
import { isAside } from './visibility.ts';

const EARLIER: Phrase = {
  en: 'From an earlier answer:',
  es: 'De una respuesta anterior:',
  fr: "D'une réponse précédente :",
  pt: 'De uma resposta anterior:',
  id: 'Dari jawaban sebelumnya:',
};

/** Those of the thread's exchanges that this turn's answer may draw on. */
export async function recalledExchanges({ services, request, user }: Turn, ids: string[]): Promise<VisibleExchange[]> {
  const exchanges = await visibleExchanges(services.backbone, ids, user);
  return exchanges.filter(({ aside, shared }) => !aside || shared || isAside(request));
}

/** All that an answer rested on. */
function wholeOf({ user }: Turn, { runs, answer, recalled = NOTHING_RECALLED, ...exchange }: Exchange): Recalled {
  if (exchange.user !== user) return { turns: [], posted: groundsOf(answer) };
  return { turns: [...recalled.turns, runs], posted: recalled.posted };
}

/** An answer's incomplete or blind results, which the model can still quote, unless this turn has `replaced` them. */
function flawsOf(turn: Turn, { user, runs, answer }: Exchange, replaced: ToolRun[]): Recalled {
  if (user !== turn.user) {
    // A colleague's query is not known, so it may have been repeated. The copy is no grounds, or it would never lapse.
    const posted = groundsOf(answer).flatMap((block): Block[] => {
      if (block.type === 'warning') return [warning(say(EARLIER, turn.language), block.text)];
      return block.type === 'list' ? [{ type: 'list', items: block.items }] : [];
    });
    return { turns: [], posted };
  }
  const repeated = new Set(standingOf(replaced).results.map(({ args }) => queryKey(args)));
  const flawed = standingOf(runs).results.filter(
    (result) =>
      !repeated.has(queryKey(result.args)) && warningsOf({ results: [result], failures: [] }, turn).length > 0,
  );
  return { turns: [flawed.map(({ run }) => run)], posted: [] };
}

/**
 * What a follow-up rests on. If it looked nothing up, that is the last answer that did. Otherwise it is the results whose
 * files its scripts read, and the flaws of the last query. `ids` are the thread's exchanges, and `older` the runs that its
 * transcript holds. `loaded` are exchanges that the turn has read already.
 */
export async function recall(
  turn: Turn,
  ids: string[],
  older: ToolRun[],
  loaded: VisibleExchange[],
): Promise<Recalled> {
  const { runs } = turn.workbench;
  const own = runs.map((run) => summaryOf(run)?.file);
  const read = new Set(runs.flatMap((run) => (run.tool === 'compute' ? run.files : [])));
  const wanted = [...read].filter((file) => !own.includes(file));
  // The newest exchange usually settles it, which saves reading the rest.
  const known = loaded.find(({ id }) => id === ids.at(-1));
  const newest = known ? [known] : await recalledExchanges(turn, ids.slice(-1));
  const exchanges = wanted.length === 0 && newest[0]?.queried ? newest : await recalledExchanges(turn, ids);
  if (wanted.length === 0 && !runs.some(isQuery)) {
    const last = exchanges.findLast(({ queried, computed }) => queried || computed);
    return last ? wholeOf(turn, last) : NOTHING_RECALLED;
  }
  const earlier = [...older, ...exchanges.flatMap((each) => each.runs)];
  const sources = wanted.flatMap((file) => earlier.findLast((run) => summaryOf(run)?.file === file) ?? []);
  const last = exchanges.findLast(({ queried }) => queried);
  const { turns, posted } = last ? flawsOf(turn, last, [...sources, ...runs]) : NOTHING_RECALLED;
  return { turns: [...sources.map((run) => [run]), ...turns], posted };
}
