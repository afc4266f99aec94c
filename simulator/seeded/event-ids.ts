import { DAY, dayOf } from '../time.ts';
import type { Random } from './random.ts';

/** Every id carries its event's day, so that a look-up by id has to generate that day alone. */

export const datedUuid = (rng: Random, time: number): string =>
  `${rng.hex(8)}-${rng.hex(4)}-4${rng.hex(3)}-a${rng.hex(3)}-${rng.hex(8)}${dayOf(time).toString(16).padStart(4, '0')}`;

/** Undefined for an id of no known shape. */
export function dayInId(id: string): number | undefined {
  const uuid = /^[\da-f-]{32}([\da-f]{4})$/.exec(id)?.[1];
  if (uuid) return Number.parseInt(uuid, 16);
  const epoch = /[_;](\d{9,10})(?:_aoi_visit|\.0_speed_range|;\d+)$/.exec(id)?.[1];
  if (epoch) return dayOf(Number(epoch) * 1000);
  const granule = /\.A(\d{4})(\d{3})\./.exec(id);
  if (granule) return Date.UTC(Number(granule[1]), 0, Number(granule[2])) / DAY;
  const scene = /_(\d{4})(\d\d)(\d\d)[T_]/.exec(id);
  return scene ? Date.UTC(Number(scene[1]), Number(scene[2]) - 1, Number(scene[3])) / DAY : undefined;
}
