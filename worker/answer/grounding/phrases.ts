import type { Ledger } from './ledger.ts';

/** Known text is kept as its short runs of words, so that a name can be looked up wherever it stood. */

const PHRASE_LENGTH = 4;

const phraseEndingAt = (words: string[], index: number, length: number): string =>
  words.slice(Math.max(0, index + 1 - length), index + 1).join(' ');

export function addPhrases(ledger: Ledger, words: string[]): void {
  for (const index of words.keys()) {
    for (let length = 1; length <= PHRASE_LENGTH; length++) ledger.phrases.add(phraseEndingAt(words, index, length));
  }
}

export function hasPhrase(ledger: Ledger, words: string[]): boolean {
  return words.every((_, index) => ledger.phrases.has(phraseEndingAt(words, index, PHRASE_LENGTH)));
}
