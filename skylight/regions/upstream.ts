import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import { badInput, parseRequest } from '../errors.ts';
import { boxContains, padBox } from '../geo/cover.ts';
import { countVertices } from '../geo/polygons.ts';
import type { Position } from '../geo/position.ts';
import { createShape, type Shape } from '../geo/shape.ts';
import type { Upstream } from '../host.ts';
import { type BoundaryCalls, MAX_NAME_LENGTH, MAX_POSITIONS, type Placed } from './boundaries.ts';
import type { SiteIndex } from './protected-seas.ts';
import { readPolygons, type StoredRegion, storePath, watchDocument } from './store.ts';

const CACHED_VERTICES = 2_000_000;
const NEARBY_NM = 12;

type Handlers = {
  [Name in keyof BoundaryCalls]: {
    variables: z.ZodType<BoundaryCalls[Name][0]>;
    answer(input: BoundaryCalls[Name][0], signal?: AbortSignal): Promise<BoundaryCalls[Name][1]>;
  };
};

/** Answers from the boundary store, for a caller that is not trusted. Make one and share it: it holds the caches. */
export function createBoundaries({ dataDir }: { dataDir: string }): Upstream {
  const readIndex = watchDocument(storePath(dataDir, 'index.json'), (regions: StoredRegion[] = []) => ({
    regions,
    directory: once(async () => (await import('./directory.ts')).createDirectory(regions)),
  }));
  const readSiteIndex = watchDocument(
    storePath(dataDir, 'sites.json'),
    ({ url, sites }: SiteIndex = { url: '', sites: [] }) => ({
      sites,
      fetcher: once(async () => (await import('./first-use.ts')).createSiteFetcher(dataDir, url)),
    }),
  );
  const shapes = new LRUCache<string, Shape>({
    maxSize: CACHED_VERTICES,
    sizeCalculation: (shape) => countVertices(shape.polygons),
  });

  async function shapeOf(region: StoredRegion): Promise<Shape> {
    const shape = shapes.get(region.sha256) ?? createShape(await readPolygons(dataDir, region));
    shapes.set(region.sha256, shape);
    return shape;
  }

  const text = z.string().max(MAX_NAME_LENGTH);
  const position = z.object({ lat: z.number().min(-90).max(90), lon: z.number().min(-180).max(180) });
  const handlers: Handlers = {
    search: {
      variables: z.object({ name: text, listAll: z.boolean().optional() }),
      async answer({ name, listAll }) {
        const { regions, directory } = await readIndex();
        const find = await directory();
        return { ...(await find(name, async () => (await readSiteIndex()).sites, listAll)), stored: regions.length };
      },
    },
    get: {
      variables: z.object({ id: text }),
      async answer({ id }) {
        const region = (await readIndex()).regions.find((stored) => stored.id === id);
        if (region) return { region, polygons: (await shapeOf(region)).polygons };
        const { sites, fetcher } = await readSiteIndex();
        const site = sites.find((listed) => listed.id === id);
        if (!site) throw badInput('unknown_area', `No region has the id "${id}".`, id);
        return (await fetcher())(site);
      },
    },
    at: {
      variables: position,
      async answer(point) {
        const { regions } = await readIndex();
        const placed: Placed[] = [];
        for (const region of regions.filter(({ bbox }) => boxContains(padBox(bbox, NEARBY_NM), point))) {
          const shape = await shapeOf(region);
          const inside = shape.contains(point);
          const distanceToLineNm = shape.distanceToLineNm(point, inside ? Infinity : NEARBY_NM);
          if (inside || distanceToLineNm < Infinity) placed.push({ ...region, inside, distanceToLineNm });
        }
        return {
          regions: placed,
          stored: regions.length,
          protectedAreas: regions.filter(({ kind }) => kind === 'mpa').length,
        };
      },
    },
    locate: {
      variables: z.object({ positions: z.array(position).max(MAX_POSITIONS) }),
      async answer({ positions }, signal) {
        const zones: StoredRegion[] = [];
        const found = positions.map((): number[] => []);
        for (const region of (await readIndex()).regions) {
          signal?.throwIfAborted();
          if (!positions.some((point) => boxContains(region.bbox, point))) continue;
          const { contains } = await shapeOf(region);
          const held = found.filter((_, i) => contains(positions[i] as Position));
          for (const indexes of held) indexes.push(zones.length);
          if (held.length > 0) zones.push(region);
        }
        return { zones, found };
      },
    },
  };

  return async (operation, input, signal) => {
    const [{ answer }, variables] = parseRequest(handlers, operation, input);
    return answer(variables as never, signal);
  };
}

function once<Value>(make: () => Promise<Value>): () => Promise<Value> {
  let made: Promise<Value> | undefined;
  return () => {
    made ??= make();
    return made;
  };
}
