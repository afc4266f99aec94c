import { type Figure, isCount, isLimit } from './figure.ts';
import { agreesInUnit, NAMED } from './fit.ts';
import type { Fact } from './ledger.ts';
import type { Working } from './operands.ts';
import { isVessel } from './owners.ts';
import { isRound, isWritingOf } from './rounding.ts';
import { within } from './sheet.ts';

const REACH = 4800;
const SAME = /\b(?:each|apiece|tied?|cada|chacune?|masing|sama)\b/;
const MOST_LIMITS = 10;

/** Counts of what the prose itself names or lists, and of what it leaves unnamed. */
export function tallies({ figure, setting, stated, rival, rivalFit }: Working): number[] {
  const { sheet, subjects } = stated;
  const { line, sentence } = setting;
  if (!isCount(figure)) return [];

  const list = sheet.text.slice(line.end - 1, line.end + REACH).match(/^:(?:\n.+)+/)?.[0] ?? '';
  const listed = figure.start >= line.end - 120 ? [list.split('\n').length - 1] : [];
  // "Three passes, at 00:41, 01:26 and 02:25".
  const timed = within(stated.times, { start: figure.end, end: setting.next?.start ?? sentence.end });
  const outside = timed.filter(({ start }) => !/\([^)]*$/.test(sheet.text.slice(figure.end, start)));
  if (outside.length > 1) listed.push(outside.length);
  // "3 vessels had 13 of the events".
  if (figure.noun) listed.push(...within(stated.figures, sentence).flatMap(({ fact }) => fact.members ?? []));
  if (figure.noun && figure.noun !== 'vessel' && figure.noun !== 'flag') return listed;
  const isWanted = figure.noun === 'flag' ? (owner: string) => owner.startsWith('flag:') : isVessel;
  const named = (start: number, end: number) =>
    new Set(within(subjects, { start, end }).flatMap(({ owners }) => owners.filter(isWanted).slice(0, 1))).size;
  const wholes =
    setting.has('rest') && rivalFit < NAMED
      ? stated.totals.flatMap(({ nouns, value }) => (nouns?.includes('vessel') ? value : []))
      : [];
  // "5 other fishing vessels" leaves out of their count those just named.
  if (setting.isOthers && rival?.nouns?.includes('vessel')) wholes.push(rival.value);
  // "The 3 positions" are those of all the vessels named so far.
  const recalled = setting.isDefinite && !rival ? figure.start - REACH : sentence.start;
  return [
    ...listed,
    ...[
      named(figure.end, sentence.end),
      ...[sentence.start, recalled].map((start) => named(start, figure.start)),
    ].filter((count) => count > 1),
    ...wholes.flatMap((whole) => [figure.start - REACH, line.start].map((start) => whole - named(start, figure.start))),
  ];
}

/** How many records meet a limit that the sentence gives, and that limit: "five are within 20 nm", "four had 2 each". */
export function withinLimits({ figure, setting, stated: { sheet, written, columns }, rivalFit }: Working): number[] {
  const others = within(written, setting.sentence)
    .filter((other) => other !== figure)
    .slice(0, MOST_LIMITS);
  const counts = (limit: Figure) => columns.flatMap((column) => countWithin(limit, column) ?? []);
  if (isCount(figure) && !isLimit(figure)) {
    const isSame = (other: Figure) => SAME.test(sheet.rest.slice(figure.end, other.end + 20));
    // The total is a rival by its noun alone, which "three vessels are within 11 nm" shares with it.
    const isPart = (other: Figure) => other.start > figure.start && !/^ \w+ ░/.test(sheet.after(other.end, 8));
    const limits = others.filter((other) => (isLimit(other) || isSame(other)) && (!rivalFit || isPart(other)));
    return rivalFit < NAMED ? limits.flatMap(counts) : [];
  }
  const limit = figure.readings[0]?.value ?? 0;
  const isCounted =
    isLimit(figure) &&
    others.some((other) => isCount(other) && counts(figure).some((count) => isWritingOf(other, count)));
  // "All are under 10 minutes old", when the oldest is not far short of that.
  const isTight = (column: Fact[]) =>
    figure.hedge === 'under' &&
    countWithin(figure, column) === column.length &&
    column.some(({ value }) => 2 * value > limit);
  return rivalFit < (isCount(figure) ? NAMED : 1) &&
    (isCounted || columns.some(isTight)) &&
    (isRound(figure) || isCount(figure))
    ? [limit]
    : [];
}

function countWithin(figure: Figure, column: Fact[]): number | undefined {
  const { hedge, unit, readings } = figure;
  const [first, limit = 0] = [column[0], readings[0]?.value];
  if (!first || first.dimension !== (unit?.dimension ?? 'count') || !agreesInUnit(first, figure)) return undefined;
  if (!isLimit(figure) && !isCount(figure)) return undefined;
  return (
    column.filter(({ value }) => {
      if (!isLimit(figure)) return value === limit;
      return hedge === 'over' ? value > limit : hedge === 'least' ? value >= limit : value <= limit;
    }).length || undefined
  );
}
