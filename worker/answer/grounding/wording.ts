import { type Cue, cuesIn, namesTopic } from './cues.ts';
import { wordsOf } from './ledger.ts';
import { type Noun, nounOf, SENSOR_WORDS } from './lexicon.ts';
import type { Figure } from './read-figures.ts';
import type { Extent, Place, Sheet } from './sheet.ts';

/** A statement's place in the prose, and the figures on either side of it in its sentence. */
export interface Whereabouts {
  place: Place;
  sentence: Extent;
  line: Extent;
  prior?: Figure;
  next?: Figure;
}

/** What the words around a statement say that it is of. */
export interface Wording {
  /** What a number with no noun of its own may be counting. */
  nouns: Noun[];
  /** The other figure, in "from 77 to 70" or "19 against 15". */
  comparedWith?: Figure;
  /** The sensors named in its clause. */
  sensors: string[];
  /** Its line, or the end of the one above, names some sensor. */
  namesSensor: boolean;
  has(cue: Cue): boolean;
}

export const CLAUSE_BREAK = /[,;)|]|\b(?:and|y|et|e|dan)\b/;
const NEAR = 32;
const COMPARING = /^ (?:[a-z]+s )?\(?(?:to|against|vs\.?|a|frente a|contra|contre|para|menjadi|ke|dibanding\w*|→) $/;
const PART_OF = /^ (?:of|de|des|d[ao]s|dari|sur|out of)(?: the| l[aeo]s)? $/;

const lastPart = (text: string, separator: RegExp): string => text.split(separator).at(-1) ?? '';
const sensorsIn = (text: string): string[] =>
  Object.entries(SENSOR_WORDS).flatMap(([sensor, words]) => (words.test(text) ? sensor : []));

export function wordingOf({ place, sentence, line, prior, next }: Whereabouts, { text, rest }: Sheet): Wording {
  const [head, whole] = [rest.slice(sentence.start, place.start), rest.slice(sentence.start, sentence.end)];
  const opening = prior ? rest.slice(prior.end, place.start) : head;
  const toNext = rest.slice(place.end, next?.start ?? sentence.end);
  // A share in brackets, as in "six (40%) are unmatched", does not end the phrase.
  const isAside = next?.unit?.dimension === 'percent' && toNext === ' (';
  const closing = isAside ? rest.slice(next.end + 1, sentence.end).replace(/\d.*/, '') : toNext;
  // In "dark detections went from 27 to 28" the second figure shares the first one's phrase.
  const isSecond = prior && COMPARING.test(opening);
  const lead = lastPart(isSecond ? head : opening, /[,;|]/);
  const [tail = ''] = closing.split(CLAUSE_BREAK);
  const phrase = lead + place.text + tail;
  // In "rose by 4 to 73" the 4 is a difference, and not the earlier count.
  const isFirst = COMPARING.test(closing) && !/\b(?:by|en|em) $/.test(lead);
  const clauseStart = place.start - lastPart(head, /[,;]|\b(?:and|y|et|e|dan)\b/).length;
  // A phrase that names no type of event goes on about the last one named, or about any in its line.
  const topic = [phrase, ...head.split(/[,;|]/).reverse()].find(namesTopic) ?? rest.slice(line.start, line.end);
  return {
    nouns: prior && PART_OF.test(opening) ? [] : wordsOf(head + tail).flatMap((word) => nounOf(word) ?? []),
    comparedWith: isSecond ? prior : isFirst ? next : undefined,
    sensors: sensorsIn(text.slice(clauseStart, place.end + tail.length)),
    namesSensor: sensorsIn(text.slice(Math.max(0, line.start - NEAR), line.end)).length > 0,
    has: cuesIn({
      // The "last" of a following "last 7 days" does not make a count a selection.
      phrase: phrase.replace(/\b(?:last|ultim\w+|dernier\w*) $/i, ''),
      // In "10 of the 30 were dark" the words about the part come after the whole.
      topic: PART_OF.test(closing) ? whole : topic,
      near: head.slice(-NEAR) + rest.slice(place.start, Math.min(sentence.end, place.end + NEAR)),
      sentence: whole,
      line: rest.slice(line.start, line.end),
    }),
  };
}
