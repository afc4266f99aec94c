import { CUE_PATTERNS, PERIODS } from './cues.ts';
import { isCount } from './figure.ts';
import { NAMED, PINNED } from './fit.ts';
import type { Ledger } from './ledger.ts';
import type { Stated } from './operands.ts';
import { isVessel } from './owners.ts';
import { isRound, isWritingOf } from './rounding.ts';
import { mayBeStated } from './setting.ts';
import { within, wordsOf } from './sheet.ts';
import type { Verdict } from './trace-figure.ts';

/** Numbers that report no finding, and so need no fact. */

const DOZEN = 12;
const HANDFUL = 5;
const RECALL = 300;
const DENIAL_RECALL = 1200;
const OF_THEM = /^ (?:of|de|des|d[aeo]s|del[ae]s|d'entre|dari|di antara\w*)\b/;
const SOUTH_OR_WEST = /^[^\d,.;]*\b(?:south|west|su[rdl]|oeste|ouest|selatan|barat)\b/;
const NUMBERED = /^(?:number(?:s|ed)?|numer[oa]\w*|(?:ber)?nomor\w*|suffixe?s?|sufi[jx]os?)$/;
const DENIAL = /(?:\b(?:not|no|pas|nao|bukan|tidak|belum|jangan)|n't)(?: [a-z]+){0,4} $/i;

/** A radius or period that is only offered. */
function isProposal({ figure, setting }: Verdict): boolean {
  const dimension = figure.unit?.dimension;
  if (dimension !== 'distance' && dimension !== 'duration') return false;
  return setting.has('offer') && isRound(figure) && !setting.beside.some(isVessel);
}

/** With no window searched, as after a failure, "the last 7 days" only repeats the week that was asked about. */
function isPeriodAsked({ figure, setting }: Verdict, _: Stated, { totals }: Ledger): boolean {
  if (figure.unit?.dimension !== 'duration' || totals.some(({ needs }) => needs === 'window')) return false;
  return PERIODS.some(([cue, hours]) => CUE_PATTERNS[cue].test(setting.question.text) && isWritingOf(figure, hours));
}

/** A small number in words that counts something which the results do not. */
function isUncounted({ figure, setting, rival, rivalFit }: Verdict, { sheet }: Stated): boolean {
  const { noun, isSpelled, readings, hedge, end } = figure;
  const value = readings[0]?.value ?? 0;
  const isPart = OF_THEM.test(sheet.after(end, 16)) && rivalFit === 0;
  if (!isSpelled || !isCount(figure) || setting.isAttached || value > (isPart ? DOZEN : HANDFUL)) return false;
  if (setting.isOthers || setting.isSelection) return true;
  // "Two vessels" is also what a meeting is, and the least that can share an MMSI.
  if (value === 2 && noun === 'vessel' && (setting.has('meeting', 'passage') || hedge === 'least'))
    return setting.has('another') || rivalFit < (setting.has('definition') || setting.has('meeting') ? PINNED : 1);
  // "Two files for A" are not its events.
  if (value === 2 && !noun && !figure.isElliptical && rival?.owners.some(isVessel)) return setting.nouns.length === 0;
  return rivalFit < (noun && noun !== 'cell' ? 1 : NAMED) && !setting.has('digits');
}

/** "The last 7 days and the 7 before"; "20 detections are not 20 vessels". */
function isRepeated({ figure, setting }: Verdict, { sheet, figures }: Stated): boolean {
  const isDenied = DENIAL.test(sheet.before(figure.start, 48));
  if (!isDenied && !(setting.isDefinite && !figure.unit)) return false;
  return within(figures, { start: figure.start - (isDenied ? DENIAL_RECALL : RECALL), end: figure.start }).some(
    ({ readings, unit }) =>
      readings.some(({ value }) => isCount(figure) && isWritingOf(figure, value / (unit?.size ?? 1))),
  );
}

/** "It is unknown, not zero". */
function isDeniedNought({ figure }: Verdict, { sheet }: Stated): boolean {
  return Boolean(figure.isSpelled) && isWritingOf(figure, 0) && DENIAL.test(sheet.before(figure.start, 48));
}

/** "It declared one" is not read from the question, since "one" is also an article. */
function isOneDeclared({ figure, setting }: Verdict): boolean {
  return figure.text === '1' && setting.has('declared') && CUE_PATTERNS.one.test(setting.question.text);
}

/** Half of a position in decimal degrees, with its side given in words or by a sign. */
function isCoordinate({ figure, setting }: Verdict, { sheet }: Stated, { fixes }: Ledger): boolean {
  if (!/^\d+[.,]\d{3,}°?$/.test(figure.text)) return false;
  const sign = sheet.before(figure.start, 1) === '-' || SOUTH_OR_WEST.test(sheet.after(figure.end, 28)) ? -1 : 1;
  return fixes
    .filter((fix) => mayBeStated(fix, setting))
    .some(({ lat, lon }) => [lat, lon].some((degrees) => isWritingOf(figure, sign * Number(degrees))));
}

/** An identifier in groups of digits, or the number of a name given apart from it: "HAI AU, numbers 81 and 65". */
function isLabel({ figure, setting }: Verdict, { sheet }: Stated, { identifiers, names }: Ledger): boolean {
  const { text, unit, start } = figure;
  if (unit || !/^\d[\d ]*$/.test(text)) return false;
  if (text.length > 3) return identifiers.has(text.replaceAll(' ', ''));
  const words = wordsOf(sheet.text.slice(setting.sentence.start, start));
  if (words.some((word) => NUMBERED.test(word)) && [...names.keys()].some((name) => name.endsWith(` ${text}`)))
    return true;
  const endsStem = (index: number) => !/^(?:\d|no$)/.test(words[index + 1] ?? '');
  const stems = words.flatMap((_, index) =>
    endsStem(index) ? [1, 2, 3].map((length) => words.slice(Math.max(0, index + 1 - length), index + 1)) : [],
  );
  return stems.some((stem) => names.has([...stem, text].join(' ')));
}

export function isNoClaim(verdict: Verdict, stated: Stated, ledger: Ledger): boolean {
  const tests = [
    isProposal,
    isPeriodAsked,
    isUncounted,
    isRepeated,
    isDeniedNought,
    isOneDeclared,
    isCoordinate,
    isLabel,
  ];
  return tests.some((test) => test(verdict, stated, ledger));
}
