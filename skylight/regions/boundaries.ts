import type { Position } from '../geo/position.ts';
import type { Host } from '../host.ts';
import type { NameMatch } from './gazetteer.ts';
import type { Boundary, Region } from './region.ts';

export const MAX_NAME_LENGTH = 200;
export const MAX_POSITIONS = 50_000;

export interface Placed extends Region {
  inside: boolean;
  distanceToLineNm: number;
}

/** The operations of the `boundaries` upstream, each with its input and its answer. */
export interface BoundaryCalls {
  /** `stored` counts the store's regions. `listAll` looks for similar protected areas even after a clear match. */
  search: [{ name: string; listAll?: boolean }, NameMatch & { stored: number }];
  get: [{ id: string }, Boundary];
  /** The regions that hold the position or lie near it. */
  at: [Position, { regions: Placed[]; stored: number; protectedAreas: number }];
  /** For each position, the indexes in `zones` of those that hold it. */
  locate: [{ positions: Position[] }, { zones: Region[]; found: number[][] }];
}

export function callBoundaries<Name extends keyof BoundaryCalls>(
  host: Pick<Host, 'call' | 'signal'>,
  operation: Name,
  input: BoundaryCalls[Name][0],
): Promise<BoundaryCalls[Name][1]> {
  return host.call('boundaries', operation, input, host.signal) as Promise<BoundaryCalls[Name][1]>;
}

/** The stored regions that hold each position, in order. */
export async function regionsAt(positions: Position[], host: Pick<Host, 'call' | 'signal'>): Promise<Region[][]> {
  const batches: Region[][][] = [];
  for (let start = 0; start < positions.length; start += MAX_POSITIONS) {
    const batch = positions.slice(start, start + MAX_POSITIONS).map(({ lat, lon }) => ({ lat, lon }));
    const { zones, found } = await callBoundaries(host, 'locate', { positions: batch });
    batches.push(found.map((indexes) => indexes.map((index) => zones[index] as Region)));
  }
  return batches.flat();
}
