import * as z from 'zod';
import { badInput } from '../errors.ts';
import type { Summary } from '../result.ts';
import { parseFlags } from '../vessels/flags.ts';
import { MAX_MMSIS, parseMmsis } from '../vessels/identifiers.ts';
import { isAccountBound } from './api-types.ts';
import { EVENT_TYPES, type EventRecord, type EventType, type Vessel } from './record.ts';

const CATEGORIES = 'cargo enforcement fishing other passenger pleasure sar service tanker unknown'.split(' ');
const metres = z.number().nonnegative().optional();

export const filterFlags = {
  type: z.array(z.enum(EVENT_TYPES)).optional().describe('The kind of event. Default: all but entry and speed.'),
  mmsi: z
    .array(z.string())
    .optional()
    .describe(`Only these vessels, on either side of a rendezvous; up to ${MAX_MMSIS}, with commas. Needs no area.`),
  flag: z.array(z.string()).optional().describe("The vessel's flag, as an ISO code or a country's name."),
  category: z
    .array(z.enum(CATEGORIES))
    .optional()
    .describe("The vessel's category; in a rendezvous, that of either. Reefers are cargo."),
  dark: z
    .boolean()
    .optional()
    .describe('Of detections, only those with no AIS match. Alone, implies --type detection.'),
  matched: z
    .boolean()
    .optional()
    .describe('Of detections, only those matched to AIS. Alone, implies --type detection.'),
  minLength: metres.describe("The least length in metres: the vessel's own, else the image's estimate."),
  maxLength: metres.describe('The greatest length in metres.'),
};
export type FilterInput = z.infer<z.ZodObject<typeof filterFlags>>;

export interface Filter {
  types: EventType[];
  mmsis?: string[];
  /** It asks about the vessel, so a detection with no AIS match cannot pass. */
  needsVessel: boolean;
  description: NonNullable<Summary['filters']>;
  matches(event: EventRecord): boolean;
  /** It fails only because its length is not known. */
  isUnmeasured(event: EventRecord): boolean;
}

export async function resolveFilter(input: FilterInput): Promise<Filter> {
  const { category, dark, matched, minLength, maxLength } = input;
  const defaultTypes = dark || matched ? (['detection'] as const) : EVENT_TYPES.filter((type) => !isAccountBound(type));
  const types = [...new Set(input.type ?? defaultTypes)];
  const mmsi = input.mmsi && parseMmsis(input.mmsi);
  const flag = input.flag && (await parseFlags(input.flag));
  const needsVessel = Boolean(mmsi || flag || category);
  if (dark && matched) throw badInput('conflicting_flags', 'Give --dark or --matched, or neither for both kinds.');
  if ((dark || matched) && !types.includes('detection')) {
    throw badInput(
      'conflicting_flags',
      '--dark and --matched apply to --type detection. See also --type dark-rendezvous.',
    );
  }
  if (dark && needsVessel && types.length === 1) {
    throw badInput(
      'conflicting_flags',
      'A dark detection has no known vessel, so no flag, category or MMSI can match.',
    );
  }
  if ((minLength ?? 0) > (maxLength ?? Infinity))
    throw badInput('conflicting_flags', '--min-length is over --max-length.');

  const mmsis = mmsi && new Set(mmsi);
  const filtersLength = minLength !== undefined || maxLength !== undefined;
  const hasLength = (length: number | undefined) =>
    !filtersLength || (Number(length) >= (minLength ?? 0) && Number(length) <= (maxLength ?? Infinity));
  const isWanted = (vessel: Vessel) =>
    (!mmsis || mmsis.has(vessel.mmsi ?? '')) &&
    (!flag || flag.includes(vessel.flag ?? '')) &&
    (!category || category.includes(vessel.category ?? 'unknown'));
  function passes(event: EventRecord, lengthTest: typeof hasLength): boolean {
    if (!types.includes(event.type) || (dark && event.dark === false) || (matched && event.dark)) return false;
    if (event.vessels.length === 0) return !needsVessel && lengthTest(event.lengthM);
    return event.vessels.some((vessel) => isWanted(vessel) && lengthTest(vessel.lengthM ?? event.lengthM));
  }
  const given = Object.entries({ type: types, mmsi, flag, category, dark, matched, minLength, maxLength });
  return {
    types,
    mmsis: mmsi,
    needsVessel,
    description: Object.fromEntries(given.flatMap(([key, value]) => (value === undefined ? [] : [[key, value]]))),
    matches: (event) => passes(event, hasLength),
    isUnmeasured: (event) => filtersLength && passes(event, (length) => length === undefined),
  };
}
