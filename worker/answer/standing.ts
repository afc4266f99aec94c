import { distance } from 'fastest-levenshtein';
import type { Failure } from '../../skylight/errors.ts';
import { fold } from '../../skylight/fold.ts';
import type { Summary } from '../../skylight/result.ts';
import type { CommandRun, ToolRun } from './tool-run.ts';

export interface Result {
  run: CommandRun;
  args: string[];
  summary: Summary;
}

export interface Failed {
  args: string[];
  failure: Failure;
}

/** What is left of a turn's runs once repeats, and the faults that a later run mended, are set aside. */
export interface Standing {
  results: Result[];
  failures: Failed[];
}

/** These look nothing up at sea, so their success cannot make up for a failed query. */
const AIDS = ['regions', 'geo', 'links', 'export'];
const SUBJECT_FLAGS = ['--region', '--aoi', '--bbox', '--near', '--mmsi'];
/** The question itself asked for more than there is, so a narrower query does not answer it. */
const LIMITS = ['beyond_retention', 'boundary_withheld', 'too_many_records'];
const VESSEL_FAULTS = ['not_an_mmsi', 'not_an_imo'];
const AREA_FAULTS = ['unknown_area', 'ambiguous_area'];

export function isDataQuery({ args }: { args: string[] }): boolean {
  return !AIDS.includes(args[0] ?? '');
}

export const isQuery = (run: ToolRun): boolean =>
  run.tool === 'skylight' && run.outcome.type !== 'help' && isDataQuery(run);

/** When in doubt a failure stands: a needless warning costs less than a missing one. */
export function standingOf(runs: readonly ToolRun[]): Standing {
  const all = runs.flatMap((run): (Result | Failed)[] => {
    if (run.tool !== 'skylight' || run.outcome.type === 'help') return [];
    const { args, outcome } = run;
    return [outcome.type === 'result' ? { run, args, summary: outcome.summary } : { args, failure: outcome.failure }];
  });
  const results = new Map<string, Result>();
  for (const result of all.filter(isResult)) {
    const key = queryKey(result.args);
    if (result.summary.complete || !results.get(key)?.summary.complete) results.set(key, result);
  }
  const failures = new Map<string, Failed>();
  all.forEach((failed, index) => {
    if (isResult(failed) || results.has(queryKey(failed.args))) return;
    if (!isCorrected(failed, all.slice(index + 1))) failures.set(queryKey(failed.args), failed);
  });
  return { results: [...results.values()], failures: [...failures.values()] };
}

function isResult(attempt: Result | Failed): attempt is Result {
  return 'summary' in attempt;
}

/** Each flag with its value, and each loose word with an empty flag. */
export function flagPairs(args: string[]): [flag: string, value: string][] {
  const words = args.slice(2).flatMap((word) => (word.startsWith('--') ? word.split(/=(.*)/s, 2) : [word]));
  return words.flatMap((word, index): [string, string][] => {
    if (!word.startsWith('--')) return words[index - 1]?.startsWith('--') ? [] : [['', word]];
    const next = words[index + 1] ?? '';
    return [[word, next.startsWith('--') ? '' : next]];
  });
}

/** The same for two command lines that ask the same. */
export function queryKey(args: string[]): string {
  const pairs = flagPairs(args).filter(([flag]) => flag !== '--out');
  return JSON.stringify([args.slice(0, 2), pairs.map((pair) => fold(pair.join(' '))).sort()]);
}

/** Whether a later attempt asked the same thing in other words. If that one failed too, it alone is reported. */
function isCorrected(failed: Failed, later: (Result | Failed)[]): boolean {
  const { args, failure } = failed;
  if (failure.kind !== 'bad_input' || LIMITS.includes(failure.code)) return false;
  return later.some((next) => {
    const shared = isResult(next) ? 1 : 2;
    const isSameCommand = args.slice(0, shared).every((word, i) => word === next.args[i]);
    if (!(isSameCommand || failure.code === 'unknown_command') || !keepsSubject(failed, next.args)) return false;
    return !AREA_FAULTS.includes(failure.code) || (isResult(next) && isSamePlace(failure, next));
  });
}

/** Whether another command line is about the same place, vessels and kinds of event, leaving aside the faulty word. */
function keepsSubject({ args, failure }: Failed, otherArgs: string[]): boolean {
  const other = flagPairs(otherArgs);
  const has = (value: string) => other.some(([, given]) => essence(given).includes(essence(value)));
  const hasFlag = (name: string) => other.some(([flag]) => flag === name);
  // One wrong digit makes it another vessel.
  if (VESSEL_FAULTS.includes(failure.code) && !has(failure.input ?? '')) return false;
  return flagPairs(args).every(([flag, value]) => {
    const isFaulty = failure.input !== undefined && fold(value).includes(fold(failure.input));
    if (isFaulty) return flag !== '--near' || hasFlag(flag);
    if (flag === '--type') return !hasFlag(flag) || value.split(',').every(has);
    return !(SUBJECT_FLAGS.includes(flag) || /^\d{9}$/.test(value)) || has(value);
  });
}

const essence = (text: string): string => fold(text).replace(/[^a-z\d]/g, '');

/** "Ghana" does not mend "Atlantis", but "Panama EEZ" mends "Panmá waters", and so does a box drawn in its place. */
function isSamePlace(failure: Failure, { args, summary }: Result): boolean {
  const pairs = flagPairs(args);
  if (pairs.some(([flag]) => flag === '--bbox' || flag === '--near')) return true;
  const used = [
    ...pairs.map(([, value]) => value),
    ...(summary.area?.zones ?? []).flatMap(({ id, name }) => [id, name]),
  ].map(fold);
  if (failure.candidates?.some(({ id, name }) => used.includes(fold(id)) || used.includes(fold(name)))) return true;
  const [leading = ''] = placeWords(failure.input ?? '');
  const typed = pairs.filter(([flag]) => flag === '--region').flatMap(([, value]) => placeWords(value));
  return typed.some((word) => distance(word, leading) <= leading.length / 4);
}

function placeWords(name: string): string[] {
  const generic =
    /^(exclusive|economic|zone|zona|waters|aguas|eaux|perairan|marine|national|park|parque|reserve|reserva)$/;
  return fold(name)
    .split(/[^a-z]+/)
    .filter((word) => word.length > 3 && !generic.test(word));
}
