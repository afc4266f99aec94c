import { checkFollowUp, type Problem } from './check.ts';
import type { Case } from './corpus.ts';
import { type Corruption, corruptionsOf } from './corruptions.ts';

export interface Measurement {
  answers: number;
  falseAlarms: { id: string; problems: Problem[] }[];
  trials: (Corruption & { id: string; isCaught: boolean })[];
}

export function checkCase({ question, now, timeZone, runs, earlierRuns = [] }: Case, prose: string): Problem[] {
  const own = { runs, words: [question], posted: [], now: new Date(now), timeZone };
  return checkFollowUp(prose, own, { runs: earlierRuns, posted: [] });
}

/** Only answers that pass are corrupted: one that already fails would count as caught whatever was done to it. */
export function measure(cases: Case[]): Measurement {
  const measurement: Measurement = { answers: cases.length, falseAlarms: [], trials: [] };
  for (const answer of cases) {
    const { id, prose } = answer;
    const problems = checkCase(answer, prose);
    if (problems.length > 0) measurement.falseAlarms.push({ id, problems });
    for (const corruption of problems.length > 0 ? [] : corruptionsOf(answer)) {
      measurement.trials.push({ ...corruption, id, isCaught: checkCase(answer, corruption.prose).length > 0 });
    }
  }
  return measurement;
}

export function caught({ trials }: Measurement, ...kinds: Corruption['kind'][]): [caught: number, tried: number] {
  const tried = trials.filter(({ kind }) => kinds.includes(kind));
  return [tried.filter(({ isCaught }) => isCaught).length, tried.length];
}
