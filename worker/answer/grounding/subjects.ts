import type { Cue } from './cues.ts';
import { descriptionsIn } from './descriptions.ts';
import { readFlags } from './flags.ts';
import type { Ledger } from './ledger.ts';
import { kindOfOwner, MMSI } from './owners.ts';
import { identifierKey, type References } from './read.ts';
import { inOrder, type Place, Sheet } from './sheet.ts';
import type { Time } from './stamps.ts';
import { isNear } from './trace-position.ts';

/** A vessel, flag or day that the prose names. */
export interface Subject extends Place {
  owners: string[];
  /** A country that is also the area searched, so that the totals are its figures too. */
  isArea?: boolean;
  /** A day on which a period starts or ends, so that a figure beside it need not be that day's. */
  isBound?: boolean;
}

/** What was asked, which an answer need not repeat. */
export interface Question {
  text: string;
  sorts: Cue[];
  flags: string[];
}

const BOUNDING =
  /(?:\b(?:since|from|to|until|after|before|between|desde|hasta|al|entre|depuis|au|apres|avant|ate|sejak|hingga|sampai)|░ (?:a|and|y|et|e)|-) ?(?:(?:the|el|le|o|dia) )?$/;
const LONGEST_QUESTION = 300;

/** The vessels, flags, grid cells and days that the prose names, in order. */
export function subjectsOf(
  names: Subject[],
  { identifiers, positions, times }: References,
  sheet: Sheet,
  ledger: Ledger,
): Subject[] {
  const cells = ledger.fixes.filter(({ owners }) => kindOfOwner(owners[0]) === 'cell');
  return inOrder<Subject>([
    ...names.filter(({ owners }) => owners.length > 0),
    ...identifiers
      .map((place) => ({ ...place, owners: [identifierKey(place.text)] }))
      .filter(({ owners }) => MMSI.test(owners.join())),
    ...readFlags(sheet, ledger),
    ...positions.flatMap((spot) => {
      const owners = cells.find((cell) => isNear(spot, cell))?.owners;
      return owners ? { ...spot, owners } : [];
    }),
    ...daysAmong(times, sheet),
  ]);
}

function daysAmong(times: Time[], sheet: Sheet): Subject[] {
  return times.flatMap(({ readings: [stamp], ...place }) => {
    const isBound = place.start === place.end || BOUNDING.test(sheet.before(place.start, 16));
    return stamp?.day ? { ...place, owners: [`day:${stamp.day}`], isBound } : [];
  });
}

export function questionOf(words: string, ledger: Ledger): Question {
  const sheet = new Sheet(words.slice(0, LONGEST_QUESTION));
  const flags = readFlags(sheet, ledger).filter(({ isArea }) => !isArea);
  return { text: sheet.text, sorts: descriptionsIn(sheet.text), flags: flags.flatMap(({ owners }) => owners) };
}
