import { isWaivable } from './cues.ts';
import type { Fact } from './ledger.ts';
import type { Figure } from './read-figures.ts';
import { isDistinctive, rangeOf } from './rounding.ts';
import { isOwnedBy, isVessel, type Setting } from './setting.ts';
import { between } from './sorted.ts';

export function isOfSort({ dimension, nouns, needs }: Fact, { unit, noun, readings }: Figure): boolean {
  if (unit) return (dimension ?? unit.dimension) === unit.dimension && (!noun || !nouns || nouns.includes(noun));
  // A number without its unit is a count, unless it has decimals or three digits.
  const isLong = readings.some(({ value, step }) => step < 1 || (value >= 100 && needs !== 'window'));
  return (dimension ?? 'count') === 'count' || (isLong && dimension !== 'percent');
}

export const isCount = ({ unit }: Figure): boolean => (unit?.dimension ?? 'count') === 'count';
const classOf = (owner = ''): string => (isVessel(owner) ? 'vessel' : owner.slice(0, owner.indexOf(':')));

/** A constant is quoted, not rounded; and one of a few hundred metres is not quoted in miles. */
function isQuoted({ value, dimension }: Fact, figure: Figure): boolean {
  if (!dimension) return isCount(figure);
  const isInMiles = dimension === 'distance' && value < 1 && figure.unit?.size === 1;
  return (
    figure.unit !== undefined &&
    !isInMiles &&
    figure.readings.some((reading) => Math.abs(reading.value / value - 1) < 0.02)
  );
}

function suitsSensors({ sensor, needs, nouns }: Fact, { sensors, namesSensor }: Setting): boolean {
  // What all sensors covered together is not what radar did, and the other way round.
  if (!sensor) return needs !== 'image' || sensors.length !== 1;
  return sensors.length > 0 ? sensors.includes(sensor) : namesSensor || nouns?.[0] !== 'image';
}

function suitsWording(fact: Fact, figure: Figure, setting: Setting): boolean {
  const { needs, isExact, dimension } = fact;
  if (isExact && !isQuoted(fact, figure)) return false;
  // A figure with a sign is a change, and one in "from 77 to 70" is not.
  if (needs === 'difference' ? setting.comparedWith : figure.isSigned && dimension === 'count') return false;
  return !needs || setting.has(needs) || (isDistinctive(figure) && !isExact && isWaivable(needs));
}

/** In "30 detections, 10 of them dark" the 10 counts detections. */
function suitsImpliedNoun({ nouns, needs }: Fact, figure: Figure, setting: Setting): boolean {
  if (!nouns || needs === 'other' || !figure.isElliptical || isDistinctive(figure)) return true;
  return setting.nouns.length === 0 || setting.nouns.some((noun) => nouns.includes(noun));
}

/** `rivals` are the owners named beside the figure that have figures of its sort, one of which it should be. */
function mayBeGeneral(fact: Fact, figure: Figure, setting: Setting, rivals: string[]): boolean {
  if (!isCount(figure)) return true;
  const other = setting.beside.length === 0 ? setting.comparedWith?.readings[0]?.value : undefined;
  // One period's count is compared with the same count in another period.
  if (other !== undefined && fact.compared?.includes(other) === false) return false;
  return !(setting.isAttached && rivals.length > 0 && fact.dimension === 'count');
}

/** For a fact whose owner is not named beside the figure. */
function mayBeAnothers(fact: Fact, figure: Figure, setting: Setting, rivals: string[]): boolean {
  const kind = classOf(fact.owners[0]);
  const ofKind = new Set(rivals.filter((owner) => classOf(owner) === kind));
  if (kind === 'day') {
    // "From the 6th to the 9th" takes in days that it does not name.
    const isOneDays = ofKind.size === 1 && !(setting.isRemoved && figure.isElliptical);
    return !isOneDays && (setting.around.some((owner) => classOf(owner) === kind) || setting.has('day'));
  }
  if (ofKind.size > 0) return false;
  if (isOwnedBy(fact, isCount(figure) && !isDistinctive(figure) ? setting.recalled : setting.around)) return true;
  // "The nearest is 3 nm off" and "the others had 5 each" name nobody.
  if (kind === 'vessel' && !isCount(figure) && fact.dimension !== 'percent') return true;
  return rivals.length === 0 && !setting.comparedWith && setting.has('each');
}

function bearsOut(fact: Fact, figure: Figure, setting: Setting, rivals: string[]): boolean {
  if (!isOfSort(fact, figure) || !suitsSensors(fact, setting) || !suitsWording(fact, figure, setting)) return false;
  if (isOwnedBy(fact, setting.beside)) return true;
  return (
    suitsImpliedNoun(fact, figure, setting) &&
    (fact.general ? mayBeGeneral : mayBeAnothers)(fact, figure, setting, rivals)
  );
}

/** Returns a function that finds the fact which a figure states. */
export function figureTracer(all: Fact[]): (figure: Figure, setting: Setting) => Fact | undefined {
  const facts = all
    .filter(({ value }) => Number.isFinite(value))
    .map((fact) => (fact.value < 0 ? { ...fact, value: -fact.value } : fact))
    .sort((a, b) => a.value - b.value);
  const sorts = new Set<string>();
  for (const { owners, dimension, nouns = [], needs, general } of facts) {
    if (needs === 'change' || needs === 'difference' || (general && dimension === 'count')) continue;
    const own = [dimension, ...(dimension === 'count' ? nouns : [])];
    for (const owner of owners) for (const sort of own) sorts.add(`${owner} ${sort}`);
  }
  return (figure, setting) => {
    const sort = figure.noun ?? figure.unit?.dimension ?? 'count';
    const rivals = setting.beside.filter((owner) => sorts.has(`${owner} ${sort}`));
    const size = figure.unit?.size ?? 1;
    for (const reading of figure.readings) {
      const [low, high] = rangeOf(reading, figure);
      const find = (scale: number, isWanted: (fact: Fact) => boolean) =>
        between(facts, ({ value }) => value, low / scale, high / scale).find(
          (fact) => isWanted(fact) && bearsOut(fact, figure, setting, rivals),
        );
      const stated = find(1, ({ dimension }) => dimension !== undefined);
      if (stated) return stated;
      // A number of no known dimension is taken to be in the unit that the prose gives it.
      const bare = find(size, ({ dimension }) => dimension === undefined);
      if (bare) return { ...bare, value: bare.value * size, dimension: figure.unit?.dimension ?? 'count' };
    }
    return undefined;
  };
}
