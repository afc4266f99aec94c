import type { Position } from '../../../skylight/geo/position.ts';
import type { Cue } from './cues.ts';
import type { Dimension, Noun } from './lexicon.ts';
import type { Stamp } from './stamps.ts';

/** Whom a value is about, and how it may be used. */
export interface Scope {
  /** As `owners.ts` spells them. */
  owners: string[];
  /** The vessel that the whole result is about, such as the carrier in a list of its partners. */
  parties?: string[];
  /** It is about the whole result, so it may be stated without naming an owner. */
  general: boolean;
  /** It may be stated only beside words of this sort. */
  needs?: Cue;
  /** It is one sensor's, and may not be given for another. */
  sensor?: string;
  /** One of many such values in a result, so that no figure is expected to be it. */
  isIncidental?: boolean;
}

export const GENERAL: Scope = { owners: [], general: true };

export interface Fact extends Scope {
  value: number;
  /** Absent when the source did not say, as with a bare number or a script's own key. */
  dimension?: Dimension;
  /** What a count may be said to be of. Absent when that is not known. */
  nouns?: Noun[];
  /** The type that all of its result's events are of, so that the words for that type describe it too. */
  eventType?: Cue;
  /** The same for counts that stand under one key in one list, and so may be added. */
  column?: string;
  /** The same count in the other periods or results. */
  compared?: number[];
  /** The values that a share or a change was worked out from. */
  operands?: number[];
  /** Its result's place in the session. Absent for a constant, and for what a person wrote. */
  result?: number;
  /** It counts only the few records that the summary shows. */
  isSample?: boolean;
  /** How many records were added up to make it. */
  members?: number;
  /** A script returned it. */
  isComputed?: boolean;
  /** A constant, which is quoted and not rounded. */
  isExact?: boolean;
}

export const sharesNoun = (a: Fact, b: Fact): boolean =>
  !a.nouns || !b.nouns || a.nouns.some((noun) => b.nouns?.includes(noun));

export const isOfDetections = ({ nouns }: Fact): boolean => nouns?.[0] === 'detection' || nouns?.[0] === 'dark';

export interface Moment extends Scope {
  milliseconds: number;
}

export type Fix = Scope & Partial<Position>;

/** Everything that prose may state. */
export interface Ledger {
  now: number;
  links: Set<string>;
  identifiers: Set<string>;
  /** By name in lower case, the owners that it stands for. A place has none. */
  names: Map<string, Set<string>>;
  /** Every run of up to four words in known text. */
  phrases: Set<string>;
  flags: Set<string>;
  /** The flag of the country whose waters were last searched, as an owner. */
  homeFlag?: string;
  facts: Fact[];
  /** The facts that are a result's whole count or window, oldest first. */
  totals: Fact[];
  moments: Moment[];
  /** Dates and times that are not whole instants. */
  stamps: Stamp[];
  timeZones: Set<string>;
  fixes: Fix[];
}

export function emptyLedger(now: number): Ledger {
  return {
    now,
    links: new Set(),
    identifiers: new Set(),
    names: new Map(),
    phrases: new Set(),
    flags: new Set(),
    facts: [],
    totals: [],
    moments: [],
    stamps: [],
    timeZones: new Set(),
    fixes: [],
  };
}
