import { distance } from 'fastest-levenshtein';
import type { EventType } from '../../skylight/events/record.ts';
import { fold } from '../../skylight/fold.ts';
import { parseWhen } from '../../skylight/time/when.ts';
import type { Turn } from '../sessions/turn.ts';
import { type Clock, faultOf, unquoted } from './command.ts';

/** What each word of the grammar searches for, as flags of `skylight events search`. */
const TYPES = {
  fishing: ['fishing'],
  dark: ['detection'],
  rendezvous: ['rendezvous', 'dark-rendezvous'],
  'dark-rendezvous': ['dark-rendezvous'],
  entries: ['entry'],
  events: ['fishing', 'rendezvous', 'dark-rendezvous', 'detection'],
} as const;
export type Kind = keyof typeof TYPES;
export const KINDS = Object.keys(TYPES) as Kind[];

export interface Search {
  /** Empty only in a loose reading, of a follow-up such as "and last week?". */
  kinds: Kind[];
  area?: string;
  when?: string;
}

const MAX_WORDS = 24;
/** The symbol for a space, which is neither white space nor part of any time. */
const BOUND_SPACE = '␣';

const words = (list: string): string[] => list.split(/\s+/);

const SYNONYMS: Partial<Record<Kind, string[]>> = {
  fishing: words('fished pesca pescaron pescando peche pesqueira penangkapan'),
  dark: words('oscuros oscuras sombres escuros escuras gelap'),
  rendezvous: words('meetings encounters encuentros rencontres encontros pertemuan'),
  entries: words('entry entradas entrees'),
};

/** Words whose loss changes no query. Never a negation, a comparison, a flag or a kind of vessel. */
const FILLER = new Set(
  words(`show give tell list find get me us please pls can could you i want need what what's whats which was were is are
    there any all the a an in inside within of for during over at and about how many much activity apparent
    vessel vessels ships boats detections contacts hi hello
    muestrame muestra dame cuantos cuantas hubo hay actividad barcos buques eventos de del en el la los las y por favor
    montre montre-moi montrez-moi moi combien activite navires evenements dans le les l du des et
    mostre mostra mostre-me quantos quantas houve atividade navios embarcacoes na nas do da o os e
    tampilkan tunjukkan ada berapa aktivitas kapal ikan kejadian di pada dan`),
);
const JOINERS = new Set(['', '+', '&', 'and']);

const bare = (word: string): string => fold(word).replace(/^[¿¡,+]+|[?!.,;:+]+$/g, '');

function kindOf(word: string, loose: boolean): Kind | undefined {
  const folded = bare(word);
  return KINDS.find(
    (kind) =>
      kind === folded ||
      (loose && (SYNONYMS[kind]?.includes(folded) || (folded.length > 5 && distance(kind, folded) === 1))),
  );
}

/** A time that is ambiguous or impossible still counts, so that the reply can say what is wrong with it. */
function isTime(text: string, { now, timeZone }: Clock): boolean {
  return faultOf(() => parseWhen(text, now, timeZone)) !== 'not_a_time';
}

function trimmed(span: string[], isDroppable: (word: string) => boolean): string[] {
  const keep = (word: string): boolean => !isDroppable(bare(word));
  return span.slice(Math.max(0, span.findIndex(keep)), span.findLastIndex(keep) + 1);
}

const phrase = (span: string[]): string => span.join(' ').replace(/^[¿¡,\s]+|[?!.,;:\s]+$/g, '');

/** Takes the longest time from either end. What is left is the area. */
function splitTime(span: string[], clock: Clock): { when?: string; rest: string[] } {
  for (let length = span.length; length > 0; length--) {
    const [last, first] = [phrase(span.slice(-length)), phrase(span.slice(0, length))];
    if (isTime(last, clock)) return { when: last, rest: span.slice(0, -length) };
    if (isTime(first, clock)) return { when: first, rest: span.slice(length) };
  }
  return { rest: span };
}

/** Makes each sector's name one word, so that "sector 7 past week" holds no seven weeks, nor "dark bank" a kind. */
function bindNames(text: string, sectors: { name: string }[]): string {
  const all = words(text);
  for (const name of sectors.map((sector) => words(fold(sector.name))).sort((a, b) => b.length - a.length)) {
    const at = all.findIndex((_, start) => name.every((word, offset) => bare(all[start + offset] ?? '') === word));
    if (at >= 0) all.splice(at, name.length, all.slice(at, at + name.length).join(BOUND_SPACE));
  }
  return all.join(' ');
}

/** Takes out the words that name kinds of event, with the joiners between them. */
export function splitKinds(text: string, loose = false): { kinds: Kind[]; rest: string[] } {
  const all = words(
    text
      .replace(/\bdark +(?=rendezvous)/gi, 'dark-')
      .replace(/(?<=[a-z])([+,])(?=[a-z]{4})/gi, '$1 ')
      .trim(),
  );
  const kinds = all.map((word) => kindOf(word, loose));
  const rest = all.filter((word, at) => !kinds[at] && !(JOINERS.has(bare(word)) && kinds[at - 1] && kinds[at + 1]));
  // In "fishing events", the second word adds nothing.
  const named = kinds.filter((kind, at): kind is Kind => kind !== undefined && !(kind === 'events' && kinds[at - 1]));
  return { kinds: [...new Set(named)], rest };
}

/**
 * Reads kinds of event, an area and a time, in any order. Every word ends up in one of the three, so a word that is not
 * understood makes the area unknown and is never dropped. A `loose` reading first drops filler around them.
 */
export function parseSearch(
  text: string,
  clock: Clock & Partial<Pick<Turn, 'channel'>>,
  loose = false,
): Search | undefined {
  if (words(text).length > MAX_WORDS) return undefined;
  const { kinds, rest } = splitKinds(bindNames(text, clock.channel?.sectors ?? []), loose);
  const isDroppable = (word: string): boolean => word === '' || (loose && FILLER.has(word));
  const { when, rest: left } = splitTime(trimmed(rest, isDroppable), clock);
  const area = trimmed(left, isDroppable);
  if (kinds.length === 0 && !(loose && (when || area.length > 0))) return undefined;
  // "Fishing in" and "is fishing" are the start of a sentence, not India and Iceland.
  if ([area[0], area.at(-1)].some((word) => word && word !== word.toUpperCase() && FILLER.has(bare(word))))
    return undefined;
  // Leading dashes would make the area a flag of the CLI.
  return { kinds, when, area: unquoted(phrase(area).replaceAll(BOUND_SPACE, ' ')).replace(/^-{2,}/, '–') || undefined };
}

export const typesOf = (kinds: Kind[]): EventType[] => [...new Set(kinds.flatMap((kind) => TYPES[kind]))];

/** Whether the detections that the kinds stand for are only those not matched to AIS. */
export const isDarkOnly = (kinds: Kind[]): boolean => kinds.includes('dark') && !kinds.includes('events');

export function typeFlags(kinds: Kind[]): string[] {
  return [...typesOf(kinds).flatMap((type) => ['--type', type]), ...(isDarkOnly(kinds) ? ['--dark'] : [])];
}
