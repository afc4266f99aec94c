import type { Cue } from './cues.ts';
import type { Fact } from './ledger.ts';
import { type Dimension, METRE } from './lexicon.ts';

const TAUGHT: [Dimension | undefined, values: number[], needs?: Cue][] = [
  // A rendezvous, the reach of an AIS match, a night-lights pixel, and the breadth of an EEZ.
  ['distance', [250 * METRE, 1500 * METRE, 750 * METRE, 200]],
  ['distance', [12, 24], 'limit'],
  ['distance', [10 * METRE, 15 * METRE], 'sensor'],
  ['duration', [15 / 60, 30 / 60], 'meeting'],
  ['duration', [2], 'gap'],
  ['duration', [1 / 4, 1 / 3, 1, 2, 2.5, 3, 4, 6, 7, 24], 'delay'],
  // The fishing model's precision: overall, for fishing vessels, and for those of unknown type.
  ['percent', [71, 90, 50], 'accuracy'],
  // UNCLOS, the fish stocks agreement, the plan of action on IUU fishing, and the port State agreement.
  [undefined, [1982, 1995, 2001, 2009, 2016], 'law'],
  ['duration', [540 * 24], 'retention'],
  ['duration', [24], 'token'],
  // The antimeridian, and the default side of a grid's cell.
  ['angle', [180, 0.25]],
  // The largest AOI that can raise entry events, and how long an entry is followed.
  ['area', [1_000_000]],
  ['duration', [72], 'entry'],
  [undefined, [16, 70], 'radio'],
  [undefined, [7, 9], 'digits'],
];

/** Documented figures, which need no query. The small ones would excuse too much unless their topic is named. */
export const CONSTANTS: Fact[] = TAUGHT.flatMap(([dimension, values, needs]) =>
  values.map((value) => ({ value, dimension, needs, owners: [], general: true, isExact: true })),
);
