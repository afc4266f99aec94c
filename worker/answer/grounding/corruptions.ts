import type { ToolRun } from '../tool-run.ts';
import type { Case } from './corpus.ts';

/** Seeded ways to make a right answer wrong. They share no code with the check, so that they do not share its blind spots. */

export interface Corruption {
  kind: 'link' | 'identifier' | 'vessel' | 'small change' | 'large change' | 'number word';
  prose: string;
  was: string;
  is: string;
}

type Draw = (below: number) => number;

const URL = /https?:\/\/[^\s)>]*[^\s)>.,]/g;
const IDENTIFIER = /(?<![\d.,])\d{7}(?:\d\d)?(?![\d]|[.,]\d)|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b/g;
const NUMBER = /(?<![\p{L}\d_#])\d+(?:[.,]\d+)*/gu;
/** Digits that state nothing: list numbers and the names of sensors. */
const NO_FIGURE = /^\s*\d+[.)] |\b(?:Sentinel|Landsat|NOAA)[ -]?\d+|\bWGS ?84|\bSHA-?256/gim;
const NAME_PARTS = [
  'AZURE GOLDEN NORDIC SANTA LUCKY IRON'.split(' '),
  'FALCON MARLIN ROSARIO PHOENIX TRIDENT LOTUS'.split(' '),
];

/** From two to nine. */
const NUMBER_WORDS: Record<string, string> = {
  en: 'two three four five six seven eight nine',
  es: 'dos tres cuatro cinco seis siete ocho nueve',
  fr: 'deux trois quatre cinq six sept huit neuf',
  pt: 'dois três quatro cinco seis sete oito nove',
  id: 'dua tiga empat lima enam tujuh delapan sembilan',
};

function drawsFrom(seed: string): Draw {
  let state = [...seed].reduce((hash, letter) => (hash * 31 + letter.charCodeAt(0)) % 2_147_483_646, 7) + 1;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return Math.floor(state / 7) % below;
  };
}

function vesselNamesIn(runs: ToolRun[]): string[] {
  const text = JSON.stringify(runs).replaceAll('\\"', '"');
  const names = [...text.matchAll(/"name":"([^"a-z]{4,})"/g)].map((match) => String(match[1]));
  return [...new Set(names)].sort((a, b) => b.length - a.length);
}

const hide = (text: string, pattern: RegExp | string): string =>
  text.replaceAll(pattern, (found) => '_'.repeat(found.length));

function changeDigit(text: string, draw: Draw): string {
  const places = [...text.matchAll(/\d/g)].map(({ index }) => index);
  const at = places[draw(places.length)];
  if (at === undefined) return `${text}7`;
  return text.slice(0, at) + String((Number(text[at]) + 1 + draw(9)) % 10) + text.slice(at + 1);
}

/** A small change is one to three in the last digit. A large one is a factor of two to ten, either way. */
function changeNumber(text: string, isSmall: boolean, draw: Draw): string {
  const digits = text.replace(/\D/g, '');
  const [value, step, factor, isDown] = [Number(digits), 1 + draw(3), 2 + draw(9), draw(2) === 0];
  const lower = isSmall ? value - step : Math.floor(value / factor);
  const higher = isSmall ? value + step : Math.max(1, value) * factor + draw(factor);
  const changed = [
    ...String(isDown && lower > 0 ? lower : higher).padStart(/^0|[.,]/.test(text) ? digits.length : 0, '0'),
  ];
  const tail = [...text].reverse().map((character) => (/\d/.test(character) ? (changed.pop() ?? '') : character));
  return changed.join('') + tail.reverse().join('');
}

/** Every link, identifier, vessel name and number of an answer, changed one at a time; and one of each of the first three added. */
export function corruptionsOf({ id, language, prose, question, runs, earlierRuns }: Case): Corruption[] {
  const draw = drawsFrom(id);
  const known = JSON.stringify([earlierRuns, runs, question]);
  const corruptions: Corruption[] = [];
  const replace = (kind: Corruption['kind'], at: number, was: string, is: string) => {
    const isInvented = kind.endsWith('change') || kind === 'number word' || !known.includes(is);
    if (isInvented) corruptions.push({ kind, was, is, prose: prose.slice(0, at) + is + prose.slice(at + was.length) });
  };
  const add = (kind: Corruption['kind'], text: string) => replace(kind, prose.length, '', text);
  const inventName = () => NAME_PARTS.map((words) => words[draw(words.length)]).join(' ');

  for (const { 0: url, index } of prose.matchAll(URL)) {
    replace('link', index, url, changeDigit(url, draw));
    replace('link', index, url, url.replace(/\/\/[^/]+/, '//skylight.example.org'));
  }
  add('link', ` [Skylight](https://sc-production.skylight.earth/vesselsearch?mmsi=${412_000_001 + draw(900_000)})`);
  let rest = hide(prose, URL);
  for (const { 0: text, index } of rest.matchAll(IDENTIFIER))
    replace('identifier', index, text, changeDigit(text, draw));
  add('identifier', draw(2) ? ` MMSI ${412_000_001 + draw(900_000)}.` : ` IMO ${9_000_001 + draw(900_000)}.`);
  rest = hide(hide(rest, IDENTIFIER), NO_FIGURE);
  for (const name of vesselNamesIn(runs)) {
    for (let at = rest.indexOf(name); at >= 0; at = rest.indexOf(name, at + 1)) {
      replace('vessel', at, name, inventName());
      if (/\d/.test(name)) replace('vessel', at, name, changeDigit(name, draw));
    }
    rest = hide(rest, name);
  }
  add('vessel', ` ${inventName()}.`);
  for (const { 0: text, index } of rest.matchAll(NUMBER)) {
    replace('small change', index, text, changeNumber(text, true, draw));
    replace('large change', index, text, changeNumber(text, false, draw));
  }
  const words = NUMBER_WORDS[language]?.split(' ') ?? [];
  for (const { 0: text, index } of rest.matchAll(/\p{L}+/gu)) {
    const at = words.indexOf(text.toLowerCase());
    if (at >= 0) replace('number word', index, text, String(words[(at + 1 + draw(words.length - 1)) % words.length]));
  }
  return corruptions;
}
