import { isWaivable } from './cues.ts';
import { type Figure, isCount, isLimit } from './figure.ts';
import { type Fact, isOfDetections } from './ledger.ts';
import { isOptical, type Noun } from './lexicon.ts';
import { isOwnedBy, kindOfOwner } from './owners.ts';
import { isDistinctive, isWritingOf } from './rounding.ts';
import type { Setting } from './setting.ts';

/**
 * How well the words around a figure describe a fact, whatever the two values are. Each aspect adds points where the
 * words name it, takes some off where they leave it unsaid, and rules the fact out where they contradict it.
 */

export const CONTRADICTED = Number.NEGATIVE_INFINITY;
/** The words name what it is. */
export const NAMED = 2;
/** The words can hardly mean anything else. */
export const PINNED = 3;

type Aspect = (fact: Fact, figure: Figure, setting: Setting) => number;

export function agreesInUnit({ dimension, nouns, needs }: Fact, { unit, noun, readings }: Figure): boolean {
  if (unit) return (dimension ?? unit.dimension) === unit.dimension && (!noun || !nouns || nouns.includes(noun));
  // A number without its unit is a count, unless it has decimals or three digits.
  const isLong = readings.some(({ value, step }) => step < 1 || (value >= 100 && needs !== 'window'));
  return (dimension ?? 'count') === 'count' || (isLong && dimension !== 'percent');
}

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

const things: Aspect = (fact, figure, setting) => {
  const { nouns, needs } = fact;
  if (!isCount(figure)) return 0;
  // Detections are events to Skylight, but seldom to a reader.
  if (figure.noun) return figure.noun === 'event' && isOfDetections(fact) ? 0 : 1;
  if (!nouns || ((needs === 'other' || needs === 'fixes') && setting.has(needs))) return 0;
  // In "30 detections, 10 of them dark" the 10 counts detections.
  if (setting.noun) return nouns.includes(setting.noun) ? 1 : -3;
  const isAmong = (named: Noun[]) => named.some((noun) => nouns.includes(noun));
  if (isAmong(setting.nouns) || setting.recalledNouns.length === 0) return 0;
  // In "Chinese vessels had 12" the vessels are not what is counted.
  if (!fact.general && isOwnedBy(fact, setting.holders) && !setting.prior?.noun) return 0;
  if (!isAmong(setting.recalledNouns)) return -2;
  return setting.nouns.length === 0 || isOwnedBy(fact, setting.holders) || setting.sensors.includes(fact.sensor ?? '')
    ? 0
    : -2;
};

function picksLeaders(members: number | undefined, { has, beside, recalled, prior, next }: Setting): boolean {
  const isCounted = [prior, next].some((other) => other && isWritingOf(other, Number(members)));
  return isCounted || has('selection', 'sentence') || new Set([...beside, ...recalled]).size > 1;
}

function cued({ needs, nouns, members }: Fact, figure: Figure, setting: Setting): number {
  if (!needs) return 0;
  if (needs === 'window') return setting.isPeriod ? PINNED : setting.has('window') ? 0 : CONTRADICTED;
  if (needs === 'searched' && setting.has(needs)) return setting.isPeriod || setting.isRadius ? PINNED : 0;
  // However it is worded, a radius stands by what was found inside it: "4 vessels in 50 nm".
  const isByFinding = !setting.isAttached && (setting.nouns.length > 0 || setting.has('sole'));
  if (needs === 'searched' && !isCount(figure) && (isLimit(figure) || isByFinding)) return 0;
  if (needs === 'threshold' && setting.isThreshold) return PINNED;
  if (needs === 'activity' && (setting.isPeriod || setting.isThreshold)) return CONTRADICTED;
  // "In all" is more often said of the whole than of its leaders.
  if (needs === 'leaders' && setting.has(needs) && !picksLeaders(members, setting)) return -2;
  if (needs === 'threshold' && isLimit(figure)) return setting.has('gap', 'sentence') ? PINNED : 0;
  // "The last 13 hours are not in yet" is the age of the newest data, and not the window.
  if (needs === 'age' && setting.isPeriod && setting.has('delay')) return PINNED;
  if (
    needs === 'untracked' &&
    setting.isPeriod &&
    (setting.has(needs) || setting.has('delay') || setting.has('unseen'))
  )
    return PINNED;
  if (needs === 'difference' && setting.isDifference) return PINNED;
  if (setting.descriptions.includes(needs)) return needs === 'image' && isCount(figure) ? 0 : NAMED;
  // A note does not say what it counts, nor a share what it leaves out, so the cue must do.
  if (setting.has(needs)) return !nouns && (needs === 'missing' || needs === 'earlier') ? NAMED : 0;
  // What a filter left out is the difference between two results.
  if (needs === 'difference' && setting.isOthers && isCount(figure)) return 0;
  if (needs === 'foreign' && setting.question.sorts.includes(needs)) return 0;
  if (!isWaivable(needs)) return CONTRADICTED;
  // These pick out no sort of thing, so their words count for nothing from further off.
  if (needs === 'selection' || needs === 'leaders' || needs === 'fixes') return -4;
  return setting.has(needs, 'sentence') ? -1 : setting.has(needs, 'passage') ? -2 : -3;
}

const wording: Aspect = (fact, figure, setting) => {
  const { needs, isExact, dimension } = fact;
  if (isExact) {
    if (!isQuoted(fact, figure) || (needs && !setting.has(needs))) return CONTRADICTED;
    return needs && setting.isPeriod ? PINNED : 0;
  }
  // A figure with a sign is a change, and one in "from 77 to 70" is not.
  if (needs === 'difference' ? setting.comparedWith : figure.isSigned && dimension === 'count') return CONTRADICTED;
  // A measure that the person gave, or a count that a script was written to get, is what the answer is about.
  if (isCount(figure) ? fact.isComputed && fact.general : fact.result === undefined && dimension) return PINNED;
  // "It declared 2, but 7 are on record" quotes the person's count beside its rival.
  if (fact.result === undefined && setting.has('declared')) return PINNED;
  // "The 9 people in the water" are counted by the person, and by no result.
  if (fact.result === undefined && !fact.nouns && !figure.noun && setting.has('people')) return PINNED;
  return cued(fact, figure, setting);
};

/** Words for a type describe every count of a result that has no other, and so do not tell those counts apart. */
export const searchedType: Aspect = ({ eventType, needs }, _, { descriptions }) =>
  eventType && eventType !== needs && descriptions.includes(eventType) ? NAMED : 0;

const sensor: Aspect = ({ sensor: own, needs, nouns }, figure, { sensors, recalledSensors }) => {
  // What all sensors covered together is not what radar did, and the other way round.
  if (!own) return needs === 'image' && sensors.length === 1 ? (isCount(figure) ? -2 : CONTRADICTED) : 0;
  if (sensors.includes(own)) return NAMED;
  if (sensors.includes('optical') && isOptical(own)) return 0;
  if (sensors.length > 0) return isCount(figure) ? -5 : CONTRADICTED;
  if (recalledSensors.includes(own)) return 0;
  return nouns?.[0] === 'image' && recalledSensors.length === 0 ? -2 : isCount(figure) ? -1 : 0;
};

const owner: Aspect = (fact, figure, setting) => {
  const { holders, beside, isWhole } = setting;
  if (isOwnedBy(fact, holders)) return isCount(figure) ? (isWhole ? 0 : PINNED) : 1;
  if (fact.general) return 0;
  const isHeld = namesKindOf(fact, holders);
  if (isOwnedBy(fact, beside)) return isHeld ? -1 : isCount(figure) && kindOfOwner(fact.owners[0]) !== 'cell' ? 0 : 1;
  if (isHeld) return setting.has('rest') ? -2 : CONTRADICTED;
  return unnamedOwner(fact, figure, setting);
};

const namesKindOf = ({ owners: [own] }: Fact, named: string[]): boolean =>
  named.some((each) => kindOfOwner(each) === kindOfOwner(own));

/** For a fact whose owner is not named beside the figure. */
const unnamedOwner: Aspect = (fact, figure, setting) => {
  const { beside, recalled, around, has } = setting;
  const [kind, namesAnother] = [kindOfOwner(fact.owners[0]), namesKindOf(fact, beside)];
  if (kind === 'day') {
    if (!namesAnother && has('series')) return 0;
    // "From the 6th to the 9th" takes in days that it does not name.
    return namesKindOf(fact, around) || has('day') || has('week', 'line') ? -1 : -3;
  }
  if (kind === 'cell') return has('each') || (!namesAnother && setting.nouns.includes('cell')) ? 0 : -1;
  if (namesAnother) {
    const mayHaveMovedOn = setting.isRemoved && (isCount(figure) || kind !== 'vessel');
    return mayHaveMovedOn || has('rest', 'sentence') ? -1 : -3;
  }
  if (isOwnedBy(fact, setting.question.flags)) return 0;
  if (isOwnedBy(fact, recalled)) return isCount(figure) && has('rest') ? -1 : 0;
  // "The nearest is 3 nm off" and "the others had 5 each" name nobody.
  if (!isCount(figure) && fact.dimension !== 'percent') return 0;
  if (has('each')) return figure.noun && !setting.isSelection && !figure.hedge ? -1 : 0;
  return isOwnedBy(fact, around) ? -1 : -3;
};

/** A count is compared with the same count in another period, and a share or change stands by what it is made of. */
const company: Aspect = ({ value, compared, operands, nouns }, figure, { comparedWith, prior, isApposed }) => {
  const isAmong = (values: number[], other?: Figure) => other?.readings.some(({ value }) => values.includes(value));
  if (!operands && comparedWith && isCount(figure)) {
    if (compared && isAmong(compared, comparedWith)) return NAMED;
    return isAmong([value], comparedWith) ? -3 : 0;
  }
  if (!operands) return 0;
  return isApposed && isAmong(operands, prior) && (!prior?.noun || !nouns || nouns.includes(prior.noun)) ? NAMED : 0;
};

export function fitOf(fact: Fact, figure: Figure, setting: Setting): number {
  if (!agreesInUnit(fact, figure)) return CONTRADICTED;
  let fit = 0;
  for (const aspect of [things, owner, sensor, company, wording, searchedType]) {
    fit += aspect(fact, figure, setting);
    if (fit === CONTRADICTED) break;
  }
  // A count of the few records shown is no finding, so it is not taken for one.
  if (fact.isSample) return setting.has('moment') || setting.has('selection') ? Math.min(fit, 0) : CONTRADICTED;
  if (fact.needs === 'moment') return Math.min(fit, 0);
  // A figure of several digits seldom equals a fact by chance, so less needs to be said.
  return fit < 0 && isDistinctive(figure) ? Math.min(0, fit + 2) : fit;
}
