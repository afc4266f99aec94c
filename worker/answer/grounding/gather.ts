import { DateTime } from 'luxon';
import type { ToolRun } from '../tool-run.ts';
import { CONSTANTS } from './constants.ts';
import { enterRuns } from './enter-runs.ts';
import { enterStamp, enterText } from './enter-text.ts';
import { emptyLedger, GENERAL, type Ledger } from './ledger.ts';

export interface Evidence {
  /** This session's tool runs, oldest first. */
  runs: ToolRun[];
  /** The person's own messages in this session. */
  words: string[];
  /** The plain text of checked answers already in the thread, and of other context that code wrote. */
  posted: string[];
  now: Date;
  timeZone: string;
}

export function gather({ runs, words, posted, now, timeZone }: Evidence): Ledger {
  const ledger = emptyLedger(now.getTime());
  ledger.facts.push(...CONSTANTS);
  ledger.moments.push({ ...GENERAL, milliseconds: now.getTime() });
  ledger.timeZones.add(timeZone);
  // A query that failed has no window, and yet the answer may put a date to "yesterday".
  const isUndated = !runs.some(
    (run) => run.tool === 'skylight' && run.outcome.type === 'result' && run.outcome.summary.window,
  );
  for (const days of isUndated ? [-1, 1] : []) {
    const { year, month, day } = DateTime.fromJSDate(now, { zone: timeZone }).plus({ days });
    enterStamp(ledger, { year, month, day });
  }
  // People's words come first, since they vouch for the arguments of a run.
  for (const text of words) enterText(ledger, text, true);
  for (const text of posted) enterText(ledger, text, false);
  enterRuns(ledger, runs);
  return ledger;
}
