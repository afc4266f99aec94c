import { createHash } from 'node:crypto';
import { zipSync } from 'fflate';
import { SkylightError } from '../errors.ts';
import type { Polygons } from '../geo/polygons.ts';
import type { Host } from '../host.ts';
import { resolveArea } from '../regions/area.ts';
import type { AreaSummary } from '../regions/area-summary.ts';
import type { ResultFile } from '../result.ts';
import { toCsv } from './csv.ts';
import { provenanceOf } from './items.ts';

const ABOUT = `
result.json       The result exactly as it was written, with every record.
records.csv       The same records as a table.
query.json        The command, its area, window and filters, and when it ran.
boundary.geojson  The area that was searched, if there was one, without any buffer.
SHA256SUMS        Check the files with: sha256sum -c SHA256SUMS

Observed: positions and times that vessels sent over AIS, and objects seen in satellite images. AIS is self-reported
and can be wrong or false.
Inferred: fishing, rendezvous and activity are the judgement of Skylight's models. A match between a detection and AIS,
a length from an image and "likely buoy" are estimates.
Skylight can later change or withdraw an event. This pack shows what it returned at the time of retrieval. The sums show
that the files are unchanged since packing; they are not a signature. Nothing here is a finding of an offence.
`;

/** `missing` says why the boundary could not be included. */
export async function toEvidence(
  result: ResultFile,
  original: Uint8Array,
  host: Host,
): Promise<{ content: Uint8Array; missing?: string }> {
  const { records, details, boundary, figures, file, ...query } = result;
  const { geojson, missing } = result.area ? await boundaryOf(result.area, result.boundary, host) : {};
  const readme = [
    ...provenanceOf(result),
    `Packed: ${host.now().toISOString()}.`,
    ...(missing ? [missing] : []),
    ABOUT,
  ];
  const files: Record<string, Uint8Array> = {
    'README.txt': Buffer.from(readme.join('\n')),
    'result.json': original,
    'records.csv': Buffer.from(toCsv(result)),
    'query.json': Buffer.from(`${JSON.stringify(query, null, 2)}\n`),
    ...(geojson && { 'boundary.geojson': Buffer.from(geojson) }),
  };
  const sums = Object.entries(files).map(
    ([name, bytes]) => `${createHash('sha256').update(bytes).digest('hex')}  ${name}\n`,
  );
  return {
    content: zipSync({ ...files, SHA256SUMS: Buffer.from(sums.join('')) }, { level: 3, mtime: host.now() }),
    missing,
  };
}

/** A published zone is looked up again, and left out if it is no longer the same. */
async function boundaryOf(
  summary: AreaSummary,
  own: Polygons | undefined,
  host: Host,
): Promise<{ geojson?: string; missing?: string }> {
  const feature = (coordinates: Polygons) => ({
    geojson: JSON.stringify({ type: 'Feature', properties: summary, geometry: { type: 'MultiPolygon', coordinates } }),
  });
  if (own) return feature(own);
  const leftOut = (reason: string) => ({ missing: `The boundary is not in the pack. ${reason}` });
  try {
    const area = await resolveArea({ region: summary.zones.map(({ id }) => id) }, host);
    const fingerprint = ({ zones, bbox }: AreaSummary) => JSON.stringify([zones.map(({ digest }) => digest), bbox]);
    const isSame = area && fingerprint(area.summary) === fingerprint(summary);
    return isSame ? feature(area.polygons) : leftOut('It has changed since the search; search again.');
  } catch (error) {
    if (error instanceof SkylightError) return leftOut(error.message);
    throw error;
  }
}
