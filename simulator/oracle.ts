import type { Account } from './accounts.ts';
import { visibleTo } from './event-search.ts';
import type { EventRecord, EventType, Identity } from './records.ts';
import { instant, RETENTION } from './time.ts';
import { type EventLife, recordAt, type World } from './world.ts';

interface OracleQuery {
  /** Events that start in `[from, to)`. */
  from: Date | string;
  to: Date | string;
  types?: EventType[];
  /** Adds the entry and speed events of this account's AOIs. */
  username?: string;
}

/** The truth at the clock's time, without area filters, paging or HTTP, for a test to compare an answer with. */
export interface Oracle {
  /** What the API shows now. */
  events(query: OracleQuery): EventRecord[];
  /** Events that were shown and are now gone, as they last looked. */
  withdrawn(query: OracleQuery): EventRecord[];
  /** Events that have started but are still to be published, as they will first look. */
  late(query: OracleQuery): EventRecord[];
  vessels(): Identity[];
}

export function createOracle(world: World, accounts: Account[], clock: () => number): Oracle {
  const list =
    (pick: (life: EventLife, now: number) => EventRecord | undefined) =>
    ({ types, username, ...window }: OracleQuery): EventRecord[] => {
      const now = clock();
      const from = Math.max(new Date(window.from).getTime(), now - RETENTION);
      const to = Math.min(new Date(window.to).getTime(), now + 1);
      return world
        .events({ from, to, types })
        .flatMap((life) => pick(life, now) ?? [])
        .filter(({ start }) => instant(start.time) >= from && instant(start.time) < to)
        .filter(({ eventType }) => !types || types.includes(eventType))
        .filter(visibleTo(username, accounts));
    };
  return {
    events: list(recordAt),
    withdrawn: list((life, now) =>
      life.withdrawnAt !== undefined && life.withdrawnAt <= now ? recordAt(life, life.withdrawnAt - 1) : undefined,
    ),
    late: list(({ versions: [first] }, now) => (first && first.publishedAt > now ? first.record : undefined)),
    vessels: () => world.identities(),
  };
}
