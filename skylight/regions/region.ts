import type { Box, Polygons } from '../geo/polygons.ts';
import type { Note } from '../notes.ts';
import type { BoundarySource, Zone } from './area-summary.ts';

/** What a region is found by. */
export interface Named extends Zone {
  territory?: string;
  /** ISO 3166-1 alpha-3. */
  territoryIso?: string;
  sovereignIso?: string;
  aliases?: string[];
  /** Of a protected area, to tell namesakes apart. */
  country?: string;
}

export interface Region extends Named {
  source: BoundarySource;
  approximate?: boolean;
  bbox: Box;
  /** Of the geometry as it is stored. */
  sha256?: string;
  /** What a protected area allows and forbids, as its source summarises it. */
  rules?: Record<string, string | string[]>;
}

export interface Boundary {
  region: Region;
  polygons: Polygons;
}

export function zoneOf({ id, name, kind, status }: Zone): Zone {
  return { id, name, kind, status };
}

export function sourcesOf(regions: Region[]): BoundarySource[] {
  return [...new Map(regions.map(({ source }) => [JSON.stringify(source), source])).values()];
}

export function creditsOf(sources: BoundarySource[]): string[] {
  return [...new Set(sources.map((source) => source.credit ?? `Boundaries: ${source.name}`))];
}

/** The caveats that come with using these regions, and with giving distances to the `measured` ones. */
export function regionNotes(regions: Region[], measured = regions): Note[] {
  const notes: Note[] = regions.flatMap(({ name, status, source }) => {
    if (!status) return [];
    const label = status === 'joint-regime' ? 'a joint regime' : 'an overlapping claim';
    const code = status === 'joint-regime' ? 'joint_regime' : 'overlapping_claim';
    return [{ code, message: `${source.name} marks "${name}" as ${label}.`, zone: name, source: source.name }];
  });
  if (!measured.some((region) => region.approximate)) return notes;
  return [{ code: 'approximate_boundary', message: 'The boundary is a rough outline, not an official one.' }, ...notes];
}
