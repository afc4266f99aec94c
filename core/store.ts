import type { Redis } from 'ioredis';
import type { z } from 'zod';
import { digest } from './digest.ts';
import type { Vault } from './vault.ts';

/** A Redis command held back, so that it can be applied atomically with others. */
export type Write = [command: string, ...args: (string | number | Buffer)[]];

export interface Keeping {
  ttlSeconds?: number;
  /** The user whose `forget` erases the record. */
  owner?: string;
}

/** Encrypted records in Redis. Names hold digests, never a person's id or words. */
export interface Store {
  get<T>(name: string, schema: z.ZodType<T>): Promise<T | undefined>;
  getBytes(name: string): Promise<Buffer | undefined>;
  set(name: string, value: unknown, keeping?: Keeping): Promise<void>;
  setBytes(name: string, bytes: Uint8Array, keeping?: Keeping): Promise<void>;
  /** What `set` would do, for `apply` or a lane's commit. */
  writes(name: string, value: unknown, keeping?: Keeping): Write[];
  apply(writes: Write[]): Promise<void>;
  /** True if this call removed it, which makes a record usable once. */
  delete(name: string): Promise<boolean>;
  eraseOwnedBy(owner: string): Promise<void>;
  /** The names that begin so. It scans all of Redis, so it is for operators' commands. */
  names(beginning: string): Promise<string[]>;
  /** Seals the record with the current key, keeping its expiry. A record that changes meanwhile is left as changed. */
  reseal(name: string): Promise<void>;
  /** The record's Redis key. */
  key(name: string): string;
}

const SWAP = "if redis.call('GET', KEYS[1]) == ARGV[1] then redis.call('SET', KEYS[1], ARGV[2], 'KEEPTTL') end";

export function createStore(redis: Redis, vault: Vault, prefix: string): Store {
  const key = (name: string): string => `${prefix}:record:${name}`;
  const ownedKey = (owner: string): string => `${prefix}:owned:${digest(owner)}`;

  function byteWrites(name: string, bytes: Uint8Array | string, { ttlSeconds, owner }: Keeping = {}): Write[] {
    const set: Write = ['SET', key(name), vault.seal(bytes, name), ...(ttlSeconds ? ['EX', ttlSeconds] : [])];
    if (owner === undefined) return [set];
    const expiresAt = ttlSeconds ? Date.now() + ttlSeconds * 1000 : '+inf';
    return [set, ['ZADD', ownedKey(owner), expiresAt, key(name)], ['ZREMRANGEBYSCORE', ownedKey(owner), 0, Date.now()]];
  }

  async function apply(writes: Write[]): Promise<void> {
    const outcomes = await redis.multi(writes.map(([command, ...args]) => ['call', command, ...args])).exec();
    for (const [error] of outcomes ?? []) if (error) throw error;
  }

  async function getBytes(name: string): Promise<Buffer | undefined> {
    const sealed = await redis.getBuffer(key(name));
    return sealed ? vault.open(sealed, name) : undefined;
  }

  const writes: Store['writes'] = (name, value, keeping) => byteWrites(name, JSON.stringify(value), keeping);

  return {
    key,
    apply,
    writes,
    getBytes,
    async get(name, schema) {
      const bytes = await getBytes(name);
      return bytes && schema.parse(JSON.parse(bytes.toString()));
    },
    set: (name, value, keeping) => apply(writes(name, value, keeping)),
    setBytes: (name, bytes, keeping) => apply(byteWrites(name, bytes, keeping)),
    delete: async (name) => (await redis.del(key(name))) === 1,
    async reseal(name) {
      const sealed = await redis.getBuffer(key(name));
      if (sealed) await redis.eval(SWAP, 1, key(name), sealed, vault.seal(vault.open(sealed, name), name));
    },
    async names(beginning) {
      const batches: string[][] = await redis.scanStream({ match: `${key(beginning)}*`, count: 1000 }).toArray();
      return [...new Set(batches.flat())].map((found) => found.slice(key('').length));
    },
    async eraseOwnedBy(owner) {
      const keys = await redis.zrange(ownedKey(owner), '0', '-1');
      if (keys.length > 0) await redis.multi().unlink(keys).zrem(ownedKey(owner), keys).exec();
    },
  };
}
