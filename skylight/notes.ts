import * as z from 'zod';
import type { Failure } from './errors.ts';

/** Every caveat that a result can carry. Each comment names the note's parameters. */
const NOTE_CODES = [
  /** Some records are missing, so counts are minimums. `reason` is the failure's code. */
  'partial',
  /** Zero would mean nothing. `subject` is `entry`, `speed` or `detection`. */
  'coverage_unknown',
  /** No satellite image of the area in the window. */
  'no_coverage',
  /** Events that began after `after` may still arrive. */
  'may_still_arrive',
  /** `subjects` were not looked at: ownership, authorisations, iuu_listing, licences, vms, catch, … */
  'not_checked',
  /** `count` events came from transmitters that look like fishing buoys, by a heuristic. */
  'likely_buoys',
  /** `count` events began before the window and ran on into it. They are in no other figure. */
  'began_before',
  /** A flag, category or MMSI filter cannot match a detection that has no AIS match. */
  'unmatched_excluded',
  /** `count` records were left out by a filter on length because theirs is not known. */
  'unknown_length',
  /** `count` vessels were left out by a filter on category because theirs is not known. */
  'unknown_category',
  /** Only the events of the stated area and window were searched for the name or IMO number. */
  'search_scope',
  /** `count` of the ids or MMSIs asked for have no record. */
  'not_found',
  /** Skylight knows no vessel with the one `mmsi` that was searched for, so its having no events says nothing. */
  'unknown_mmsi',
  /** `mmsi` looks like a default that many transmitters share. */
  'placeholder_mmsi',
  /** The positions of `mmsi` cannot all be one vessel's. */
  'shared_mmsi',
  /** The track's segments stop `hours` before the window does. */
  'track_stops_early',
  /** Sources disagree about `fields` of a vessel's identity. */
  'identity_conflict',
  'approximate_boundary',
  'several_zones',
  'overlapping_claim',
  'joint_regime',
  'near_line',
  'outside_loaded_zones',
  'boundary_withheld',
  'skipped',
] as const;

export const noteSchema = z
  .object({ code: z.enum(NOTE_CODES), message: z.string() })
  .catchall(z.union([z.string(), z.number(), z.boolean(), z.array(z.string())]));
export type Note = z.infer<typeof noteSchema>;

/** The part of a report that says whether it is whole. */
export function completeness(failure: Failure | undefined, notes: Note[] = []): { complete: boolean; notes: Note[] } {
  if (!failure) return { complete: true, notes };
  const message = `Incomplete: counts are minimums. ${failure.message}`;
  return { complete: false, notes: [{ code: 'partial', message, reason: failure.code }, ...notes] };
}
