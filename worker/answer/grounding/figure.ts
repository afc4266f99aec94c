import type { Hedge, Noun, Unit } from './lexicon.ts';
import type { Place } from './sheet.ts';

/** `step` is the size of the last digit written. Both are in the dimension's own unit. */
export interface Reading {
  value: number;
  step: number;
}

export interface Figure extends Place {
  /** Several when the number format or the unit is ambiguous. */
  readings: Reading[];
  /** Absent for a bare number, which may be of any dimension. */
  unit?: Unit;
  noun?: Noun;
  /** No word follows that could be the thing counted, as in "10 of them". */
  isElliptical?: boolean;
  isSpelled?: boolean;
  /** It has a sign, as a change has. */
  isSigned?: boolean;
  hedge?: Hedge;
}

export const isCount = ({ unit }: Figure): boolean => (unit?.dimension ?? 'count') === 'count';
/** It is given as a bound: "under 20 nm", "at least 3". */
export const isLimit = ({ hedge }: Figure): boolean => hedge !== undefined && hedge !== 'about';

export const scaled = ({ value, step }: Reading, size: number): Reading => ({ value: value * size, step: step * size });
