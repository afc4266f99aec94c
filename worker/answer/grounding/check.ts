import { detectLanguage } from '../language.ts';
import { type Evidence, gather } from './gather.ts';
import type { Ledger } from './ledger.ts';
import { readKnownNames, readUnknownNames } from './names.ts';
import { readAddresses, readReferences } from './read.ts';
import { readFigures } from './read-figures.ts';
import { isTooIntricate, linesOf } from './rendered.ts';
import { mayBeStated, type Setting, settingOf } from './setting.ts';
import { inOrder, type Place, Sheet } from './sheet.ts';
import { questionOf, subjectsOf } from './subjects.ts';
import { untracedIdentifiers } from './trace-identifiers.ts';
import { untracedMeasures } from './trace-measures.ts';
import { isNear } from './trace-position.ts';

export interface Problem {
  kind: 'link' | 'vessel' | 'identifier' | 'position' | 'figure' | 'time';
  /** As the prose has it, less its accents. */
  text: string;
}

type Finding = [Problem['kind'], string];

const MOST_FIGURES = 3000;
const MOST_PROBLEMS = 20;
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

/** The same for a follow-up. Its own turn's evidence usually bears it out, and the whole session's is slow to read. */
export function checkFollowUp(prose: string, own: Evidence, earlier: Pick<Evidence, 'runs' | 'posted'>): Problem[] {
  const problems = checkProse(prose, own);
  if (problems.length === 0 || earlier.runs.length + earlier.posted.length === 0) return problems;
  return checkProse(prose, {
    ...own,
    runs: [...earlier.runs, ...own.runs],
    posted: [...earlier.posted, ...own.posted],
  });
}

function* untraced(prose: string, ledger: Ledger, question = ''): Generator<Finding> {
  const { lines, urls } = linesOf(prose);
  const sheet = new Sheet(lines.join('\n'));
  const language = detectLanguage(sheet.text) ?? detectLanguage(question) ?? 'en';
  for (const link of new Set([...urls, ...readAddresses(sheet).map(({ text }) => text)])) {
    if (!ledger.links.has(link)) yield ['link', link];
  }
  const names = readKnownNames(sheet, ledger);
  const references = readReferences(sheet, language);
  const { identifiers, positions, times } = references;
  for (const { text } of readUnknownNames(sheet, ledger)) yield ['vessel', text];
  yield* untracedIdentifiers(inOrder(identifiers), names, sheet, ledger);
  const figures = readFigures(sheet, language);
  if (figures.length + times.length + positions.length > MOST_FIGURES) {
    yield ['figure', 'all of them: too many to be checked'];
    return;
  }
  const subjects = subjectsOf(names, references, sheet, ledger);
  const asked = questionOf(question, ledger);
  const setting = (place: Place): Setting => settingOf(place, sheet, subjects, figures, asked);
  for (const spot of positions) {
    const around = setting(spot);
    if (!ledger.fixes.some((fix) => isNear(spot, fix) && mayBeStated(fix, around))) yield ['position', spot.text];
  }
  yield* untracedMeasures(figures, times, setting, ledger, { sheet, subjects });
  for (const { text } of sheet.takeAll(/(?:(?!\d)\p{Nd})+/gu)) yield ['figure', text];
}
