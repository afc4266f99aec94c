import * as z from 'zod';
import { badInput } from '../errors.ts';
import type { Note } from '../notes.ts';

export const MAX_MMSIS = 500;
export const mmsiField = z.string().describe("The vessel's nine-digit MMSI, or its Skylight link.");

const BUOY_WORDS = /(?<![A-Z])(BUOYS?|BOYA|BOUEE|BOIA|FISH ?NET|NET ?(MARK|FISH|\d))(?![A-Z])/i;
const BATTERY_LEVEL = /\d\s?%$|\d\.\d\s?V$|\dV\d$/i;
const AID_TO_NAVIGATION = /^99[2-7]/;

/** Reads an MMSI as typed, or from a pasted vessel link. A missing digit is never guessed. */
export function parseMmsi(text: string): string {
  const mmsi = (/[?&]mmsi=(\d+)/.exec(text)?.[1] ?? text).replace(/^\s*mmsi:?|[\s-]/gi, '');
  if (/^\d{9}$/.test(mmsi)) return mmsi;
  const input = text.slice(0, 80);
  const cause = /^\d+$/.test(mmsi) ? `has ${mmsi.length} digits` : 'is not a number';
  throw badInput('not_an_mmsi', `An MMSI has nine digits, and "${input}" ${cause}.`, input);
}

export function parseMmsis(texts: readonly string[]): string[] {
  const typed = texts.flatMap((text) => text.split(/[,;]|(?<=\d{9})\s/)).filter((text) => text.trim());
  const mmsis = [...new Set(typed.map(parseMmsi))];
  if (mmsis.length === 0) throw badInput('not_an_mmsi', 'No MMSI was given.');
  if (mmsis.length > MAX_MMSIS)
    throw badInput('too_many_values', `Give at most ${MAX_MMSIS} MMSIs, not ${mmsis.length}.`);
  return mmsis;
}

/** Undefined when the text does not look like an IMO number; fails when it does but its check digit is wrong. */
export function parseImo(text: string): string | undefined {
  const imo = /^(?:imo:?\s*)?(\d{7})$/i.exec(text.trim())?.[1];
  if (!imo) return undefined;
  const sum = [...imo.slice(0, 6)].reduce((total, digit, index) => total + Number(digit) * (7 - index), 0);
  if (sum % 10 === Number(imo[6])) return imo;
  throw badInput('not_an_imo', `IMO ${imo} fails its check digit, so one of its digits is wrong.`, text);
}

/** A factory default or a bare country prefix, such as 412000000, which many transmitters send at once. */
export function isPlaceholderMmsi(mmsi = ''): boolean {
  return /^\d{3}(0{6}|9{6}|123456)$|^(\d)\2{8}$|^0{8}|^(123456789|987654321|001193046)$/.test(mmsi);
}

/** One note, for the first of these that is a placeholder. */
export function placeholderNotes(mmsis: readonly (string | undefined)[]): Note[] {
  const mmsi = mmsis.find((each) => isPlaceholderMmsi(each));
  const message = `MMSI ${mmsi} looks like a placeholder, which unrelated transmitters may share.`;
  return mmsi ? [{ code: 'placeholder_mmsi', message, mmsi }] : [];
}

/** A heuristic: gear beacons often name themselves so, end their name with a battery level, or pose as a seamark. */
export function looksLikeBuoy(name = '', mmsi = ''): boolean {
  return BUOY_WORDS.test(name) || BATTERY_LEVEL.test(name) || AID_TO_NAVIGATION.test(mmsi);
}
