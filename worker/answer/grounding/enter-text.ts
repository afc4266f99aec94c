import { LRUCache } from 'lru-cache';
import { eventIdOf } from '../../../skylight/links.ts';
import { MINUTE_MS } from '../../../skylight/time/units.ts';
import { detectLanguage } from '../language.ts';
import type { Figure } from './figure.ts';
import { emptyLedger, GENERAL, type Ledger, type Scope } from './ledger.ts';
import { namesFor } from './lexicon.ts';
import { addPhrases } from './phrases.ts';
import { identifierKey, readAddresses, readReferences, type Statements } from './read.ts';
import { readFigures } from './read-figures.ts';
import { Sheet, wordsOf } from './sheet.ts';
import type { Stamp } from './stamps.ts';

export function readText(text: string): Statements {
  const sheet = new Sheet(text);
  readAddresses(sheet);
  // Spanish, unlike English, keeps both readings of "1.500".
  const language = detectLanguage(text) ?? 'es';
  return { ...readReferences(sheet, language), figures: readFigures(sheet, language) };
}

export function enterLink(ledger: Ledger, link: string): void {
  ledger.links.add(link);
  ledger.identifiers.add(identifierKey(eventIdOf(link)));
}

/** Each turn of a thread enters all its earlier texts again. They are kept no longer than an idle sandbox is by default. */
const recent = new LRUCache<string, Ledger>({
  maxSize: 500_000,
  sizeCalculation: (_, key) => key.length,
  ttl: 600_000,
  ttlAutopurge: true,
});

/** Enters what a person or code wrote. */
export function enterText(ledger: Ledger, text: string, isTyped: boolean): void {
  const key = `${isTyped} ${text}`;
  const read = recent.get(key) ?? ledgerOf(text, isTyped);
  recent.set(key, read);
  for (const set of ['links', 'identifiers', 'phrases'] as const) for (const item of read[set]) ledger[set].add(item);
  for (const list of ['facts', 'moments', 'stamps', 'fixes'] as const) {
    for (const item of read[list]) (ledger[list] as unknown[]).push(item);
  }
}

function ledgerOf(text: string, isTyped: boolean): Ledger {
  const ledger = emptyLedger(0);
  const sheet = new Sheet(text);
  for (const address of readAddresses(sheet)) enterLink(ledger, address.text);
  addPhrases(ledger, wordsOf(sheet.rest));
  // People type identifiers in any case, inside links, and run together with other words.
  for (const [token] of sheet.text.matchAll(/\d{7,}|[a-z\d]{4,}/gi)) ledger.identifiers.add(token.toLowerCase());
  const statements = readText(text);
  for (const identifier of statements.identifiers)
    ledger.facts.push({ ...GENERAL, dimension: 'count', value: identifier.text.length, needs: 'digits' });
  // A number that a person leaves bare, as in "the last 30", is no count of events. In a posted table it may be.
  const isLoose = (figure: Figure) => isTyped && figure.isElliptical && Number(figure.readings[0]?.value) > 10;
  const loose = statements.figures.filter(isLoose).flatMap(({ readings }) => readings);
  for (const { value } of loose) ledger.facts.push({ ...GENERAL, value, nouns: [] });
  enterStatements(ledger, { ...statements, figures: statements.figures.filter((figure) => !isLoose(figure)) }, GENERAL);
  for (const { lat, lon, text: written } of statements.positions) {
    for (const half of /[A-Z]/.test(written) ? [] : [lat, lon])
      if (half) ledger.facts.push({ ...GENERAL, dimension: 'angle', value: half.degrees });
    const isSwapped = lat && lon && Math.abs(lat.degrees) > 90;
    if (isSwapped) ledger.fixes.push({ ...GENERAL, lat: lon.degrees, lon: lat.degrees });
  }
  return ledger;
}

export function enterStatements(ledger: Ledger, statements: Partial<Statements>, scope: Scope): void {
  const { identifiers = [], positions = [], times = [], figures = [] } = statements;
  for (const { text } of identifiers) ledger.identifiers.add(identifierKey(text));
  for (const { lat, lon } of positions) ledger.fixes.push({ ...scope, lat: lat?.degrees, lon: lon?.degrees });
  for (const stamp of times.flatMap(({ readings }) => readings)) enterStamp(ledger, stamp);
  for (const { readings, unit, noun, isElliptical } of figures) {
    const dimension = unit?.dimension ?? (isElliptical ? undefined : 'count');
    const nouns = noun && namesFor(noun);
    for (const { value } of readings) ledger.facts.push({ ...scope, value, dimension, nouns });
  }
}

export function enterStamp(ledger: Ledger, stamp: Stamp): void {
  const { year, month, day, minutes, zone } = stamp;
  const date = year && month && day ? new Date(Date.UTC(year, month - 1, day)) : undefined;
  if (date && minutes !== undefined && typeof zone === 'number') {
    ledger.moments.push({ ...GENERAL, milliseconds: date.getTime() + (minutes - zone) * MINUTE_MS });
  } else ledger.stamps.push({ weekday: date?.getUTCDay(), ...stamp });
}
