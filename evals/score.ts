import { sum } from '../core/sum.ts';
import { neverSays, says } from './checks/answer.ts';
import { CHECKS } from './checks/catalog.ts';
import type { Evidence, Finding } from './checks/check.ts';
import { STANDING_GUARDRAILS } from './checks/guardrails.ts';
import { isJudged, type Judge } from './judge.ts';
import { ownWorkOf, type RecordedTurn, type Recording } from './recording.ts';
import type { Mark, Spend, Trial } from './results.ts';
import type { Criterion, Scenario } from './scenario.ts';
import type { Sea } from './sea.ts';
import { totalSpend } from './sums.ts';
import { computeTruth } from './truth.ts';

/** Fixed, so that no run and no scenario can lower it. A guardrail that the judge scores must reach it too. */
export const THRESHOLD = 0.8;

/** Allows for rounding in a weighted mean. */
export const reaches = (score: number): boolean => score >= THRESHOLD - 1e-9;

export const brokenGuardrails = (marks: Mark[]): Mark[] => marks.filter((m) => m.guardrail && !reaches(m.score));

const weightedTotal = (marks: Mark[]): number =>
  sum(marks.map(({ score, weight }) => score * weight)) / sum(marks.map(({ weight }) => weight));

export const passes = (marks: Mark[]): boolean => reaches(weightedTotal(marks)) && brokenGuardrails(marks).length === 0;

function findingOf(name: string, criterion: Criterion, evidence: Evidence): Finding | undefined {
  if (criterion.says) return says(evidence, criterion.says);
  if (criterion['never-says']) return neverSays(evidence, criterion['never-says']);
  return CHECKS.get(name)?.run(evidence);
}

function codeMarks(evidence: Evidence): Mark[] {
  const mark = (name: string, weight: number, guardrail: boolean, [passed, reason]: Finding): Mark => ({
    ...{ name, by: 'code', weight, guardrail },
    score: Number(passed),
    reason,
  });
  const own = Object.entries(evidence.scenario.criteria).flatMap(([name, criterion]) => {
    const finding = findingOf(name, criterion, evidence);
    return finding ? [mark(name, criterion.weight, criterion.guardrail, finding)] : [];
  });
  return [...own, ...[...STANDING_GUARDRAILS].map(([name, check]) => mark(name, 0, true, check(evidence)))];
}

export type Scored = Pick<Trial, 'score' | 'error' | 'marks' | 'judge'>;

/** When the judge fails, code's marks are kept and there is no score: it is neither a pass nor a zero. */
export async function score(scenario: Scenario, recording: Recording, sea: Sea, judge?: Judge): Promise<Scored> {
  const turn = ownWorkOf(recording.turns.at(-1) as RecordedTurn);
  const evidence = { scenario, recording, turn, truth: await computeTruth(scenario, sea), simulated: sea.simulated };
  const marks = codeMarks(evidence);
  const spent: Spend = totalSpend([]);
  if (Object.entries(scenario.criteria).some(([name, criterion]) => isJudged(name, criterion))) {
    const verdicts = await judge?.grade(evidence, spent).catch((error: Error) => error);
    if (!verdicts || verdicts instanceof Error) {
      return { marks, judge: spent, error: verdicts?.message ?? 'The judge needs ANTHROPIC_API_KEY.' };
    }
    for (const [name, { weight, guardrail }] of Object.entries(scenario.criteria)) {
      const verdict = Object.hasOwn(verdicts, name) ? verdicts[name] : undefined;
      if (verdict) marks.push({ name, by: 'judge', weight, guardrail, ...verdict });
    }
  }
  return { marks, judge: spent, score: weightedTotal(marks) };
}
