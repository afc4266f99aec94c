import type { Failure } from '../errors.ts';
import { coverageNotes } from '../frames/coverage.ts';
import type { Coverage } from '../frames/figures.ts';
import type { Host } from '../host.ts';
import { completeness, type Note } from '../notes.ts';
import type { Report } from '../operation.ts';
import { orNothing } from '../paging/collect.ts';
import type { Area } from '../regions/area.ts';
import { describeScope } from '../scope.ts';
import type { TimeWindow } from '../time/when.ts';
import { placeholderNotes } from '../vessels/identifiers.ts';
import { fetchIdentity } from '../vessels/identity.ts';
import { creditsOf, isAccountBound } from './api-types.ts';
import { describeDelay } from './delay.ts';
import type { Filter } from './filters.ts';
import { type EventRecord, isRaisedOn, type Vessel } from './record.ts';
import { mmsisOf, vesselsOf } from './tally.ts';

interface Finding {
  filter: Filter;
  area?: Area;
  window: TimeWindow;
  events: readonly EventRecord[];
  /** `vesselsOf(events)`, for a caller that has it. */
  vessels?: Map<string, Vessel>;
  coverage?: Coverage;
  failure?: Failure;
  notes?: Note[];
  /** How many records a filter on length could not judge. */
  unmeasured?: number;
}

/** What every report on events says about its scope, its sources and what it cannot show. */
export async function describeFinding(host: Host, finding: Finding): Promise<Omit<Report, 'records'>> {
  const { filter, area, window, events, coverage, failure, unmeasured = 0 } = finding;
  const scope = describeScope(area, window);
  const delay = describeDelay(filter.types, window, host.now());
  const notes = [...(finding.notes ?? []), ...scope.notes];
  if (filter.types.includes('detection')) notes.push(...coverageNotes(coverage));
  for (const subject of filter.types.filter(isAccountBound)) {
    const message = `Skylight raises ${subject} events only on AOIs where this account has set them up, so there may have been others.`;
    const isSetUp = area?.summary.zones.every((zone) =>
      events.some((event) => event.type === subject && isRaisedOn(event, zone)),
    );
    if (!isSetUp) notes.push({ code: 'coverage_unknown', message, subject });
  }
  notes.push(...delay.notes);
  if (filter.needsVessel && filter.types.includes('detection')) {
    notes.push({ code: 'unmatched_excluded', message: 'Detections with no AIS match cannot pass a vessel filter.' });
  }
  if (unmeasured > 0) {
    const message = `${unmeasured} more records have no known length, so they are left out but may be of any size.`;
    notes.push({ code: 'unknown_length', message, count: unmeasured });
  }
  const vessels = finding.vessels ?? vesselsOf(events);
  notes.push(
    ...(events.length === 0 && !failure ? await unknownMmsiNotes(host, filter.mmsis) : []),
    ...buoyNotes(events, vessels),
    ...placeholderNotes([...(filter.mmsis ?? []), ...vessels.keys()]),
  );
  return {
    ...scope,
    filters: filter.description,
    dataCutoff: delay.dataCutoff,
    credits: [...creditsOf([...events, ...(coverage?.sensors ?? [])]), ...scope.credits],
    private: scope.private || filter.types.some(isAccountBound),
    ...completeness(failure, notes),
  };
}

/** A mistyped MMSI has no events either, and must not pass for a vessel that did nothing. */
async function unknownMmsiNotes(host: Host, mmsis: readonly string[] = []): Promise<Note[]> {
  const [mmsi] = mmsis;
  if (!mmsi || mmsis.length > 1) return [];
  const { rows } = await orNothing(fetchIdentity(host, mmsi).then((identity) => ({ rows: identity ? [] : [mmsi] })));
  const message = `Skylight knows no vessel with MMSI ${mmsi}. Check the number.`;
  return rows.length > 0 ? [{ code: 'unknown_mmsi', message, mmsi }] : [];
}

function buoyNotes(events: readonly EventRecord[], vessels: Map<string, Vessel>): Note[] {
  if (![...vessels.values()].some(({ likelyBuoy }) => likelyBuoy)) return [];
  const count = events.filter((event) => mmsisOf(event).some((mmsi) => vessels.get(mmsi)?.likelyBuoy)).length;
  const message = `A likely buoy, judged by name and MMSI, is in ${count} of the records. Buoys are not counted as vessels.`;
  return [{ code: 'likely_buoys', message, count }];
}
