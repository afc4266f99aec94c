import type { Box } from './geometry.ts';
import type { EventRecord, FrameRecord, Identity, PositionRecord, SubpathRecord } from './records.ts';

/** An event from birth to withdrawal. Times are epoch milliseconds. */
export interface EventLife {
  /** Oldest first. The API shows the newest version that has been published. */
  versions: { publishedAt: number; record: EventRecord }[];
  withdrawnAt?: number;
}

/** What a search needs. A world may return more than this, never less: the caller filters. */
export interface Scope {
  from: number;
  to: number;
  /** Lower bound on `updatedAt`. */
  updatedFrom?: number;
  box?: Box;
  mmsis?: string[];
  ids?: string[];
  types?: string[];
}

/** The data behind the API. It knows nothing of accounts, filters, paging or retention. */
export interface World {
  events(scope: Scope): EventLife[];
  frames(scope: Scope, now: number): FrameRecord[];
  subpaths(scope: Scope, now: number): SubpathRecord[];
  positions(now: number): PositionRecord[];
  identities(): Identity[];
}

/** The record that the API shows at `now`, if any. */
export function recordAt({ versions, withdrawnAt = Infinity }: EventLife, now: number): EventRecord | undefined {
  return now < withdrawnAt ? versions.findLast(({ publishedAt }) => publishedAt <= now)?.record : undefined;
}
