import { BY } from './lexicon.ts';

/** The part that a figure plays in its sentence, as the words next to it show. */
export interface Role {
  /** It counts what is left: "the other 4". */
  isOthers: boolean;
  /** It counts some that are picked out, or those of each: "the newest 3", "3 each night". */
  isSelection: boolean;
  /** It is what each of several had: "2 each". */
  isApiece: boolean;
  /** It follows "the" or "all", as a count does that was given before. */
  isDefinite: boolean;
  /** It restates the figure before it: "12 events (40%)". */
  isApposed: boolean;
  /** It is written as a window is: "the last 7 days". */
  isPeriod: boolean;
  /** It is written as a radius is: "within 30 nm of" a position. */
  isRadius: boolean;
  /** It is called a threshold. */
  isThreshold: boolean;
  /** It says by how much: "rose by 4", "4 more". */
  isDifference: boolean;
}

/** The text on either side of a figure. */
interface Sides {
  /** From the start of its sentence. */
  head: string;
  /** From the figure before it, if the sentence has one. */
  opening?: string;
  /** From the start of its phrase. */
  lead: string;
  text: string;
  /** To the end of its phrase. */
  tail: string;
  /** To the next figure. */
  closing: string;
}

const PERIOD_BEFORE = /\b(?:last|past|ultim[oa]s) $/i;
const PERIOD_AFTER = /^\S+ dernier|^[^,.;]{0,16} terakhir\b/i;
const RADIUS = /\b(?:within|menos de|moins de|dentro de|dalam|ra[dy]?i?[ou][ns]?(?: de| of)?) $/i;
const THRESHOLD = /\b(?:threshold|umbral|seuil|limiar|ambang)(?: of| de| batas)? #|# threshold/i;
const APPOSITION = /^[^,;(]{0,60}(?:\(|, (?!and|y |et|e |dan))(?:[a-z']+ ){0,4}[~+-]?$/;
/** Here and below, `#` stands for the figure. */
const OTHERS =
  /\b(?:other|another|further|remaining|otr[oa]s|restantes|demas|outr[oa]s|demais) #|#(?: [\w-]+){0,2} (?:others?|autres|restante?s|lain\w*|sisa\w*)\b|# more\b/i;
const SELECTION =
  /\b(?:newest|latest|recent|nearest|closest|top|first|last|next|ultim[oa]s|primei?r[oa]s) #|#(?: [\w-]+){0,2} (?:newest|latest|most|nearest|closest|derniere?s|premiere?s|ultim[oa]s|primei?r[oa]s|(?:les )?plus|m[a]i?s|ter(?:baru|dekat|atas|akhir)|paling)\b|\b(?:each|per|averag\w+|(?:an?|al|par|por) (?:day|week|dia|semana|jour|semaine|cel\w+|barco|navi\w+|embarca\w+)|cada|apiece|tied?|same|mism[oa]|meme|mesm[oa]|sama|chaque|chacune?|setiap|masing)\b/i;
const APIECE =
  /#(?: [\w-]+){0,3} (?:each|apiece|cada|chacune?)\b|\bmasing (?:\w+ )?#|\b(?:each|chacune?|cada u[nm][oa]?) (?:\w+ )?#/i;
const RANGE_END = /\b(?:between|entre|antara) \d+ \w+ $/;
const DEFINITE =
  /\b(?:the|these|those|all|its|l[oa]s|es?t?[oa]s|s[ue]u?s|suas|les|[cs]es|des|aux|[dn]?[oa]s|ess[ea]s|estes|semua|seluruh) $/i;
const BY_BEFORE = new RegExp(`(?:\\b(?:${BY}|(?<!(?:picked|made|make) )up|down) |[+-])$`, 'i');
const MORE_AFTER =
  /^(?: [\w'-]+){0,5}? (?:more|fewer|less|(?:mas|menos)(?= que|\W|$)|a (?:mais|menos)|de (?:plus|moins)|lebih (?:banyak|sedikit))\b/i;
const DEFINITE_AFTER = /^(?: \w+)? (?:itu|tersebut)\b/;
const OF_POSITION = /^ (?:\w+ ){1,3}░/;

export function roleOf({ head, opening, lead, text, tail, closing }: Sides): Role {
  const around = `${lead.slice(-16)}#${tail}`;
  return {
    isOthers: OTHERS.test(around),
    isSelection: RANGE_END.test(head) || SELECTION.test(around),
    isApiece: APIECE.test(`${lead}#${tail}`),
    isDefinite: DEFINITE.test(lead) || DEFINITE_AFTER.test(tail),
    isApposed: opening !== undefined && APPOSITION.test(opening),
    isPeriod: PERIOD_BEFORE.test(lead) || PERIOD_AFTER.test(text + tail),
    isRadius: RADIUS.test(lead) && OF_POSITION.test(closing),
    isThreshold: THRESHOLD.test(around),
    isDifference: BY_BEFORE.test(lead) || MORE_AFTER.test(tail),
  };
}
