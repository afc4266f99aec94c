import type { Place } from './sheet.ts';

/** As much of a date and a time of day as was written. */
export interface Stamp {
  year?: number;
  month?: number;
  day?: number;
  /** From 0, Sunday. */
  weekday?: number;
  /** Since midnight. */
  minutes?: number;
  /** `local` is the reader's zone; a number is minutes ahead of UTC. */
  zone?: 'local' | number;
}

export interface Time extends Place {
  /** Several when, as in `03/04`, the order is ambiguous. */
  readings: Stamp[];
  /** French writes 14 h 30 both for a time of day and for a duration. */
  hours?: number;
  /** It is out of order in its range or list of days, as the second is in "9 to 8 March". */
  isDisordered?: boolean;
}

export const DAY_MINUTES = 1440;
