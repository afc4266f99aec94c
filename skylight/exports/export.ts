import * as z from 'zod';
import { badInput } from '../errors.ts';
import type { Host } from '../host.ts';
import type { Note } from '../notes.ts';
import { defineOperation, type Operation, type Report } from '../operation.ts';
import { type ResultFile, resultFileSchema } from '../result.ts';
import { EXPORT_FORMATS, type ExportFigures, type ExportFormat } from './figures.ts';
import { itemsOf } from './items.ts';
import { toGeoJson, toGpx, toKml } from './maps.ts';
import { toRadioText } from './radio-text.ts';

/** Keeps each format's text well within the longest string that Node can hold. */
const MAX_RECORDS = 250_000;

const FORMATS: Record<ExportFormat, { extension: string; mediaType: string; description: string }> = {
  csv: { extension: 'csv', mediaType: 'text/csv', description: 'a table for a spreadsheet' },
  geojson: { extension: 'geojson', mediaType: 'application/geo+json', description: 'GeoJSON, for QGIS and other maps' },
  kml: { extension: 'kml', mediaType: 'application/vnd.google-earth.kml+xml', description: 'KML, for Google Earth' },
  gpx: { extension: 'gpx', mediaType: 'application/gpx+xml', description: 'waypoints and tracks for a chart plotter' },
  text: { extension: 'txt', mediaType: 'text/plain', description: 'text without links, to read over the radio' },
  evidence: {
    extension: 'zip',
    mediaType: 'application/zip',
    description: 'a zip of the records, the query, the boundary, the time of retrieval and SHA-256 sums',
  },
};

const inputSchema = z.object({
  file: z.string().describe('The result file of an earlier command.'),
  to: z.string().optional().describe("Where to write the export. Default: the result file's name, ending in -export."),
  limit: z.number().int().positive().optional().describe('List only this many records, and say how many are left out.'),
});

export const exportOperations: Operation[] = EXPORT_FORMATS.map((format) =>
  defineOperation({
    resource: 'export',
    name: format,
    description: `Write a result as ${FORMATS[format].description}.`,
    input: format === 'text' ? inputSchema : inputSchema.omit({ limit: true }),
    positionals: ['file'],
    examples: [['events.json', '--to', `events.${FORMATS[format].extension}`]],
    divertOut: (out) => (out.toLowerCase().endsWith(`.${FORMATS[format].extension}`) ? 'to' : undefined),
    run: (input, host) => exportResult(format, input, host),
  }),
);

async function exportResult(format: ExportFormat, input: z.infer<typeof inputSchema>, host: Host): Promise<Report> {
  const { extension, mediaType } = FORMATS[format];
  const original = await host.files.read(input.file);
  const result = readResult(original, input.file);
  const name = input.to ?? `${input.file.replace(/\.json$/i, '')}-export.${extension}`;
  if (/\.json$/i.test(name) && name === input.file)
    throw badInput('conflicting_flags', '--to would overwrite the result itself.');
  const { content, missing, skipped = 0 } = await render(format, result, original, input.limit, host);
  const figures: ExportFigures = {
    file: await host.files.write(name, content),
    format,
    mediaType,
    bytes: Buffer.byteLength(content),
  };
  const notes: Note[] = result.notes.filter(({ code }) => code === 'partial');
  if (missing) notes.push({ code: 'partial', reason: 'boundary_unavailable', message: missing });
  if (skipped > 0)
    notes.push({ code: 'skipped', count: skipped, message: `${skipped} of the records are not in the export.` });
  const { window, area, credits } = result;
  return {
    records: [figures],
    count: result.records.length - skipped,
    complete: result.complete && !missing,
    private: result.private,
    ...{ figures, notes, window, area, credits },
  };
}

async function render(
  format: ExportFormat,
  result: ResultFile,
  original: Uint8Array,
  limit: number | undefined,
  host: Host,
): Promise<{ content: string | Uint8Array; missing?: string; skipped?: number }> {
  switch (format) {
    case 'csv':
      return { content: (await import('./csv.ts')).toCsv(result) };
    case 'evidence':
      return (await import('./evidence.ts')).toEvidence(result, original, host);
    case 'text':
      return { content: toRadioText(result, limit), skipped: Math.max(0, result.records.length - (limit ?? Infinity)) };
    case 'geojson':
      return { content: toGeoJson(result) };
    case 'kml':
      return { content: toKml(result) };
    case 'gpx': {
      const items = itemsOf(result);
      const skipped = items.filter(({ geometry }) => !geometry).length;
      if (skipped > 0 && skipped === result.records.length) {
        throw badInput(
          'no_positions',
          'These records have no positions, so a plotter cannot show them. Export them as csv.',
        );
      }
      return { content: toGpx(result, items), skipped };
    }
  }
}

function readResult(bytes: Uint8Array, name: string): ResultFile {
  let result: ResultFile;
  try {
    result = resultFileSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  } catch {
    const mend = 'Give the file that a command names as "file" in its summary, not the summary itself.';
    throw badInput('not_a_result', `${name} is not a whole result file of skylight. ${mend}`, name);
  }
  if (result.records.length <= MAX_RECORDS) return result;
  throw badInput(
    'too_large',
    `An export holds at most ${MAX_RECORDS.toLocaleString('en')} records. Search a shorter window.`,
  );
}
