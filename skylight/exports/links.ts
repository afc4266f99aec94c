import * as z from 'zod';
import { badInput } from '../errors.ts';
import { type Box, boxCentre, boxWidth } from '../geo/polygons.ts';
import type { Position } from '../geo/position.ts';
import { eventIdOf, eventLink, mapLink, vesselLink } from '../links.ts';
import { defineOperation, type Report } from '../operation.ts';
import { areaFlags, resolveArea } from '../regions/area.ts';
import { parseMmsi } from '../vessels/identifiers.ts';

const ZOOMS = { widest: 2, closest: 14 };

const event = defineOperation({
  resource: 'links',
  name: 'event',
  description: 'Give the link that opens an event in Skylight. It does not check that the event exists.',
  input: z.object({ id: z.string().trim().min(1).describe("The event's id, or a link to it on another host.") }),
  positionals: ['id'],
  examples: [['0b6c1d52-7f0e-4a3b-9c55-2f1e8d7a6b40']],
  run: async ({ id }, host) => reportOf({ id: eventIdOf(id), link: eventLink(host.appUrl, eventIdOf(id)) }),
});

const vessel = defineOperation({
  resource: 'links',
  name: 'vessel',
  description: 'Give the link that looks a vessel up in Skylight.',
  input: z.object({ mmsi: z.string().describe('Nine digits.') }),
  positionals: ['mmsi'],
  examples: [['999000101']],
  async run(input, host) {
    const mmsi = parseMmsi(input.mmsi);
    return reportOf({ mmsi, link: vesselLink(host.appUrl, mmsi) });
  },
});

const map = defineOperation({
  resource: 'links',
  name: 'map',
  description: "Give the link that opens Skylight's map on an area or a position.",
  input: z.object({
    ...areaFlags,
    zoom: z.number().int().min(1).max(18).optional().describe('From 1, the world, to 18. Default: what fits the area.'),
  }),
  positionals: ['near'],
  examples: [
    ['--region', 'Fiji EEZ'],
    ['0435.2N 00112.8W', '--zoom', '10'],
  ],
  async run(input, host) {
    const area = await resolveArea(input, host);
    if (!area) throw badInput('missing_flag', 'Give a position, or an area such as --region.');
    const { summary, credits } = area;
    const view = viewOf(summary.bbox);
    const [centre, zoom] = [summary.centre ?? view.centre, input.zoom ?? view.zoom];
    const link = mapLink(host.appUrl, centre, zoom);
    return { ...reportOf({ ...centre, zoom, link }), area: summary, credits, private: summary.private };
  },
});

export const linkOperations = [event, vessel, map];

function reportOf(record: object): Report {
  return { records: [record], figures: record };
}

function viewOf(box: Box): { centre: Position; zoom: number } {
  const [, south, , north] = box;
  const centre = boxCentre(box);
  const span = Math.max(boxWidth(box), (north - south) / Math.cos((centre.lat * Math.PI) / 180));
  return { centre, zoom: Math.max(ZOOMS.widest, Math.min(ZOOMS.closest, Math.floor(Math.log2(360 / span)))) };
}
