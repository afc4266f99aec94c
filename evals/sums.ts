import { sum } from '../core/sum.ts';
import type { Usage } from '../worker/broker/usage.ts';
import type { ScenarioResult, Spend } from './results.ts';

export const mean = (values: number[]): number => sum(values) / values.length;

export const scoresOf = ({ trials }: ScenarioResult): number[] => trials.flatMap(({ score }) => score ?? []);

/** The mean over the scenarios that have a score, each counted once. */
export function meanScore(scenarios: ScenarioResult[]): number | undefined {
  const scored = scenarios.map(scoresOf).filter(({ length }) => length > 0);
  return scored.length > 0 ? mean(scored.map(mean)) : undefined;
}

/** All input, cached or not. */
export const inputTokens = ({ input, cacheRead, cacheWrite }: Usage): number => input + cacheRead + cacheWrite;

export function totalSpend(parts: Spend[]): Spend {
  const of = (field: keyof Usage): number => sum(parts.map(({ usage }) => usage[field]));
  return {
    usage: {
      ...{ calls: of('calls'), input: of('input'), output: of('output') },
      ...{ cacheWrite: of('cacheWrite'), cacheRead: of('cacheRead') },
    },
    dollars: sum(parts.map(({ dollars }) => dollars)),
  };
}
