import { DateTime } from 'luxon';
import { sum } from '../../../core/sum.ts';
import { aggregateFiguresSchema } from '../../../skylight/events/figures.ts';
import type { Summary } from '../../../skylight/result.ts';
import { HOUR_MS } from '../../../skylight/time/units.ts';
import { trackAnalysisSchema } from '../../../skylight/tracks/figures.ts';
import { shareOf } from './derive.ts';
import { enterStamp } from './enter-text.ts';
import { type Fact, GENERAL, type Ledger, type Scope } from './ledger.ts';
import { ownerNamed, ownersOf } from './owners.ts';
import { type Fields, instantOf, isFields } from './records.ts';

const hoursSchema = trackAnalysisSchema.pick({ hoursByActivity: true, zones: true });

/** What follows from a result of a certain command, though none of its keys says it. */
export function enterImplied(ledger: Ledger, summary: Summary, scope: Scope, args: string[]): void {
  enterTrackHours(ledger, summary.figures, scope);
  enterPartners(ledger, summary.figures);
  enterForeign(ledger, summary.figures);
  enterBuoys(ledger, summary);
  enterVesselsSought(ledger, summary);
  enterRoundTrip(ledger, summary);
  enterGrouping(ledger, summary, args);
}

const flagsIn = (topFlags: unknown): Fields[] => (Array.isArray(topFlags) ? topFlags.filter(isFields) : []);

/** A vessel that was in every rendezvous met all the other vessels. */
function enterPartners(ledger: Ledger, { byType, topVessels, topFlags, events, vessels }: Fields): void {
  const [top] = Array.isArray(topVessels) ? topVessels : [];
  if (!isFields(byType) || !isFields(top) || top.count !== events || byType.rendezvous !== events) return;
  const allButIt = (count: unknown, scope: Scope): void =>
    void ledger.facts.push({ ...scope, dimension: 'count', nouns: ['vessel'], value: Number(count) - 1 });
  allButIt(vessels, { owners: [String(top.mmsi)], general: true, isIncidental: true });
  const own = flagsIn(topFlags).find(({ flag }) => flag === top.flag);
  if (own) allButIt(own.vessels, { owners: ownersOf(own), general: false, needs: 'partner', isIncidental: true });
}

/** A list of the top flags may leave some out, so the foreign vessels are also all but those of the home flag. */
function enterForeign(ledger: Ledger, { topFlags, vessels }: Fields): void {
  const flags = flagsIn(topFlags);
  const home = flags.find(({ flag }) => ledger.homeFlag && ownerNamed(flag) === ledger.homeFlag);
  if (!home || sum(flags.map((flag) => Number(flag.vessels))) >= Number(vessels)) return;
  const value = Number(vessels) - Number(home.vessels);
  ledger.facts.push({ ...GENERAL, dimension: 'count', nouns: ['vessel'], needs: 'foreign', value, isIncidental: true });
}

/** The positions that are no vessel's are those of likely buoys. */
function enterBuoys(ledger: Ledger, { command, count, figures }: Summary): void {
  const value = count - Number(figures.vessels);
  if (command === 'vessels positions' && value > 0)
    ledger.facts.push({ ...GENERAL, dimension: 'count', nouns: ['buoy', 'vessel'], needs: 'buoy', value });
}

/** How many vessels were asked for, and how many candidates there are besides the best. */
function enterVesselsSought(ledger: Ledger, { command, count, filters }: Summary): void {
  const vessels: Scope & Partial<Fact> = { ...GENERAL, dimension: 'count', nouns: ['vessel'], isIncidental: true };
  if (Array.isArray(filters?.mmsi) && filters.mmsi.length > 1)
    ledger.facts.push({ ...vessels, value: filters.mmsi.length });
  if (command === 'vessels search' && count > 1) ledger.facts.push({ ...vessels, value: count - 1, needs: 'another' });
}

function enterRoundTrip(ledger: Ledger, { command, figures: { rangeNm, minutes } }: Summary): void {
  if (command !== 'geo distance') return;
  const scope: Scope = { ...GENERAL, needs: 'return', isIncidental: true };
  ledger.facts.push({ ...scope, dimension: 'distance', value: 2 * Number(rangeNm) });
  ledger.facts.push({ ...scope, dimension: 'duration', value: (2 * Number(minutes)) / 60 });
}

/** How a track's time divides: all of it, the share of each activity and zone, and the fishing outside each zone. */
function enterTrackHours(ledger: Ledger, figures: Fields, scope: Scope): void {
  if (!('hoursByActivity' in figures)) return;
  const { hoursByActivity = {}, zones = [] } = hoursSchema.safeParse(figures).data ?? {};
  const hours = (value: number): Fact => ({ ...scope, dimension: 'duration', value, isIncidental: true });
  const activities: Record<string, number> = hoursByActivity;
  const whole = sum(Object.values(activities));
  const parts = [...Object.values(activities), ...zones.map((zone) => zone.hours)];
  ledger.facts.push(hours(whole), ...parts.map((part) => shareOf(hours(part), whole)));
  for (const { fishingHours } of zones) {
    const outside = (activities.fishing ?? 0) - fishingHours;
    const fishing = (value: number): Fact => ({ ...hours(value), needs: 'fishing' });
    if (outside > 0)
      ledger.facts.push(
        fishing(outside),
        ...[outside, fishingHours].map((part) => shareOf(fishing(part), outside + fishingHours)),
      );
  }
}

/** What a grouping implies and its keys do not say: the size of a cell, the last day of a week, a run of periods. */
function enterGrouping(ledger: Ledger, { figures, window }: Summary, args: string[]): void {
  if (!('groups' in figures)) return;
  const { by, groups = [] } = aggregateFiguresSchema.partial().safeParse(figures).data ?? {};
  const cellSize = Number(/--cell-size[ =]([\d.]+)/.exec(args.join(' '))?.[1]);
  if (cellSize) ledger.facts.push({ ...GENERAL, dimension: 'angle', value: cellSize });
  if (by !== 'day' && by !== 'week') return;
  const days = by === 'week' ? 7 : 1;
  const span = (value: number): Fact => ({ ...GENERAL, dimension: 'duration', value, isIncidental: true });
  let wholePeriods = 0;
  for (const [index, { key }] of groups.entries()) {
    const start = DateTime.fromISO(key, { zone: window?.timeZone });
    const end = start.plus({ days });
    const { year, month, day } = end.minus({ days: 1 });
    enterStamp(ledger, { year, month, day });
    ledger.facts.push({ ...span(24 * days * (index + 1)), needs: 'selection' });
    // The window cuts the first and the last period short.
    const inside = Math.min(+end, instantOf(window?.to)) - Math.max(+start, instantOf(window?.from));
    if (inside < +end - +start) ledger.facts.push(span(inside / HOUR_MS));
    else wholePeriods++;
  }
  ledger.facts.push(span(24 * days * wholePeriods));
}
