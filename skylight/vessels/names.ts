import { distance } from 'fastest-levenshtein';
import { fold } from '../fold.ts';

const ROMAN = ['i', 'ii', 'iii', 'iv', 'v', 'vi', 'vii', 'viii', 'ix', 'x', 'xi', 'xii'];
const SHORTEST_PART = 4;
const LETTERS_PER_TYPO = 5;

/** One spelling for "F/V Océan Harvest No. 08" and "OCEAN HARVEST VIII". */
export function nameKey(name: string): string {
  return fold(name)
    .replace(/^[fm][/.]?v\.? /, '')
    .replace(/\b(no|nr)\W*(?=\d)/, '')
    .split(/[^\p{L}\p{N}]+/u)
    .map((word) => (ROMAN.includes(word) ? ROMAN.indexOf(word) + 1 : word))
    .join('')
    .replace(/(?<!\d)0+(?=\d)/g, '');
}

/** 0 for the same name, more for a near spelling or a longer name that holds it, and undefined for another name. */
export function nameDistance(wanted: string, name: string): number | undefined {
  const [a, b] = [nameKey(wanted), nameKey(name)];
  const typos = distance(a, b);
  if (a && typos <= Math.min(2, a.length / LETTERS_PER_TYPO)) return typos;
  return a.length >= SHORTEST_PART && b.includes(a) ? typos : undefined;
}
