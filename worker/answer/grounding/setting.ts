import type { Figure } from './figure.ts';
import type { Scope } from './ledger.ts';
import { isVessel, kindOfOwner } from './owners.ts';
import { type Extent, type Place, type Sheet, within } from './sheet.ts';
import type { Question, Subject } from './subjects.ts';
import { CLAUSE_BREAK, type Whereabouts, type Wording, wordingOf } from './wording.ts';

/** Whom the prose names around a statement, as the owners that the ledger knows. */
interface Company {
  /** Those that it is plainly given for: "A had 12", "12 are Chinese". */
  holders: string[];
  beside: string[];
  /** Those that it may refer to without standing beside them. */
  recalled: string[];
  /** Those of its line and just above. */
  around: string[];
  /** It follows its subject as "A (12 events)" does, or is in its row, and so can be about nothing else. */
  isAttached: boolean;
  /** Another figure stands between it and whatever is named beside it. */
  isRemoved: boolean;
}

export type Setting = Whereabouts & Company & Wording & { question: Question };

/** No sentence is read further than this from a statement, which keeps the work linear. */
const REACH = 400;
const RECALL = 200;
const SEVERAL_FLAGS = 3;
const SENTENCE_END = /[.!?] (?=[^a-z\d])|(?<!\b(?:[Nn]o|vs|ap+rox|env|ca|tgl|m[ai][xn]|e\.g|ex|ej))[.!?] (?=\d)|\n/g;
const ATTACHING = /^\)?(?:(?! (?:and|y|et|e|dan) $)(?:\s?\([^()]*\)|[^,;()]){0,40}\(?| \([^()]*| \([^()]*\), )$/;
/** "A led, with 12". */
const LEADING_ON = /^\)?(?:\s?\([^()]*\)|[^,;()]){0,50}, (?:with|con|avec|com|dengan|sebanyak|yakni|yaitu) $/;
/** "One" is not read as a figure, but what follows it is its own. */
const ENDS_HOLDING = /:|(?:,| and| y| et| e| dan) (?:one|un[aeo]?|uma?|satu)\b|$/;

const ownersAmong = (subjects: Subject[]): string[] => subjects.flatMap(({ owners }) => owners);

/** `subjects` and `figures` are in order. */
export function settingOf(
  place: Place,
  sheet: Sheet,
  subjects: Subject[],
  figures: Figure[],
  question: Question,
): Setting {
  const [sentence, line] = [extentOf(place, sheet.rest, SENTENCE_END), extentOf(place, sheet.rest, /\n/g)];
  const prior = within(figures, { start: sentence.start, end: place.start }).at(-1);
  const [next] = within(figures, { start: place.end, end: sentence.end });
  const where = { place, sentence, line, prior, next };
  return Object.assign(wordingOf(where, sheet, question.text), companyOf(where, sheet.rest, subjects, figures), where, {
    question,
  });
}

function companyOf(where: Whereabouts, text: string, subjects: Subject[], figures: Figure[]): Company {
  const { place, sentence, line, prior, next } = where;
  const earlier = within(subjects, { start: sentence.start, end: place.start });
  const later = within(subjects, { start: place.end, end: sentence.end });
  const [last, first] = [earlier.at(-1), later[0]];
  // "A and B, with 5 each": the subjects between two figures stand together.
  const groupStart = last && within(figures, { start: sentence.start, end: last.start }).at(-1)?.end;
  const group = earlier.filter(({ start }) => start >= (groupStart ?? 0));
  const groupEnd = first && within(figures, { start: first.start, end: sentence.end })[0]?.start;
  const clauseEnd = place.end + text.slice(place.end, groupEnd ?? sentence.end).search(/;|$/);
  const leadsOn = first && !CLAUSE_BREAK.test(text.slice(place.end, first.start));
  const following = leadsOn ? later.filter(({ start }) => start < clauseEnd) : [];
  // "19 of them, over half, are Ghanaian".
  const isAwaited =
    first &&
    first.start < (next?.start ?? sentence.end) &&
    /^ (?:of|de|d'entre|di)\b/.test(text.slice(place.end, first.start));
  const isRow = text.slice(sentence.start, place.start).includes(' | ');
  const above = isRow ? [] : within(subjects, { start: sentence.start - RECALL, end: sentence.start }).slice(-2);
  const inLine = within(subjects, line);
  // Among other flags, the area's own country is a flag too.
  const flags = new Set(ownersAmong([...earlier, ...later]).filter((owner) => kindOfOwner(owner) === 'flag'));
  const canHold = ({ isArea, isBound }: Subject) => !isBound && (!isArea || flags.size >= SEVERAL_FLAGS);
  const holder = group.findLast(({ owners }) => owners.some(isVessel)) ?? last;
  const isAttached = holder !== undefined && (isRow || (canHold(holder) && followsOn(holder, where, text)));
  const reachEnd = place.end + text.slice(place.end, next?.start ?? clauseEnd).search(ENDS_HOLDING);
  const ahead = following.filter((subject) => subject.start < reachEnd && canHold(subject));
  return {
    holders: [...(isAttached ? soleOwners(holder, group) : []), ...soleOwners(ahead[0], ahead)],
    beside: ownersAmong([...group, ...following]),
    recalled: ownersAmong([...above, ...earlier, ...(isAwaited ? [first] : [])]),
    around: ownersAmong([...within(subjects, { start: line.start - REACH, end: line.start }).slice(-3), ...inLine]),
    isAttached,
    isRemoved: following.length === 0 && last !== undefined && last.end < (prior?.end ?? 0),
  };
}

function followsOn({ end, owners }: Subject, { place, prior }: Whereabouts, text: string): boolean {
  const link = text.slice(end, place.start);
  if (end < (prior?.end ?? 0)) return false;
  return LEADING_ON.test(link) || (ATTACHING.test(link) && (owners.some(isVessel) || !CLAUSE_BREAK.test(link)));
}

/** None when it stands with others of its kind, which may share the figure, as in "A and B had 9". */
function soleOwners(subject: Subject | undefined, company: Subject[]): string[] {
  const owners = subject?.owners ?? [];
  const isAnother = (other: Subject) =>
    kindOfOwner(other.owners[0]) === kindOfOwner(owners[0]) && !other.owners.some((owner) => owners.includes(owner));
  return company.some(isAnother) ? [] : owners;
}

function extentOf(place: Place, text: string, boundary: RegExp): Extent {
  const from = Math.max(0, place.start - REACH);
  const before = [...text.slice(from, place.start + 1).matchAll(boundary)].at(-1);
  const after = text.slice(place.end, place.end + REACH).search(boundary);
  return { start: before ? from + before.index + 1 : from, end: place.end + (after < 0 ? REACH : after) };
}

/**
 * A time or a position is one vessel's, so it may not be given in a line that is about other vessels only,
 * unless its phrase turns to "the others".
 */
export function mayBeStated(scope: Scope, { around, beside, has }: Setting): boolean {
  if (scope.needs && !has(scope.needs, scope.needs === 'image' ? 'passage' : undefined)) return false;
  if (scope.general || !scope.owners.some(isVessel) || !beside.some(isVessel) || has('another')) return true;
  return [...scope.owners, ...(scope.parties ?? [])].some((owner) => around.includes(owner));
}
