import { createHash } from 'node:crypto';

/** A short, stable name for a list of ids, safe in Redis keys, BullMQ ids and buttons. */
export function digest(...parts: string[]): string {
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 32);
}
