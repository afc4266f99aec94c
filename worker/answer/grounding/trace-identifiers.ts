import type { Ledger } from './ledger.ts';
import { MMSI } from './owners.ts';
import { identifierKey } from './read.ts';
import { type Place, type Sheet, within } from './sheet.ts';
import type { Subject } from './subjects.ts';

const AFTER_NAME = /^ \((?:[\w ]{2,24}, )?(?:MMSI:? )?$|^,? MMSI:? $/;

/** The identifiers that no evidence has, and the MMSIs given for another vessel than their own. */
export function* untracedIdentifiers(
  identifiers: Place[],
  names: Subject[],
  sheet: Sheet,
  ledger: Ledger,
): Generator<['identifier', string]> {
  const vessels = new Set([...ledger.names.values()].flatMap((owners) => [...owners]));
  for (const { start, text } of identifiers) {
    const key = identifierKey(text);
    const name = within(names, { start: start - 120, end: start }).at(-1);
    const isItsOwn =
      name?.owners.some((owner) => MMSI.test(owner)) && AFTER_NAME.test(sheet.text.slice(name.end, start));
    if (!ledger.identifiers.has(key)) yield ['identifier', text];
    else if (isItsOwn && vessels.has(key) && !name?.owners.includes(key))
      yield ['identifier', `${name?.text} with ${text}`];
  }
}
