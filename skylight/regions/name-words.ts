import { fold } from '../fold.ts';
import type { RegionKind } from './area-summary.ts';

/** A name cut into the words that say which place, and those that say what kind of zone. */
export interface ParsedName {
  words: string[];
  kind?: RegionKind;
  /** "Mainland Ecuador": the country's own zone, without its islands. */
  mainland: boolean;
  /** It says that it is a stretch of sea, by a kind of zone or a word such as "waters". */
  isSea: boolean;
}

const phrases = (list: string) => new RegExp(` (?:${list})(?= )`, 'g');

const KIND_PHRASES: [RegionKind, RegExp][] = [
  [
    'eez',
    phrases(
      'e[ez]zs?|zeei?|e e z|exclusive economic zones?|economic zones?|zona economica exclusiva|zone economique exclusive|zona ekonomi eksklusif|200 ?nm',
    ),
  ],
  [
    'territorial-sea',
    phrases(
      'territorial (?:seas?|waters)|mar territorial|aguas territoria(?:les|is)|(?:mer|eaux) territoriales?|laut teritorial|12 ?(?:nm|mn|miles?|millas|milles|milhas|mil)(?: zone| limit)?',
    ),
  ],
  [
    'high-seas',
    phrases('high seas?|alta ?mar|alto mar|haute mer|laut lepas|international waters|aguas internacionales'),
  ],
  [
    'mpa',
    phrases(
      'mpa|amp|kkp|(?:national )?(?:marine )?(?:national )?(?:protected area|reserve(?: marine)?|park|sanctuary|monument)|area mari(?:na|nha) protegida|aire marine protegee|(?:reserva|parque|santuario)(?: nacional)?(?: marinh?[ao])?|parc(?: national)?(?: marin)?|taman nasional|kawasan konservasi(?: perairan)?',
    ),
  ],
];
const MAINLAND = phrases('mainland|continental|continentale|metropolitan|metropolitaine');
const FILLER = new Set(
  'the of and de del la las los el du des le les da do dos das d l s y et e dan waters aguas eaux perairan'.split(' '),
);
const GENERIC = new Set(
  'islands island islas isla iles ile ilhas ilha kepulauan pulau republic republica republique federal group bank atoll archipelago collectivity'.split(
    ' ',
  ),
);

export function wordsOf(text: string): string[] {
  return (fold(text).match(/[\p{L}\p{N}]+/gu) ?? []).map((word) => (word === 'st' ? 'saint' : word));
}

export function parseName(text: string): ParsedName {
  const whole = ` ${wordsOf(text).join(' ')} `;
  const [kind, phrase] = KIND_PHRASES.find(([, pattern]) => whole.search(pattern) >= 0) ?? [];
  const all = wordsOf((phrase ? whole.replace(phrase, '') : whole).replace(MAINLAND, ''));
  // A last word is a name even when it looks like filler, as in "Sector D"; only the "s" of "Panama's" is not.
  const words = all.filter((word, i) => !FILLER.has(word) || (i === all.length - 1 && /^[delxy]$/.test(word)));
  return {
    words,
    kind,
    mainland: whole.search(MAINLAND) >= 0,
    isSea: kind !== undefined || / (?:waters|aguas|eaux|perairan) /.test(whole),
  };
}

/** Without the words that people leave out: "Marshall" for the Marshall Islands. */
export function distinctive(words: string[]): string[] {
  return words.filter((word) => !GENERIC.has(word));
}

/** Word for word the same but for one slip in all, or two in a long name. Short words and numbers must be exact. */
export function isTypoOf(typed: string[], name: string[]): boolean {
  if (typed.length !== name.length) return false;
  let allowed = name.join('').length >= 9 ? 2 : 1;
  return typed.every((word, i) => {
    const other = name[i] as string;
    if (word === other) return true;
    const longest = Math.max(word.length, other.length);
    if (longest < 5 || /\d/.test(word + other)) return false;
    const slips = [1, 2].find(
      (count) => count <= allowed && (count < 2 || longest >= 9) && isWithin(word, other, count),
    );
    allowed -= slips ?? 0;
    return slips !== undefined;
  });
}

/** Whether `slips` letters added, dropped, changed or swapped with a neighbour turn one word into the other. */
export function isWithin(a: string, b: string, slips: number): boolean {
  if (a === b) return true;
  if (slips === 0 || Math.abs(a.length - b.length) > slips) return false;
  let i = 0;
  while (a[i] === b[i]) i++;
  const after = (skipA: number, skipB: number) => isWithin(a.slice(i + skipA), b.slice(i + skipB), slips - 1);
  return after(1, 1) || after(1, 0) || after(0, 1) || (a[i] === b[i + 1] && a[i + 1] === b[i] && after(2, 2));
}
