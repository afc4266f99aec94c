import { type Figure, isCount, scaled } from './figure.ts';
import { CONTRADICTED, fitOf, NAMED, searchedType } from './fit.ts';
import { type Fact, isOfDetections } from './ledger.ts';
import { isOwnedBy, kindOfOwner } from './owners.ts';
import { isDistinctive, isSmall, isWritingOf, rangeOf } from './rounding.ts';
import type { Setting } from './setting.ts';
import type { Place } from './sheet.ts';
import { between } from './sorted.ts';

/**
 * A figure states the fact with its value that its words describe best, unless they describe a rival better: a fact
 * with another value, which the prose states nowhere else. A changed figure leaves its true fact unstated, to be that
 * rival, while a right figure in unusual words seldom has one.
 */

interface Match {
  fact: Fact;
  fit: number;
}

export interface Verdict {
  figure: Figure;
  setting: Setting;
  /** The fact that it states. */
  fact?: Fact;
  rival?: Fact;
  /** How well its words describe that rival; 0 when it has none. */
  rivalFit: number;
}

export type Tracer = (figure: Figure, setting: Setting) => Match[];

/** Without a rival, this much may go unsaid. A noun earns a point, which does not make up for it. */
const LEAST_FIT = -2;
/** Less may be said of a finding than of a small incidental value, since a changed figure seldom lands on one. */
const LEAST_FIT_OF_FINDING = -4;
/** These keep the work for one figure from growing with the session. */
const MOST_RESULTS = 4;
const MOST_RIVALS = 1000;
const MOST_STATED = 50;

/** Returns a function that finds the facts which have a figure's value, and which its words do not contradict. */
export function figureTracer(all: Fact[]): Tracer {
  const facts = all
    .filter(({ value }) => Number.isFinite(value))
    .map((fact) => (fact.value < 0 ? { ...fact, value: -fact.value } : fact))
    .sort((a, b) => a.value - b.value);
  return (figure, setting) => {
    const matches: Match[] = [];
    const consider = (fact: Fact, stated = fact) => {
      const fit = fitOf(fact, figure, setting);
      if (fit > CONTRADICTED) matches.push({ fact: stated, fit });
    };
    const { size = 1, dimension = 'count' } = figure.unit ?? {};
    for (const reading of figure.readings) {
      const [low, high] = rangeOf(reading, figure);
      const inRange = (scale: number) => between(facts, ({ value }) => value, low / scale, high / scale);
      for (const fact of inRange(1)) if (fact.dimension) consider(fact);
      // A number of no known dimension is taken to be in the unit that the prose gives it.
      for (const fact of inRange(size))
        if (!fact.dimension) consider(fact, { ...fact, value: fact.value * size, dimension });
    }
    return matches;
  };
}

/** In "January has 31 days and February 28" the bare number borrows its unit, and may lend it on. */
function withUnitsNear(figure: Figure, { prior, next }: Setting, borrowed: Map<Figure, Figure['unit']>): Figure[] {
  if (figure.unit || !(figure.isElliptical || figure.hedge || isDistinctive(figure))) return [];
  const earlier = prior && (prior.unit ?? borrowed.get(prior));
  borrowed.set(figure, earlier);
  return [earlier, next?.unit].flatMap((unit) =>
    unit && unit.dimension !== 'count' && unit.dimension !== 'percent'
      ? { ...figure, unit, readings: figure.readings.map((reading) => scaled(reading, unit.size)) }
      : [],
  );
}

/** Whether two facts of one value may be one finding. What either leaves unsaid is taken to agree. */
function isSameThing(a: Fact, b: Fact): boolean {
  const agree = (key: 'needs' | 'sensor') => !a[key] || !b[key] || a[key] === b[key];
  const isCalled = ({ nouns }: Fact, other: Fact) => !nouns?.[0] || other.nouns?.includes(nouns[0]);
  return a.dimension === b.dimension && agree('needs') && agree('sensor') && Boolean(isCalled(a, b) || isCalled(b, a));
}

/** The facts that figures have been traced to. A result gives one count under several keys, so equals count too. */
class StatedFacts {
  private readonly byValue = new Map<number, Fact[]>();

  add(fact: Fact): void {
    this.byValue.set(fact.value, [...(this.byValue.get(fact.value) ?? []), fact].slice(-MOST_STATED));
  }

  has(fact: Fact, isSameOwner: (other: Fact) => boolean): boolean {
    return (this.byValue.get(fact.value) ?? []).some((other) => isSameThing(fact, other) && isSameOwner(other));
  }
}

/** A count is seldom given twice, except as "the 7" or with all its words. */
function costOfRepeating({ fact, fit }: Match, figure: Figure, setting: Setting, stated: StatedFacts): number {
  if (fit >= NAMED || fact.dimension !== 'count' || setting.isDefinite) return 0;
  const isItself = (other: Fact) =>
    other.general === fact.general &&
    other.owners[0] === fact.owners[0] &&
    (!fact.needs || other.needs === fact.needs) &&
    (!isOfDetections(fact) || isOfDetections(other));
  if (!stated.has(fact, isItself)) return 0;
  return figure.noun || !fact.general ? 1 : setting.has('result') ? 2 : 3;
}

/** The best fit, and of equals the newest. */
function bestOf(matches: Match[], figure: Figure, setting: Setting, stated: StatedFacts): Match | undefined {
  let best: Match | undefined;
  for (const match of matches) {
    const { fact } = match;
    const fit = match.fit - costOfRepeating(match, figure, setting, stated);
    if (!best || fit > best.fit || (fit === best.fit && (fact.result ?? -1) > (best.fact.result ?? -1)))
      best = { fact, fit };
  }
  return best;
}

/** The facts of the results that the prose draws on, less those that it states. */
function rivalsAmong(all: Fact[], matched: Fact[], stated: StatedFacts): Fact[] {
  const drawnOn = [...new Set([all.at(-1), ...matched].flatMap((fact) => fact?.result ?? []))]
    .sort((a, b) => b - a)
    .slice(0, MOST_RESULTS);
  return all
    .filter(({ dimension, isIncidental, isComputed }) => dimension && !isIncidental && !isComputed)
    .filter(({ result = -1, value }) => drawnOn.includes(result) && Number.isFinite(value))
    .slice(-MOST_RIVALS)
    .filter(
      (fact) => !stated.has(fact, (other) => fact.general || other.general || other.owners[0] === fact.owners[0]),
    );
}

function couldBe(fact: Fact, figure: Figure, setting: Setting): boolean {
  const { dimension, value, needs, nouns, general, owners } = fact;
  if (!isCount(figure)) return true;
  // "The last pass saw three" is not about the whole window.
  if (general && isOfDetections(fact) && !fact.sensor && setting.has('lastPass')) return false;
  // A result holds a nought for each thing that was not searched for.
  if (
    dimension !== 'count' ||
    (value === 0 && (!figure.noun || (!needs && (figure.noun === 'vessel' || nouns?.[0] !== figure.noun))))
  )
    return false;
  // "One" and "a" are not read as figures, but they state a count of 1.
  if (value === 1 && setting.has('one')) return false;
  // "4 others", "the newest 3", "19 and 26" and "5 of the 46" are parts.
  if (general && (setting.isSelection || setting.endsRun || (setting.isOthers && !needs))) return false;
  // "Three Indonesian vessels had 2 each" is not what the flag had.
  if (setting.isApiece && kindOfOwner(owners[0]) === 'flag' && isOwnedBy(fact, setting.holders)) return false;
  if (setting.isWhole && !general) return false;
  return !setting.whole?.readings.every((whole) => value >= whole.value);
}

const isTotal = ({ general, sensor, needs = 'image' }: Fact): boolean => general && !sensor && needs === 'image';

function bestRival(figure: Figure, setting: Setting, rivals: Fact[], match?: Match): Match | undefined {
  // A rival must be picked out: a total by its noun at the least, and a part by more.
  const least = (figure.noun ?? setting.noun) ? 1 : NAMED;
  // An older result may have asked something else, so it does not contest a count that a newer one gives outright.
  const oldest = (match && match.fit >= 0 && isCount(figure) && !match.fact.isIncidental && match.fact.result) || 0;
  // Prose seldom gives a count of 1 as a figure, so its being unstated says nothing against a count that fits.
  const fits = match !== undefined && match.fit > 0 && isCount(figure) && !setting.isAttached;
  let best: Match | undefined;
  for (const fact of rivals) {
    if (fact.value === 1 && (fits || (figure.isSpelled && !figure.noun))) continue;
    if (Number(fact.result) < oldest || !couldBe(fact, figure, setting)) continue;
    const fit = fitOf(fact, figure, setting);
    const isPickedOut = fit - searchedType(fact, figure, setting) >= (isTotal(fact) ? least : NAMED);
    if (isPickedOut && fit > (best?.fit ?? 0) && !isWritingOf(figure, fact.value)) best = { fact, fit };
  }
  return best;
}

const leastFit = ({ fact }: Match, figure: Figure): number =>
  fact.result !== undefined && !(fact.isIncidental && isSmall(figure))
    ? LEAST_FIT_OF_FINDING
    : LEAST_FIT + (figure.noun ? 1 : 0);

/** Words are easily misread, so a rival must win clearly over a value that is unlikely to match by chance. */
function marginOf(rival: Fact, { fact }: Match, figure: Figure, setting: Setting): number {
  if (isSmall(figure) || (fact.isIncidental && fact.members && (isTotal(rival) || !isDistinctive(figure)))) return 0;
  // To give the whole for a part, or a part for the whole, is a likely mistake and no chance.
  if (isTotal(fact)) return isCount(figure) || fact.needs !== 'image' ? NAMED - 1 : NAMED;
  const isUnsaid = fact.needs && !setting.has(fact.needs) && !setting.question.sorts.includes(fact.needs);
  return isTotal(rival) && fact.nouns && isUnsaid ? 0 : NAMED;
}

/** `figures` are in order. */
export function weigh(
  figures: Figure[],
  settingAt: (place: Place) => Setting,
  trace: Tracer,
  facts: Fact[],
): Verdict[] {
  const stated = new StatedFacts();
  const matched: Fact[] = [];
  const borrowed = new Map<Figure, Figure['unit']>();
  const traced = figures.map((figure) => {
    const setting = settingAt(figure);
    const matches = [figure, ...withUnitsNear(figure, setting, borrowed)].flatMap((form) => trace(form, setting));
    const match = bestOf(matches, figure, setting, stated);
    if (match && match.fit >= 0) {
      stated.add(match.fact);
      matched.push(match.fact);
    }
    return { figure, setting, matches, match };
  });
  const rivals = rivalsAmong(facts, matched, stated);
  return traced.map(({ figure, setting, matches, match }) => {
    const { fact: rival, fit: rivalFit = 0 } = bestRival(figure, setting, rivals, match) ?? {};
    const isBorneOut =
      match && match.fit >= (rival ? rivalFit - marginOf(rival, match, figure, setting) : leastFit(match, figure));
    const unstated = rival
      ? undefined
      : matches.find(({ fact, fit }) => fit >= LEAST_FIT_OF_FINDING && rivals.includes(fact));
    return { figure, setting, rivalFit, rival, fact: (isBorneOut ? match : unstated)?.fact };
  });
}
