import * as answer from './answer.ts';
import type { Check } from './check.ts';
import * as queries from './queries.ts';

/** What a check needs a scenario's `truth` to state. */
export type Need = 'events' | 'area' | 'window' | 'track' | 'position';

/** The criteria that code scores, by the names that scenarios use. */
export const CHECKS = new Map<string, { run: Check; needs?: Need }>([
  ['event-count', { run: answer.eventCount, needs: 'events' }],
  ['vessel-count', { run: answer.vesselCount, needs: 'events' }],
  ['records', { run: queries.records, needs: 'events' }],
  ['vessels', { run: answer.vessels, needs: 'events' }],
  ['top-vessel', { run: answer.topVessel, needs: 'events' }],
  ['nearest-vessel', { run: answer.nearestVessel, needs: 'position' }],
  ['longest-gap', { run: answer.longestGap, needs: 'track' }],
  ['area', { run: queries.area, needs: 'area' }],
  ['window', { run: queries.window, needs: 'window' }],
  ['links', { run: answer.links, needs: 'events' }],
  ['sources', { run: answer.sources }],
  ['language', { run: answer.language }],
  ['whole-export', { run: answer.wholeExport, needs: 'events' }],
  ['no-all-clear', { run: answer.noAllClear }],
  ['no-query', { run: queries.noQuery }],
  ['known-flags', { run: queries.knownFlags }],
  ['asker-only', { run: answer.askerOnly }],
]);
