import type { Cue } from './cues.ts';
import type { Count } from './enter-value.ts';
import type { Fact, Ledger } from './ledger.ts';

const EARLIER_RESULTS = 3;
const NOT_COMPARED: Cue[] = ['other', 'buoy', 'earlier', 'missing'];
const TOTAL = / (?:events|detections|vessels|count|meetings)$/;

const sharesNoun = (a: Fact, b: Fact): boolean =>
  !a.nouns || !b.nouns || a.nouns.some((noun) => b.nouns?.includes(noun));

/** Within one result: each count as a share of the total of the same things, and what is left of that total. */
export function enterShares(ledger: Ledger, counts: Count[]): void {
  const totals = counts.filter(({ series, fact }) => fact.general && !fact.needs && TOTAL.test(series)).slice(0, 4);
  ledger.totals.push(...totals.map(({ fact }) => fact).filter(({ value }) => value > 0));
  const named = (name: string) => counts.filter(({ series, fact }) => fact.general && series.endsWith(` ${name}`));
  for (const { fact } of counts) {
    if (fact.dimension === 'duration') continue;
    if (fact.dimension === 'percent') {
      if (fact.general) ledger.facts.push({ ...fact, value: 100 - fact.value, needs: 'missing' });
      continue;
    }
    for (const { fact: total } of totals) {
      if (fact.value >= total.value || !sharesNoun(fact, total)) continue;
      ledger.facts.push({ ...fact, dimension: 'percent', value: (100 * fact.value) / total.value });
    }
  }
  for (const [index, { fact: dark }] of named('darkDetections').entries()) {
    const all = named('detections')[index]?.fact.value ?? 0;
    const matched = all - dark.value;
    if (matched < 0 || all === 0) continue;
    ledger.facts.push({ ...dark, value: matched, nouns: ['detection'], needs: 'matched', compared: undefined });
    ledger.facts.push({ ...dark, needs: 'matched', dimension: 'percent', value: (100 * matched) / all });
  }
}

/** Between periods, and between results: how one and the same count changed. */
export function compareCounts(ledger: Ledger, counts: Count[], history: Map<string, Fact[]>): void {
  for (const { series, fact } of counts) {
    const hasChanges = !fact.needs || !NOT_COMPARED.includes(fact.needs);
    const earlier = history.get(series) ?? [];
    for (const other of earlier) {
      if (hasChanges) ledger.facts.push(...changesBetween(fact, other.value));
      if (series === 'window') ledger.facts.push({ ...fact, value: fact.value + other.value });
      fact.compared = [...(fact.compared ?? []), other.value];
      other.compared = [...(other.compared ?? []), fact.value];
    }
    history.set(series, [...earlier, fact].slice(-EARLIER_RESULTS));
  }
}

/** Which of the two came first is not known here, so the percentage is given both ways. */
function changesBetween({ compared, column, ...fact }: Fact, other: number): Fact[] {
  const [low, high] = [Math.min(fact.value, other), Math.max(fact.value, other)];
  if (low === high) return [];
  const percent = (base: number): Fact => ({
    ...fact,
    dimension: 'percent',
    value: (100 * (high - low)) / base,
    needs: 'change',
  });
  return [
    { ...fact, value: high - low, needs: 'difference' },
    percent(high),
    percent(low),
    { ...fact, dimension: 'ratio', value: high / low },
  ];
}
