import { basename, extname } from 'node:path';
import type { Note } from '../notes.ts';
import type { Report } from '../operation.ts';
import { readAreaFile } from './area-file.ts';
import type { BoundarySource, RegionKind } from './area-summary.ts';
import { type Feature, nameOf, textOf } from './features.ts';
import { importFeatures } from './import.ts';
import { parseName } from './name-words.ts';
import { creditsOf, sourcesOf, zoneOf } from './region.ts';

const MAX_BYTES = 400 * 2 ** 20;

interface ImportInput {
  file: string;
  kind?: RegionKind;
  name?: string;
  source?: string;
  approximate?: boolean;
}

export async function importFile(dataDir: string, bytes: Uint8Array, input: ImportInput): Promise<Report> {
  const fileName = basename(input.file);
  const features = await readAreaFile(bytes, fileName, MAX_BYTES);
  const official = features.find(({ properties }) => textOf(properties, 'mrgid', 'mrgid_eez'));
  const { regions, replaced, skipped } = await importFeatures(
    dataDir,
    input.name
      ? features.map(({ polygons, properties }) => ({
          polygons,
          properties: { name: input.name, official: properties.official },
        }))
      : features,
    {
      kind: input.kind ?? (official && !input.name ? kindOf(official) : 'custom'),
      source: input.source ?? sourceOf(fileName, official !== undefined),
      approximate: input.approximate,
      defaultName: basename(fileName, extname(fileName)),
    },
  );
  const message = `${skipped} of the file's features are points, open lines or empty, and were not imported.`;
  const notes: Note[] = skipped > 0 ? [{ code: 'skipped', message, count: skipped }] : [];
  return {
    records: regions,
    figures: { added: regions.length - replaced.length, replaced: replaced.length, regions: regions.map(zoneOf) },
    notes,
    credits: creditsOf(sourcesOf(regions)),
  };
}

function kindOf(feature: Feature): RegionKind {
  return parseName(nameOf(feature) ?? '').kind ?? 'eez';
}

/** A file does not say which release it is or what was done to it, so only the file itself is vouched for. */
function sourceOf(fileName: string, hasMarineRegionsFields: boolean): BoundarySource {
  if (!hasMarineRegionsFields) return { name: `Imported file ${fileName}` };
  return {
    name: `Marine Regions, as imported from ${fileName}`,
    credit: `Boundaries: Flanders Marine Institute, Marine Regions (marineregions.org), CC BY 4.0, as imported from ${fileName}`,
  };
}
