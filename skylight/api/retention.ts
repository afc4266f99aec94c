import { badInput, type SkylightError } from '../errors.ts';
import { DAY_MS } from '../time/units.ts';

/** Known for events. It is assumed for tracks and frames, where an older window might otherwise look empty. */
export const RETENTION_MS = 540 * DAY_MS;

export function beyondRetention(): SkylightError {
  return badInput('beyond_retention', 'Skylight keeps about 540 days of data, and this window starts earlier.');
}
