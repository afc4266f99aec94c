import { digest } from '../../core/digest.ts';
import { type Failure, upstreamFailed } from '../../skylight/errors.ts';
import { type EventRecord, eventRecordSchema } from '../../skylight/events/record.ts';
import type { Summary } from '../../skylight/result.ts';
import { toIso } from '../../skylight/time/units.ts';
import { isDarkOnly, type Kind, typesOf } from '../commands/search-grammar.ts';
import type { Turn } from '../sessions/turn.ts';
import {
  type Correction,
  correctionOf,
  coveredUntil,
  type Entry,
  entryOf,
  horizonOf,
  isNews,
  type Mark,
  pairUp,
  topicOf,
  type Verdict,
} from './compare.ts';
import type { Ledger, Tidings } from './ledger.ts';
import { readResult, verify } from './verify.ts';

export interface Plan {
  /** The area, the vessels or both, as flags of `events search`. */
  flags: string[];
  kinds: Kind[];
  /** Keeps the marks of alerts that share a ledger apart. */
  markPrefix: string;
  /** The mark of a topic that has none yet. */
  firstMark: Mark;
  /** Reads only what has changed since then, which is cheap but shows no withdrawal. */
  updatedSince?: number;
  wants?(event: EventRecord): boolean;
  /** Lends the ledger, to be changed in one step. */
  withLedger<T>(change: (ledger: Ledger) => T): Promise<T>;
  /** Divides what is to be told among posts. Each is then reserved. */
  divide(tidings: Tidings): Tidings[];
}

export type FreshEvent = EventRecord & { late: boolean };

export interface Changes {
  /** The search over the whole look-back. */
  summary: Summary;
  /** Newest first. */
  fresh: FreshEvent[];
  corrections: Correction[];
  /** How many briefed events could not be looked up. */
  unchecked: number;
  /** How many new events and corrections another post is about to carry. */
  elsewhere: number;
  posts: Tidings[];
}

export interface Survey {
  /** How far the least recently told topic had been covered, and from when events were read. */
  since: number;
  horizon: number;
  found: Changes | { failure: Failure };
}

/** The topics that the kinds stand for, and the flags that find them. A dark detection is followed once it is matched. */
function topicsOf(kinds: Kind[]): { topics: string[]; flags: string[] } {
  const types = typesOf(kinds);
  const detections = isDarkOnly(kinds) ? ['dark'] : ['dark', 'matched'];
  return {
    flags: types.flatMap((type) => ['--type', type]),
    topics: types.flatMap((type) => (type === 'detection' ? detections : [type])),
  };
}

/** Searches the whole look-back, compares it with the ledger, and reserves what the conversation is yet to be told. */
export async function survey(turn: Turn, plan: Plan): Promise<Survey> {
  const [now, reply, viewer] = [turn.now.getTime(), turn.request.id, digest(turn.user)];
  const { topics, flags } = topicsOf(plan.kinds);
  const names = topics.map((topic) => plan.markPrefix + topic);
  // Opened before the search, so that if this one fails the next still reaches back as far.
  const before = await plan.withLedger((ledger) => {
    for (const name of names) ledger.marks[name] ??= { ...plan.firstMark };
    return ledger;
  });
  const marks = new Map(Object.entries(before.marks).filter(([name]) => names.includes(name)));
  const since = Math.min(...[...marks.values()].map(coveredUntil));
  const horizon = Math.min(...[...marks.values()].map((mark) => horizonOf(mark, now)));

  const isThorough = plan.updatedSince === undefined;
  const changed = plan.updatedSince === undefined ? [] : ['--updated-since', toIso(plan.updatedSince)];
  const [outcome] = await turn.workbench.run([
    ['events', 'search', ...plan.flags, ...flags, '--from', toIso(horizon), ...changed],
  ]);
  const result = await readResult(turn, outcome, eventRecordSchema);
  if (!result) {
    const { failure } = outcome?.type === 'failure' ? outcome : upstreamFailed('bad_response', 'No result came.');
    return { since, horizon, found: { failure } };
  }
  const { records: events, details: _, ...summary } = result;

  const isFollowed = ({ mark, time }: Entry): boolean => marks.has(mark) && Date.parse(time) >= horizon;
  const listed = pairUp(before.entries, events);
  const missing = isThorough ? before.entries.filter((entry) => isFollowed(entry) && !listed.has(entry)) : [];
  const verdicts = await verify(turn, missing);
  const unchecked = missing.length - verdicts.size;

  const found = await plan.withLedger((ledger): Changes => {
    // This reply's own reservation is that of an earlier attempt.
    const others = ledger.reserved.filter((held) => !held.reply.startsWith(reply));
    const onTheirWay = others.flatMap(({ briefed }) => briefed);
    const pairs = pairUp([...ledger.entries, ...onTheirWay], events);
    const known = new Set(pairs.values());
    const fresh = events.flatMap((event): FreshEvent[] => {
      const mark = marks.get(plan.markPrefix + topicOf(event));
      const isFresh = mark && !known.has(event) && isNews(event, mark, now) && (plan.wants?.(event) ?? true);
      return isFresh ? [{ ...event, late: Date.parse(event.time) < coveredUntil(mark) }] : [];
    });
    for (const entry of pairs.keys()) entry.seenBy = [...new Set([...entry.seenBy, viewer])];

    const verdictOn = (entry: Entry): Verdict | undefined => pairs.get(entry) ?? verdicts.get(entry.id);
    const due = ledger.entries.filter(isFollowed).flatMap((entry) => correctionOf(entry, verdictOn(entry)) ?? []);
    const beingCorrected = new Set(others.flatMap((held) => held.corrections.map(({ entry }) => entry.id)));
    const corrections = due.filter(({ entry }) => !beingCorrected.has(entry.id));
    const held = onTheirWay.filter((entry) => pairs.has(entry) && marks.has(entry.mark));
    const elsewhere = held.length + due.length - corrections.length;

    const briefed = fresh.map((event) =>
      entryOf(event, { mark: plan.markPrefix + topicOf(event), seenBy: [viewer], reply }),
    );
    const isWhole = isThorough && summary.complete && unchecked === 0 && elsewhere === 0;
    const posts = plan.divide({ reply, briefed, corrections, covers: isWhole ? names : [], at: now });
    ledger.reserved = [...others, ...posts.map((post) => ({ ...post, reservedAt: Date.now() }))];
    return { summary, fresh, corrections, unchecked, elsewhere, posts };
  });
  return { since, horizon, found };
}
