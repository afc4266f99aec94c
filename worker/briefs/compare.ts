import * as z from 'zod';
import { briefEventSchema } from '../../skylight/events/figures.ts';
import { type EventRecord, eventKey } from '../../skylight/events/record.ts';
import { briefEvent } from '../../skylight/events/tally.ts';
import { groupBy } from '../../skylight/group-by.ts';
import { DAY_MS, HOUR_MS } from '../../skylight/time/units.ts';

/** How long before the previous brief an event may have begun, and still be found late or corrected. */
export const LOOK_BACK_DAYS = 7;
/** The longest gap that one brief makes up for. */
export const CATCH_UP_DAYS = 31;

/** How far a conversation has been told of one topic. Times are epoch milliseconds. */
export const markSchema = z.object({
  /** When it was first looked at, and from when that first look counted. */
  opened: z.number(),
  floor: z.number(),
  /** The time of the last complete look whose post was confirmed. */
  until: z.number().optional(),
});
export type Mark = z.infer<typeof markSchema>;

/** An event as it was briefed. */
export const entrySchema = briefEventSchema.extend({
  id: z.string(),
  createdAt: z.string(),
  aoi: z.string().optional(),
  /** The name of the mark that it was briefed under. */
  mark: z.string(),
  /** Digests of the users whose searches have shown it. */
  seenBy: z.array(z.string()),
  /** The reply that carried it. */
  reply: z.string(),
  /** It has been reported as `unconfirmed`. */
  doubted: z.boolean().optional(),
});
export type Entry = z.infer<typeof entrySchema>;

export const correctionSchema = z.object({
  /** `unconfirmed`: it is no longer listed, and only another account could confirm that it is withdrawn. */
  kind: z.enum(['withdrawn', 'matched', 'unconfirmed']),
  entry: entrySchema,
  /** For `matched`: who it turned out to be. */
  vessels: briefEventSchema.shape.vessels.optional(),
});
export type Correction = z.infer<typeof correctionSchema>;

/** What a look-up by id came to. One that failed has no verdict. */
export type Verdict = EventRecord | 'withdrawn' | 'unconfirmed';

/** Detections are two topics, so that a brief of dark ones does not pass for a brief of all. */
export const topicOf = ({ type, dark }: EventRecord): string =>
  type === 'detection' ? (dark ? 'dark' : 'matched') : type;

export const coveredUntil = ({ until, floor }: Mark): number => until ?? floor;

/** The earliest start time that a look at this topic takes in. */
export function horizonOf(mark: Mark, now: number): number {
  return Math.max(coveredUntil(mark), now - CATCH_UP_DAYS * DAY_MS) - LOOK_BACK_DAYS * DAY_MS;
}

export function entryOf(event: EventRecord, about: Pick<Entry, 'mark' | 'seenBy' | 'reply'>): Entry {
  return { ...briefEvent(event), id: event.id, createdAt: event.createdAt, aoi: event.aoi?.id, ...about };
}

/**
 * Finds each entry's event. An id with a new timestamp still names the same event, but the rest of an id can be shared
 * by two meetings of the same vessels, so the times must agree too.
 */
export function pairUp(entries: readonly Entry[], events: readonly EventRecord[]): Map<Entry, EventRecord> {
  const pairs = new Map<Entry, EventRecord>();
  const unpaired = new Map(events.map((event) => [event.id, event]));
  function pair(entry: Entry, event: EventRecord | undefined): void {
    if (event && unpaired.delete(event.id)) pairs.set(entry, event);
  }
  for (const entry of entries) pair(entry, unpaired.get(entry.id));
  const byKey = groupBy([...unpaired.values()], ({ id }) => [eventKey(id)]);
  for (const entry of entries.filter((each) => !pairs.has(each))) {
    const apart = ({ time }: EventRecord): number => Math.abs(Date.parse(time) - Date.parse(entry.time));
    const [nearest] = (byKey.get(eventKey(entry.id)) ?? [])
      .filter((event) => unpaired.has(event.id) && (event.createdAt === entry.createdAt || apart(event) <= HOUR_MS))
      .sort((a, b) => apart(a) - apart(b));
    pair(entry, nearest);
  }
  return pairs;
}

/** Whether an event that has not been briefed is news under this mark. */
export function isNews({ time, createdAt }: EventRecord, mark: Mark, now: number): boolean {
  const began = Date.parse(time);
  return began >= horizonOf(mark, now) && (began >= mark.floor || Date.parse(createdAt) >= mark.opened);
}

export function correctionOf(entry: Entry, verdict: Verdict | undefined): Correction | undefined {
  if (verdict === undefined || (verdict === 'unconfirmed' && entry.doubted)) return undefined;
  if (typeof verdict === 'string') return { kind: verdict, entry };
  if (!entry.dark || verdict.dark !== false) return undefined;
  return { kind: 'matched', entry, vessels: briefEvent(verdict).vessels };
}
