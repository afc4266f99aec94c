import { sum } from '../core/sum.ts';
import type { Run, ScenarioResult } from './results.ts';
import { brokenGuardrails, reaches, THRESHOLD } from './score.ts';
import { mean, scoresOf } from './sums.ts';

/** A fall must exceed both the floor and so many standard errors. One scenario among dozens needs the wider margin. */
const MARGINS = { scenario: { floor: 0.1, errors: 4 }, suite: { floor: 0.02, errors: 3 } };

export type Standing = 'passed' | 'failed' | 'error' | 'skipped';

export function standingOf(scenario: ScenarioResult): { standing: Standing; why?: string } {
  const { trials, skipped } = scenario;
  if (skipped !== undefined) return { standing: 'skipped', why: `Skipped. ${skipped}` };
  const error = trials.find((trial) => trial.score === undefined);
  if (error) return { standing: 'error', why: error.error };
  const broken = new Set(trials.flatMap(({ marks }) => brokenGuardrails(marks).map(({ name }) => name)));
  if (broken.size > 0) return { standing: 'failed', why: `Broke a guardrail: ${[...broken].join(', ')}.` };
  const score = mean(scoresOf(scenario));
  if (reaches(score)) return { standing: 'passed' };
  return { standing: 'failed', why: `Scored ${score.toFixed(2)}, under the threshold of ${THRESHOLD}.` };
}

/** The same scenario, unedited, in the newest of those runs that scored it. */
export function lastScored({ id, digest }: ScenarioResult, runs: Run[]): ScenarioResult | undefined {
  return runs
    .flatMap(({ scenarios }) => scenarios)
    .find((other) => other.id === id && other.digest === digest && scoresOf(other).length > 0);
}

/** The variance within groups, pooled. Zero when nothing was repeated. */
function varianceWithin(groups: number[][]): number {
  const squares = sum(groups.flatMap((scores) => scores.map((score) => (score - mean(scores)) ** 2)));
  return squares / Math.max(1, sum(groups.map(({ length }) => length - 1)));
}

/**
 * Against the last runs that passed, whole or with the same selection, so that a worse version cannot become the
 * baseline by being run twice, or piece by piece.
 */
function regressions(scenarios: ScenarioResult[], earlier: Run[], selection: string[]): string[] {
  const passed = earlier.filter((run) => run.gate.passed && ['', selection.join()].includes(run.selection.join()));
  const pairs = scenarios.flatMap((scenario) => {
    const [baseline, now] = [lastScored(scenario, passed), scoresOf(scenario)];
    return baseline && now.length > 0 ? [{ id: scenario.id, now, before: scoresOf(baseline) }] : [];
  });
  const pooled = varianceWithin(pairs.flatMap(({ now, before }) => [now, before]));
  const changes = pairs.map(({ id, now, before }) => {
    const variance = (within: number): number => within * (1 / now.length + 1 / before.length);
    const own = varianceWithin([now, before]);
    // A few repeats can agree by chance, so no scenario is taken to be steadier than the suite.
    return { id, fall: mean(before) - mean(now), own: variance(own), cautious: variance(Math.max(own, pooled)) };
  });
  const fault = (what: string, fall: number, variance: number, { floor, errors }: typeof MARGINS.suite): string[] => {
    const noise = Math.max(floor, errors * Math.sqrt(variance));
    const sizes = `${fall.toFixed(3)} since the last passing run, beyond the noise of ${noise.toFixed(3)}`;
    return fall > noise + 1e-9 ? [`${what}: Fell by ${sizes}.`] : [];
  };
  const suiteVariance = sum(changes.map(({ own }) => own)) / changes.length ** 2;
  return [
    ...fault('The mean score', mean(changes.map(({ fall }) => fall)), suiteVariance, MARGINS.suite),
    ...changes.flatMap(({ id, fall, cautious }) => fault(id, fall, cautious, MARGINS.scenario)),
  ];
}

/** `earlier` holds the runs on the same sea, newest first. */
export function decideGate(scenarios: ScenarioResult[], earlier: Run[], selection: string[] = []): Run['gate'] {
  const faults = scenarios.flatMap((scenario) => {
    const { standing, why } = standingOf(scenario);
    return standing === 'passed' ? [] : [`${scenario.id}: ${why}`];
  });
  faults.push(
    ...regressions(scenarios, earlier, selection),
    ...(scenarios.length === 0 ? ['No scenario was run.'] : []),
  );
  return { passed: faults.length === 0, faults };
}
