import { isDataQuery } from '../answer/standing.ts';
import type { ToolRun } from '../answer/tool-run.ts';
import { type Exchange, visibleExchanges } from './exchanges.ts';
import type { Turn } from './turn.ts';
import { isAside } from './visibility.ts';

const isQuery = (run: ToolRun): boolean => run.tool === 'skylight' && run.outcome.type !== 'help' && isDataQuery(run);

function fileOf(run: ToolRun): string[] {
  return run.tool === 'skylight' && run.outcome.type === 'result' ? [run.outcome.summary.file] : [];
}

/** Those of the thread's exchanges that this turn's answer may draw on. */
export async function recalledExchanges({ services, request, user }: Turn, ids: string[]): Promise<Exchange[]> {
  const exchanges = await visibleExchanges(services.backbone, ids, user);
  return exchanges.filter(({ aside, shared }) => !aside || shared || isAside(request));
}

/**
 * The earlier runs that a follow-up rests on: those whose files its scripts read or, if it looked nothing up, those of
 * the last answer that did. `ids` are the thread's exchanges, and `older` the runs that its transcript holds.
 */
export async function recalledRuns(turn: Turn, ids: string[], older: ToolRun[]): Promise<ToolRun[]> {
  const { runs } = turn.workbench;
  const own = runs.flatMap(fileOf);
  const read = new Set(runs.flatMap((run) => (run.tool === 'compute' ? run.files : [])));
  const wanted = [...read].filter((file) => !own.includes(file));
  if (wanted.length === 0 && runs.some(isQuery)) return [];
  const exchanges = await recalledExchanges(turn, ids);
  if (wanted.length === 0) return exchanges.findLast((each) => each.runs.some(isQuery))?.runs ?? [];
  const earlier = [...older, ...exchanges.flatMap((each) => each.runs)];
  return wanted.flatMap((file) => earlier.findLast((run) => fileOf(run).includes(file)) ?? []);
}
