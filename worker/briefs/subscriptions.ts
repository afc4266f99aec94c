import * as z from 'zod';
import type { Backbone } from '../../core/backbone.ts';
import { digest } from '../../core/digest.ts';
import { languageSchema } from '../../core/language.ts';
import { addressSchema, audienceSchema, conversationOf, personSchema, userOf } from '../../core/request.ts';
import type { Write } from '../../core/store.ts';
import { namedAreaSchema } from '../channels/channel.ts';
import { KINDS } from '../commands/search-grammar.ts';
import { withLock } from '../lock.ts';
import type { Services } from '../services.ts';
import { scheduleSchema } from './schedule.ts';

const kindSchema = z.enum(['digest', 'alert']);

const subjectSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('area'), area: namedAreaSchema, kinds: z.array(z.enum(KINDS)) }),
  z.object({ type: z.literal('watched'), area: namedAreaSchema.optional(), kinds: z.array(z.enum(KINDS)) }),
  z.object({ type: z.literal('question'), text: z.string() }),
]);
export type Subject = z.infer<typeof subjectSchema>;

/** A digest or an alert: what is posted where and when, with whose token and on whose consent. */
export const subscriptionSchema = z.object({
  kind: kindSchema,
  /** What people call it. A conversation never uses one twice. */
  number: z.number(),
  subject: subjectSchema,
  schedule: scheduleSchema,
  address: addressSchema,
  /** Only in a chat without threads, where every post belongs to the one history. */
  threadKey: z.string().optional(),
  owner: personSchema,
  /** Who could read the conversation when the owner last consented. */
  audience: audienceSchema,
  language: languageSchema,
  /** The request that made it, whose turn may run twice. */
  madeBy: z.string(),
  madeAt: z.number(),
  paused: z.enum(['by_person', 'audience_changed', 'gone', 'forgotten']).optional(),
  health: z.object({
    lastPost: z.string().optional(),
    /** An alert's last complete check, and the last that read the whole look-back. */
    checkedAt: z.number().optional(),
    thoroughAt: z.number().optional(),
    /** Whether the conversation has been told that an alert cannot check, and the owner that a post failed. */
    toldBlind: z.boolean().optional(),
    toldUndelivered: z.boolean().optional(),
  }),
});
export type Subscription = z.infer<typeof subscriptionSchema>;

const rosterSchema = z.object({ all: z.array(subscriptionSchema), lastNumber: z.record(kindSchema, z.number()) });
export type Roster = z.infer<typeof rosterSchema>;

/** Names a subscription to queues and schedulers. */
const keyOf = ({ address, kind, number }: Subscription): string => `${conversationOf(address)}-${kind}-${number}`;
export const conversationIn = (key: string): string => key.replace(/-.*/, '');

const recordOf = (conversation: string): string => `subscriptions:${conversation}`;
const ownedKey = ({ prefix }: Backbone, user: string): string => `${prefix}:subscribed:${digest(user)}`;

export async function loadRoster({ store }: Backbone, conversation: string): Promise<Roster> {
  return (await store.get(recordOf(conversation), rosterSchema)) ?? { all: [], lastNumber: { digest: 0, alert: 0 } };
}

export const findIn = ({ all }: Roster, key: string): Subscription | undefined =>
  all.find((each) => keyOf(each) === key);

export async function loadSubscription(backbone: Backbone, key: string): Promise<Subscription | undefined> {
  return findIn(await loadRoster(backbone, conversationIn(key)), key);
}

/**
 * Lets `change` alter the conversation's roster while nobody else can, and stores it in one step with the due times
 * that follow from it. `save` takes the place of a plain write, for a caller that has a fenced commit.
 */
export function changeRoster<T>(
  { backbone, timetable }: Services,
  conversation: string,
  change: (roster: Roster) => T | Promise<T>,
  save: (writes: Write[], changed: T) => Promise<unknown> = backbone.store.apply,
): Promise<T> {
  const timing = (each?: Subscription): string => JSON.stringify(each && !each.paused && each.schedule);
  return withLock(backbone, recordOf(conversation), async () => {
    const roster = await loadRoster(backbone, conversation);
    const before = structuredClone(roster);
    const changed = await change(roster);
    const moved = [...new Set([...before.all, ...roster.all].map(keyOf))]
      .map((key) => ({ key, now: findIn(roster, key) }))
      .filter(({ key, now }) => timing(now) !== timing(findIn(before, key)))
      .map(({ key, now }) => ({ key, schedule: now?.paused ? undefined : now?.schedule }));
    const dueWrites = await Promise.all(moved.map(({ key, schedule }) => timetable.moveWrites(key, schedule)));
    const owners = roster.all.map(({ owner }): Write => ['SADD', ownedKey(backbone, userOf(owner)), conversation]);
    await save([...backbone.store.writes(recordOf(conversation), roster), ...dueWrites.flat(), ...owners], changed);
    await Promise.all(moved.map(({ key, schedule }) => timetable.arm(key, schedule)));
    return changed;
  });
}

/** For `forget`. They stay, so that a colleague can take them over. */
export async function pauseOwnedBy(services: Services, user: string): Promise<void> {
  const { backbone } = services;
  for (const conversation of await backbone.redis.smembers(ownedKey(backbone, user))) {
    await changeRoster(services, conversation, ({ all }) => {
      for (const each of all) if (userOf(each.owner) === user) each.paused = 'forgotten';
    });
  }
}
