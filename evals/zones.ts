import type { Feature, FeatureCollection, MultiPolygon, Polygon } from 'geojson';
import { defaultAccounts } from '../simulator/accounts.ts';
import type { Ring } from '../simulator/geometry.ts';
import { demoZones } from '../simulator/zones.ts';
import type { SetUp } from './scenario.ts';

export interface Zone {
  /** As a result names it. */
  id: string;
  /** As a scenario names it. */
  name: string;
  polygons: readonly (readonly Ring[])[];
}

/** Above every MRGID in use. */
const FIRST_OWN_ID = 900_001;

export const sameName = (a: string, b: string): boolean => a.localeCompare(b, 'en', { sensitivity: 'base' }) === 0;

/** Features in Marine Regions' form, each under its territory's name. A disputed or joint zone goes by its own. */
export function zonesOf({ features }: FeatureCollection, kind: string): Zone[] {
  return (features as Feature<Polygon | MultiPolygon>[]).map(({ properties, geometry }) => {
    const given = Object.fromEntries(
      Object.entries(properties ?? {}).map(([key, value]) => [key.toLowerCase(), value]),
    );
    const territory = given.pol_type === '200NM' ? (given.territory1 ?? given.territory) : undefined;
    return {
      id: `${kind}:${given.mrgid}`,
      name: String(territory ?? given.geoname),
      polygons: geometry.type === 'Polygon' ? [geometry.coordinates] : geometry.coordinates,
    };
  });
}

export interface BoundaryFile {
  kind: 'eez' | 'mpa';
  featureCollection: FeatureCollection;
}

/** The demo's zones, and those that the scenario draws. */
export function simulatedBoundaries({ data }: SetUp): BoundaryFile[] {
  const drawn = (data.zones ?? []).map(({ name, kind, corners }, at): BoundaryFile => {
    const ring = [...corners, ...corners.slice(0, 1)].map(([lat, lon]) => [lon, lat]);
    const properties = { mrgid: FIRST_OWN_ID + at, geoname: name };
    const feature: Feature = { type: 'Feature', properties, geometry: { type: 'Polygon', coordinates: [ring] } };
    return { kind, featureCollection: { type: 'FeatureCollection', features: [feature] } };
  });
  return [{ kind: 'eez', featureCollection: demoZones }, ...drawn];
}

export function simulatedZones(setUp: SetUp): Zone[] {
  return [
    ...simulatedBoundaries(setUp).flatMap(({ featureCollection, kind }) => zonesOf(featureCollection, kind)),
    ...defaultAccounts().flatMap(({ aois }) => aois.map(({ id, name, ring }) => ({ id, name, polygons: [[ring]] }))),
  ];
}
