import * as z from 'zod';
import { instant } from '../api/fields.ts';
import { boxCell, dateFilter, fetchPage, rectangleOf } from '../api/pages.ts';
import { API_TYPES, apiNamesOf } from '../events/api-types.ts';
import { cutAtAntimeridian } from '../geo/antimeridian.ts';
import type { Box, Polygons } from '../geo/polygons.ts';
import type { Host } from '../host.ts';
import type { Range } from '../paging/cells.ts';
import { type Collected, collect } from '../paging/collect.ts';
import { toIso } from '../time/units.ts';
import type { Frame } from './figures.ts';

const PAGE_SIZE = 500;

export type Footprint = Omit<Frame, 'share' | 'geometry'> & { polygons: Polygons };

const vertex = z.tuple([z.number(), z.number()], z.number()).transform(([lon, lat]): [number, number] => [lon, lat]);
const polygon = z.array(z.array(vertex).min(4)).min(1);
const apiFrame = z.object({
  frameId: z.string(),
  eventType: z.string(),
  collectedAt: instant,
  geometry: z.object({ coordinates: z.union([polygon.transform((rings) => [rings]), z.array(polygon).min(1)]) }),
  numDetections: z.object({ totalCount: z.number().nullish(), uncorrelatedCount: z.number().nullish() }).nullish(),
});

/** The processed satellite images that meet the boxes. */
export function fetchFootprints(host: Host, boxes: readonly Box[], collected: Range): Promise<Collected<Footprint>> {
  return collect<Footprint>(
    {
      fetch(cell, offset) {
        const input = {
          eventType: { inc: apiNamesOf(['detection']) },
          status: { eq: 'Completed' },
          collectedAt: dateFilter(cell.key),
          intersectsGeometry: rectangleOf(cell),
          sortBy: 'collectedAt',
          limit: PAGE_SIZE,
          offset,
        };
        return fetchPage(host, 'searchSatelliteFramesV2', input, readFootprint);
      },
      idOf: ({ id }) => id,
      valueOn: (axis, { time, polygons }) =>
        axis === 'key' ? Date.parse(time) : (polygons[0]?.[0]?.[0]?.[axis === 'lon' ? 0 : 1] ?? 0),
    },
    boxes.map((box) => ({ ...boxCell(box), key: collected })),
  );
}

function readFootprint(record: unknown): Footprint | undefined {
  const frame = apiFrame.safeParse(record).data;
  const sensor = frame && API_TYPES.get(frame.eventType)?.sensor;
  if (!frame || !sensor) return undefined;
  return {
    id: frame.frameId,
    sensor,
    time: toIso(frame.collectedAt),
    detections: frame.numDetections?.totalCount ?? undefined,
    darkDetections: frame.numDetections?.uncorrelatedCount ?? undefined,
    polygons: cutAtAntimeridian(frame.geometry.coordinates),
  };
}
