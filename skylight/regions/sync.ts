import { rm } from 'node:fs/promises';
import { badInput, SkylightError, upstreamFailed, upstreamFailureOf } from '../errors.ts';
import type { Note } from '../notes.ts';
import type { Report } from '../operation.ts';
import { type Countries, countriesMeant, loadCountries } from './countries.ts';
import { createMarineRegions, LAYERS, type Layer, MARINE_REGIONS } from './marine-regions.ts';
import { parseName } from './name-words.ts';
import { createProtectedSeas, PROTECTED_SEAS, type Site, type SiteIndex } from './protected-seas.ts';
import { creditsOf, sourcesOf } from './region.ts';
import { commit, readDocument, readRegions, type StoredRegion, stage, storePath, writeDocument } from './store.ts';

/** Work older than this is done again, so that one sync does not mix two releases. */
const RESUME_WITHIN_MS = 24 * 3600_000;

export interface SyncOptions {
  dataDir: string;
  marineRegionsUrl: string;
  protectedSeasUrl: string;
  only?: (Layer | 'mpa')[];
  country?: string[];
  now: Date;
  signal?: AbortSignal;
  progress?(line: string): void;
  pace?: { requests: number; perMs: number };
}

interface Job extends SyncOptions {
  today: string;
  countries: Countries;
  /** Empty for the whole world. */
  isos: string[];
}

/** Each publisher's boundaries enter the store in one step, once all of them have arrived. */
export async function syncRegions(options: SyncOptions): Promise<Report> {
  const countries = loadCountries();
  const isos = (options.country ?? []).map((name) => isoOf(name, countries));
  const job = { ...options, countries, isos, today: options.now.toISOString().slice(0, 10) };
  const parts = options.only ?? ['eez', 'territorial-sea', ...(isos.length > 0 ? [] : ['high-seas' as const]), 'mpa'];
  const layers = parts.filter((part) => part !== 'mpa');
  const zones = layers.length > 0 ? await syncZones(job, layers).catch(explainResuming) : [];
  const notes: Note[] = [];
  const areas = parts.includes('mpa')
    ? await syncProtectedAreas(job).catch((error: unknown) => {
        if (layers.length === 0) explainResuming(error);
        const { code, message } = upstreamFailureOf(error);
        notes.push({
          code: 'partial',
          reason: code,
          message: `Protected areas are unchanged. ${message} Run it again to resume.`,
        });
        return undefined;
      })
    : undefined;
  const complete = notes.length === 0;
  if (complete) await rm(storePath(job.dataDir, 'sync'), { recursive: true, force: true });
  if (areas?.withheld.length) {
    const message = `ProtectedSeas withholds ${areas.withheld.length} of the boundaries. Add each with: skylight regions import FILE --kind mpa --name NAME`;
    notes.push({ code: 'boundary_withheld', message, count: areas.withheld.length });
  }
  const records = [...zones, ...(areas?.regions ?? [])];
  const counts = parts.map((kind) => [kind, records.filter((region) => region.kind === kind).length]);
  return {
    records,
    complete,
    notes,
    figures: { boundaries: Object.fromEntries(counts), protectedAreaNames: areas?.names, withheld: areas?.withheld },
    credits: creditsOf(sourcesOf(records)),
  };
}

async function syncZones(job: Job, layers: Layer[]): Promise<StoredRegion[]> {
  const service = createMarineRegions(job.marineRegionsUrl, job.today, job.signal);
  const regions: StoredRegion[] = [];
  for (const layer of layers) {
    const isWanted = (isos: string[]) =>
      job.isos.length === 0 || layer === 'high-seas' || isos.some((iso) => job.isos.includes(iso));
    const keys = [...new Set((await service.list(layer)).filter(({ isos }) => isWanted(isos)).map(({ key }) => key))];
    for (const [i, key] of keys.entries()) {
      const staged = await resumable(job, `${layer}-${key}`, async () =>
        Promise.all((await service.fetch(layer, key)).map((boundary) => stage(job.dataDir, boundary))),
      );
      job.progress?.(`${LAYERS[layer].title} ${i + 1}/${keys.length}: ${staged[0]?.name}`);
      regions.push(...staged);
    }
  }
  if (regions.length === 0) return [];
  const isOutdated = ({ kind, source }: StoredRegion) =>
    source.name === MARINE_REGIONS && layers.includes(kind as Layer);
  await commit(job.dataDir, regions, job.isos.length === 0 ? isOutdated : undefined);
  return regions;
}

async function syncProtectedAreas(job: Job): Promise<{ regions: StoredRegion[]; names: number; withheld: string[] }> {
  const service = createProtectedSeas(job.protectedSeasUrl, job.pace);
  const sites = new Map<string, Site>();
  for (let page = 1, listed = 0, total = 1; listed < total; page++) {
    const answer = await resumable(job, `mpa-page-${page}`, async () => {
      const fetched = await service.listPage(page, job.signal);
      if (fetched.sites.some(({ id }) => !sites.has(id))) return fetched;
      throw upstreamFailed('bad_response', `ProtectedSeas' list ended after ${listed} of ${fetched.total} sites.`);
    });
    for (const site of answer.sites) sites.set(site.id, site);
    [listed, total] = [listed + answer.sites.length, answer.total];
    job.progress?.(`Protected area names ${listed}/${total}`);
  }

  const fetchedBefore = (await readRegions(job.dataDir)).filter(({ source }) => source.name === PROTECTED_SEAS);
  const versions = new Map(fetchedBefore.map(({ id, source }) => [id, source.version]));
  const isOfCountry = ({ country = '' }: Site) =>
    job.isos.length > 0 &&
    country
      .split(/[;/]/)
      .some((name) => job.countries.named(parseName(name).words).some((iso) => job.isos.includes(iso)));
  const wanted = [...sites.values()].filter((site) =>
    versions.has(site.id) ? versions.get(site.id) !== site.version : isOfCountry(site),
  );
  const regions: StoredRegion[] = [];
  const withheld: string[] = [];
  for (const [i, site] of wanted.entries()) {
    const staged = await resumable(job, site.id, async () => {
      try {
        return [await stage(job.dataDir, await service.fetch(site, job.today, job.signal))];
      } catch (error) {
        if (error instanceof SkylightError && error.failure.code === 'boundary_withheld') return [];
        throw error;
      }
    });
    job.progress?.(`Protected areas ${i + 1}/${wanted.length}: ${site.name}`);
    if (staged.length === 0) withheld.push(site.name);
    regions.push(...staged);
  }
  await writeDocument(storePath(job.dataDir, 'sites.json'), {
    url: job.protectedSeasUrl,
    sites: [...sites.values()],
  } satisfies SiteIndex);
  await commit(job.dataDir, regions, ({ id }) => versions.has(id) && !sites.has(id));
  return { regions, names: sites.size, withheld };
}

/** Does the work, unless an unfinished sync has lately done it. */
async function resumable<Value>({ dataDir, now }: Job, step: string, work: () => Promise<Value>): Promise<Value> {
  const path = storePath(dataDir, 'sync', `${encodeURIComponent(step)}.json`);
  const done = await readDocument<{ at: number; value: Value }>(path);
  if (done && now.getTime() - done.at < RESUME_WITHIN_MS) return done.value;
  const value = await work();
  await writeDocument(path, { at: now.getTime(), value });
  return value;
}

function explainResuming(error: unknown): never {
  const { code, message } = upstreamFailureOf(error);
  throw upstreamFailed(code, `${message} The store is unchanged. Run the same command again to resume.`);
}

function isoOf(name: string, countries: Countries): string {
  const [iso, ...others] = countriesMeant(name, countries);
  if (iso && others.length === 0) return iso;
  const cause = iso ? `could be ${[iso, ...others].join(' or ')}` : 'is not a country';
  throw badInput(iso ? 'ambiguous_area' : 'unknown_area', `"${name}" ${cause}. Give its ISO code.`, name);
}
