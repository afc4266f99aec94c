import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { Keeping, Store } from '../../core/store.ts';
import type { WorkerSettings } from '../settings.ts';

/** How long, and for whom, a session's records are kept. */
export function keepingOf(settings: WorkerSettings, user: string): Keeping {
  return { owner: user, ttlSeconds: settings.SHIPPY_HISTORY_DAYS * 24 * 3600 };
}

export async function saveResult(store: Store, id: string, bytes: Uint8Array, keeping: Keeping): Promise<void> {
  await store.setBytes(`result:${id}`, await promisify(gzip)(bytes, { level: 1 }), keeping);
}

/** Undefined once it has expired or been forgotten. */
export async function loadResult(store: Store, id: string): Promise<Buffer | undefined> {
  const packed = await store.getBytes(`result:${id}`);
  return packed && promisify(gunzip)(packed);
}
