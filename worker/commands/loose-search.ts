import type { Outcome } from '../../skylight/result.ts';
import { answerFromRuns, remark } from '../sessions/report.ts';
import type { Response, Turn } from '../sessions/turn.ts';
import { areaFlagsOf, carriedOver, namesNoArea, type Part, WHICH_AREA } from './search.ts';
import { parseSearch, type Search, typeFlags } from './search-grammar.ts';

export interface LooseSearch {
  response: Response;
  /** How the message was read. */
  command: string;
}

const commandOf = ({ kinds, area, when }: Search): string => [kinds.join(' + '), area, when].filter(Boolean).join(' ');

/** A sentence that opens with "and" continues the thread's last search, and so keeps what it leaves out. */
function isFollowUp(text: string, { kinds, area }: Search, turn: Turn): boolean {
  const continues = kinds.length === 0 || area === undefined || /^\W*(and|what about|y|et|e|dan)\b/i.test(text);
  return turn.session.lastSearch !== undefined && continues;
}

/** Undefined when there is no area to search. */
function argsOf(text: string, read: Search, turn: Turn): string[] | undefined {
  const { kinds, when } = read;
  const earlier = (part: Part): string[] => (isFollowUp(text, read, turn) ? carriedOver(turn, part) : []);
  const areaFlags = areaFlagsOf(read, turn);
  if (!areaFlags) return undefined;
  const kindFlags = kinds.length > 0 ? typeFlags(kinds) : [...earlier('kinds'), ...earlier('filters')];
  return ['events', 'search', ...areaFlags, ...kindFlags, ...(when ? ['--when', when] : earlier('time'))];
}

/** The search takes the place of the turn's runs if it `isAnswer`, and otherwise leaves no trace in them. */
async function trySearch(
  turn: Turn,
  read: Search,
  args: string[],
  isAnswer: (outcome?: Outcome) => boolean,
): Promise<LooseSearch | undefined> {
  const { runs } = turn.workbench;
  const before = runs.splice(0);
  const [outcome] = await turn.workbench.run([args]);
  if (isAnswer(outcome)) return { response: answerFromRuns(turn), command: commandOf(read) };
  runs.splice(0, runs.length, ...before);
  return undefined;
}

/** Without a model: reads free text as a search, ignoring filler. */
export async function searchLoosely(turn: Turn, text: string): Promise<LooseSearch | undefined> {
  const read = parseSearch(text, turn, true);
  if (!read || (read.kinds.length === 0 && !isFollowUp(text, read, turn))) return undefined;
  const args = argsOf(text, read, turn);
  if (!args) return { response: { ...remark(turn, WHICH_AREA), readers: 'members' }, command: commandOf(read) };
  return trySearch(turn, read, args, (outcome) => read.kinds.length > 0 || !namesNoArea(outcome));
}

/** The answer to a message that plainly asks for a search: of a kind of event, and in a place or a time that it names. */
export async function searchIfPlain(turn: Turn, text: string): Promise<LooseSearch | undefined> {
  const read = parseSearch(text, turn, true);
  if (!read?.kinds.length || !(read.area ?? read.when)) return undefined;
  const args = argsOf(text, read, turn);
  return args && trySearch(turn, read, args, (outcome) => outcome?.type === 'result');
}
