import type { Cue } from './cues.ts';
import { type Dimension, METRE, type Noun, namesFor, nounOf } from './lexicon.ts';

/** What a number in a result is, and what to multiply it by to have it in its dimension's unit. */
export interface Meaning {
  dimension?: Dimension;
  size: number;
  nouns?: Noun[];
  needs?: Cue;
}

/** By the words of the key, so that a script's own keys, such as `nearestNm`, are understood too. */
const MEASURES: [RegExp, Dimension, size: number][] = [
  [/\bkm ?2$/, 'area', 1],
  [/\b(?:kn|kts|knots)$/, 'speed', 1],
  [/\bnm$/, 'distance', 1],
  [/\bkm$/, 'distance', 1000 * METRE],
  [/\b(?:m|metres|meters|length)$/, 'distance', METRE],
  [/\b(?:minutes|mins)\b| min$/, 'duration', 1 / 60],
  [/\bhours\b|\b(?:h|hrs)$/, 'duration', 1],
  [/\bdays$/, 'duration', 24],
  [/\b(?:bearing|course|heading|degrees|deg)$/, 'angle', 1],
  [/\b(?:pct|percent|percentage)\b/, 'percent', 1],
];
/** A count that is only a part of the result may be stated only with words that say which part. */
const COUNTS: [RegExp, Noun[], Cue?][] = [
  [/^dark detections$/, namesFor('dark'), 'unmatched'],
  [/^dark rendezvous$/, namesFor('darkMeeting'), 'oneSided'],
  [/^rendezvous$/, namesFor('meeting'), 'rendezvous'],
  [/^fishing$/, ['event'], 'fishing'],
  [/^(?:entry|speed|found)$/, ['event', 'vessel']],
  [/^began before$/, ['event', 'meeting'], 'earlier'],
  [/^(?:not found|failed)$/, ['event', 'vessel'], 'missing'],
  [/^likely buoys$/, ['buoy', 'vessel'], 'buoy'],
  [/frames$/, ['image'], 'image'],
  [/^stray positions$|^positions$/, [], 'fixes'],
  [/^transmitters$/, ['vessel'], 'other'],
  [/^(?:events|count|total|previous|inside|in buffer)$/, ['event', 'meeting', 'darkMeeting', 'detection', 'dark']],
];

const KINDS: Record<string, Cue | undefined> = {
  fishing: 'fishing',
  rendezvous: 'rendezvous',
  'dark-rendezvous': 'oneSided',
  detection: 'detection',
  cargo: 'cargo',
  tanker: 'tanker',
};

/** The words that name a type of event or vessel. */
export const cueForType = (type: unknown): Cue | undefined =>
  typeof type === 'string' ? (KINDS[type.toLowerCase()] ?? 'kind') : undefined;

const MOST_REMEMBERED = 1000;
const remembered = new Map<string, Meaning | undefined>();

/** Results repeat a few keys many times. A script may make up any number of them. */
export function meaningOf(key: string): Meaning | undefined {
  if (remembered.has(key)) return remembered.get(key);
  if (remembered.size === MOST_REMEMBERED) remembered.clear();
  return remembered.set(key, readKey(key)).get(key);
}

function readKey(key: string): Meaning | undefined {
  const words = key
    .replace(/(?<=[a-z])(?=[A-Z])|[_-]/g, ' ')
    .toLowerCase()
    .trim();
  if (/\bshare$/.test(words)) return { dimension: 'percent', size: 100, needs: 'image' };
  const measure = MEASURES.find(([pattern]) => pattern.test(words));
  if (measure && words === 'gap threshold hours') return { dimension: 'duration', size: 1, needs: 'threshold' };
  if (measure)
    return { dimension: measure[1], size: measure[2], ...(words === 'fishing hours' && { needs: 'activity' }) };
  if (/\b(?:per|avg|average|mean|median|ratio)\b/.test(words)) return { size: 1 };
  const noun = words.split(' ').map(nounOf).findLast(Boolean);
  const [, nouns = noun && namesFor(noun), needs] = COUNTS.find(([pattern]) => pattern.test(words)) ?? [];
  return nouns && { dimension: 'count', size: 1, nouns, ...(needs && { needs }) };
}
