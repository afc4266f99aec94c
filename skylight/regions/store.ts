import { mkdir, open, readdir, readFile, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { SkylightError } from '../errors.ts';
import type { Polygons } from '../geo/polygons.ts';
import type { Boundary, Region } from './region.ts';

/*
 * The store is a folder of files that are each written whole and then renamed into place, so readers take no lock.
 * Geometry files are named by their content and written first; the change happens when the index is replaced.
 */

const FORMAT = 1;
const STALE_LOCK_MS = 60_000;
const LOCK_POLL_MS = 20;
/** Geometry that the last two indexes do not name stays this long from when it was written, so a sync can resume. */
const KEEP_UNUSED_MS = 7 * 24 * 3600_000;

export interface StoredRegion extends Region {
  sha256: string;
}

export function storePath(dataDir: string, ...parts: string[]): string {
  return join(dataDir, 'boundaries', ...parts);
}

/** Undefined if there is no such file. */
export async function readDocument<Content>(path: string): Promise<Content | undefined> {
  const document = await readJson<{ format: number; content?: Content }>(path, { format: FORMAT });
  if (document.format === FORMAT) return document.content;
  throw unusable(`it has format ${document.format}, and this version reads format ${FORMAT}`);
}

export function writeDocument(path: string, content: unknown): Promise<void> {
  return writeWhole(path, JSON.stringify({ format: FORMAT, content }));
}

/** Reads a document into whatever `prepare` makes of it, and again only once the file has been replaced. */
export function watchDocument<Content, Value>(
  path: string,
  prepare: (content?: Content) => Value,
): () => Promise<Value> {
  let cached: { stamp: string; value: Promise<Value> } | undefined;
  return async () => {
    const stamp = await stat(path).then(({ ino, ctimeMs, size }) => `${ino} ${ctimeMs} ${size}`, String);
    if (cached?.stamp !== stamp) cached = { stamp, value: readDocument<Content>(path).then(prepare) };
    return cached.value.catch((error: unknown) => {
      cached = undefined;
      throw error;
    });
  };
}

export async function readRegions(dataDir: string): Promise<StoredRegion[]> {
  return (await readDocument<StoredRegion[]>(storePath(dataDir, 'index.json'))) ?? [];
}

export function readPolygons(dataDir: string, { sha256 }: StoredRegion): Promise<Polygons> {
  return readJson(storePath(dataDir, 'shapes', `${sha256}.json`));
}

/** Writes the geometry. No reader sees the region until it is committed. */
export async function stage(dataDir: string, { region, polygons }: Boundary): Promise<StoredRegion> {
  const text = JSON.stringify(polygons);
  const sha256 = Buffer.from(await crypto.subtle.digest('SHA-256', Buffer.from(text))).toString('hex');
  await writeWhole(storePath(dataDir, 'shapes', `${sha256}.json`), text);
  return { ...region, sha256 };
}

/** Adds the regions in one step, in place of those with the same ids and of any `retired`. Returns the replaced ids. */
export async function commit(
  dataDir: string,
  regions: StoredRegion[],
  retired: (region: StoredRegion) => boolean = () => false,
): Promise<string[]> {
  const unlock = await lock(storePath(dataDir, 'index.lock'));
  try {
    const before = await readRegions(dataDir);
    const ids = new Set(regions.map(({ id }) => id));
    const after = [...before.filter((region) => !ids.has(region.id) && !retired(region)), ...regions];
    await writeDocument(storePath(dataDir, 'index.json'), after);
    await sweep(storePath(dataDir, 'shapes'), new Set([...before, ...after].map(({ sha256 }) => `${sha256}.json`)));
    return before.map(({ id }) => id).filter((id) => ids.has(id));
  } finally {
    await unlock();
  }
}

async function readJson<Value>(path: string, ifMissing?: Value): Promise<Value> {
  try {
    return JSON.parse(await readFile(path, 'utf8'));
  } catch (error) {
    const { code = 'not JSON' } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' && ifMissing) return ifMissing;
    throw unusable(`one of its files cannot be read (${code})`, error);
  }
}

async function writeWhole(path: string, text: string): Promise<void> {
  const temporary = `${path}.${crypto.randomUUID()}.tmp`;
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(temporary, 'w');
    await file
      .writeFile(text)
      .then(() => file.sync())
      .finally(() => file.close());
    await rename(temporary, path);
  } catch (error) {
    throw unwritable(error);
  }
}

async function lock(path: string): Promise<() => Promise<void>> {
  const unlock = () => rm(path, { recursive: true, force: true });
  for (;;) {
    try {
      await mkdir(path);
      return unlock;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw unwritable(error);
      // The lock is held for milliseconds, so an old one was left by a writer that died.
      await ((await ageMs(path)) > STALE_LOCK_MS ? unlock() : sleep(LOCK_POLL_MS));
    }
  }
}

async function sweep(folder: string, inUse: Set<string>): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const path = join(folder, name);
    if (!inUse.has(name) && (await ageMs(path)) > KEEP_UNUSED_MS) await rm(path, { force: true });
  }
}

/** Zero for a file that has just gone. */
function ageMs(path: string): Promise<number> {
  return stat(path).then(
    ({ mtimeMs }) => Date.now() - mtimeMs,
    () => 0,
  );
}

function unusable(reason: string, cause?: unknown): SkylightError {
  const mend = 'Check the boundaries folder under SHIPPY_DATA_DIR, or remove it and run "skylight regions sync".';
  const message = `The boundary store cannot be used: ${reason}. ${mend}`;
  return new SkylightError({ kind: 'upstream_failed', code: 'store_unreadable', message }, { cause });
}

function unwritable(cause: unknown): SkylightError {
  const message = `The boundary store cannot be written (${(cause as NodeJS.ErrnoException).code}). Check SHIPPY_DATA_DIR.`;
  return new SkylightError({ kind: 'upstream_failed', code: 'store_unwritable', message }, { cause });
}
