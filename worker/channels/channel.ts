import * as z from 'zod';
import type { Backbone } from '../../core/backbone.ts';
import { languageSchema } from '../../core/language.ts';
import { type Address, type Audience, conversationOf } from '../../core/request.ts';
import { withLock } from '../lock.ts';
import { sectorSchema } from './sectors.ts';

/** An area that has been resolved once: its name as it was read back, and the CLI flags that name it by id. */
export const namedAreaSchema = z.object({ name: z.string(), flags: z.array(z.string()), private: z.boolean() });
export type NamedArea = z.infer<typeof namedAreaSchema>;

/** What a conversation's members have set for it. */
const channelSchema = z.object({
  /** `outsiders` are those present when it was set: for an AOI, the audience that its owner consented to. */
  area: namedAreaSchema.extend({ outsiders: z.array(z.string()), setAt: z.number() }).optional(),
  timeZone: z.string().optional(),
  language: languageSchema.optional(),
  sectors: z.array(sectorSchema),
});
export type Channel = z.infer<typeof channelSchema>;

const recordOf = (address: Address): string => `channel:${conversationOf(address)}`;

export async function loadChannel({ store }: Backbone, address: Address): Promise<Channel> {
  return (await store.get(recordOf(address), channelSchema)) ?? { sectors: [] };
}

/** A turn can run twice, so `change` must give the same channel when applied again. */
export function changeChannel(
  backbone: Backbone,
  address: Address,
  change: (channel: Channel) => Channel | Promise<Channel>,
): Promise<void> {
  return withLock(backbone, recordOf(address), async () =>
    backbone.store.set(recordOf(address), await change(await loadChannel(backbone, address))),
  );
}

/** The conversation's area, unless it is an AOI and someone has joined since its owner opened it. */
export function openAreaOf({ area }: Channel, audience: Audience): Channel['area'] {
  return area?.private && !isWithinConsent(audience, area.outsiders) ? undefined : area;
}

/** Whether this is an AOI that its owner has opened to the conversation. */
export function isOpenedAoi(area: NamedArea, channel: Channel, audience: Audience): boolean {
  return area.private && openAreaOf(channel, audience)?.flags.join() === area.flags.join();
}

export function isWithinConsent(audience: Audience, outsiders: string[]): boolean {
  return audience.kind !== 'unknown' && audience.outsiders.every((outsider) => outsiders.includes(outsider));
}
