import { basename } from 'node:path';
import type { Failure } from '../../../skylight/errors.ts';
import type { Note } from '../../../skylight/notes.ts';
import type { Summary } from '../../../skylight/result.ts';
import { MINUTE_MS } from '../../../skylight/time/units.ts';
import type { ToolRun } from '../tool-run.ts';
import { CALCULATORS, isGrounded, unconfirmedIn } from './arguments.ts';
import type { Cue } from './cues.ts';
import { compareCounts, enterShares } from './derive.ts';
import { enterImplied } from './enter-implied.ts';
import { enterStatements, readText } from './enter-text.ts';
import { enterCorners, enterValue, enterWindow } from './enter-value.ts';
import { isCount } from './figure.ts';
import { flagOfArea } from './flags.ts';
import { type Fact, GENERAL, type Ledger, type Scope } from './ledger.ts';
import { namesFor } from './lexicon.ts';
import { cueForType } from './meanings.ts';
import { ownerNamed } from './owners.ts';
import { addPhrases } from './phrases.ts';
import { identifierKey, readAddresses } from './read.ts';
import { isFields } from './records.ts';
import { echoesOf } from './script-echoes.ts';
import { plain, Sheet, wordsOf } from './sheet.ts';
import type { Count, Walk } from './walk.ts';

const SEARCHED: Scope = { ...GENERAL, needs: 'searched' };
const NOTED_COUNTS: Partial<Record<Note['code'], Cue>> = {
  likely_buoys: 'buoy',
  began_before: 'earlier',
  not_found: 'missing',
  unknown_length: 'missing',
};

export function enterRuns(ledger: Ledger, runs: ToolRun[]): void {
  const history = new Map<string, Fact[]>();
  for (const [index, run] of runs.entries()) {
    const counts: Count[] = [];
    const first = ledger.facts.length;
    const walk: Walk = { ledger, run: index, isEcho: () => false, counts };
    if (run.tool === 'compute') enterComputed(walk, run);
    else if (run.outcome.type === 'result') enterSummary(walk, run.outcome.summary, run.args);
    else if (run.outcome.type === 'failure') enterFailure(walk, run.outcome.failure, run.args);
    enterShares(ledger, counts);
    compareCounts(ledger, counts, history);
    for (const fact of ledger.facts.slice(first)) fact.result = index;
  }
}

function enterComputed(walk: Walk, { script, files, output }: ToolRun & { tool: 'compute' }): void {
  if (files.length === 0 || !/\bresults\b/.test(script)) return;
  const { isEcho, thresholds } = echoesOf(script);
  for (const value of thresholds) {
    walk.ledger.facts.push({ ...SEARCHED, value, nouns: [] });
    if (/hour/i.test(script)) walk.ledger.stamps.push({ minutes: value * 60 });
  }
  enterValue({ ...walk, isEcho, isScript: true }, parseOutput(output), [], GENERAL);
}

/** The output comes from the sandbox, which is not trusted to send JSON. */
function parseOutput(output: string): unknown {
  try {
    return JSON.parse(output);
  } catch {
    return null;
  }
}

function enterFailure(walk: Walk, { message, candidates = [] }: Failure, args: string[]): void {
  enterMessage(walk.ledger, message, args);
  // The candidates for a position are readings of the argument; those for an area come from the boundaries.
  const isReading = ({ id }: { id: string }) => /^-?[\d.]+,/.test(id);
  enterValue(
    walk,
    candidates.filter((candidate) => !isReading(candidate)),
    ['candidates'],
    GENERAL,
  );
}

/** Code wrote the message, but it may quote the arguments, and its positions are only ever those reworded. */
function enterMessage(ledger: Ledger, message: string, args: string[]): void {
  const typed = new Set(wordsOf(plain(args.join(' '))));
  const own = message.replace(/"[^"]*"/g, '…');
  const isOwn = ({ text }: { text: string }) => !(text.match(/\d+/g) ?? []).every((digits) => typed.has(digits));
  const { figures = [], times = [], identifiers = [] } = /\d/.test(own) ? readText(own) : {};
  enterStatements(
    ledger,
    {
      figures: figures.filter((figure) => !isCount(figure) && isOwn(figure)),
      times: times.filter(isOwn),
      identifiers: identifiers.filter(isOwn),
    },
    GENERAL,
  );
  const status = /\bHTTP (\d{3})\b/.exec(own)?.[1];
  if (status && !typed.has(status)) ledger.facts.push({ ...GENERAL, value: Number(status), nouns: [] });
  addPhrases(
    ledger,
    wordsOf(plain(own)).filter((word) => !typed.has(word)),
  );
}

function enterSummary(outer: Walk, summary: Summary, args: string[]): void {
  const { ledger } = outer;
  const isCalculator = CALCULATORS.test(summary.command);
  if (isCalculator && !isGrounded(summary, args, ledger)) return;
  const unconfirmed = unconfirmedIn(summary, args, ledger);
  const isEcho = (value: string | number) => unconfirmed.some((text) => String(value).toLowerCase().includes(text));
  const walk = { ...outer, isEcho, total: summary.count };
  const scope = { ...GENERAL, owners: soleOwner(summary.filters?.mmsi) };
  const { count, figures, dataCutoff, queriedAt, credits, file } = summary;
  ledger.homeFlag = flagOfArea(summary.area?.name ?? '');
  enterValue(walk, figures, [], scope);
  narrowTotals(summary, walk.counts);
  const eventType = typeSearched(summary);
  for (const { fact } of walk.counts) {
    if (fact.nouns?.includes('event')) fact.eventType = eventType;
    if (fact.owners.length === 0 && fact.needs !== 'image') fact.owners = soleOwner(summary.filters?.flag);
  }
  // A passage that starts now has a time of arrival.
  if (typeof figures.minutes === 'number')
    ledger.moments.push({ ...GENERAL, milliseconds: ledger.now + figures.minutes * MINUTE_MS });
  if (!isCalculator) ledger.facts.push({ ...scope, dimension: 'count', value: count, ...recordsOf(summary) });
  enterValue({ ...walk, counts: [] }, { dataCutoff, queriedAt }, [], GENERAL);
  const credited = new Sheet(credits.join(' '));
  addPhrases(ledger, wordsOf(credited.text));
  for (const { text } of readAddresses(credited)) ledger.links.add(text);
  for (const path of [file, figures.file])
    if (typeof path === 'string') ledger.identifiers.add(identifierKey(basename(path)));
  for (const { message, code, count: noted, ...parameters } of summary.notes) {
    enterMessage(ledger, message, args);
    const needs = NOTED_COUNTS[code] ?? 'other';
    if (typeof noted === 'number') ledger.facts.push({ ...GENERAL, dimension: 'count', value: noted, needs });
    // "The last 11 hours" are then those that the track leaves out, and not the window.
    if (code === 'track_stops_early') {
      const value = Number(parameters.hours);
      ledger.facts.push({ ...GENERAL, dimension: 'duration', value, needs: 'untracked', isIncidental: true });
    }
    const texts = Object.values(parameters)
      .flat()
      .filter((value) => !args.includes(String(value)) && typeof value === 'string');
    for (const text of texts) enterValue(walk, text, [], GENERAL);
  }
  enterSearch(walk, summary);
  enterImplied(ledger, summary, scope, args);
}

/** The one vessel or flag that a filter names, whose figures the totals then are. */
function soleOwner(filter: unknown): string[] {
  const keys = [filter ?? []].flat();
  return keys.length === 1 ? keys.flatMap((key) => ownerNamed(key) ?? []) : [];
}

/** What a summary's `count` is of. */
function recordsOf({ command, figures }: Summary): Pick<Fact, 'nouns' | 'needs' | 'isIncidental'> {
  if (command === 'vessels partners') return { nouns: namesFor('meeting'), needs: 'sum', isIncidental: true };
  if (figures.by === 'flag' || figures.by === 'vessel' || figures.by === 'cell') return { nouns: [figures.by] };
  if (/^events (?:search|get)/.test(command)) return { nouns: ['event'] };
  if (command.startsWith('frames')) return { nouns: ['image'] };
  if (command.startsWith('export')) return {};
  return { nouns: command.startsWith('vessels') ? ['vessel'] : [], needs: 'other' };
}

/** The one type of event that a search was for. */
function typeSearched({ filters = {} }: Summary): Cue | undefined {
  const types = [filters.type].flat();
  return filters.dark ? 'unmatched' : types.length === 1 ? cueForType(types[0]) : undefined;
}

/** Where a result counts detections and each type apart, its total of events is no count of those. */
function narrowTotals({ figures }: Summary, counts: Count[]): void {
  const { byType, detections } = figures;
  const meetings = isFields(byType)
    ? Number(byType.rendezvous ?? 0) + Number(byType['dark-rendezvous'] ?? 0)
    : undefined;
  for (const { series, fact } of counts) {
    if (fact.general && series.endsWith(' events'))
      fact.nouns = meetings === undefined || meetings === fact.value ? namesFor('darkMeeting') : ['event'];
    if (fact.general && series.endsWith(' count') && detections === 0) fact.nouns = namesFor('darkMeeting');
  }
}

/** The window, area and filters are the model's choice, but the search really used them. */
function enterSearch(walk: Walk, { window, area, filters }: Summary): void {
  const { ledger } = walk;
  if (window) {
    enterWindow(walk, window.from, window.to);
    ledger.timeZones.add(window.timeZone);
  }
  for (const value of Object.values(filters ?? {}))
    if (typeof value === 'number') ledger.facts.push({ ...SEARCHED, value, nouns: [] });
  if (!area) return;
  const {
    bbox: [west, south, east, north],
    centre,
    radiusNm,
    bufferNm,
    ...names
  } = area;
  enterValue({ ...walk, counts: [] }, names, [], GENERAL);
  enterValue({ ...walk, counts: [] }, { centre, radiusNm, bufferNm }, [], SEARCHED);
  if (centre) return;
  for (const value of [(east - west + 360) % 360, north - south])
    ledger.facts.push({ ...SEARCHED, dimension: 'angle', value });
  enterCorners(ledger, area.bbox, SEARCHED);
}
