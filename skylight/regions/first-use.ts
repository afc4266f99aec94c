import { LRUCache } from 'lru-cache';
import { SkylightError } from '../errors.ts';
import { createProtectedSeas, type Site } from './protected-seas.ts';
import type { Boundary } from './region.ts';
import { commit, stage } from './store.ts';

const REMEMBERED = { max: 100, ttl: 3600_000 };

/** Fetches a protected area's boundary when it is first asked for, once however many ask, and stores it. */
export function createSiteFetcher(dataDir: string, url: string): (site: Site) => Promise<Boundary> {
  const service = createProtectedSeas(url);
  const fetches = new LRUCache<string, Promise<Boundary>>(REMEMBERED);
  const hasCode = (error: unknown, code: string) => error instanceof SkylightError && error.failure.code === code;

  async function fetchAndStore(site: Site): Promise<Boundary> {
    const boundary = await service.fetch(site, new Date().toISOString().slice(0, 10));
    try {
      const region = await stage(dataDir, boundary);
      await commit(dataDir, [region]);
      return { ...boundary, region };
    } catch (error) {
      // A worker may have the store read-only. It then answers from memory.
      if (hasCode(error, 'store_unwritable')) return boundary;
      throw error;
    }
  }

  return (site) => {
    const known = fetches.get(site.id);
    if (known) return known;
    const started = fetchAndStore(site);
    fetches.set(site.id, started);
    started.catch((error: unknown) => hasCode(error, 'boundary_withheld') || fetches.delete(site.id));
    return started;
  };
}
