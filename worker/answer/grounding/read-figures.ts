import type { Language } from '../../../core/language.ts';
import { type Figure, type Reading, scaled } from './figure.ts';
import { BETWEEN, finder, HEDGES, type Hedge, UNITS, type Unit } from './lexicon.ts';
import { NUMERALS, spelledValue } from './number-words.ts';
import { readFractions } from './read-fractions.ts';
import { ENDS_PHRASE, nounAfter, nounInLabel } from './read-nouns.ts';
import { inOrder, type Sheet } from './sheet.ts';

const DIGITS = String.raw`(?<!\d)(?:\d+ [13]⁄[24]|[1-9]\d{0,2}(?:[ ,.]\d{3}(?!\d)){1,4}(?:[.,]\d+)?|\d+(?:[.,]\d+)?)`;
const THOUSAND: Record<Language, string> = { en: '(?: thousand|k)', es: ' mil', fr: 'k', pt: ' mil', id: ' ribu' };
const PATTERNS = Object.fromEntries(
  Object.entries(NUMERALS).map(([language, { pattern }]) => [
    language,
    new RegExp(`${DIGITS}(?:${THOUSAND[language as Language]}\\b)?|${pattern}`, 'gi'),
  ]),
) as Record<Language, RegExp>;
const ANY_UNIT = UNITS.map(([spellings]) => `(${spellings})`).join('|');
const BEFORE_UNIT =
  '(?:dernier|ultim|premier|primer|primeir|prochain|proxim)\\w+|full|whole|complete|tracked|recorded|consecutive|straight|previous|preceding|earlier|calendar|more|other';
const UNIT_AFTER = new RegExp(`^\\+?[ -]?(?:(?:${BEFORE_UNIT}) )?(?:${ANY_UNIT})(?![a-z]|'(?! )|(?<=[a-z])2)`);
/** A label opens its line or cell; "last night: two" has none. */
const UNIT_IN_LABEL = new RegExp(
  `(?:\\(|[\\n|][^\\d\\n|:]{0,24}(?<!(?:this|last|next|[nd]?est[ae]|ultim[oa]|ce|cette|derniere?) )\\b(?=[a-z]{2}))(?:${ANY_UNIT})\\)?: [~+-]?$`,
);
const BEARING_LABEL =
  /\b(?:bearing|brg|course|heading|rumbo|demora|marcacion|cap|relevement|rumo|marcacao|baringan|haluan)(?::| (?:of|au|de|a))? $/;
const PADDED_BEARING = /^0\d\d$/;
const hedgeBefore = finder(HEDGES, (hedges) => `(?<![a-z])(?:${hedges})(?:l|s| (?:el|un|l[oae]s))? ?$`);
const REACHING =
  /\b(?:reach\w*|(?:lleg|cheg)\w+ a[lo]?s?|alcan[cz]\w+|atte?in[dgt]\w*|ating\w+|mencapai) (?:(?:el|l[eo]s|os) )?$/;
const NEGATED = /\b(?:n'\w+|no|not|none|neither|nao|tidak|tak|aucune?|ningun\w*|nenhum\w*)\b[^,.;:]*$/;
const OR_MORE = /^(?: [a-z]+)? (?:or|ou?|atau) (?:more|mas|plus|mais|lebih)\b/;
const RANGE_JOINER = /^(?:-| - |, (?:and|y|et|e|dan) | (?:to|and|or|a|y|o|et|ou|e|hingga|sampai|dan|atau|vs\.?|→) )$/;
const PART_JOINER = /^,? ?(?:(?:and|y|et|e|dan) )?$/;
/** "One" is also a pronoun, and in Spanish, French and Portuguese an article. "The two" is a way of saying "both". */
const ONLY = /\b(?:only|just|exactly|hanya) $/;
const BOTH = /\b(?:the|these|those|l[oa]s|est[oa]s|les|ces|des|aux|[dn]?[oa]s) $/;

/** Reads every number that is left on the sheet, with its unit or the thing that it counts. */
export function readFigures(sheet: Sheet, language: Language): Figure[] {
  const fractions = readFractions(sheet, language);
  const figures: Figure[] = [];
  for (const match of sheet.rest.matchAll(PATTERNS[language])) {
    const previous = figures.at(-1);
    if (previous && match.index < previous.end) continue;
    const figure = figureAt(sheet, match.index, match[0].toLowerCase(), language);
    if (!figure) continue;
    addHalf(figure, sheet);
    const joiner = previous ? sheet.rest.slice(previous.end, figure.start) : '.';
    if (previous && PART_JOINER.test(joiner) && addSmallerPart(previous, figure, sheet)) continue;
    if (previous && !previous.unit && RANGE_JOINER.test(joiner)) shareUnit(figures, figure, joiner, sheet);
    figures.push(figure);
  }
  return inOrder([...fractions, ...figures]);
}

function figureAt(sheet: Sheet, start: number, written: string, language: Language): Figure | undefined {
  const end = start + written.length;
  const [before, after] = [sheet.before(start, 40), sheet.after(end, 60)];
  // A quarter of the year, in each language's letter.
  if (/^[1-4]$/.test(written) && /\b(?:q|t|tw)$/.test(before)) return undefined;
  const isSpelled = !/\d/.test(written);
  const numbers = isSpelled ? [{ value: spelledValue(written, language), step: 1 }] : numbersIn(written, language);
  // Without its accent, the Portuguese for one knot is also a preposition.
  const suffix = UNIT_AFTER.exec(
    language === 'pt' && /^[01]\b/.test(written) ? after.replace(/^ no\b(?! [a-z]{3})/, ' kn') : after,
  );
  const unit =
    unitIn(suffix ?? UNIT_IN_LABEL.exec(start < 40 ? `\n${before}` : before)) ??
    (BEARING_LABEL.test(before) || PADDED_BEARING.test(written) ? DEGREE : undefined);
  const noun = unit ? undefined : (nounAfter(after, language) ?? nounInLabel(before, language));
  const value = numbers[0]?.value;
  if (isSpelled && value === 1 && !(noun && ONLY.test(before))) return undefined;
  if (
    isSpelled &&
    ((value === 2 && BOTH.test(before)) ||
      (!unit && !noun && /^[A-Z]/.test(sheet.rest[start] ?? '') && /\w,? $/.test(before)))
  )
    return undefined;
  // On a chart, and in French, M is the nautical mile; and "mn" is also French for minutes.
  const isMile = /^ ?M\b/.test(sheet.rest.slice(end, end + 3));
  const size = isMile ? 1 : (unit?.size ?? 1);
  return {
    ...sheet.place(start, end + (suffix?.[0].length ?? 0)),
    readings: numbers.map((number) => scaled(number, size)),
    unit: unit ? { ...unit, size } : noun && { dimension: 'count', size: 1 },
    noun,
    isSpelled,
    isSigned: /[ (][+-]$/.test(before),
    isElliptical:
      !unit &&
      !noun &&
      (ENDS_PHRASE.test(/^ ([a-z]+)/.exec(after)?.[1] ?? 'and') || /^ (?:of|de|d[aeo]s?|du|del[ae]s)\b/.test(after)),
    hedge: after.startsWith('+') ? 'over' : OR_MORE.test(after) ? 'least' : hedgeOf(before),
  };
}

/** "None was over 7%" says that all were under it. */
export function hedgeOf(before: string): Hedge | undefined {
  const hedge = hedgeBefore(before.slice(-20));
  return (hedge === 'over' || REACHING.test(before)) && NEGATED.test(before) ? 'under' : hedge;
}

const DEGREE: Unit = { dimension: 'angle', size: 1 };

function unitIn(match: RegExpExecArray | null): Unit | undefined {
  const entry = match && UNITS.find((_, index) => match[index + 1] !== undefined);
  return entry ? { dimension: entry[1], size: entry[2] } : undefined;
}

/** Outside English, writers use either convention, so `1.500` and `1,500` each have two readings. */
function numbersIn(written: string, language: Language): Reading[] {
  const [, thousands] = /^(.*\d) ?[a-z]+$/.exec(written) ?? [];
  if (thousands) return numbersIn(thousands, language).map((reading) => scaled(reading, 1000));
  const [, units, top, bottom] = (/^(\d+) (\d)⁄(\d)$/.exec(written) ?? []).map(Number);
  if (top && bottom) return [{ value: Number(units) + top / bottom, step: 1 / bottom }];
  const digits = written.replaceAll(' ', '');
  const [, whole = '', mark, fraction = ''] = /^(.*?)(?:([.,])(\d+))?$/.exec(digits) ?? [];
  const decimal = { value: Number(`${whole.replace(/[.,]/g, '')}.${fraction}`), step: 10 ** -fraction.length };
  if (!/^[1-9]\d{0,2}(?:(?:,\d{3})+|(?:\.\d{3})+)$/.test(digits)) return [decimal];
  const grouped = { value: Number(digits.replace(/[.,]/g, '')), step: 1 };
  if (language === 'en') return [mark === ',' ? grouped : decimal];
  return [grouped, decimal];
}

/** Joins "2 h" and "21 min" into one duration. */
function addSmallerPart(whole: Figure, part: Figure, sheet: Sheet): boolean {
  const [large, small] = [whole.readings[0], part.readings[0]];
  if (whole.unit?.dimension !== 'duration' || !large || !small) return false;
  const isBareMinutes = !part.unit && whole.unit.size === 1 && /^\d\d$/.test(part.text) && /h$/.test(whole.text);
  const unit: Unit | undefined = isBareMinutes ? { dimension: 'duration', size: 1 / 60 } : part.unit;
  const added = isBareMinutes ? scaled(small, 1 / 60) : small;
  if (unit?.dimension !== 'duration' || added.value >= whole.unit.size || unit.size >= whole.unit.size) return false;
  Object.assign(whole, sheet.place(whole.start, part.end), {
    unit,
    readings: [{ value: large.value + added.value, step: added.step }],
  });
  return true;
}

/** In "3 to 6 h" and "2, 5 and 6 min" the unit is also that of the numbers before. */
function shareUnit(earlier: Figure[], second: Figure, joiner: string, sheet: Sheet): void {
  const first = earlier.at(-1);
  if (!first || !second.unit || second.noun) return;
  // After a comma, "and" closes a list only if there is one.
  if (joiner.startsWith(',') && sheet.rest.slice(earlier.at(-2)?.end, first.start) !== ', ') return;
  const { size } = second.unit;
  if (/^ (?:and|y|et|e|dan) $/.test(joiner) && BETWEEN.test(sheet.before(first.start, 9))) {
    [first.hedge, second.hedge] = ['over', 'under'];
  }
  for (let at = earlier.length - 1, figure: Figure | undefined = first; figure && !figure.unit; ) {
    figure.unit = second.unit;
    figure.readings = figure.readings.map((reading) => scaled(reading, size));
    const before = earlier[--at];
    figure = before && sheet.rest.slice(before.end, figure.start) === ', ' ? before : undefined;
  }
}

function addHalf(figure: Figure, sheet: Sheet): void {
  const half = /^ (?:and a half|y medi[ao]|et demie?|e mei[ao]|setengah)\b/.exec(sheet.after(figure.end, 12))?.[0];
  if (!half || !figure.unit) return;
  const readings = figure.readings.map(({ value, step }) => ({ value: value + step / 2, step: step / 2 }));
  Object.assign(figure, sheet.place(figure.start, figure.end + half.length), { readings });
}
