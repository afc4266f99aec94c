import pLimit from 'p-limit';
import * as z from 'zod';
import { SKYLIGHT_CREDIT } from '../api/fields.ts';
import { badInput, type Failure, SkylightError, upstreamFailureOf } from '../errors.ts';
import type { Host } from '../host.ts';
import { MAX_IN_FLIGHT } from '../host.ts';
import { completeness, type Note } from '../notes.ts';
import { defineOperation } from '../operation.ts';
import { orNothing } from '../paging/collect.ts';
import { type Area, areaFlags, resolveArea } from '../regions/area.ts';
import { describeScope, placeIn, requiredArea } from '../scope.ts';
import type { PositionFigures, VesselPosition } from './figures.ts';
import { isPlaceholderMmsi, looksLikeBuoy, MAX_MMSIS, parseMmsis, placeholderNotes } from './identifiers.ts';
import { fetchIdentity } from './identity.ts';
import { fetchLastPosition, fetchPositions } from './last-position.ts';

const LISTED = 10;
/** Those that a vessel's AIS type names outright. */
const CATEGORIES = ['cargo', 'fishing', 'passenger', 'tanker', 'unknown'] as const;
/** When this many look-ups have failed, Skylight is taken to be down and the rest are not tried. */
const MAX_FAILED_LOOKUPS = 16;

export const vesselPositions = defineOperation({
  resource: 'vessels',
  name: 'positions',
  description: `Last known AIS positions with their age: all in an area, or those of given vessels.
With --near, nearest first with range and true bearing from that point; else newest first. With --mmsi, the file's details list each MMSI that has no position under notFound or failed.`,
  input: z.object({
    ...areaFlags,
    mmsi: z.array(z.string()).optional().describe(`These vessels, wherever they are; up to ${MAX_MMSIS}, with commas.`),
    maxAge: z.number().positive().optional().describe('In an area, leave out positions older than this many hours.'),
    category: z
      .array(z.enum(CATEGORIES))
      .optional()
      .describe(
        `Only vessels that report this type. It identifies them all, so the area may hold ${MAX_MMSIS} at most.`,
      ),
    identify: z
      .int()
      .min(0)
      .max(MAX_MMSIS)
      .default(LISTED)
      .describe('Look up the name, flag and type of this many from the top. Each takes a request.'),
  }),
  examples: [
    ['--near', '0410N 00205W', '--radius', '30nm'],
    ['--region', 'Ghana', '--max-age', '24', '--identify', '200'],
    ['--region', 'Ghana', '--category', 'fishing'],
    ['--mmsi', '999000101,999000102'],
  ],
  async run(input, host) {
    const { maxAge, category } = input;
    const mmsis = input.mmsi && parseMmsis(input.mmsi);
    if (mmsis && (maxAge || (await resolveArea(input, host)))) {
      throw badInput(
        'conflicting_flags',
        '--mmsi finds vessels wherever they are, so it takes no area and no --max-age.',
      );
    }
    const area = mmsis ? undefined : await requiredArea(input, host);
    const found = area ? await inArea(host, area, maxAge) : await ofVessels(host, mmsis ?? []);
    const all = found.positions.sort((a, b) => (a.rangeNm ?? 0) - (b.rangeNm ?? 0) || b.time.localeCompare(a.time));
    if (category && all.length > MAX_MMSIS) {
      const message = `--category can sort ${MAX_MMSIS} vessels, not ${all.length}. Narrow the area or give --max-age.`;
      throw badInput('too_many_records', message);
    }
    const unnamed = await identify(host, category ? all : all.slice(0, input.identify));
    const records = all.filter((position) => category?.some((wanted) => isOfCategory(position, wanted)) ?? true);
    const figures: PositionFigures = {
      vessels: new Set(records.filter(({ likelyBuoy }) => !likelyBuoy).map(({ mmsi }) => mmsi)).size,
      notFound: found.details?.notFound.length,
      failed: found.details?.failed.length,
      positions: records.slice(0, LISTED),
    };
    const scope = describeScope(area);
    const notes: Note[] = [...scope.notes, ...placeholderNotes(mmsis ?? records.map(({ mmsi }) => mmsi))];
    if (figures.notFound) {
      notes.push({
        code: 'not_found',
        message: `No track for ${figures.notFound} of the MMSIs. The file's details.notFound lists them.`,
        count: figures.notFound,
      });
    }
    const untyped = all.filter((position) => isOfCategory(position, 'unknown') && !position.likelyBuoy).length;
    if (category && !category.includes('unknown') && untyped > 0) {
      const message = `Left out: ${untyped} more with no type. --category unknown lists them.`;
      notes.push({ code: 'unknown_category', message, count: untyped });
    }
    if (unnamed)
      notes.push({ code: 'not_checked', message: 'Some names could not be looked up.', subjects: ['names'] });
    return {
      ...scope,
      records,
      figures,
      details: found.details,
      filters: { ...(mmsis && { mmsi: mmsis }), ...(maxAge && { maxAge }), ...(category && { category }) },
      credits: [SKYLIGHT_CREDIT, ...scope.credits],
      ...completeness(found.failure ?? (category && unnamed), notes),
    };
  },
});

function isOfCategory({ vesselType = 'unknown' }: VesselPosition, category: string): boolean {
  return vesselType.toLowerCase().includes(category);
}

interface Found {
  positions: VesselPosition[];
  failure?: Failure;
  details?: { notFound: string[]; failed: string[] };
}

async function inArea(host: Host, area: Area, maxAgeHours = Infinity): Promise<Found> {
  const { rows, failure } = await fetchPositions(host, area.tightRectangles);
  const positions = rows.flatMap((position) => {
    const place = position.ageMinutes <= maxAgeHours * 60 && placeIn(area, position);
    return place ? { ...position, ...place } : [];
  });
  return { positions, failure };
}

async function ofVessels(host: Host, mmsis: string[]): Promise<Found> {
  const positions: VesselPosition[] = [];
  const notFound: string[] = [];
  const failure = await lookUpEach(mmsis, async (mmsi) => {
    const { rows, failure } = await orNothing(fetchLastPosition(host, mmsi));
    // The end of a track may be a day behind the vessel, so it does not stand in for a look that failed.
    if (failure) return failure;
    if (rows[0]) positions.push(rows[0]);
    else notFound.push(mmsi);
  });
  const answered = new Set([...notFound, ...positions.map(({ mmsi }) => mmsi)]);
  if (failure && answered.size === 0) throw new SkylightError(failure);
  return { positions, failure, details: { notFound, failed: mmsis.filter((mmsi) => !answered.has(mmsi)) } };
}

function identify(host: Host, positions: VesselPosition[]): Promise<Failure | undefined> {
  // The name on record for a placeholder may be that of another ship, an ocean away.
  const identifiable = positions.filter(({ mmsi }) => !isPlaceholderMmsi(mmsi));
  return lookUpEach(identifiable, (position) =>
    fetchIdentity(host, position.mmsi).then((identity) => {
      const { name, flag, vesselType } = identity ?? {};
      Object.assign(position, { name, flag, vesselType, likelyBuoy: looksLikeBuoy(name, position.mmsi) || undefined });
      return undefined;
    }, upstreamFailureOf),
  );
}

/** Returns the first failure. */
async function lookUpEach<Item>(items: Item[], lookUp: (item: Item) => Promise<Failure | undefined>) {
  const failures: Failure[] = [];
  await pLimit(MAX_IN_FLIGHT).map(items, async (item) => {
    const failure = failures.length < MAX_FAILED_LOOKUPS && (await lookUp(item));
    if (failure) failures.push(failure);
  });
  return failures.at(0);
}
