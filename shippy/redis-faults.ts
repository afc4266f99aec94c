const fieldOf = (info: string, name: string): string => new RegExp(`^${name}:(.*)`, 'm').exec(info)?.[1] ?? '';

export const redisVersion = (info: string): string => fieldOf(info, 'redis_version');

/** What makes a Redis unfit for a deployment, each with its mend. It reads `INFO`, since providers often forbid `CONFIG`. */
export function redisFaults(info: string): string[] {
  const version = redisVersion(info);
  return [
    version.localeCompare('6.2', 'en', { numeric: true }) < 0 && `REDIS_URL is Redis ${version}. Use 6.2 or newer.`,
    fieldOf(info, 'maxmemory_policy') !== 'noeviction' &&
      'The Redis at REDIS_URL may evict queued questions. Set its maxmemory-policy to noeviction.',
    // While it runs, because a Redis that is restarted with this setting ignores its snapshot and comes up empty.
    fieldOf(info, 'aof_enabled') !== '1' &&
      'The Redis at REDIS_URL has no append-only file, so a restart can lose questions, sign-ins and digests. ' +
        'While it runs, send it "CONFIG SET appendonly yes", and then "CONFIG REWRITE" or the same change to its settings.',
  ].filter((fault) => fault !== false);
}
