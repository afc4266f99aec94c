import type { Fix } from './ledger.ts';
import type { Coordinate, Spot } from './read-positions.ts';

/** Summaries round their own degrees. */
const SLACK_DEGREES = 1e-5;

function agrees(written: Coordinate | undefined, degrees: number | undefined): boolean {
  if (!written) return true;
  if (degrees === undefined) return false;
  const apart = Math.abs(written.degrees - degrees);
  return Math.abs(written.degrees) <= 180 && Math.min(apart, 360 - apart) <= written.step / 2 + SLACK_DEGREES;
}

export function isNear({ lat, lon }: Spot, fix: Fix): boolean {
  return agrees(lat, fix.lat) && agrees(lon, fix.lon);
}
