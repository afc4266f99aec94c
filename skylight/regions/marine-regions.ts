import pRetry, { AbortError } from 'p-retry';
import * as z from 'zod';
import { SkylightError, upstreamFailed } from '../errors.ts';
import type { BoundarySource } from './area-summary.ts';
import { type Feature, readFeatures, textOf } from './features.ts';
import { toBoundaries } from './import.ts';
import type { Boundary } from './region.ts';

export const MARINE_REGIONS = 'Marine Regions';
/** The largest zones are hundreds of megabytes of JSON. */
const TIMEOUT_MS = 20 * 60_000;

export const LAYERS = {
  eez: { typeName: 'eez', title: 'Exclusive Economic Zones (200NM)', key: 'mrgid', claimants: 3 },
  'territorial-sea': { typeName: 'eez_12nm', title: 'Territorial Seas (12NM)', key: 'mrgid_eez', claimants: 1 },
  'high-seas': { typeName: 'high_seas', title: 'High Seas', key: 'mrgid', claimants: 0 },
} as const;
export type Layer = keyof typeof LAYERS;

const collectionSchema = z.looseObject({ type: z.literal('FeatureCollection'), totalFeatures: z.unknown().optional() });

export interface Listed {
  key: number;
  /** The ISO codes of every territory and sovereign with a part in the zone. */
  isos: string[];
}

/** Marine Regions' Web Feature Service. Version 1.0.0 is asked for because it always puts longitude first. */
export function createMarineRegions(url: string, today: string, signal?: AbortSignal) {
  async function getFeatures(layer: Layer, parameters: Record<string, string>): Promise<Feature[]> {
    const typeName = `MarineRegions:${LAYERS[layer].typeName}`;
    const query = { service: 'WFS', version: '1.0.0', request: 'GetFeature', outputFormat: 'application/json' };
    const address = `${url}?${new URLSearchParams({ ...query, typeName, ...parameters })}`;
    try {
      const collection = collectionSchema.parse(
        await pRetry(() => download(address, signal), { retries: 2, minTimeout: 200, signal }),
      );
      const features = readFeatures(collection);
      if (features.length === 0 || Number(collection.totalFeatures) > features.length)
        throw new Error('some features are missing');
      return features;
    } catch (error) {
      signal?.throwIfAborted();
      const isReadable =
        error instanceof SkylightError || !(error instanceof SyntaxError || error instanceof z.ZodError);
      const cause = isReadable ? (error as Error).message : 'the answer was not GeoJSON';
      throw upstreamFailed('sync_failed', `Marine Regions could not give ${typeName}: ${cause}.`);
    }
  }

  return {
    async list(layer: Layer): Promise<Listed[]> {
      const { key, claimants } = LAYERS[layer];
      const isoKeys = [1, 2, 3].slice(0, claimants).flatMap((n) => [`iso_ter${n}`, `iso_sov${n}`]);
      const features = await getFeatures(layer, { propertyName: [key, ...isoKeys].join() });
      return features.map(({ properties }) => ({
        key: Number(textOf(properties, key)),
        isos: isoKeys.flatMap((isoKey) => textOf(properties, isoKey) ?? []),
      }));
    },

    async fetch(layer: Layer, key: number): Promise<Boundary[]> {
      const { title, key: field } = LAYERS[layer];
      const features = await getFeatures(layer, {
        cql_filter: Number.isNaN(key) ? `${field} IS NULL` : `${field}=${key}`,
      });
      // The service does not say which release it serves.
      const source: BoundarySource = {
        name: MARINE_REGIONS,
        version: `retrieved ${today}`,
        credit: `Boundaries: Flanders Marine Institute, Maritime Boundaries Geodatabase: ${title}, marineregions.org, CC BY 4.0`,
      };
      const boundaries = toBoundaries(features, { kind: layer, source, defaultName: title });
      if (boundaries.length === 0)
        throw upstreamFailed('sync_failed', `Marine Regions gave no polygon for ${field} ${key}.`);
      return boundaries;
    },
  };
}

async function download(address: string, signal?: AbortSignal): Promise<unknown> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(address, { signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
  if (response.ok) return response.json();
  await response.body?.cancel();
  const error = new Error(`HTTP ${response.status}`);
  throw response.status < 500 && response.status !== 429 ? new AbortError(error) : error;
}
