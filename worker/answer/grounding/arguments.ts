import type { Summary } from '../../../skylight/result.ts';
import { readText } from './enter-text.ts';
import type { Ledger } from './ledger.ts';
import { hasPhrase } from './phrases.ts';
import { identifierKey } from './read.ts';
import { plain, wordsOf } from './sheet.ts';
import { isNear } from './trace-position.ts';

/** The model chooses a command's arguments, so what a result only repeats of them is no evidence. */

/** These commands work only on what they are given, so their results are as good as their arguments. */
export const CALCULATORS = /^(?:geo|links?) |^regions at/;

/** Each argument with a digit in it is in the person's words, or says only what is already known. */
export function isGrounded({ command, figures: { id } }: Summary, args: string[], ledger: Ledger): boolean {
  if (command === 'links event') return ledger.identifiers.has(identifierKey(String(id)));
  const values = args.filter(
    (arg, index) => /\d/.test(arg) && !/^--(?:zoom|out)/.test(`${args[index - 1]}`) && !/^--(?:zoom|out)=/.test(arg),
  );
  if (values.every((value) => hasPhrase(ledger, wordsOf(plain(value))))) return true;
  const { identifiers, positions, figures } = readText(values.join(' '));
  return (
    identifiers.every(({ text }) => ledger.identifiers.has(identifierKey(text))) &&
    positions.every((spot) =>
      ledger.fixes.some((fix) => isNear(spot, fix) && (!fix.needs || command === 'links map')),
    ) &&
    figures.every(({ readings }) => readings.some(({ value }) => ledger.facts.some((fact) => fact.value === value)))
  );
}

/** What the model asked for by name or number, when nothing has been found that bears it out. */
export function unconfirmedIn({ count, command }: Summary, args: string[], ledger: Ledger): string[] {
  if (count > 0 && !CALCULATORS.test(command)) return [];
  const asked =
    args
      .join(' ')
      .toLowerCase()
      .match(/\d{7,}/g) ?? [];
  return asked.filter((identifier) => !ledger.identifiers.has(identifier));
}
