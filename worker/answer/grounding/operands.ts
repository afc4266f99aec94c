import type { Figure } from './figure.ts';
import type { Fact, Ledger } from './ledger.ts';
import type { Place, Sheet } from './sheet.ts';
import type { Subject } from './subjects.ts';
import type { Verdict } from './trace-figure.ts';

/** What arithmetic may use from the newest results, besides the figures that the prose states. */
export interface Operands {
  /** The whole counts and the windows. */
  totals: Fact[];
  /** The measures that the person gave, such as the hours that they have. */
  given: Fact[];
  /** The counts of each vessel, flag and day. */
  owned: Map<string, Fact[]>;
  /** The values that stand under one key in one list. */
  columns: Fact[][];
}

const MOST = 16;
const MOST_GIVEN = 3;

export function operandsIn({ facts, totals }: Ledger): Operands {
  const [owned, columns] = [new Map<string, Fact[]>(), new Map<string, Fact[]>()];
  for (const fact of facts) {
    const { column, dimension } = fact;
    if (!column || dimension === 'percent') continue;
    const isOwnedCount = dimension === 'count' && !fact.general && !fact.needs;
    for (const owner of isOwnedCount ? fact.owners : [])
      owned.set(owner, [...(owned.get(owner) ?? []), fact].slice(-MOST));
    const isListed = dimension !== 'count' || (isOwnedCount && fact.nouns?.[0] !== 'vessel');
    if (isListed && !columns.get(column)?.push(fact)) columns.set(column, [fact]);
  }
  const lists = [...columns.values()].filter(({ length }) => length > 1);
  const given = facts.filter(
    ({ result, isExact, dimension = 'count' }) => result === undefined && !isExact && dimension !== 'count',
  );
  return { given: given.slice(-MOST_GIVEN), totals: totals.slice(-MOST), owned, columns: lists.slice(-MOST) };
}

/** What the prose states and the evidence bears out, each list in order. */
export interface Stated extends Operands {
  sheet: Sheet;
  figures: (Figure & { fact: Fact })[];
  times: (Place & { milliseconds: number })[];
  subjects: Subject[];
  /** Every figure, borne out or not. */
  written: Figure[];
}

/** One figure, and the operands that it may have been worked out from. */
export interface Working extends Verdict {
  stated: Stated;
  /** Nearest first. */
  before: Stated['figures'];
  after: Stated['figures'];
}
