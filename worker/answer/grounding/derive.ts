import type { Cue } from './cues.ts';
import { type Fact, type Ledger, sharesNoun } from './ledger.ts';
import type { Count } from './walk.ts';

const EARLIER_RESULTS = 3;
const MOST_TOTALS = 4;
const NOT_COMPARED: Cue[] = ['other', 'buoy', 'earlier', 'missing'];
const TOTAL = / (?:events|detections|vessels|count|meetings)$/;

const isEarlier = ({ column = '' }: Fact): boolean => column.includes('previous');

export const shareOf = (part: Fact, whole: number): Fact => ({
  ...part,
  dimension: 'percent',
  value: (100 * part.value) / whole,
  operands: [part.value],
  isIncidental: part.isIncidental || part.sensor !== undefined,
});

/** Within one result: each count as a share of the total of the same things, and what is left of that total. */
export function enterShares(ledger: Ledger, counts: Count[]): void {
  const wholes = counts.filter(
    ({ series, fact }) => fact.general && !fact.needs && !fact.isIncidental && TOTAL.test(series),
  );
  const [present = [], earlier = []] = [false, true].map((wanted) =>
    wholes.filter(({ fact }) => isEarlier(fact) === wanted).slice(0, MOST_TOTALS),
  );
  ledger.totals.push(...present.map(({ fact }) => fact).filter(({ value }) => value > 0));
  const named = (name: string) => counts.filter(({ series, fact }) => fact.general && series.endsWith(` ${name}`));
  for (const { fact } of counts) {
    if (fact.dimension === 'duration') continue;
    if (fact.dimension === 'percent') {
      if (fact.general) ledger.facts.push({ ...fact, value: 100 - fact.value, needs: 'missing', isIncidental: true });
      continue;
    }
    for (const { fact: total } of isEarlier(fact) ? earlier : present) {
      if (fact.value < total.value && sharesNoun(fact, total)) ledger.facts.push(shareOf(fact, total.value));
    }
  }
  for (const [index, { fact: dark }] of named('darkDetections').entries()) {
    const all = named('detections')[index]?.fact.value ?? 0;
    const matched = all - dark.value;
    if (matched < 0 || all === 0) continue;
    const fact: Fact = { ...dark, value: matched, nouns: ['detection'], needs: 'matched' };
    ledger.facts.push(fact, shareOf(fact, all));
  }
}

/** Between periods, and between results: how one and the same count changed. */
export function compareCounts(ledger: Ledger, counts: Count[], history: Map<string, Fact[]>): void {
  for (const { series, fact } of counts.filter((count) => count.series)) {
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
    operands: [low, high, high - low],
    isIncidental: fact.needs === 'image',
  });
  return [
    { ...fact, value: high - low, needs: 'difference', isIncidental: true },
    percent(high),
    percent(low),
    { ...fact, dimension: 'ratio', value: high / low, isIncidental: true },
  ];
}
