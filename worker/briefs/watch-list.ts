import * as z from 'zod';
import type { Backbone } from '../../core/backbone.ts';
import { type Address, conversationOf } from '../../core/request.ts';
import { withLock } from '../lock.ts';

const watchedSchema = z.object({
  mmsi: z.string(),
  reason: z.string().optional(),
  addedBy: z.string(),
  addedAt: z.string(),
  /** The request that added it, whose turn may run twice. */
  madeBy: z.string(),
});
export type Watched = z.infer<typeof watchedSchema>;

const recordOf = (address: Address): string => `watched:${conversationOf(address)}`;

/** A conversation's vessels of interest, oldest first. */
export async function loadWatchList({ store }: Backbone, address: Address): Promise<Watched[]> {
  return (await store.get(recordOf(address), z.array(watchedSchema))) ?? [];
}

/** Resolves with the list as it was. */
export function changeWatchList(
  backbone: Backbone,
  address: Address,
  change: (list: Watched[]) => Watched[],
): Promise<Watched[]> {
  return withLock(backbone, recordOf(address), async () => {
    const before = await loadWatchList(backbone, address);
    await backbone.store.set(recordOf(address), change(before));
    return before;
  });
}
