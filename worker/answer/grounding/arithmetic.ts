import { sum } from '../../../core/sum.ts';
import { groupBy } from '../../../skylight/group-by.ts';
import { HOUR_MS } from '../../../skylight/time/units.ts';
import { tallies, withinLimits } from './counting.ts';
import { PERIODS } from './cues.ts';
import { type Figure, isCount, isLimit } from './figure.ts';
import { agreesInUnit, NAMED } from './fit.ts';
import { type Fact, sharesNoun } from './ledger.ts';
import type { Dimension } from './lexicon.ts';
import type { Stated, Working } from './operands.ts';
import { isVessel } from './owners.ts';
import { isDistinctive, isWritingOf } from './rounding.ts';
import { type Extent, within } from './sheet.ts';
import type { Verdict } from './trace-figure.ts';

const REACH = 1200;
const MOST_OPERANDS = 10;
const AGO = /\b(?:ago|old|hace|il y a|ha|lalu)\b/i;
const NEAREST = 3;
const BREAKDOWN = /:|^\D{0,40}(?:\(|\b(?:of wh\w+|dont|cuales|quais|yaitu|terdiri)\b)/;

const dimensionOf = ({ unit }: Figure): Dimension => unit?.dimension ?? 'count';
/** With three digits a figure is so seldom a chance result that no word need point to the sum. */
const isRare = (figure: Figure): boolean =>
  isDistinctive(figure) && figure.readings.some(({ value, step }) => value / step >= 100);
const pairsOf = <Item>(items: Item[]): [Item, Item][] =>
  items.flatMap((a, i) => items.flatMap((b, j): [Item, Item][] => (i === j ? [] : [[a, b]])));
const runningSums = (values: number[]): number[] => values.map((_, index) => sum(values.slice(0, index + 1)));
const valuesOf = (facts: Fact[], wanted: Dimension): number[] =>
  facts.flatMap(({ dimension = 'count', value }) => (dimension === wanted ? value : []));
const factsOf = (figures: Stated['figures']): Fact[] => figures.map(({ fact }) => fact);
const factsIn = ({ before, after }: Working, { start, end }: Extent): Fact[] =>
  factsOf([...before, ...after].filter((figure) => figure.start >= start && figure.start < end));
const alike = (facts: Fact[], figure: Figure): number[] =>
  valuesOf(
    facts.filter((fact) => agreesInUnit(fact, figure)),
    dimensionOf(figure),
  );

/** A total before its parts, or after them with a word such as "together". */
function totals({ figure, setting, stated, before, after }: Working): number[] {
  const isBrokenDown = BREAKDOWN.test(stated.sheet.rest.slice(figure.end, setting.sentence.end));
  const inSentence = alike(factsOf(after.filter(({ start }) => start < setting.sentence.end)), figure);
  const parts = inSentence.length > 0 ? inSentence : alike(factsOf(after), figure);
  return [
    ...(parts.length > 1 && isBrokenDown && !figure.isElliptical ? [sum(parts)] : []),
    ...(setting.has('sum') || isRare(figure) || (isDistinctive(figure) && setting.has('result'))
      ? runningSums(alike(factsOf(before), figure)).slice(1)
      : []),
  ];
}

/** The counts of the vessels, flags or days that a sentence names, added up; and what they leave of the whole. */
function namedTotals({ figure, setting, stated, before }: Working): number[] {
  const named = new Set(within(stated.subjects, setting.sentence).flatMap(({ owners }) => owners));
  const owned = new Set([...named].flatMap((owner) => stated.owned.get(owner) ?? []));
  const columns = groupBy([...owned], (fact) => (agreesInUnit(fact, figure) ? [String(fact.column)] : []));
  return [...columns.values()].flatMap((facts) => {
    const total = sum(valuesOf(facts, dimensionOf(figure)));
    const wholes =
      setting.has('rest') || (isDistinctive(figure) && setting.has('sum'))
        ? stated.totals.filter((whole) => whole.nouns?.[0] === facts[0]?.nouns?.[0])
        : [];
    return [
      ...(facts.length > 1 && (setting.has('sum') || isDistinctive(figure)) ? [total] : []),
      // "41, or 5 more than B".
      ...(setting.has('difference') && !setting.comparedWith
        ? alike(factsOf(before.slice(0, 1)), figure).flatMap((value) =>
            facts.map((fact) => Math.abs(value - fact.value)),
          )
        : []),
      ...(setting.has('difference') && facts.length === 2 ? pairsOf(facts).map(([a, b]) => a.value - b.value) : []),
      ...alike(wholes, figure).map((whole) => whole - total),
    ];
  });
}

/** A count over all the periods that were searched one by one. */
function overPeriods({ rival, figure }: Working): number[] {
  return rival?.compared && isCount(figure) ? [rival.value + sum(rival.compared)] : [];
}

function remainders({ figure, setting, stated, before }: Working): number[] {
  if (!setting.has('rest') && !isRare(figure)) return [];
  const earlier = alike(factsOf(before), figure);
  const parts = runningSums(earlier);
  return [
    ...alike(stated.totals, figure).flatMap((whole) => parts.map((part) => whole - part)),
    ...earlier.slice(1).map((whole, index) => whole - (parts[index] ?? 0)),
    ...(dimensionOf(figure) === 'percent' ? parts.map((part) => 100 - part) : []),
  ];
}

/** "89 that week, 21 more than in the one before". */
function stepsToNeighbours({ before: [nearest], stated }: Working): number[] {
  if (!nearest) return [];
  const { fact } = nearest;
  const column = stated.columns.find((facts) => facts.includes(fact)) ?? [];
  const at = column.indexOf(fact);
  return [column[at - 1], column[at + 1]].flatMap((other) => (other ? Math.abs(fact.value - other.value) : []));
}

function differences(work: Working): number[] {
  const { figure, setting } = work;
  if ((!setting.has('difference') && !isRare(figure)) || setting.comparedWith || isLimit(figure)) return [];
  const near = alike(factsIn(work, setting.sentence), figure);
  return [
    ...pairsOf(near.length > 1 ? near : alike(factsIn(work, setting.line), figure)).map(([a, b]) => a - b),
    ...(setting.isDifference || isDistinctive(figure) ? stepsToNeighbours(work) : []),
  ];
}

function averages(work: Working): number[] {
  const { figure, setting, stated } = work;
  const isFraction = figure.readings.some(({ step }) => step < 1);
  if (!setting.has('average') && !(isFraction && setting.has('rate'))) return [];
  const inLine = factsIn(work, setting.line);
  const divisors = [...inLine, ...stated.totals].flatMap(({ dimension, value, nouns }) => {
    if (dimension === 'duration') return PERIODS.flatMap(([cue, hours]) => (setting.has(cue) ? value / hours : []));
    return /vessel|image|cell/.test(String(nouns)) && (figure.noun || !setting.has('day')) ? value : [];
  });
  const amounts = alike(
    [...inLine, ...stated.totals, ...setting.recalled.flatMap((owner) => stated.owned.get(owner) ?? [])],
    figure,
  ).filter((amount) => amount > 1);
  return amounts.flatMap((amount) => divisors.filter((divisor) => divisor > 1).map((divisor) => amount / divisor));
}

function proportions(work: Working): number[] {
  const { figure, setting, stated, before } = work;
  const scale = { percent: 100, ratio: 1 }[dimensionOf(figure) as string];
  if (!scale) return [];
  const inSentence = factsIn(work, setting.sentence).filter(({ dimension }) => dimension !== 'percent');
  const facts =
    inSentence.length > (setting.has('change') && !work.rivalFit ? 1 : 0) ? inSentence : factsIn(work, setting.line);
  const isComparable = (a: Fact, b: Fact) => a.dimension === b.dimension && sharesNoun(a, b);
  const together = setting.has('sum')
    ? runningSums(valuesOf(factsOf(before), 'count')).map((value) => ({ ...before[0]?.fact, value }) as Fact)
    : [];
  const pairs = [
    ...pairsOf(facts),
    ...[...facts, ...together].flatMap((part) => stated.totals.map((whole): [Fact, Fact] => [part, whole])),
  ];
  return pairs
    .filter(([a, b]) => isComparable(a, b) && a.value !== b.value)
    .flatMap(([{ value: a }, { value: b }]) => [
      a / b,
      ...(setting.has('change') || isRare(figure) ? [Math.abs(a - b) / b] : []),
    ])
    .map((ratio) => ratio * scale);
}

/** Time, distance and speed from each other, and the time between two times. */
function timesAndSpeeds(work: Working): number[] {
  const { figure, setting, stated, before } = work;
  const facts = factsIn(work, setting.sentence);
  const quotients = (tops: number[], bottom: Dimension) =>
    tops.flatMap((top) => valuesOf(facts, bottom).map((value) => top / value));
  if (dimensionOf(figure) === 'speed') return quotients(valuesOf(facts, 'distance'), 'duration');
  if (dimensionOf(figure) !== 'duration') return [];
  const times = within(stated.times, setting.line).slice(0, MOST_OPERANDS);
  return [
    ...pairsOf(times).map(([a, b]) => (a.milliseconds - b.milliseconds) / HOUR_MS),
    ...(AGO.test(stated.sheet.rest.slice(Math.max(0, figure.start - 8), figure.end + 6))
      ? []
      : quotients(valuesOf([...facts, ...factsOf(before)], 'distance'), 'speed')),
  ];
}

/** The sum, difference or ratio of two figures nearby, though no word points to it. */
function unannounced(work: Working): number[] {
  const { figure, setting, before, after } = work;
  const near = factsOf([
    ...before.slice(0, NEAREST),
    ...after.filter(({ start }) => start < setting.sentence.end).slice(0, NEAREST),
  ]);
  const given = dimensionOf(figure) === 'count' ? [] : work.stated.given;
  const pairs = pairsOf([...near, ...given]).filter(
    ([a, b]) => a.dimension === b.dimension && sharesNoun(a, b) && a.value > b.value,
  );
  if (dimensionOf(figure) === 'percent')
    return pairs.map(([a, b]) => (a.dimension === 'percent' ? a.value - b.value : (100 * b.value) / a.value));
  if (!isDistinctive(figure) && !setting.whole && !setting.has('rest') && !setting.has('result')) return [];
  return pairs
    .filter((pair) => alike(pair, figure).length === 2)
    .flatMap(([a, b]) => [a.value - b.value, a.value + b.value]);
}

/**
 * The value of a figure that follows from others which the prose states near it. Working only from those, and only
 * as the words around it suggest, keeps arithmetic from excusing every small number.
 */
export function workOut(verdict: Verdict, stated: Stated): number | undefined {
  const { figure, setting, rivalFit } = verdict;
  const before = within(stated.figures, { start: figure.start - REACH, end: figure.start })
    .slice(-MOST_OPERANDS)
    .reverse();
  const after = within(stated.figures, { start: figure.end, end: figure.end + REACH }).slice(0, MOST_OPERANDS);
  const isOneVessels = isCount(figure) && setting.isAttached && new Set(setting.beside.filter(isVessel)).size === 1;
  const isChange = figure.isSigned && isCount(figure);
  const rules = isChange
    ? [differences]
    : [
        differences,
        withinLimits,
        ...(rivalFit ? [] : [unannounced]),
        ...(rivalFit >= (isDistinctive(figure) ? NAMED : 1) ? [] : [averages]),
        proportions,
        timesAndSpeeds,
        namedTotals,
        overPeriods,
        ...(isOneVessels ? [] : [totals, remainders, tallies]),
      ];
  return rules
    .flatMap((rule) => rule({ ...verdict, stated, before, after }))
    .find((value) => value > 0 && isWritingOf(figure, value));
}
