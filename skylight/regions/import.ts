import { badInput } from '../errors.ts';
import { boundingBox } from '../geo/polygons.ts';
import type { BoundarySource, RegionKind } from './area-summary.ts';
import { MAX_NAME_LENGTH } from './boundaries.ts';
import { type Feature, nameOf, readFeatures, textOf } from './features.ts';
import { wordsOf } from './name-words.ts';
import type { Boundary, Region } from './region.ts';
import { commit, type StoredRegion, stage } from './store.ts';

const MAX_REGIONS = 20_000;

export interface Labels {
  kind: RegionKind;
  /** A name alone will do. */
  source: BoundarySource | string;
  /** A rough outline, to be named as such in every result. */
  approximate?: boolean;
  /** For features that have no name. They become one region. */
  defaultName?: string;
}

export interface Imported {
  regions: StoredRegion[];
  /** The ids that were in the store already. */
  replaced: string[];
  /** Features that hold no area, such as points. */
  skipped: number;
}

/** Adds a GeoJSON object's areas to the store, all or none, in place of any with the same ids. */
export function importRegions(options: Labels & { dataDir: string; featureCollection: unknown }): Promise<Imported> {
  return importFeatures(options.dataDir, readFeatures(options.featureCollection), options);
}

export async function importFeatures(dataDir: string, features: Feature[], labels: Labels): Promise<Imported> {
  const regions: StoredRegion[] = [];
  for (const boundary of toBoundaries(features, labels)) regions.push(await stage(dataDir, boundary));
  if (regions.length === 0)
    throw badInput('no_area', 'The file holds no polygon or closed path, so nothing was imported.');
  const skipped = features.filter(({ polygons }) => polygons.length === 0).length;
  return { regions, replaced: await commit(dataDir, regions), skipped };
}

/** Features that share an id, or have none and share a name, are parts of one region. */
export function toBoundaries(features: Feature[], labels: Labels): Boundary[] {
  const groups = new Map<string, { described: Omit<Region, 'bbox'>; parts: Feature[] }>();
  for (const feature of features.filter(({ polygons }) => polygons.length > 0)) {
    const described = describe(feature, labels);
    const group = groups.get(described.id) ?? { described, parts: [] };
    group.parts.push(feature);
    group.described.approximate ||= described.approximate;
    groups.set(described.id, group);
  }
  if (groups.size > MAX_REGIONS) {
    throw badInput('too_large', `The file has over ${MAX_REGIONS.toLocaleString('en')} areas. Import them in parts.`);
  }
  return [...groups.values()].map(({ described, parts }) => {
    const polygons = parts.flatMap((part) => part.polygons);
    return { region: { ...described, bbox: boundingBox(polygons) }, polygons };
  });
}

function describe(feature: Feature, { kind, source, approximate, defaultName }: Labels): Omit<Region, 'bbox'> {
  const text = (...keys: string[]) => textOf(feature.properties, ...keys)?.slice(0, MAX_NAME_LENGTH);
  const name = nameOf(feature) ?? defaultName ?? 'Unnamed area';
  const label = `${text('pol_type')} ${name}`;
  const origin = typeof source === 'string' ? { name: source } : source;
  const aliases = ['name_en', 'name_es', 'name_fr', 'name_pt', 'name_id', 'alias'].flatMap((key) => text(key) ?? []);
  return {
    id: `${kind}:${text('mrgid', 'mrgid_eez', 'ps_id')?.replace(/^0$|\.0+$/, '') || wordsOf(name).join('-')}`,
    name,
    kind,
    status: /overlapping claim/i.test(label)
      ? 'overlapping-claim'
      : /joint regime/i.test(label)
        ? 'joint-regime'
        : undefined,
    territory: text('territory1', 'territory'),
    territoryIso: text('iso_ter1', 'iso3', 'iso')?.toUpperCase(),
    sovereignIso: text('iso_sov1')?.toUpperCase(),
    aliases: aliases.length > 0 ? aliases : undefined,
    source: { ...origin, version: text('source_version') ?? origin.version },
    approximate: approximate || feature.properties.official === false || undefined,
  };
}
