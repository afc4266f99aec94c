import type { Language } from '../../../core/language.ts';
import { type Noun, nounOf, TIMES, UNMATCHED } from './lexicon.ts';
import { NUMERALS } from './number-words.ts';

/** Finds the thing that a number counts. */

const DARK = new RegExp(`^(?:${UNMATCHED})$`);
/** After one of these, a noun is no longer the thing counted. */
export const ENDS_PHRASE = new RegExp(
  String.raw`^(?:\w{2,}(?:[aei]ram|aron|eron)|${TIMES}|them|these|those|ell[oa]s|eux|elles|del[ae]s|involv\w+|concern\w+|impliqu\w+|correspond(?:e[nm]|ent)|me\w+kan|se|est\w+|sao|eran?|eram|eta\w+t|tem|tienen?|vem|vien\w+|provi?e[mn]\w*|perten\w+|appart\w+|c[ao]me|belong\w*|berasal|milik|foi|fu\w+|ha[nsy]|by|from|with|without|under|bajo|sous|sob|fl(?:y|ies|ew)|enarbol\w+|arvor\w+|arbor\w+|battent|in|on|at|for|to|and|or|an?|per|each|[wa]e?re|was|is|had|have|that|por|con|sin|en|y|o|son|que|par|avec|sans|pour|et|ou|sont|ont|com|sem|em|e|foram|oleh|dari|dengan|tanpa|di|dan|pada|untuk|yang|adalah)$`,
);
/** A preposition run together with an article. */
const CONTRACTION = /^(?:aux?|al|aos?|n[ao]s?|numa?|pel[ao]s?)$/;
const OF = /^(?:of|d[aeo]s?|du|del)$/;

/** English puts the thing counted last ("vessel detections"); the others put it first. */
export function nounAfter(text: string, language: Language): Noun | undefined {
  const phrase = /^\+? [a-z' -]*/.exec(text)?.[0] ?? '';
  // "4 de barcos chinos" are 4 of their events.
  if (/^ (?:de|from) (?!l[aeo]s )/.test(phrase)) return undefined;
  const words = phrase.replace('rendez-vous', 'rendezvous').match(/[a-z]+/g) ?? [];
  const stop = words.findIndex(
    (word, index) =>
      ENDS_PHRASE.test(word) ||
      NUMERALS[language].values.has(word) ||
      (OF.test(word) ? index > 0 : CONTRACTION.test(word)),
  );
  return headOf(words.slice(0, stop < 0 ? 5 : Math.min(stop, 5)), language);
}

export function nounInLabel(text: string, language: Language): Noun | undefined {
  const label = /(?:^|[\n|,;.░(])([a-z -]+): [~+-]?$/.exec(text)?.[1];
  const words = label?.replace('rendez-vous', 'rendezvous').match(/[a-z]+/g) ?? [];
  return words.length <= 3 && !words.some((word) => ENDS_PHRASE.test(word)) ? headOf(words, language) : undefined;
}

function headOf(words: string[], language: Language): Noun | undefined {
  const nouns = words.map(nounOf);
  let head = nouns.findIndex(Boolean);
  while (language === 'en' && head >= 0 && nouns[head + 1] && nouns[head] !== 'meeting' && !words[head]?.endsWith('s'))
    head++;
  const noun = nouns[head];
  if (noun === 'meeting' && nouns[head + 1] === 'vessel') return 'vessel';
  if (!words.some((word) => DARK.test(word))) return noun;
  return noun === 'detection' ? 'dark' : noun === 'meeting' ? 'darkMeeting' : noun;
}
