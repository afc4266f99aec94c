import { LANGUAGES, type Language } from '../../../core/language.ts';
import type { Figure } from './figure.ts';
import { finder } from './lexicon.ts';
import { NUMERALS, spelledValue } from './number-words.ts';
import type { Sheet } from './sheet.ts';

const PARTS = {
  3: 'thirds?|tercios?|terceras? partes?|tiers|tercos?|pertiga',
  4: 'quarters?|cuartos?|cuartas? partes?|quarts?|quartos?|perempat',
  5: 'fifths?|quintos?|quintas? partes?|cinquiemes?|perlima',
};
const partNamed = finder(PARTS, (parts) => `^(?:${parts})$`);
const OUT_OF = '(?:times? |fois |veces |vezes )?(?:in|out of|de cada|sur|em cada|dari setiap)';
const PATTERNS = Object.fromEntries(
  LANGUAGES.map((language) => {
    const number = `(?:${NUMERALS[language].pattern})`;
    const source = `(${number})[ -](?:(${Object.values(PARTS).join('|')})|${OUT_OF} (${number}))\\b|\\b([1-9]) (?:(?:times|fois|veces|vezes)(?: out of| in| sur| de cada| em cada)?|(?:de|em) cada|dari setiap|in(?: every)?) (10|(?<=\\b1 \\D+)[2-9])(?! (?:day|week|h|min|d\\b))\\b`;
    return [language, new RegExp(source, 'gi')];
  }),
) as Record<Language, RegExp>;

/** "Two thirds" and "one in four" are rough percentages. */
export function readFractions(sheet: Sheet, language: Language): Figure[] {
  return sheet.take(PATTERNS[language], ([text, top = '', part, bottom = '', digit, ten]) => {
    const isCountOfSome = /out of|sur/i.test(text) && !digit && spelledValue(top.toLowerCase(), language) > 1;
    if (isCountOfSome) return undefined;
    const whole = Number(ten ?? (part ? partNamed(part.toLowerCase()) : spelledValue(bottom.toLowerCase(), language)));
    const value = (100 * Number(digit ?? spelledValue(top.toLowerCase(), language))) / whole;
    return { readings: [{ value, step: 10 }], unit: { dimension: 'percent' as const, size: 1 } };
  });
}
