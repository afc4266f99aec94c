import * as z from 'zod';
import { abridge } from '../../../skylight/cli/abridge.ts';
import { eventRecordSchema } from '../../../skylight/events/record.ts';
import type { Vertex } from '../../../skylight/geo/polygons.ts';
import { isOnEarth, type Position } from '../../../skylight/geo/position.ts';
import type { ResultFile } from '../../../skylight/result.ts';
import { analyseTrack, JUMP_THRESHOLD_KN } from '../../../skylight/tracks/analysis.ts';
import { trackAnalysisSchema } from '../../../skylight/tracks/figures.ts';
import { segmentSchema } from '../../../skylight/tracks/record.ts';
import { TABLE_ROWS } from '../table.ts';
import type { LineKind, MarkKind } from './symbols.ts';

/** Skylight's own map draws a gap after this long. */
const GAP_HOURS = 2;

const placeSchema = z.object({ lat: z.number(), lon: z.number() }).refine(isOnEarth);
const eventSchema = eventRecordSchema.pick({ id: true, type: true, lat: true, lon: true, dark: true });
const cellSchema = z.object({ lat: z.number(), lon: z.number(), count: z.number().positive() });

interface Mark extends Position {
  kind: MarkKind;
  /** Tells apart the records of files that overlap. */
  id?: string;
  /** Of a grid cell: how many records it holds. */
  count?: number;
}

export interface Stroke {
  kind: LineKind;
  line: Vertex[];
}

export interface Layer {
  marks: Mark[];
  strokes: Stroke[];
  gapHours?: number;
}

function valid<Schema extends z.ZodType>(schema: Schema, items: unknown[]): z.output<Schema>[] {
  return items.flatMap((item) => schema.safeParse(item).data ?? []);
}

/** What one result file puts on the map. */
export function layerOf(file: ResultFile): Layer {
  if (file.command.startsWith('tracks ')) return trackLayer(file);
  const centre = valid(placeSchema, [file.area?.centre]).map(
    (place): Mark => ({ ...place, kind: 'centre', id: 'centre' }),
  );
  return { marks: [...marksOf(file).filter(isOnEarth), ...centre], strokes: [] };
}

function marksOf({ command, records, figures }: ResultFile): Mark[] {
  const places = (kind: MarkKind, items: unknown[]) => valid(placeSchema, items).map((place) => ({ ...place, kind }));
  switch (command) {
    case 'vessels positions':
      return places('position', records);
    case 'vessels get':
      return places('position', [figures.lastPosition]);
    case 'regions at':
      return places('centre', [figures]);
    case 'events aggregate':
      return valid(cellSchema, records).map((cell) => ({ ...cell, kind: 'cell' }));
    default:
      return valid(eventSchema, records).map(({ id, type, lat, lon, dark }) => {
        return { id, lat, lon, kind: type !== 'detection' ? type : dark === false ? 'matched' : 'unmatched' };
      });
  }
}

/** No line joins positions that one vessel could not have sailed between. */
function trackLayer({ records, details, figures, complete }: ResultFile): Layer {
  const segments = valid(segmentSchema, records).sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
  const gapHours = typeof figures.gapThresholdHours === 'number' ? figures.gapThresholdHours : GAP_HOURS;
  const { sailed, gaps: between } = analyseTrack(segments, [-Infinity, Infinity], gapHours);
  // An analysis also knows of a gap that began before the window. In a partial track, missing pieces look like gaps.
  const found = complete ? (trackAnalysisSchema.shape.gaps.safeParse(details?.gaps).data ?? between) : [];
  const gaps = found.filter(({ impliedSpeedKn = 0 }) => impliedSpeedKn <= JUMP_THRESHOLD_KN);
  const end = (kind: MarkKind, place: unknown) => valid(placeSchema, [place]).map((fix) => ({ ...fix, kind }));
  return {
    marks: [...end('first', figures.first), ...end('last', figures.last)],
    strokes: [
      ...sailed
        .filter(({ activity }) => activity === 'fishing')
        .map(({ path }): Stroke => ({ kind: 'fishingTrack', line: path })),
      ...sailed.map(({ path }): Stroke => ({ kind: 'track', line: path })),
      ...gaps.map(({ from, to }): Stroke => ({ kind: 'gap', line: [from, to].map(({ lat, lon }) => [lon, lat]) })),
    ],
    gapHours,
  };
}

const rowSchema = z.looseObject({ from: z.unknown().optional(), link: z.string().optional() });

/** The places of the table's rows, in order. The table is made from the summary, which may list fewer than the file. */
export function tabledPlaces({ records, details, boundary, ...head }: ResultFile): (Position | undefined)[] {
  const { newest, events, positions, gaps, partners, groups } = abridge(head).figures;
  const rows =
    z.array(rowSchema).safeParse([newest, events, positions, gaps, partners, groups].find(Array.isArray)).data ?? [];
  return rows
    .slice(0, TABLE_ROWS)
    .map((row) => valid(placeSchema, [row, row.from, row.link && records.find(({ link }) => link === row.link)])[0]);
}
