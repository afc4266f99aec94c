import * as z from 'zod';
import type { Backbone } from '../../core/backbone.ts';
import { type Address, addressSchema, personSchema } from '../../core/request.ts';
import type { Write } from '../../core/store.ts';
import { DAY_MS } from '../../skylight/time/units.ts';
import { withLock } from '../lock.ts';
import { CATCH_UP_DAYS, correctionSchema, entrySchema, horizonOf, LOOK_BACK_DAYS, markSchema } from './compare.ts';

const KEEP_LEDGER = { ttlSeconds: (CATCH_UP_DAYS + LOOK_BACK_DAYS * 2) * 24 * 3600 };
const KEEP_DISPATCH = { ttlSeconds: 7 * 24 * 3600 };
/** How long a reservation holds while its post has not been queued. A turn that was stopped never queues it. */
const UNQUEUED_MS = 60_000;

/** What one post tells a conversation. */
const tidingsSchema = z.object({
  reply: z.string(),
  briefed: z.array(entrySchema),
  corrections: z.array(correctionSchema),
  /** The marks that move to `at`. */
  covers: z.array(z.string()),
  at: z.number(),
});
export type Tidings = z.infer<typeof tidingsSchema>;

/** What a conversation has been told about one area, or by its alerts. */
const ledgerSchema = z.object({
  marks: z.record(z.string(), markSchema),
  entries: z.array(entrySchema),
  /** Where to reply to each post that carried an entry. */
  threads: z.record(z.string(), addressSchema),
  /** Posts on their way, whose events no other post may carry. */
  reserved: z.array(tidingsSchema.extend({ reservedAt: z.number() })),
});
export type Ledger = z.infer<typeof ledgerSchema>;

/** Stored in the commit that queues a post, and so true of the attempt that won. Its receipt is settled against it. */
const dispatchSchema = z.object({
  told: z.object({ ledger: z.string(), tidings: tidingsSchema }).optional(),
  /** The run of a digest or alert that it belongs to, or else who asked for it. */
  run: z.object({ key: z.string(), dueAt: z.number() }).optional(),
  asker: personSchema.optional(),
});
export type Dispatch = z.infer<typeof dispatchSchema>;

export const emptyLedger = (): Ledger => ({ marks: {}, entries: [], threads: {}, reserved: [] });

export const dispatchRecord = (reply: string): string => `dispatch:${reply}`;

export function dispatchWrites({ store }: Backbone, reply: string, dispatch: Dispatch): Write[] {
  return store.writes(dispatchRecord(reply), dispatch, KEEP_DISPATCH);
}

export function loadDispatch({ store }: Backbone, reply: string): Promise<Dispatch | undefined> {
  return store.get(dispatchRecord(reply), dispatchSchema);
}

export async function loadLedger(backbone: Backbone, name: string): Promise<Ledger> {
  const ledger = (await backbone.store.get(`ledger:${name}`, ledgerSchema)) ?? emptyLedger();
  const reserved = await Promise.all(
    ledger.reserved.map(async (held) => {
      const queued = (await loadDispatch(backbone, held.reply))?.told?.tidings;
      return queued || Date.now() - held.reservedAt < UNQUEUED_MS ? [{ ...held, ...queued }] : [];
    }),
  );
  return { ...ledger, reserved: reserved.flat() };
}

/** Lets `change` alter the ledger while nobody else can. */
export function changeLedger<T>(backbone: Backbone, name: string, change: (ledger: Ledger) => T): Promise<T> {
  return withLock(backbone, `ledger:${name}`, async () => {
    const ledger = await loadLedger(backbone, name);
    const changed = change(ledger);
    await backbone.store.set(`ledger:${name}`, ledger, KEEP_LEDGER);
    return changed;
  });
}

/** Keeps a reservation from lapsing while its post is still being written. */
export async function whileReserved<T>(backbone: Backbone, name: string, reply: string, work: Promise<T>): Promise<T> {
  const renew = ({ reserved }: Ledger): void => {
    for (const held of reserved) if (held.reply === reply) held.reservedAt = Date.now();
  };
  const renewal = setInterval(() => {
    changeLedger(backbone, name, renew).catch((err: unknown) => backbone.log.warn({ err }, 'a reservation may lapse'));
  }, UNQUEUED_MS / 3);
  try {
    return await work;
  } finally {
    clearInterval(renewal);
  }
}

export function release(ledger: Ledger, reply: string): void {
  ledger.reserved = ledger.reserved.filter((held) => held.reply !== reply);
}

/** Records what the conversation has now been told. Safe to repeat. */
export function record(ledger: Ledger, { reply, briefed, corrections, covers, at }: Tidings, thread?: Address): void {
  const entries = new Map([...briefed, ...ledger.entries].map((entry) => [entry.id, entry]));
  for (const { kind, entry } of corrections) {
    // A withdrawn event that comes back is news again.
    if (kind === 'withdrawn') entries.delete(entry.id);
    else Object.assign(entries.get(entry.id) ?? {}, kind === 'matched' ? { dark: false } : { doubted: true });
  }
  for (const [name, mark] of Object.entries(ledger.marks)) {
    if (covers.includes(name)) mark.until = Math.max(at, mark.until ?? at);
  }
  // By the oldest topic, since a detection can change its topic; and a day later, since a revision can move a start.
  const oldest = Math.min(...Object.values(ledger.marks).map((mark) => horizonOf(mark, at))) - DAY_MS;
  ledger.entries = [...entries.values()].filter(({ time }) => Date.parse(time) >= oldest);
  const carriers = new Set(ledger.entries.map((entry) => entry.reply));
  const threads = Object.entries({ ...ledger.threads, ...(thread && { [reply]: thread }) });
  ledger.threads = Object.fromEntries(threads.filter(([carrier]) => carriers.has(carrier)));
}
