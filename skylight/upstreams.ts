import { DEFAULTS } from './defaults.ts';
import { badInput } from './errors.ts';
import type { Upstream, UpstreamCall } from './host.ts';

export interface UpstreamSettings {
  apiUrl: string;
  /** Asked before every request to Skylight. Rejects with a `SkylightError` when nobody is signed in. */
  token(): Promise<string>;
  dataDir: string;
  gfwToken?: string;
  gfwUrl?: string;
}

/** Safe to offer to an untrusted caller: it takes names of read-only operations, never query text or a URL. */
export function createUpstreams(settings: UpstreamSettings): UpstreamCall {
  const { apiUrl, token, dataDir, gfwToken, gfwUrl = DEFAULTS.GFW_API_URL } = settings;
  const openers = new Map<string, () => Promise<Upstream>>([
    ['skylight', async () => (await import('./api/upstream.ts')).createSkylight(apiUrl, token)],
    ['boundaries', async () => (await import('./regions/upstream.ts')).createBoundaries({ dataDir })],
    ['gfw', async () => (await import('./gfw/upstream.ts')).createGfw(gfwUrl, gfwToken)],
  ]);
  const opened = new Map<string, Promise<Upstream>>();
  return async (name, operation, input, signal) => {
    const upstream = opened.get(name) ?? openers.get(name)?.();
    if (!upstream) throw badInput('refused', 'That is not a known upstream.');
    opened.set(name, upstream);
    return (await upstream)(operation, input, signal);
  };
}
