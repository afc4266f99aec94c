import { z } from 'zod';
import { digest } from '../core/digest.ts';
import { type Address, conversationOf } from '../core/request.ts';
import type { Store, Write } from '../core/store.ts';

const KEEP_SECONDS = 90 * 24 * 3600;

function ownKey(address: Address, thread: string): string {
  return digest(conversationOf(address), thread);
}

/** Gives later requests in a thread that the bot has begun the key of the request that it was begun for. */
export function inheritThread(store: Store, address: Address, threadKey: string): Write[] {
  // A chat without threads is a single thread, which keeps its own history.
  if (address.thread === undefined || address.thread === address.conversation) return [];
  return store.writes(`thread:${ownKey(address, address.thread)}`, threadKey, { ttlSeconds: KEEP_SECONDS });
}

export async function threadKeyOf(store: Store, address: Address, requestId: string): Promise<string> {
  if (address.thread === undefined) return ownKey(address, requestId);
  const key = ownKey(address, address.thread);
  return (await store.get(`thread:${key}`, z.string())) ?? key;
}
