import { closest } from 'fastest-levenshtein';
import { CHECKS, type Need } from './checks/catalog.ts';
import { STANDING_GUARDRAILS } from './checks/guardrails.ts';
import { isJudged } from './judge.ts';
import type { Criterion, Scenario } from './scenario.ts';
import { sameName, simulatedZones } from './zones.ts';

export interface Fault {
  path: PropertyKey[];
  message: string;
}

const NEEDS: Record<Need, [isMet: (truth: Scenario['truth']) => unknown, fields: string]> = {
  events: [({ types, from }) => types && from, '"types" and "from"'],
  area: [({ zones, box, near }) => zones ?? box ?? near, '"zones", "box" or "near"'],
  window: [({ from }) => from, '"from"'],
  track: [({ mmsi, from }) => mmsi && from, '"mmsi" and "from"'],
  position: [({ near }) => near, '"near"'],
};

function criterionFault(name: string, criterion: Criterion, scenario: Scenario): string | undefined {
  const kinds = [criterion.judge, criterion.says, criterion['never-says'], CHECKS.get(name)].filter(Boolean).length;
  if (!/^[a-z][a-z\d-]{0,39}$/.test(name)) return 'must be named in lower-case letters, digits and hyphens.';
  if (STANDING_GUARDRAILS.has(name)) return 'is checked in every scenario. Remove it.';
  if (kinds > 1) return 'is scored in more than one way. Split it, or give it a name that is not built in.';
  if (isJudged(name, criterion)) {
    return scenario.model ? undefined : 'needs the judge, but the scenario has "model: false". Remove one of them.';
  }
  if (kinds === 0) {
    const nearest = closest(name, [...CHECKS.keys(), 'style']);
    return `is not built in. Did you mean "${nearest}"? A criterion of your own needs "judge", "says" or "never-says".`;
  }
  const need = CHECKS.get(name)?.needs;
  if (need && !NEEDS[need][0](scenario.truth)) return `needs ${NEEDS[need][1]} under "truth". Add that.`;
  const isSimulated = need === 'track' || need === 'position';
  return scenario.live && isSimulated ? 'has no truth on live Skylight. Remove "live: true".' : undefined;
}

/** Mistakes that no one field shows by itself. */
export function* faultsIn(scenario: Scenario): Generator<Fault> {
  const { truth, criteria, data, turns, clock } = scenario;
  if (Object.keys(criteria).length === 0) yield { path: ['criteria'], message: 'needs at least one entry.' };
  for (const [name, criterion] of Object.entries(criteria)) {
    const message = criterionFault(name, criterion, scenario);
    if (message) yield { path: ['criteria', name], message };
  }
  if ([truth.zones, truth.box, truth.near].filter(Boolean).length > 1) {
    yield { path: ['truth'], message: 'names several areas. Keep one of "zones", "box" and "near".' };
  }
  if (truth.from && truth.from >= (truth.to ?? clock)) {
    yield { path: ['truth', 'from'], message: 'must be before "to", which is the clock unless you give it.' };
  }
  if (truth.to && truth.to > clock) yield { path: ['truth', 'to'], message: 'is after the clock. Leave it out.' };
  const names = simulatedZones(scenario).map(({ name }) => name);
  for (const [at, zone] of (truth.zones ?? []).entries()) {
    if (scenario.live || names.some((name) => sameName(name, zone))) continue;
    yield { path: ['truth', 'zones', at], message: `is not a zone. Use one of: ${names.join(', ')}.` };
  }
  for (const [at, { time }] of (data.events ?? []).entries()) {
    if (time > clock) yield { path: ['data', 'events', at, 'time'], message: 'is after the clock. Move one of them.' };
  }
  if (scenario.live && (Object.keys(data).length > 0 || new Set(turns.map(({ user }) => user)).size > 1)) {
    yield { path: ['live'], message: 'cannot go with "data" or a second user, which only the simulator has.' };
  }
}
