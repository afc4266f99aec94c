import * as z from 'zod';
import { badInput, type SkylightError } from '../errors.ts';
import { formatPosition, type Position, parsePosition } from '../geo/position.ts';
import { createShape } from '../geo/shape.ts';
import type { Host } from '../host.ts';
import type { Note } from '../notes.ts';
import { defineOperation } from '../operation.ts';
import { type Aoi, aoiBoundary, aoiPolygons, tryAois, unsearchedAoiNotes } from './aois.ts';
import { REGION_KINDS } from './area-summary.ts';
import { callBoundaries, type Placed } from './boundaries.ts';
import type { regionsAtFiguresSchema, regionsSearchFiguresSchema } from './figures.ts';
import { creditsOf, type Named, type Region, regionNotes, sourcesOf, zoneOf } from './region.ts';

/** Published boundaries and reported positions are seldom better than this. */
const NEAR_LINE_NM = 1;

const search = defineOperation({
  resource: 'regions',
  name: 'search',
  description: 'Find zones, protected areas and your AOIs by name, best match first.',
  input: z.object({
    name: z.string().describe('A name in English, Spanish, French, Portuguese or Indonesian, an ISO code or an id.'),
  }),
  positionals: ['name'],
  examples: [['Panama EEZ'], ['ZEE de Cabo Verde']],
  async run({ name }, host) {
    const { searchNames } = await import('./lookup.ts');
    const { verdict, chosen, similar, stored, aoiError } = await searchNames(name, host, 'always');
    const places = [...chosen, ...similar];
    const isChosen = (place: Named) => verdict !== 'ambiguous' && chosen.includes(place);
    const matches = places.map((place) => ({ ...zoneOf(place), chosen: isChosen(place) }));
    return {
      records: places.map((place) => ({ ...place, geometry: undefined, chosen: isChosen(place) })),
      figures: { verdict, matches } satisfies z.infer<typeof regionsSearchFiguresSchema>,
      notes: scopeNotes(stored, aoiError),
      credits: creditsOf(sourcesOf(places.filter((place): place is Region => 'source' in place))),
      private: places.some(({ kind }) => kind === 'aoi'),
    };
  },
});

const get = defineOperation({
  resource: 'regions',
  name: 'get',
  description: "Give a region's boundary at full resolution, its source and, for a protected area, its rules.",
  input: z.object({ region: z.string().describe('A name or an id.') }),
  positionals: ['region'],
  examples: [['eez:8423'], ['Kiribati']],
  async run({ region: name }, host) {
    const { lookUpRegion } = await import('./lookup.ts');
    const { boundaries, aoiError } = await lookUpRegion(name, host);
    const regions = boundaries.map(({ region }) => region);
    return {
      records: boundaries.map(({ region, polygons }) => ({
        ...region,
        geometry: { type: 'MultiPolygon', coordinates: polygons },
      })),
      figures: {
        regions: regions.map((region) => ({ ...zoneOf(region), bbox: region.bbox, rules: region.rules })),
        sources: sourcesOf(regions).map(({ name, version }) => ({ name, version })),
      },
      notes: [...regionNotes(regions), ...unsearchedAoiNotes(aoiError)],
      credits: creditsOf(sourcesOf(regions)),
      private: regions.some(({ kind }) => kind === 'aoi'),
    };
  },
});

const at = defineOperation({
  resource: 'regions',
  name: 'at',
  description: 'Say whose waters a position is in, and how far it is from each line.',
  input: z.object({
    position: z.string().describe('A position in any usual form.'),
    skipAois: z.boolean().optional().describe('Leave out your AOIs, so that the result is not private.'),
  }),
  positionals: ['position'],
  examples: [['0435.2N 00112.8W'], ['-0.6, -91.2']],
  async run(input, host) {
    const position = parsePosition(input.position);
    const [{ regions, stored, protectedAreas }, own] = await Promise.all([
      callBoundaries(host, 'at', position),
      input.skipAois ? undefined : tryAois(host),
    ]);
    const all = [...regions, ...(own?.aois ?? []).flatMap((aoi) => placeInAoi(aoi, position))].map((region) => ({
      ...region,
      distanceToLineNm: Number(region.distanceToLineNm.toFixed(2)),
    }));
    const inside = all.filter((region) => region.inside);
    const nearby = all.filter((region) => !region.inside).sort((a, b) => a.distanceToLineNm - b.distanceToLineNm);
    const brief = (region: Placed) => ({
      ...zoneOf(region),
      distanceToLineNm: region.distanceToLineNm,
      source: region.source.name,
    });
    const figures = {
      position: formatPosition(position),
      ...position,
      inside: inside.map(brief),
      nearby: nearby.map(brief),
    };
    return {
      records: inside,
      figures: figures satisfies z.infer<typeof regionsAtFiguresSchema>,
      notes: [
        ...positionNotes(all),
        ...regionNotes(inside, all),
        ...scopeNotes(stored, own?.error),
        unchecked(
          'protected_areas',
          `Protected areas were checked only if their boundaries are loaded (${protectedAreas}).`,
        ),
      ],
      credits: creditsOf(sourcesOf(all)),
      private: all.some(({ kind }) => kind === 'aoi'),
    };
  },
});

const importFile = defineOperation({
  resource: 'regions',
  name: 'import',
  description: 'Add the areas in a file to the store, in place of any with the same ids.',
  input: z.object({
    file: z.string().describe('GeoJSON, KML, KMZ, a zipped shapefile or a CSV of corners.'),
    kind: z.enum(REGION_KINDS).optional().describe("Default: eez for Marine Regions' zones, otherwise custom."),
    name: z.string().max(200).optional().describe('Import the whole file as one area with this name.'),
    source: z.string().max(200).optional().describe('Who drew the boundaries. Every result credits it.'),
    approximate: z.boolean().optional().describe('Mark the boundaries as rough outlines in every result.'),
  }),
  positionals: ['file'],
  examples: [
    ['eez_v12.geojson', '--kind', 'eez'],
    ['reserve.kmz', '--kind', 'mpa', '--name', 'Coiba', '--source', 'Ministry of Environment, 2021'],
  ],
  async run(input, host) {
    const dataDir = requireStore(host);
    return (await import('./import-file.ts')).importFile(dataDir, await host.files.read(input.file), input);
  },
});

const sync = defineOperation({
  resource: 'regions',
  name: 'sync',
  description: [
    'Fetch EEZs, territorial seas and the high seas from Marine Regions, and the names of protected areas from ProtectedSeas.',
    'If a publisher fails, its part of the store is unchanged, and the same command resumes it.',
  ].join('\n'),
  input: z.object({
    country: z
      .array(z.string())
      .optional()
      .describe("Fetch only this country's zones, and with them the boundaries and rules of its protected areas."),
    only: z
      .array(z.enum(['eez', 'territorial-sea', 'high-seas', 'mpa']))
      .optional()
      .describe('Fetch only this kind.'),
  }),
  examples: [[], ['--country', 'Panama'], ['--only', 'eez']],
  async run(input, host) {
    const dataDir = requireStore(host);
    const { syncRegions } = await import('./sync.ts');
    const marineRegionsUrl = process.env.MARINE_REGIONS_URL || 'https://geo.vliz.be/geoserver/MarineRegions/wfs';
    const protectedSeasUrl = process.env.PROTECTEDSEAS_URL || 'https://map.navigatormap.org/api';
    const { signal, progress } = host;
    return syncRegions({ ...input, dataDir, marineRegionsUrl, protectedSeasUrl, now: host.now(), signal, progress });
  },
});

export const operations = [search, get, at, importFile, sync];

function requireStore({ dataDir }: Host): string {
  if (dataDir) return dataDir;
  throw badInput(
    'needs_terminal',
    'Only an operator can change the boundary store, with the skylight command in a terminal.',
  );
}

function placeInAoi(aoi: Aoi, position: Position): Placed[] {
  const shape = createShape(aoiPolygons(aoi));
  if (!shape.contains(position)) return [];
  return [{ ...aoiBoundary(aoi).region, inside: true, distanceToLineNm: shape.distanceToLineNm(position) }];
}

function positionNotes(regions: Placed[]): Note[] {
  const notes = regions
    .filter(({ distanceToLineNm }) => distanceToLineNm <= NEAR_LINE_NM)
    .map(({ name, distanceToLineNm }): Note => {
      const message = `The position is ${distanceToLineNm} nm from the line of ${name}: too near to be sure of the side.`;
      return { code: 'near_line', message, zone: name, distanceToLineNm };
    });
  if (regions.some(({ inside, kind }) => inside && kind !== 'aoi')) return notes;
  const message = 'The position is outside the loaded zones. That does not show that it is on the high seas.';
  return [{ code: 'outside_loaded_zones', message }, ...notes];
}

function unchecked(subject: string, message: string): Note {
  return { code: 'not_checked', message, subjects: [subject] };
}

function scopeNotes(stored: number, aoiError?: SkylightError): Note[] {
  return [
    ...(stored === 0 ? [unchecked('boundaries', 'No boundaries are loaded: run "skylight regions sync".')] : []),
    ...unsearchedAoiNotes(aoiError),
  ];
}
