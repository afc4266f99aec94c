import { randomBytes } from 'node:crypto';
import type { FileRef } from './request.ts';
import type { Store } from './store.ts';

const KEEP_SECONDS = 7 * 24 * 3600;

/** Keeps a file on its way between a chat and the worker: an attachment, a map, an export. */
export async function saveFile(
  store: Store,
  owner: string,
  file: Omit<FileRef, 'id'>,
  bytes: Uint8Array,
): Promise<FileRef> {
  const id = randomBytes(16).toString('hex');
  await store.setBytes(`file:${id}`, bytes, { owner, ttlSeconds: KEEP_SECONDS });
  return { id, ...file };
}

/** Undefined once the file has expired or its owner has said `forget`. */
export function loadFile(store: Store, file: Pick<FileRef, 'id'>): Promise<Buffer | undefined> {
  return store.getBytes(`file:${file.id}`);
}
