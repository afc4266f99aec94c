import type { Language } from '../../core/language.ts';
import { fold } from '../../skylight/fold.ts';
import { NUMERALS, spelledValue } from '../../worker/answer/grounding/number-words.ts';

const UNITS = {
  events: `events?|eventos?|evenements?|kejadian|peristiwa|rendez-?vous|meetings?|encounters?|encuentros?|rencontres?|
    encontros?|pertemuan|trans?shipments?|transbord\\w+|alih muat|dete\\w+|contacts?|targets?|entry|entries`,
  vessels: 'vessels?|boats?|ships?|barcos?|buques?|pesqueros?|embarca\\w+|navires?|bateaux?|navios?|kapal',
  hours: 'h|hrs?|hours?|horas?|heures?|jam',
};
export type Unit = keyof typeof UNITS;

const ZERO = 'no|none|ningun[oa]?|aucune?|nenhuma?|tidak ada';
/** Kinds of meeting, whose names hold a number or a unit. */
const NOT_COUNTS = /\b((one|two)-(sided|vessel|ship)|ship.to.ship)\b/g;
const DIGITS = String.raw`\d{1,3}(?:[., ]\d{3})+(?!\d)|\d+(?:[.,]\d+)?`;
const anyOf = (words: string): string => `(?:${words.replace(/\n\s*/g, '')})\\b`;

function numberIn(words: string, language: Language): number {
  if (/^\d/.test(words)) return Number(words.replace(/[., ](?=\d{3}\b)/g, '').replace(',', '.'));
  return spelledValue(words, language);
}

/**
 * The numbers that the text gives in that unit: "13 distinct fishing vessels" or "Vessels: 13". A number belongs to the
 * first unit after it, except that "9 vessel detections" are detections.
 */
export function statedFigures(text: string, unit: Unit, language: Language): number[] {
  const plain = fold(text.replace(/\n/g, '; ').replace(/[*_`]/g, '')).replace(NOT_COUNTS, 'such');
  const number = `(?<![\\w.,:'°-])((?:${DIGITS})(?![\\d.,]*\\d)|\\b${anyOf(ZERO)}|${NUMERALS[language].pattern})`;
  const anyUnit = anyOf(Object.values(UNITS).join('|'));
  const qualifier = `(?:(?!${anyUnit}|${NUMERALS[language].pattern})[a-z'"-]+ |${anyOf(UNITS.vessels)} (?=${anyOf(UNITS.events)}))`;
  const noun = anyOf(UNITS[unit]) + (unit === 'vessels' ? `(?! ${anyOf(UNITS.events)})` : '');
  const before = `${number}[ -]?${unit === 'hours' ? '' : `${qualifier}{0,5}`}${noun}`;
  const pattern = new RegExp(`${before}|\\b${noun}(?: [a-z]+){0,3} ?: ${number}`, 'g');
  return [...plain.matchAll(pattern)].map(([, first, second]) => numberIn(first ?? second ?? '', language));
}
