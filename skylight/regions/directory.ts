import { loadCountries } from './countries.ts';
import { createGazetteer, type NameMatch } from './gazetteer.ts';
import { parseName } from './name-words.ts';
import type { Site } from './protected-seas.ts';
import type { Region } from './region.ts';

/** Finds stored regions by name. The far longer list of protected areas is read only when it could matter. */
export function createDirectory(regions: Region[]) {
  const countries = loadCountries();
  const findStored = createGazetteer(regions, countries);
  let wide: { sites: Site[]; find(name: string): NameMatch } | undefined;

  return async (name: string, readSites: () => Promise<Site[]>, listAll?: boolean): Promise<NameMatch> => {
    const match = findStored(name);
    // A protected area may have namesakes that were never fetched, and the answer must not depend on which were.
    if (!listAll && match.verdict === 'clear' && match.chosen.every(({ kind }) => kind !== 'mpa')) return match;
    const sites = await readSites();
    if (sites.length === 0) return match;
    if (wide?.sites !== sites)
      wide = { sites, find: createGazetteer([...regions, ...unfetched(sites, regions)], countries) };
    return wide.find(name);
  };
}

/** An imported area stands in for the listed site of the same name, whose own boundary may be withheld. */
function unfetched(sites: Site[], regions: Region[]): Site[] {
  const keyOf = (name: string) => parseName(name).words.join('');
  const ids = new Set(regions.map(({ id }) => id));
  const imported = new Set(
    regions.filter(({ kind, rules }) => kind === 'mpa' && !rules).map(({ name }) => keyOf(name)),
  );
  return sites.filter(({ id, name }) => !ids.has(id) && (imported.size === 0 || !imported.has(keyOf(name))));
}
