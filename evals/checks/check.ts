import type { Summary } from '../../skylight/result.ts';
import type { RecordedTurn, Recording } from '../recording.ts';
import type { Scenario } from '../scenario.ts';
import type { Sea } from '../sea.ts';
import type { Truth } from '../truth.ts';

export interface Evidence {
  scenario: Scenario;
  recording: Recording;
  /** The last turn, which is the one that criteria score. */
  turn: RecordedTurn;
  truth: Truth;
  simulated: Sea['simulated'];
}

export type Finding = [passed: boolean, reason: string];
export type Check = (evidence: Evidence) => Finding;

export function summariesOf({ runs }: RecordedTurn): Summary[] {
  return runs.flatMap((run) => (run.tool === 'skylight' && run.outcome.type === 'result' ? [run.outcome.summary] : []));
}

export const mmsisIn = (text: string): string[] => [...new Set(text.match(/(?<![\w:.;-])\d{9}(?![\w:;-]|\.\d)/g))];

export const listed = (items: unknown[]): string => items.slice(0, 8).join(', ') || 'none';

/** Passes when there is nothing to complain of. */
export function noneOf(found: string[], complaint: string, otherwise: string): Finding {
  return found.length === 0 ? [true, otherwise] : [false, `${complaint}: ${listed([...new Set(found)])}.`];
}
