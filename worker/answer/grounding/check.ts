import { detectLanguage } from '../language.ts';
import { descriptionsIn } from './cues.ts';
import { readFlags } from './flags.ts';
import { type Evidence, gather } from './gather.ts';
import type { Ledger } from './ledger.ts';
import { readKnownNames, readUnknownNames, type Subject } from './names.ts';
import { isTooIntricate, linesOf } from './passages.ts';
import { identifierKey, readAddresses, readReferences } from './read.ts';
import { readFigures } from './read-figures.ts';
import type { Time } from './read-times.ts';
import { classOf, mayBeStated, type Question, type Setting, settingOf, within } from './setting.ts';
import { inOrder, type Place, Sheet } from './sheet.ts';
import { untracedMeasures } from './trace-measures.ts';
import { isNear } from './trace-position.ts';

export interface Problem {
  kind: 'link' | 'vessel' | 'identifier' | 'position' | 'figure' | 'time';
  /** As the prose has it, less its accents. */
  text: string;
}

type Finding = [Problem['kind'], string];

const AFTER_NAME = /^ \((?:[\w ]{2,24}, )?(?:MMSI:? )?$|^,? MMSI:? $/;
const BOUNDING =
  /(?:\b(?:since|from|to|until|after|before|between|desde|hasta|al|entre|depuis|au|apres|avant|ate|sejak|hingga|sampai)|░ (?:a|and|y|et|e)|-) ?(?:(?:the|el|le|o|dia) )?$/;
const MOST_FIGURES = 3000;
const MOST_PROBLEMS = 20;
const LONGEST_QUESTION = 300;
const LONGEST_TEXT = 200;

/** What the model's Markdown states that the evidence does not bear out. Empty when it may be posted. */
export function checkProse(prose: string, evidence: Evidence): Problem[] {
  if (isTooIntricate(prose)) return [{ kind: 'figure', text: 'all of it: too much emphasis or nesting to be checked' }];
  const problems = new Map<string, Problem>();
  let seen = 0;
  for (const [kind, text] of untraced(prose, gather(evidence), evidence.words.at(-1))) {
    problems.set(`${kind} ${text}`, { kind, text: text.slice(0, LONGEST_TEXT) });
    if (++seen === MOST_PROBLEMS) break;
  }
  return [...problems.values()];
}

function* untraced(prose: string, ledger: Ledger, question = ''): Generator<Finding> {
  const { lines, urls } = linesOf(prose);
  const sheet = new Sheet(lines.join('\n'));
  const language = detectLanguage(sheet.text) ?? detectLanguage(question) ?? 'en';
  for (const link of new Set([...urls, ...readAddresses(sheet).map(({ text }) => text)])) {
    if (!ledger.links.has(link)) yield ['link', link];
  }
  const names = readKnownNames(sheet, ledger);
  const { identifiers, positions, times } = readReferences(sheet, language);
  for (const { text } of readUnknownNames(sheet, ledger)) yield ['vessel', text];
  yield* untracedIdentifiers(inOrder(identifiers), names, sheet, ledger);
  const figures = readFigures(sheet, language);
  if (figures.length + times.length + positions.length > MOST_FIGURES) {
    yield ['figure', 'all of them: too many to be checked'];
    return;
  }
  const cells = ledger.fixes.filter(({ owners }) => classOf(owners[0]) === 'cell');
  const subjects = inOrder<Subject>([
    ...names.filter(({ owners }) => owners.length > 0),
    ...identifiers
      .map((place) => ({ ...place, owners: [identifierKey(place.text)] }))
      .filter(({ owners }) => /^\d{9}$/.test(owners.join())),
    ...readFlags(sheet, ledger),
    ...positions.flatMap((spot) => {
      const owners = cells.find((cell) => isNear(spot, cell))?.owners;
      return owners ? { ...spot, owners } : [];
    }),
    ...daysAmong(times, sheet),
  ]);
  const asked = questionOf(question, ledger);
  const setting = (place: Place): Setting => settingOf(place, sheet, subjects, figures, asked);
  for (const spot of positions) {
    const around = setting(spot);
    if (!ledger.fixes.some((fix) => isNear(spot, fix) && mayBeStated(fix, around))) yield ['position', spot.text];
  }
  yield* untracedMeasures(figures, times, setting, ledger, { sheet, subjects });
  for (const { text } of sheet.take(/(?:(?!\d)\p{Nd})+/gu, () => ({}))) yield ['figure', text];
}

function questionOf(words: string, ledger: Ledger): Question {
  const sheet = new Sheet(words.slice(0, LONGEST_QUESTION));
  const flags = readFlags(sheet, ledger).filter(({ isArea }) => !isArea);
  return { text: sheet.text, sorts: descriptionsIn(sheet.text), flags: flags.flatMap(({ owners }) => owners) };
}

function daysAmong(times: Time[], sheet: Sheet): Subject[] {
  return times.flatMap(({ readings: [stamp], ...place }) => {
    const isBound = place.start === place.end || BOUNDING.test(sheet.before(place.start, 16));
    return stamp?.day ? { ...place, owners: [`day:${stamp.day}`], isBound } : [];
  });
}

function* untracedIdentifiers(
  identifiers: Place[],
  names: Subject[],
  sheet: Sheet,
  ledger: Ledger,
): Generator<Finding> {
  const vessels = new Set([...ledger.names.values()].flatMap((owners) => [...owners]));
  for (const { start, text } of identifiers) {
    const key = identifierKey(text);
    const name = within(names, { start: start - 120, end: start }).at(-1);
    const isItsOwn =
      name?.owners.some((owner) => /^\d{9}$/.test(owner)) && AFTER_NAME.test(sheet.text.slice(name.end, start));
    if (!ledger.identifiers.has(key)) yield ['identifier', text];
    else if (isItsOwn && vessels.has(key) && !name?.owners.includes(key))
      yield ['identifier', `${name?.text} with ${text}`];
  }
}
