import { type Cue, cuesIn, type Reach } from './cues.ts';
import { descriptionsIn, namesTopic } from './descriptions.ts';
import type { Figure } from './figure.ts';
import { BY, NOUNS, type Noun, nounOf, SENSOR_WORDS, TIMES } from './lexicon.ts';
import { type Role, roleOf } from './roles.ts';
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
export interface Wording extends Role {
  /** What a number with no noun of its own counts, when it is a part of a figure or compared with one. */
  noun?: Noun;
  /** Failing that, what a number with no noun of its own may be counting. */
  nouns: Noun[];
  /** The same for the passage up to the end of its sentence. */
  recalledNouns: Noun[];
  /** The other figure, in "from 77 to 70" or "19 against 15". */
  comparedWith?: Figure;
  /** The sensors named in its clause. */
  sensors: string[];
  /** Those named in its passage. */
  recalledSensors: string[];
  /** The sorts of thing that its own words say it is. */
  descriptions: Cue[];
  /** The whole that it is a part of, in "10 of the 30". */
  whole?: Figure;
  /** It is such a whole. */
  isWhole: boolean;
  /** It ends a run of counts of the same things: "19 and 26 events". */
  endsRun: boolean;
  has(cue: Cue, reach?: Reach): boolean;
}

export const CLAUSE_BREAK = /[,;)|]|\b(?:and|y|et|e|dan)\b/;
const ENDS_DESCRIPTION =
  /[:(]|\b(?:includ|inclu[iy]|dont|termasuk|mostly|but|pero|mais|mas|tetapi|ha(?:d|ve)|t[iu]v\w+|ont|mencatat|memiliki|melakukan|or|ou|o|atau)\b/;
const NEAR = 32;
const COMPARING =
  /^(?: [a-z]+s)? \(?(?:to|a|para|menjadi|ke|from|→) $|^[^,;(]{0,40},? \(?(?:against|vs\.?|versus|frente a|contra|contre|dibanding\w*|(?:up|down) from|compared (?:to|with))(?: (?:the|l[aeo]s))? $/;
/** "71 events (68 before)", "90 (antes 89)". */
const EARLIER = '(?:before|previously|antes|avant|auparavant|precedemment|sebelumnya)';
const EARLIER_ASIDE = new RegExp(`^[^,;(]{0,40} \\((?:${EARLIER},? #|# ${EARLIER}\\b)`);
const PART_OF = /^ (?:of|de|des|d[ao]s|dari|sur|out of)(?: the| its| l[aeo]s| s[eu]s| total)? $/;
const ONE_OF =
  /\b(?:one|un[aeo]?|uma?|satu|other|otr[oa]|autre|outr[oa]|half|third|quarter|mitad|tercio|moitie|tiers|quart|metade|terco|separuh|setengah|seper\w+) (?:of|de|des|d[ao]s|dari|sur)(?: \w+)? $/i;
const PREDICATE = /\b(?:are|were|is|was|son|fueron|sont|sao|foram|adalah|kemungkinan|berasal|\w{3,}ent)\b/;
const LISTING = /^(?:,|,? (?:and|y|et|e|dan)) $/;
const TIMES_AFTER = new RegExp(`^ (?:${TIMES})\\b`);
const CHANGED_BY = new RegExp(`\\b(?:${BY}|en|em) $`);
const OCCASIONS: Noun[] = ['event', 'meeting', 'gap', 'jump', 'image'];
const ANY_NOUN = new RegExp(`\\b(?:${Object.values(NOUNS).join('|')})\\b`, 'g');
const RECALL = 300;

const lastPart = (text: string, separator: RegExp): string => text.split(separator).at(-1) ?? '';
const nounsIn = (text: string): Noun[] =>
  (text.toLowerCase().match(ANY_NOUN) ?? []).flatMap((word) => nounOf(word) ?? []);
const sensorsIn = (text: string): string[] =>
  Object.entries(SENSOR_WORDS).flatMap(([sensor, words]) => (words.test(text) ? sensor : []));

export function wordingOf(
  { place, sentence, line, prior, next }: Whereabouts,
  { text, rest }: Sheet,
  question: string,
): Wording {
  const [head, whole] = [rest.slice(sentence.start, place.start), rest.slice(sentence.start, sentence.end)];
  const opening = prior ? rest.slice(prior.end, place.start) : head;
  const toNext = rest.slice(place.end, next?.start ?? sentence.end);
  // A share in brackets, as in "six (40%) are unmatched", does not end the phrase.
  const isAside = next?.unit?.dimension === 'percent' && toNext === ' (';
  const closing = isAside ? rest.slice(next.end + 1, sentence.end).replace(/\d.*/, '') : toNext;
  // In "dark detections went from 27 to 28" the second figure shares the first one's phrase.
  const compares = (link: string, second?: Extent) =>
    second && (COMPARING.test(link) || EARLIER_ASIDE.test(`${link}#${rest.slice(second.end, second.end + NEAR)}`));
  const isSecond = prior && compares(opening, place);
  const lead = lastPart(isSecond ? head : opening, /[,;|]/);
  const [tail = ''] = closing.split(CLAUSE_BREAK);
  const phrase = lead + place.text + tail;
  // In "rose by 4 to 73" the 4 is a difference, and not the earlier count.
  const isFirst = compares(closing, next) && !CHANGED_BY.test(lead);
  const clauseStart = place.start - lastPart(head, /,(?!\d)|;|\b(?:and|y|et|e|dan)\b/).length;
  // A phrase that names no type of event goes on about the last one named.
  const topic = [phrase, ...head.split(/[,;|]/).reverse()].find(namesTopic) ?? phrase;
  const comparedWith = isSecond ? prior : isFirst ? next : undefined;
  const recallStart = Math.max(0, sentence.start - RECALL);
  // An answer leaves out what the question has just said.
  const passage = `${question}\n${rest.slice(recallStart, sentence.end)}`;
  const ofWhole = PART_OF.test(closing) ? next : undefined;
  const isWhole = (prior !== undefined && PART_OF.test(opening)) || ONE_OF.test(opening);
  // The words after a figure say what it is; those before it do so only when it has none, as after a label.
  const own = /[a-z]{3}/i.test(tail) && !comparedWith ? tail.split(ENDS_DESCRIPTION)[0] : lastPart(lead, CLAUSE_BREAK);
  const listed = /^[^.;:]{0,40}/.exec(rest.slice(place.end, sentence.end))?.[0] ?? '';
  const occasions = TIMES_AFTER.test(tail) ? OCCASIONS : undefined;
  const predicate = next ? (rest.slice(next.end, sentence.end).split(/[,;:(\d]/)[0] ?? '') : '';
  // In "2 of the 3 vessels are foreign" only the part is foreign.
  const wholesOwn = own?.split(PREDICATE)[0] ?? '';
  const descriptions = descriptionsIn(
    place.text.endsWith('%') ? lead : ofWhole ? predicate : isWhole ? wholesOwn : (own ?? ''),
  );
  return {
    noun: (ofWhole ?? ((isSecond ? opening : closing).includes(',') ? undefined : comparedWith))?.noun,
    whole: ofWhole,
    isWhole,
    endsRun: prior !== undefined && !prior.unit && !opening.includes(',') && LISTING.test(opening),
    nouns: occasions ?? (isWhole ? [] : nounsIn(head + (LISTING.test(closing) ? listed : tail))),
    recalledNouns: occasions ?? nounsIn(passage),
    comparedWith,
    descriptions,
    ...roleOf({ head, opening: prior && opening, lead, text: place.text, tail, closing }),
    sensors: sensorsIn(text.slice(clauseStart, place.end + tail.length)),
    recalledSensors: sensorsIn(question + text.slice(recallStart, sentence.end)),
    has: cuesIn({
      // The "last" of a following "last 7 days" does not make a count a selection.
      phrase: phrase.replace(/\b(?:last|ultim\w+|dernier\w*) $/i, ''),
      // In "10 of the 30 were dark" the words about the part come after the whole.
      topic: ofWhole ? whole : topic,
      near: head.slice(-NEAR) + rest.slice(place.start, Math.min(sentence.end, place.end + NEAR)),
      sentence: whole,
      line: rest.slice(line.start, line.end),
      passage: passage + rest.slice(sentence.end, line.end),
    }),
  };
}
