import type { Fact, Ledger } from './ledger.ts';

/** A count, and a name that it shares with the same count of another period or result, if it has one. */
export interface Count {
  series: string;
  fact: Fact;
}

/** One pass over one result. */
export interface Walk {
  ledger: Ledger;
  /** The result's place in the session. */
  run: number;
  /** True of a value that the model supplied itself. */
  isEcho(value: string | number): boolean;
  /** A script names its own keys, so they say less than the CLI's do. */
  isScript?: boolean;
  /** How many records the result has. A list of as many is no sample. */
  total?: number;
  counts: Count[];
}
