import { badInput, SkylightError } from '../errors.ts';
import { decodeText } from '../tables/text.ts';
import { parseJson } from './corners.ts';
import { type Feature, readFeatures } from './features.ts';

/** Safe for a file that anyone in a chat can send to a shared process. */
const MAX_BYTES = 20 * 2 ** 20;
const MAX_ZIP_ENTRIES = 1000;
const ZIP_PARTS = /\.(?:shp|dbf|prj|cpg|kml|geojson)$/i;
const MAC_CLUTTER = /(?:^|\/)(?:__MACOSX\/|\._)/;

/**
 * Reads GeoJSON, KML, KMZ, a zipped shapefile or a table of corners, telling them apart by their content.
 * `maxBytes` also limits what a zip unpacks to.
 */
export async function readAreaFile(bytes: Uint8Array, fileName: string, maxBytes = MAX_BYTES): Promise<Feature[]> {
  if (bytes.length > maxBytes) throw tooLarge(maxBytes);
  if (/\.(?:shp|shx|dbf|prj)$/i.test(fileName)) {
    throw badInput('unreadable_file', 'A shapefile is several files. Zip its .shp, .dbf and .prj together.');
  }
  const start = new TextDecoder().decode(bytes.subarray(0, 1000)).trimStart();
  try {
    if (start.startsWith('PK\x03\x04')) return await readZip(bytes, maxBytes);
    if (start.startsWith('{')) return readFeatures(parseJson(decodeText(bytes)));
    if (start.startsWith('<')) return asFeatures((await import('./kml-file.ts')).readKml(bytes));
    return (await import('./corner-table.ts')).readCornerTable(bytes);
  } catch (error) {
    if (error instanceof SkylightError) throw error;
    const cause = (error as Error).message.split('\n')[0]?.slice(0, 200);
    throw badInput('unreadable_file', `The file is damaged, or is not in a known format: ${cause}`, fileName);
  }
}

async function readZip(bytes: Uint8Array, maxBytes: number): Promise<Feature[]> {
  const { unzipSync } = await import('fflate');
  let [entries, unpacked] = [0, 0];
  const unzipped = unzipSync(bytes, {
    filter({ name, originalSize }) {
      if (++entries > MAX_ZIP_ENTRIES) throw badInput('too_large', `A zip may hold at most ${MAX_ZIP_ENTRIES} files.`);
      if (name.startsWith('xl/'))
        throw badInput('unreadable_file', 'That is an Excel workbook. Save it as "CSV UTF-8".');
      if (!ZIP_PARTS.test(name) || MAC_CLUTTER.test(name)) return false;
      unpacked += originalSize;
      if (unpacked > maxBytes) throw tooLarge(maxBytes);
      return true;
    },
  });
  const files = new Map(Object.entries(unzipped).map(([name, content]) => [name.toLowerCase(), content]));
  const layers: Feature[][] = [];
  for (const [name, content] of files) {
    if (name.endsWith('.geojson')) layers.push(readFeatures(parseJson(decodeText(content))));
    if (name.endsWith('.kml')) layers.push(asFeatures((await import('./kml-file.ts')).readKml(content)));
    if (name.endsWith('.shp')) {
      const { readShapefile } = await import('./shapefile.ts');
      layers.push(asFeatures(readShapefile((extension) => files.get(name.slice(0, -3) + extension))));
    }
  }
  if (layers.length === 0) throw badInput('no_area', 'The zip holds no .shp, .kml or .geojson file.');
  return layers.flat();
}

function asFeatures(features: unknown[]): Feature[] {
  return readFeatures({ type: 'FeatureCollection', features });
}

function tooLarge(maxBytes: number): SkylightError {
  return badInput('too_large', `An area's file may be at most ${Math.round(maxBytes / 2 ** 20)} MB, once unpacked.`);
}
