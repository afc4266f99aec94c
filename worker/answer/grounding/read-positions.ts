import { parseCoordinate } from '../../../skylight/geo/position.ts';
import type { Place, Sheet } from './sheet.ts';

export interface Coordinate {
  degrees: number;
  /** The size of the last digit written, in degrees. */
  step: number;
}

/** A position, or a parallel or meridian alone. */
export interface Spot extends Place {
  lat?: Coordinate;
  lon?: Coordinate;
}

const NUMBER = String.raw`\d{1,7}(?:[.,]\d{1,15})?`;
const HEMISPHERE = 'LU|LS|BT|BB|[NSEWOL]|[Nn]or(?:th|te|d)|[Ss](?:outh|u[rdl])|[Ee]ast|[Ww]est|[Oo](?:este|uest)';
const WITH_HEMISPHERE = new RegExp(
  String.raw`(?:(?<![\w.°])|(?<=\d['"]?[NS]))(?<!\d,(?=\d+ ?°? ?[A-Z]))(?:\d{1,3}(?: ?° ?| |-(?=\d\d\.))(?:\d\d?(?:' ?| ))?(?=\d\d?(?!\d)))?${NUMBER} ?(?:°|''|['"])? ?(?:${HEMISPHERE})(?![a-zA-Z'])`,
  'g',
);
/** As it is read over the radio: "4 degrees 12.5 minutes north". */
const SPOKEN = new RegExp(
  String.raw`\b(\d{1,3}) (?:degre+s?|grados?|graus?|derajat),? (?:(?:and|y|et|e) )?(${NUMBER}) (?:minut[eo]s?|menit),? (?:de )?(?:(lintang utara|nor)|(lintang selatan|s[ou])|(bujur timur|l?e)|(bujur barat|w|o))\w*`,
  'gi',
);
/** The first of "from 109°45' to 111°15' E", which takes its side from the second. */
const SHARING_SIDE = new RegExp(
  String.raw`(?<![\w.°])\d{1,3}°${NUMBER}'(?=(?: [a-z]+ | ?- ?)\d{1,3}°${NUMBER}' ?(${HEMISPHERE})\b)`,
  'g',
);
const DECIMAL = String.raw`[+-]?\d{1,3}[.,]\d{1,15}`;
const DECIMAL_PAIR = new RegExp(
  String.raw`(?<![\w.,])(${DECIMAL})°?(?: ?[,;/] ?| (?=-)|,? (?:(?:\||and|y|et|e|dan) )?lon\w*:? )(${DECIMAL})(?![\d%]| ?(?:nm|mn|kn|km|h|m)\b)°?`,
  'gi',
);
const TWO_CLOCKS = /^(?:(?:[01]\d|2[0-4])\.[0-5]\d(?:[ ,;/]+|$)){2}$/;
const BETWEEN_COORDINATES = /^[ ,;/|]*(?:lon\w*:? )?$/i;

/** One degree, minute or second, or its last decimal. */
function stepOf(written: string, axis: 'lat' | 'lon'): number {
  const numbers = written.match(/\d+(?:[.,]\d+)?/g) ?? [];
  const [whole = '', decimals = ''] = (numbers.at(-1) ?? '').split(/[.,]/);
  const packedParts = Math.max(0, Math.floor((whole.length - (axis === 'lat' ? 2 : 3)) / 2));
  return 10 ** -decimals.length / 60 ** (numbers.length - 1 + packedParts);
}

function coordinateOf(written: string, axis: 'lat' | 'lon'): Coordinate | undefined {
  const degrees = parseCoordinate(written, axis);
  return degrees === undefined ? undefined : { degrees, step: stepOf(written, axis) };
}

function halfOf(written: string): Pick<Spot, 'lat' | 'lon'> | undefined {
  const [lat, lon] = [coordinateOf(written, 'lat'), coordinateOf(written, 'lon')];
  return lat || lon ? { lat, lon } : undefined;
}

/** What cannot be read as a coordinate, such as 61 minutes, stays on the sheet and fails as figures. */
export function readPositions(sheet: Sheet, hasDottedClocks: boolean): Spot[] {
  const sharing = sheet.take(SHARING_SIDE, ([text, side]) => halfOf(`${text}${side}`));
  // "3 E" and "5 O" are more often a figure and a word.
  const halves = sheet.take(WITH_HEMISPHERE, ([text]) => (/^\d+ [A-Za-z]/.test(text) ? undefined : halfOf(text)));
  const spoken = sheet.take(SPOKEN, ([, degrees, minutes, ...sides]) =>
    halfOf(`${degrees}°${minutes}'${'NSEW'[sides.findIndex(Boolean)]}`),
  );
  const spots: Spot[] = [];
  for (const half of [...halves, ...spoken]) {
    const last = spots.at(-1);
    if (last?.lat && !last.lon && half.lon && BETWEEN_COORDINATES.test(sheet.rest.slice(last.end, half.start))) {
      Object.assign(last, sheet.place(last.start, half.end), { lon: half.lon });
    } else spots.push(half);
  }
  const pairs = sheet.take(DECIMAL_PAIR, ([text, lat = '', lon = '']) =>
    // Lists of measures, such as "3.2, 4.5 and 6.1 nm", have one decimal and no sign.
    /-|[.,]\d{2}|lon/i.test(text) && !(hasDottedClocks && TWO_CLOCKS.test(text))
      ? { lat: coordinateOf(lat, 'lat'), lon: coordinateOf(lon, 'lon') }
      : undefined,
  );
  return [...sharing, ...spots, ...pairs];
}
