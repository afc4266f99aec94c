import type { Figure, Reading } from './figure.ts';

const EPSILON = 1e-9;
const ROUND = /^(?:\d*[05]|[1237]|12|14|24|48|72)(?![\d.,])|^[a-z]/;
const SMALL = 5;
const DISTINCTIVE = 20;

/** The true values that a figure is a fair way of writing. Only a hedge, such as "about", widens a count. */
export function rangeOf({ value, step }: Reading, { hedge, unit }: Figure): [low: number, high: number] {
  const digits = Math.round(value / step);
  const roundness = digits === 0 ? 1 : ([1000, 100, 50, 10, 5].find((round) => digits % round === 0) ?? 1);
  const isWhole = unit?.dimension === 'count' && step === 1;
  const half = (isWhole ? 0 : step / 2) + EPSILON;
  const loose = Math.min(step * roundness, value * 0.2);
  const beyond = Math.max(loose, isWhole ? 0 : step) - EPSILON;
  if (hedge === 'over' || (hedge === 'least' && unit && !isWhole))
    return [value - Math.min(half, value * 0.05), value + Math.max(beyond, half)];
  if (hedge === 'under' || (hedge === 'within' && unit && !isWhole))
    return [value - Math.max(beyond, half), value + half];
  const isRounded = hedge === 'about' || (!isWhole && roundness >= 100 && digits > 1000);
  const margin = isRounded ? Math.max(half, loose / 2) : half;
  // A bare 1 does not stand for a half.
  return [value - (digits === 1 && step >= 1 ? Math.min(margin, value / 4) : margin), value + margin];
}

export function isWritingOf(figure: Figure, value: number): boolean {
  return figure.readings.some((reading) => {
    const [low, high] = rangeOf(reading, figure);
    return value >= low && value <= high;
  });
}

/** As a limit or a period is, that somebody chose. */
export const isRound = ({ text }: Figure): boolean => ROUND.test(text);

/** Results are full of the numbers up to five, so a wrong figure often equals one of them by chance. */
export const isSmall = ({ readings }: Figure): boolean =>
  readings.every(({ value, step }) => value / step < SMALL + 0.5);

/** A figure with enough digits seldom equals a fact by chance, so it needs less support from the words around it. */
export function isDistinctive({ readings, unit, hedge }: Figure): boolean {
  const { dimension = 'count', size = 1 } = unit ?? {};
  return readings.some(
    ({ value, step }) => value / step >= DISTINCTIVE && (step < size || (dimension === 'count' && hedge !== 'about')),
  );
}
