import { fold } from '../../skylight/fold.ts';
import { toPlainWords, WEEKDAYS } from '../../skylight/time/vocabulary.ts';
import { namesTimeZone, parseTimeZone } from '../../skylight/time/zone.ts';
import { faultOf, unquoted } from '../commands/command.ts';
import { type Kind, splitKinds } from '../commands/search-grammar.ts';
import { EVERY_DAY, WORKING_DAYS } from './schedule.ts';

const MAX_WORDS = 60;
const LONGEST_ZONE_WORDS = 4;
const DAY_MINUTES = 24 * 60;

/** Kinds of event and an area. Every other word is in `area`, so one that is not understood makes the area unknown. */
export interface Scope {
  kinds: Kind[];
  area?: string;
}

/** Only what was typed, so that it can also say what an edit changes. */
export interface DigestWords extends Scope {
  days?: number[];
  /** Empty if they are impossible, or contradict "twice a day". */
  times?: number[];
  /** They give an interval, such as "every 6h", which no digest has. */
  isInterval?: true;
  zone?: string;
  question?: string;
}

/** Phrases that name days or a frequency, joined so that each is one word. */
const PHRASES: [RegExp, string][] = [
  [/\b(?:twice (?:a|per|each|every) day|twice daily|2x (?:a day|daily))\b/gi, 'twice-daily'],
  [
    /\b(?:(?:every|each) (?:day|morning|evening|night)|everyday|cada d[ií]a|todos l?os d[ií]as|tous les jours|chaque jour|setiap hari)\b/gi,
    'daily',
  ],
  [/\b(?:(?:every|each) weekday|mon(?:day)? ?(?:-|–|to) ?fri(?:day)?)\b/gi, 'weekdays'],
  [/\b(?:(?:every|each|once a) week)\b/gi, 'weekly'],
  [/(?<=\d) (?=[ap]m\b)/gi, ''],
  [/(?<=\d(?:z|[ap]m)?) ?[/&+] ?(?=\d{4}|\d\d?:)/gi, ' '],
  [/[,;]|[.!]\s*$/g, ' , '],
];
const DAY_WORDS = new Map([
  ['daily', EVERY_DAY],
  ['weekdays', WORKING_DAYS],
  ['weekends', [6, 7]],
  ['weekly', []],
  ['twice-daily', []],
]);
const INTERVAL =
  /\b(?:hourly|(?:every|each|cada|toutes les|setiap) (?:hour|other \w+|[1-9]\d? ?(?:h|hrs?|hours?|horas|heures|jam|m|mins?|minutes?|d|days?|weeks?)))\b/i;
const JOINERS = /^(?:,|&|\+|and|at|on|every|each|hrs?|local)$/;

function daysOf(word: string): number[] | undefined {
  const weekday = WEEKDAYS.indexOf(toPlainWords(word.replace(/(?<=day)s$/, '')));
  return weekday < 0 ? DAY_WORDS.get(word) : [weekday + 1];
}

/** Minutes after midnight; NaN for a time that no clock shows. */
function timeOf(word: string): number | undefined {
  const [, hours, minutes = '0', half] =
    /^(\d{1,2})(?:[:.](\d\d))?([ap])m$/.exec(word) ??
    /^(\d\d)(\d\d)(?:z|h|hrs?)?$/.exec(word) ??
    /^(\d{1,2})[:.h](\d\d)(?:z|h|hrs?)?$/.exec(word) ??
    /^(0\d|\d)h$/.exec(word) ??
    [];
  if (hours === undefined) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === 'p' ? 12 : 0) : Number(hours);
  const total = hour * 60 + Number(minutes);
  const isPossible = Number(minutes) < 60 && total <= DAY_MINUTES && !(half && Number(hours) > 12);
  return isPossible ? total % DAY_MINUTES : Number.NaN;
}

const sorted = (numbers: number[]): number[] => [...new Set(numbers)].sort((a, b) => a - b);

function readTimes(words: string[]): number[] | undefined {
  const times = sorted(words.flatMap((word) => timeOf(word) ?? []));
  const [first] = times;
  const isTwice = words.includes('twice-daily');
  if (first === undefined) return isTwice ? [] : undefined;
  if (times.some(Number.isNaN) || (isTwice && times.length > 2)) return [];
  return isTwice && times.length === 1 ? sorted([first, (first + DAY_MINUTES / 2) % DAY_MINUTES]) : times;
}

function readDays(words: string[]): number[] | undefined {
  const named = sorted(words.flatMap((word) => daysOf(word) ?? []));
  if (named.length > 0) return named;
  return words.includes('weekly') ? [1] : undefined;
}

function isZone(text: string): boolean {
  const fault = faultOf(() => parseTimeZone(text));
  return fault === undefined || fault === 'ambiguous_time_zone';
}

/** Takes a zone from the start of a part. Words that only claim to be one still count, so that the reply can say so. */
function takeZone(parts: string[][]): string | undefined {
  for (const part of parts) {
    const spans = part.slice(0, LONGEST_ZONE_WORDS).map((_, at) => part.slice(0, at + 1));
    const claims = spans.filter((span) => namesTimeZone(fold(span.join(' '))));
    const zone = claims.findLast((span) => isZone(span.join(' '))) ?? claims[0];
    if (zone) return part.splice(0, zone.length).join(' ');
  }
  return undefined;
}

export function parseScope(text: string): Scope {
  const { kinds, rest } = splitKinds(text);
  const area = rest.join(' ').replace(/^[\s,+]*(?:(?:in|for)\s)?|[\s,.+]+$/gi, '');
  return { kinds, area: unquoted(area.replace(/(?: ?,)+/g, ',')) || undefined };
}

/** Reads days and times, a zone, and then kinds of event and an area, or else `ask` and a question. */
export function parseDigest(text: string): DigestWords | undefined {
  const [, head = text, question] = /^(.*?)(?:^|[\s,;])(?:ask\b:?|question:)\s*(\S.*)$/is.exec(text) ?? [];
  if (head.split(/\s+/).length > MAX_WORDS) return undefined;
  if (INTERVAL.test(head)) return { kinds: [], times: [], isInterval: true };
  const joined = PHRASES.reduce((words, [phrase, word]) => words.replace(phrase, word), head);
  const words = joined.split(/\s+/).filter(Boolean);
  const folded = words.map(fold);
  const isSchedule = (word: string): boolean => daysOf(word) !== undefined || timeOf(word) !== undefined;

  // One unbroken run of words, so that a number in an area's name is no time.
  let from = Math.max(0, folded.findIndex(isSchedule));
  let to = from;
  if (folded.some(isSchedule)) {
    while (from > 0 && JOINERS.test(folded[from - 1] ?? '')) from--;
    while (isSchedule(folded[to] ?? '') || JOINERS.test(folded[to] ?? '')) to++;
  }
  const run = folded.slice(from, to);
  const parts = [words.slice(0, from), words.slice(to)]
    .flatMap((side) => side.join(' ').split(','))
    .map((part) => part.split(' ').filter(Boolean));
  // A time with a Z is in UTC whatever zone follows, and that zone is then a word that is not understood.
  const zone = run.some((word) => /\dz$/.test(word)) ? 'UTC' : takeZone(parts);
  const scope = parseScope(parts.map((part) => part.join(' ')).join(' , '));
  return { ...scope, days: readDays(run), times: readTimes(run), zone, question: question && unquoted(question) };
}

const WATCHED = /(?:\b(?:for|by|of|on) )?(?:\b(?:an?|any|the) )?\b(?:watched(?: vessels?)?|watch ?list|vois?)\b/i;

export function parseAlert(text: string): Scope & { watched: boolean } {
  return { ...parseScope(text.replace(WATCHED, ' ')), watched: WATCHED.test(text) };
}
