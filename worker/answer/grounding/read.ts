import type { Language } from '../../../core/language.ts';
import type { Figure } from './figure.ts';
import { readPositions, type Spot } from './read-positions.ts';
import { readTimes } from './read-times.ts';
import type { Place, Sheet } from './sheet.ts';
import type { Time } from './stamps.ts';

export interface References {
  identifiers: Place[];
  positions: Spot[];
  times: Time[];
}

/** What a text states, apart from links and names. */
export interface Statements extends References {
  figures: Figure[];
}

const ADDRESS = /(?<![a-z])[a-z][a-z\d+]{0,15}:\/\/[^\s<>"|]*[^\s<>"|.,;:!?)\]'*]|\bmailto:\S+/gi;
const HOST =
  /(?<![\w.@-])(?:[a-z\d][\w@-]+\.)+(?!json\b|geojson\b|csv\b|km[lz]\b|gpx\b|zip\b|txt\b)[a-z]{2,}\b(?:\/[^\s)]*[^\s).,])?/g;
const SENSOR =
  /\b(?:sentinel(?:le|a)?[ -]?[12][a-d]?(?:(?:\/| and | y | et | e | dan )-?2\b)?|landsat[ -]?[89](?:(?:[/-]| and | y | et | e | dan )9\b)?|noaa[ -]?2[01]|wgs[ -]?84|sha-?256|iso[ -]?(?:8601|3166)|utf-8|24\/7)(?!\w|[.,]\d| ?%)/gi;
const REFERENCE =
  /#\d{1,2}\b|\b(?:\d|180)(?:st|nd|rd|th|er|re|e|eme)\b|\b1[0-5]e(?:me)?\b|(?<=meridi[ae]no? )180\b(?!°)|\bke-\d\b|(?<=[:;,] |^)\(?[1-9]\)(?= \w)/gm;
const TOKEN = /[a-z\d][\w:;.-]*[a-z\d]/gi;
const IDENTIFIER = [
  /^(?:mmsi|imo)?[:-]?\d{7,}$/i,
  /^[a-z]{3,}:[\w-]*\d/i,
  /^[\da-f]{8}(?:-[\da-f]{4}|$)(?<=[a-f].{0,12})/i,
  /\d.{0,40}[_;].|[_;].{0,40}\d/,
  /\.(?:json|csv|kml|gpx|geojson|zip|txt)$/,
];
const CODE = /\b(?=\w{4})(?:\d?[A-Z]+\d|\d[A-Z]{3})[A-Z\d]*\b|\b(?=\w{8})\d*[a-z]+\d+[a-z]+\d\w*/g;

/** Web addresses, and bare host names, which chat clients turn into links. */
export function readAddresses(sheet: Sheet): Place[] {
  return [...sheet.takeAll(ADDRESS), ...sheet.takeAll(HOST)];
}

/** Each reader goes before those that would misread what it takes. */
export function readReferences(sheet: Sheet, language: Language): References {
  const identifiers = sheet.take(TOKEN, ([token]) => (IDENTIFIER.some((shape) => shape.test(token)) ? {} : undefined));
  sheet.takeAll(SENSOR);
  const hasDottedClocks = language === 'id';
  const positions = readPositions(sheet, hasDottedClocks);
  const times = readTimes(sheet, hasDottedClocks);
  identifiers.push(...sheet.takeAll(CODE), ...sheet.takeAll(/\d{7,}(?<![.,]\d{7,20})/g));
  sheet.takeAll(REFERENCE);
  return { identifiers, positions, times };
}

/** The form in which identifiers are compared. */
export function identifierKey(text: string): string {
  return text.toLowerCase().replace(/^(?:mmsi|imo)[:-]?/, '');
}
