/** One share's rank rises by one with each item, and falls by one in this time. */
const FORGIVEN_MS = 500;
const LAST_RANK = 2 ** 21 - 1;

/**
 * Ranks items so that a quiet share's go ahead of a busy share's backlog: 1 for the first, and one more for each that
 * follows in quick succession. Each process ranks what it sees, which is enough to tell busy from quiet.
 */
export function createFairShare(): (share: string) => number {
  const busyUntil = new Map<string, number>();
  return (share) => {
    const now = Date.now();
    const until = Math.max(busyUntil.get(share) ?? 0, now) + FORGIVEN_MS;
    busyUntil.set(share, until);
    return Math.min(Math.ceil((until - now) / FORGIVEN_MS), LAST_RANK);
  };
}
