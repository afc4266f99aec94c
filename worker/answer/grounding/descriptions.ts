import { CARGO, CUE_PATTERNS, type Cue, FISHING, MOVED, NEGATION, OTHER_KINDS, TANKER } from './cues.ts';
import { NOUNS, UNMATCHED } from './lexicon.ts';

const WITHOUT_AIS = new RegExp(
  `\\b(?:${UNMATCHED}|\\w*sided|(?:${NEGATION}) (?:\\w+ ){0,3}(?:l')?(?:ais|match\\w*|corre[sl]\\w+|coincid\\w+|\\w*cocok\\w*))\\b`,
  'i',
);

const COVERING = /\b(?:c[ou]+[bv](?:e|ie)?r\w*|\w*cakup\w*|saw|seen|viram|viu|vio|vue?s?)\b/i;
const NAMING = ['fishing', 'cargo', 'tanker', 'buoy', 'foreign'] as const;
const CHANGED = new RegExp(`\\b(?:${MOVED})\\b|[+-]$`, 'i');
const FOREIGN = /\b(?:non\b|foreign|extranjer|etranger|estrangeir|asing)/i;

/** The sorts of thing that a figure's own words say it is, where the other cues only allow for one. */
export function descriptionsIn(text: string): Cue[] {
  const named: Cue[] = NAMING.filter((cue) => (cue === 'foreign' ? FOREIGN : CUE_PATTERNS[cue]).test(text));
  if (CHANGED.test(text)) named.push('change');
  if (COVERING.test(text)) named.push('image');
  const isMeeting = CUE_PATTERNS.rendezvous.test(text);
  // Two types together are neither of them.
  if (isMeeting && named.includes('fishing')) return named.filter((cue) => cue !== 'fishing');
  if (WITHOUT_AIS.test(text)) return isMeeting ? [...named, 'oneSided'] : [...named, 'oneSided', 'unmatched'];
  if (isMeeting) return [...named, 'rendezvous'];
  return /match|corre[sl]|coincid|cocok/i.test(text) ? [...named, 'matched'] : named;
}

const TOPICS = new RegExp(
  `\\b(?:${FISHING}|${NOUNS.meeting}|${NOUNS.detection}|${UNMATCHED}|${CARGO}|${TANKER}|${OTHER_KINDS}|ais|match\\w*|corresp\\w+|coincid\\w+|cocok|sin|sans|sem|tanpa|without)\\b`,
  'i',
);

/** True when a text names a type of event or vessel, which is then what its figures are of. */
export const namesTopic = (text: string): boolean => TOPICS.test(text);
