import geographiclib from 'geographiclib-geodesic';
import { badInput } from '../errors.ts';
import type { Position } from './position.ts';

export const METRES_PER_NM = 1852;
const { WGS84 } = geographiclib.Geodesic;
const NAUTICAL_MILES =
  /^(?:n\.? ?mi?\.?|mn|(?:nautical )?miles?|millas?(?: n[aá]uticas?)?|milles?(?: marins?| nautiques?)?|milhas?(?: n[aá]uticas?)?|mil(?: laut)?)?$/i;

/** The shortest line on the WGS 84 ellipsoid, and the true bearing at its start, from 0 up to 360. */
export function rangeAndBearing(from: Position, to: Position): { rangeNm: number; bearing: number } {
  const { s12 = 0, azi1 = 0 } = WGS84.Inverse(from.lat, from.lon, to.lat, to.lon);
  return { rangeNm: s12 / METRES_PER_NM, bearing: (azi1 + 360) % 360 };
}

export function destination(from: Position, bearing: number, rangeNm: number): Position {
  const { lat2 = 0, lon2 = 0 } = WGS84.Direct(from.lat, from.lon, bearing, rangeNm * METRES_PER_NM);
  return { lat: lat2, lon: lon2 };
}

/** Three digits, true: `045°`. */
export function formatBearing(bearing: number): string {
  return `${String(Math.round(bearing) % 360).padStart(3, '0')}°`;
}

/**
 * Reads "20nm", "20 millas" or "37 km" as nautical miles, which is also the unit of a bare number.
 * Fails with `not_a_distance` or `ambiguous_distance`.
 */
export function parseDistanceNm(text: string): number {
  const [, number = '', unit = ''] = /^(\d*[.,]?\d+) ?(\D*)$/.exec(text.trim().slice(0, 60)) ?? [];
  const refuse = (code: string, cause: string) => badInput(code, `"${text}" ${cause}`, text);
  const size = Number(number.replace(',', '.'));
  const isKilometres = /^(?:kms?|(?:k|qu)il[oóô]m[eè]t(?:re|er|ro)s?)$/i.test(unit);
  const isMetres = /^(?:m|m[eè]t(?:re|er|ro)s?)$/i.test(unit) && unit !== 'M';
  if (!(size > 0) || !(isKilometres || isMetres || unit === 'M' || NAUTICAL_MILES.test(unit))) {
    throw refuse('not_a_distance', 'is not a distance. Write it like 20nm or 37km.');
  }
  if (/^[1-9]\d{0,2},\d{3}$/.test(number)) {
    throw refuse(
      'ambiguous_distance',
      'has a comma that could mark thousands or decimals. Leave it out, or use a point.',
    );
  }
  // On a chart M is miles and m is metres, but people type in lower case.
  if (unit === 'm' && size <= 200)
    throw refuse('ambiguous_distance', `could be miles or metres. Write ${size}nm or ${size} metres.`);
  if (isMetres) return size / METRES_PER_NM;
  return isKilometres ? (size * 1000) / METRES_PER_NM : size;
}
