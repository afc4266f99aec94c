import type { Note } from '../notes.ts';
import { HOUR_MS, toIso } from '../time/units.ts';
import type { TimeWindow } from '../time/when.ts';
import { worstDelayHoursOf } from './api-types.ts';
import type { EventType } from './record.ts';

/** Up to when Skylight's records of these types are whole, with a note if the window runs past that. */
export function describeDelay(
  types: readonly EventType[],
  window: TimeWindow,
  now: Date,
  what = 'Events that began',
): { dataCutoff: string; notes: Note[] } {
  const dataCutoff = toIso(now.getTime() - worstDelayHoursOf(types) * HOUR_MS);
  if (window.to.toISOString() <= dataCutoff) return { dataCutoff, notes: [] };
  const message = `${what} after about ${dataCutoff} may still arrive.`;
  return { dataCutoff, notes: [{ code: 'may_still_arrive', message, after: dataCutoff }] };
}
