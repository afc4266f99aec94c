import { HOUR_MS, MINUTE_MS } from '../../../skylight/time/units.ts';
import { enterListFigures } from './enter-lists.ts';
import { namesOfRecords, nounOfRecord } from './enter-tallies.ts';
import { enterLink, enterStamp, enterStatements, readText } from './enter-text.ts';
import { type Fact, GENERAL, type Ledger, type Scope } from './ledger.ts';
import { cueForType, type Meaning, meaningOf } from './meanings.ts';
import { CELL, FLAG, isVessel, ownerNamed, ownersOf } from './owners.ts';
import { addPhrases } from './phrases.ts';
import { identifierKey } from './read.ts';
import { type Fields, INSTANT, instantOf, isFields } from './records.ts';
import { plain, wordsOf } from './sheet.ts';
import type { Walk } from './walk.ts';

const OTHER_COUNT: Meaning = { dimension: 'count', size: 1, nouns: [], needs: 'other' };
const DEEPEST = 12;
const LINK = /^https?:\/\/\S+$/;

/** Enters a piece of JSON. Each value takes its meaning from its key and its owners from the records around it. */
export function enterValue(walk: Walk, value: unknown, path: string[], scope: Scope): void {
  if (typeof value === 'number') enterNumber(walk, value, path, scope);
  else if (typeof value === 'string') enterString(walk, value, path.at(-1) ?? '', scope);
  else if (path.length > DEEPEST) return;
  else if (Array.isArray(value)) enterList(walk, value, path, scope);
  else if (isFields(value)) enterRecord(walk, value, path, scope);
}

function enterNumber(walk: Walk, value: number, path: string[], scope: Scope): void {
  const key = path.at(-1) ?? '';
  if (walk.isEcho(value) || /^(?:lat|lon|zoom)$/.test(key)) return;
  if (Number.isInteger(value) && value >= 1000) walk.ledger.identifiers.add(String(value));
  const { size, ...meaning } = meaningAt(path, walk);
  const fact = { ...scope, ...meaning, value: value * size, column: `${walk.run} ${path}`, isComputed: walk.isScript };
  walk.ledger.facts.push(fact);
  // A script's share may already be a percentage, and its `min` may be a minimum.
  if (walk.isScript && (size === 100 || /min$/i.test(key))) walk.ledger.facts.push({ ...scope, value });
  if (fact.dimension === 'count' || fact.dimension === 'percent') {
    const name = key === 'previous' || key === 'total' ? 'count' : key;
    walk.counts.push({ series: `${scope.owners}${scope.needs ?? ''}${scope.sensor ?? ''} ${name}`, fact });
  }
}

function meaningAt(path: string[], { isScript }: Walk): Meaning {
  const [own, parent] = [meaningOf(path.at(-1) ?? ''), meaningOf(path.at(-2) ?? '')];
  // In `hoursByActivity.fishing` the unit is the parent's.
  if (parent?.dimension === 'duration' && (own?.dimension ?? 'count') === 'count' && /by/i.test(path.at(-2) ?? ''))
    return { ...parent, needs: 'activity' };
  if (isScript && own?.nouns?.includes('event')) return { dimension: 'count', size: 1 };
  if (isScript) return { size: 1, ...own, needs: undefined };
  return own ?? OTHER_COUNT;
}

function enterString(walk: Walk, text: string, key: string, scope: Scope): void {
  if (walk.isEcho(text)) return;
  // A vessel chooses its own name, so one that is an address, a time or a number must not vouch for it.
  if (/name$/i.test(key)) enterWords(walk, text, true, scope);
  else if (INSTANT.test(text)) enterInstant(walk, text, key === 'lastLook' ? { ...scope, needs: 'image' } : scope);
  else if (LINK.test(text) && isSkylights(text, key, walk)) enterLink(walk.ledger, text);
  else if (walk.isScript && /^-?\d{1,6}(?:\.\d+)?$/.test(text)) enterNumber(walk, Number(text), [key], scope);
  else {
    enterWords(walk, text, false, scope);
    if (walk.isScript && text.includes(' ')) enterSentence(walk, text);
  }
}

/** A script may return lines of text that it has put together. */
function enterSentence({ ledger, isEcho }: Walk, sentence: string): void {
  const { figures, times } = readText(sentence);
  const computed = figures.filter(({ text }) => !isEcho(Number.parseFloat(text)));
  enterStatements(ledger, { figures: computed, times: times.filter(({ text }) => !isEcho(text)) }, GENERAL);
}

/** A script may return links under any key, but also a vessel's own text, so its links must be on a known host. */
function isSkylights(link: string, key: string, { isScript, ledger }: Walk): boolean {
  const origin = /^https?:\/\/[^/]+\//.exec(link)?.[0] ?? link;
  if (key === 'link') return true;
  for (const known of isScript ? ledger.links : []) if (known.startsWith(origin)) return true;
  return false;
}

function enterWords(walk: Walk, text: string, isName: boolean, scope: Scope): void {
  const { ledger } = walk;
  if (FLAG.test(text)) ledger.flags.add(text);
  const words = wordsOf(plain(text));
  addPhrases(ledger, words);
  if (!isName) for (const code of [identifierKey(text), ...words]) ledger.identifiers.add(code);
  if ((isName || (walk.isScript && /^[A-Z][^a-z]{3,}$/.test(text))) && words.some((word) => /\D/.test(word))) {
    const name = words.join(' ');
    const owners = ledger.names.get(name) ?? new Set();
    if (!scope.general) for (const owner of scope.owners.slice(0, 1)) owners.add(owner);
    ledger.names.set(name, owners);
  }
}

function enterInstant({ ledger }: Walk, text: string, scope: Scope): void {
  const milliseconds = Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);
  if (Number.isNaN(milliseconds)) return;
  if (!text.includes('T')) {
    const [year, month, day] = text.split('-').map(Number);
    enterStamp(ledger, { year, month, day });
    return;
  }
  ledger.moments.push({ ...scope, milliseconds });
  ledger.facts.push({
    ...scope,
    dimension: 'duration',
    value: Math.abs(ledger.now - milliseconds) / HOUR_MS,
    needs: 'age',
    isIncidental: true,
  });
}

function enterRecord(walk: Walk, record: Fields, path: string[], outer: Scope): void {
  const owners = ownersOf(record);
  // A result that is all about one vessel may speak of "it" throughout.
  const isSubject = path.length === 0 || owners.every((owner) => outer.owners.includes(owner));
  const own: Scope = { ...outer, owners, parties: outer.parties ?? outer.owners, general: isSubject && outer.general };
  const isKind = owners.length === 0 && /^[a-z]/.test(String(record.key ?? '')) && !walk.isScript;
  const shared: Scope = isKind ? { ...outer, needs: cueForType(record.key) } : owners.length === 0 ? outer : own;
  const scope =
    typeof record.sensor === 'string' ? { ...shared, sensor: record.sensor, isIncidental: 'time' in record } : shared;
  const cell = CELL.exec(String(record.key))?.slice(1);
  const [lat, lon] = (cell ?? [record.lat, record.lon]).map((value) => (walk.isScript || cell ? Number(value) : value));
  if (
    typeof lat === 'number' &&
    typeof lon === 'number' &&
    !walk.isEcho(lat) &&
    !walk.isEcho(lon) &&
    !Number.isNaN(lat + lon)
  ) {
    walk.ledger.fixes.push({ ...scope, lat, lon });
  }
  if (Array.isArray(record.bbox) && !walk.isScript) enterCorners(walk.ledger, record.bbox, scope);
  for (const [key, value] of Object.entries(record)) {
    const owner = walk.isScript && !walk.isEcho(key) ? ownerNamed(key) : undefined;
    if (walk.isScript) enterString(walk, key, '', scope);
    // A vessel's own group has one vessel.
    if (key === 'vessels' && value === 1 && !scope.general && owners.some(isVessel)) continue;
    const isOwnName = key === 'name' && owners.length > 0;
    if (key === 'value' && record.field === 'name') enterValue(walk, value, ['name'], { ...scope, general: false });
    const inner = owner ? { owners: [owner], general: false } : isOwnName ? { owners, general: false } : scope;
    enterValue(walk, value, [...path, key], inner);
  }
  for (const [from, to] of [
    [record.first, record.last],
    [record.from, record.to],
    [record.time, record.end],
  ]) {
    const value = (instantOf(to) - instantOf(from)) / HOUR_MS;
    if (!(value > 0) || 'hours' in record) continue;
    walk.ledger.facts.push({ ...scope, dimension: 'duration', value });
    if (path.at(-1) === 'previous') enterWindow(walk, from, to);
  }
}

export function enterCorners({ fixes }: Ledger, [west, south, east, north]: readonly number[], scope: Scope): void {
  for (const lat of [south, north]) for (const lon of [west, east]) fixes.push({ ...scope, lat, lon });
}

function enterList(walk: Walk, items: unknown[], path: string[], scope: Scope): void {
  // A script's bare values, as in a row of a table, do not take their meaning from the list's name.
  const isNamed = (item: unknown) => !Array.isArray(item) && (!walk.isScript || isFields(item));
  for (const item of items) enterValue(walk, item, isNamed(item) ? path : [...path, ''], scope);
  const key = path.at(-1) ?? '';
  if (items.length === 0 || walk.isEcho(items.length) || (key === 'vessels' && !walk.isScript)) return;
  // The summary's lists of the top and the newest are samples, so their length is only that of a selection.
  const isSample = /^(?:top|newest|jumps|gaps|otherVessels)/.test(key);
  const records = items.filter(isFields);
  const noun = nounOfRecord(records[0] ?? {});
  const { nouns, needs }: Partial<Meaning> = walk.isScript
    ? {}
    : isSample
      ? { needs: 'selection', nouns: namesOfRecords(noun ?? meaningOf(key)?.nouns?.[0]) }
      : (meaningOf(key) ?? OTHER_COUNT);
  if (items.length > 1 || !needs)
    walk.ledger.facts.push({ ...scope, dimension: 'count', value: items.length, nouns, needs, isIncidental: isSample });
  if (items.length > 1 && !isSample)
    walk.ledger.facts.push({
      ...scope,
      dimension: 'count',
      value: items.length,
      nouns: namesOfRecords(noun),
      needs: 'selection',
      isIncidental: true,
    });
  enterListFigures(walk, records, scope, isSample && key !== 'topFlags' && items.length !== walk.total);
}

/** A window may be given by its length, and its end by its last minute or day. */
export function enterWindow({ ledger, counts }: Walk, from: unknown, to: unknown): void {
  const [start, end] = [instantOf(from), instantOf(to)];
  for (const milliseconds of [start, end, end - MINUTE_MS]) ledger.moments.push({ ...GENERAL, milliseconds });
  const fact: Fact = { ...GENERAL, dimension: 'duration', value: (end - start) / HOUR_MS, needs: 'window' };
  ledger.facts.push(fact);
  ledger.totals.push(fact);
  counts.push({ series: 'window', fact });
}
