import { SkylightError } from '../errors.ts';

export interface Position {
  lat: number;
  lon: number;
}

type Axis = 'lat' | 'lon';
interface Coordinate {
  degrees: number;
  /** Known only when a hemisphere or a label was written. */
  axis?: Axis;
  /** The one number that stands with a hemisphere, which may pack degrees, minutes and seconds. */
  alone?: string;
}
/** A reading with a `fault` is off the earth. */
type Reading = Position & { fault?: string };

const MAX_TEXT_LENGTH = 120;
const DEGREE_DIGITS = { lat: 2, lon: 3 };
const NUMBER = String.raw`\d+(?:\.\d+)?`;
const COORDINATE = new RegExp(
  `^(?:(LAT|LON) ?)?([NSEW])? ?([+-])? ?(${NUMBER})(?:(?: ?[°:] ?|[ -])(${NUMBER})(?:(?: ?[':] ?|[ -])(${NUMBER}) ?"?| ?')?| ?°)? ?([NSEW])?$`,
);
/** Only around the whole pair: around one number, they are a spreadsheet's minus sign. */
const IN_BRACKETS = /^[([] ?([^()]*?) ?[)\]]$/;
const WITH_EXPONENT = /^[-+]?\d(?:\.\d+)?e[-+]\d+$/i;
const HEMISPHERE_WORDS: [RegExp, string][] = [
  [/(?<![A-Z])(?:LU|NORTH|NORTE|NORD)(?![A-Z])/g, 'N'],
  [/(?<![A-Z])(?:LS|SOUTH|SUR|SUD|SUL)(?![A-Z])/g, 'S'],
  [/(?<![A-Z])(?:BT|L|EAST|L?ESTE|EST)(?![A-Z])/g, 'E'],
  [/(?<![A-Z])(?:BB|O|WEST|OESTE|OUEST)(?![A-Z])/g, 'W'],
];

/**
 * Reads a position as people write it, latitude first unless hemispheres or labels say otherwise.
 * Fails with `not_a_position`, `ambiguous_position` or `impossible_position`; never swaps or clamps.
 */
export function parsePosition(text: string): Position {
  const readings = text.length > MAX_TEXT_LENGTH ? [] : readPairs(tidy(text).replace(IN_BRACKETS, '$1'));
  if (readings.length === 0) {
    const hint = "Write it like 04°35.2'N 001°12.8'W or 4.5867, -1.2133.";
    throw refusal('not_a_position', text.slice(0, MAX_TEXT_LENGTH), `is not a position. ${hint}`);
  }
  const possible = new Map(readings.filter(isOnEarth).map((position) => [decimalText(position), position]));
  const [first, ...others] = possible.values();
  if (!first) throw impossible(text, readings[0] as Reading);
  if (others.length === 0) return first;
  throw refusal('ambiguous_position', text, 'can be read in several ways. Add N/S and E/W.', [first, ...others]);
}

/** Reads one coordinate alone, as in a table's column. Undefined when it is none, or belongs to the other axis. */
export function parseCoordinate(text: string, axis: Axis): number | undefined {
  if (text.length > MAX_TEXT_LENGTH) return undefined;
  if (WITH_EXPONENT.test(text)) return Number(text);
  const coordinate = readCoordinate(tidy(text).replace(',', '.'));
  if (!coordinate || (coordinate.axis ?? axis) !== axis || digitFault(coordinate)) return undefined;
  return Number.isNaN(coordinate.degrees) ? undefined : coordinate.degrees;
}

/** Degrees and decimal minutes, as read over the radio: `04°35.2'N 001°12.8'W`. */
export function formatPosition({ lat, lon }: Position): string {
  return `${formatCoordinate(lat, DEGREE_DIGITS.lat, 'NS')} ${formatCoordinate(lon, DEGREE_DIGITS.lon, 'EW')}`;
}

export function isOnEarth({ lat, lon }: Position): boolean {
  return Math.abs(lat) <= 90 && Math.abs(lon) <= 180;
}

function formatCoordinate(degrees: number, width: number, hemispheres: string): string {
  // Rounding the whole value first carries 59.96 minutes into the next degree.
  const tenths = Math.round(Math.abs(degrees) * 600);
  const whole = String(Math.floor(tenths / 600)).padStart(width, '0');
  const minutes = ((tenths % 600) / 10).toFixed(1).padStart(4, '0');
  return `${whole}°${minutes}'${hemispheres[degrees < 0 && tenths > 0 ? 1 : 0]}`;
}

function tidy(text: string): string {
  const plain = text
    .replace(/[º˚]/g, '°')
    .replace(/[’‘′´`]/g, "'")
    .replace(/[”“″]|''/g, '"')
    .replace(/[−–—]/g, '-')
    .normalize('NFKC')
    .toUpperCase()
    .replace(/\s*DEG(?:REES?)?/g, '°')
    .replace(/LAT(?:ITUDE?)?\.? ?[:=]?/g, 'LAT ')
    .replace(/(?:LONG?(?:ITUDE?)?|LNG)\.? ?[:=]?/g, 'LON ')
    .replace(/(\d)'([.,]\d+)(?=\s*[A-Z])/g, "$1$2'")
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/(?<=[A-Z])\.$/, '');
  return HEMISPHERE_WORDS.reduce((result, [words, letter]) => result.replace(words, letter), plain);
}

/** Every way to cut the text into two coordinates. */
function readPairs(text: string): Reading[] {
  const cuts = [...text.matchAll(/ ?[,;/] ?| - | |(?<=[NSEW])-?(?=\d)|(?<=[\d'"°])(?=[NSEW]\d)/g)];
  // In "4,5" the comma can only be a separator; in "4,5 1,2" it can only be a decimal mark.
  return cuts.flatMap((cut) => {
    const halves = [text.slice(0, cut.index), text.slice(cut.index + cut[0].length)];
    if (cut[0] === ',' && halves.some((half) => /^[^NSEW°]*\d \d[^NSEW°]*$/.test(half))) return [];
    const [a, b] = halves.map((half) => readCoordinate(half.trim().replace(/(?<=\d),(?=\d)/, '.')));
    if (!a || !b || Boolean(a.axis) !== Boolean(b.axis) || (a.axis && a.axis === b.axis)) return [];
    const [lat, lon] = a.axis === 'lon' ? [b, a] : [a, b];
    const fault = digitFault(lat) ?? digitFault(lon, digitsOf(lat.alone) > DEGREE_DIGITS.lat);
    return [fault ? { lat: Number.NaN, lon: Number.NaN, fault } : { lat: lat.degrees, lon: lon.degrees }];
  });
}

/** `degrees` is NaN when minutes or seconds reach 60. */
function readCoordinate(text: string): Coordinate | undefined {
  const match = COORDINATE.exec(text);
  if (!match) return undefined;
  const [, label, before, sign, first = '', minutes, seconds, after] = match;
  const hemisphere = before ?? after;
  if ((before && after) || (sign === '-' && /[NE]/.test(hemisphere ?? ''))) return undefined;
  // Bare numbers such as "4 35 1" are too easily something else.
  if (minutes && !hemisphere && !text.includes('°')) return undefined;
  const axis = hemisphere ? (/[NS]/.test(hemisphere) ? 'lat' : 'lon') : (label?.toLowerCase() as Axis | undefined);
  const alone = hemisphere && !minutes ? first : undefined;
  const parts = alone && axis ? unpack(alone, axis) : [first, minutes, seconds];
  const written = parts.filter((part) => part !== undefined);
  if (written.slice(0, -1).some((part) => part.includes('.'))) return undefined;
  const [d = 0, m = 0, s = 0] = written.map(Number);
  const size = m < 60 && s < 60 ? d + m / 60 + s / 3600 : Number.NaN;
  return { degrees: sign === '-' || /[SW]/.test(hemisphere ?? '') ? 0 - size : size, axis, alone };
}

/** Splits the packed forms DDMM.m and DDMMSS, which have one more digit in a longitude. */
function unpack(number: string, axis: Axis): (string | undefined)[] {
  const [width, digits] = [DEGREE_DIGITS[axis], digitsOf(number)];
  if (digits === width + 2) return [number.slice(0, width), number.slice(width)];
  if (digits === width + 4) return [number.slice(0, width), number.slice(width, width + 2), number.slice(width + 2)];
  return [number];
}

function digitsOf(number = ''): number {
  return number.split('.')[0]?.length ?? 0;
}

/** A packed number that lacks a zero would pass for degrees. Beside a packed latitude, so would 112.8 for 00112.8. */
function digitFault({ axis, alone }: Coordinate, isBesidePacked = false): string | undefined {
  if (!axis || !alone) return undefined;
  const [width, digits] = [DEGREE_DIGITS[axis], digitsOf(alone)];
  if (digits <= width - Number(isBesidePacked) || unpack(alone, axis).length > 1) return undefined;
  const [name, degrees] = [axis === 'lat' ? 'latitude' : 'longitude', 'D'.repeat(width)];
  const forms = `${width + 2} (${degrees}MM) or ${width + 4} (${degrees}MMSS)`;
  return `${alone} cannot be a ${name}: it has ${digits} digits before any decimals, and a packed ${name} has ${forms}.`;
}

function impossible(text: string, { lat, lon, fault }: Reading): SkylightError {
  const refuse = (cause: string, offers?: Position[]) => refusal('impossible_position', text, cause, offers);
  if (fault) return refuse(`is impossible: ${fault}`);
  if (Number.isNaN(lat + lon)) return refuse('is impossible: minutes and seconds must be below 60.');
  if (Math.abs(lat) <= 90) return refuse(`is impossible: ${lon} cannot be a longitude, which is at most 180°.`);
  const cause = `is impossible: ${lat} cannot be a latitude, which is at most 90°.`;
  const swapped = { lat: lon, lon: lat };
  if (!isOnEarth(swapped) || /\d[^A-Z]*[NS]/i.test(text)) return refuse(cause);
  return refuse(`${cause} Latitude comes first; with the order swapped it is ${formatPosition(swapped)}.`, [swapped]);
}

function decimalText({ lat, lon }: Position): string {
  return `${Number(lat.toFixed(6))}, ${Number(lon.toFixed(6))}`;
}

function refusal(code: string, input: string, cause: string, offers?: Position[]): SkylightError {
  const candidates = offers?.map((offer) => ({ id: decimalText(offer), name: formatPosition(offer) }));
  return new SkylightError({ kind: 'bad_input', code, message: `"${input}" ${cause}`, input, candidates });
}
