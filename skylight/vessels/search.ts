import * as z from 'zod';
import { SKYLIGHT_CREDIT } from '../api/fields.ts';
import { badInput, SkylightError } from '../errors.ts';
import { resolveFilter } from '../events/filters.ts';
import { findEvents } from '../events/find.ts';
import { GFW_CREDIT, newestFirst, searchHulls } from '../gfw/registry.ts';
import { groupBy } from '../group-by.ts';
import type { Host } from '../host.ts';
import { vesselLink } from '../links.ts';
import { completeness, type Note } from '../notes.ts';
import { defineOperation, type Report } from '../operation.ts';
import { type Collected, orNothing } from '../paging/collect.ts';
import { type Area, areaFlags, resolveArea } from '../regions/area.ts';
import { describeScope, rangeOf } from '../scope.ts';
import type { TimeWindow } from '../time/when.ts';
import { resolveWindow, windowFlags } from '../time/window.ts';
import type { Identity, VesselSearchFigures } from './figures.ts';
import { parseImo, parseMmsi, placeholderNotes } from './identifiers.ts';
import { fetchIdentity } from './identity.ts';
import { nameDistance } from './names.ts';

const LISTED = 10;

export const searchVessels = defineOperation({
  resource: 'vessels',
  name: 'search',
  description: `Candidates for an MMSI, an IMO number or a name, best match first.
Skylight has no search by name or IMO number. Those are looked for at Global Fishing Watch when GFW_API_TOKEN is set, and among the events of an area when one is given (by default, of the last 30 days).`,
  input: z.object({
    query: z.string().trim().min(3).max(200).describe('An MMSI, an IMO number, or a name in any near spelling.'),
    ...areaFlags,
    ...windowFlags,
  }),
  positionals: ['query'],
  examples: [['999000101'], ['IMO 1234567'], ['ocean harvest 8', '--region', 'Ghana', '--when', 'last 60d']],
  async run(input, host) {
    const { query } = input;
    const imo = parseImo(query);
    if (!imo && /^(mmsi:?)?[\d\s-]{6,}$|mmsi=/i.test(query)) return byMmsi(host, parseMmsi(query));
    const area = await resolveArea(input, host);
    const window = resolveWindow(input, host, area, 'last 30d');
    const [registry, sighted] = await Promise.all([
      searchHulls(host, imo ?? query),
      area && orNothing(vesselsInEvents(host, area, window)),
    ]);
    if (!registry && !sighted) {
      const message =
        'Without GFW_API_TOKEN, a name or IMO number is looked for among the events of an area. Add --region, or give the MMSI to "skylight vessels get".';
      throw badInput('missing_area', message);
    }
    const known = [...(sighted?.rows ?? []), ...(registry?.rows.flatMap((hull) => hull.identities) ?? [])];
    const failure = sighted?.failure ?? registry?.failure;
    if (failure && known.length === 0) throw new SkylightError(failure);

    const distanceTo = (each: Identity) =>
      imo ? (each.imo === imo ? 0 : undefined) : nameDistance(query, each.name ?? '');
    const matches = known
      .flatMap((identity) => (distanceTo(identity) === undefined ? [] : identity))
      .sort((a, b) => Number(distanceTo(a)) - Number(distanceTo(b)) || newestFirst(a, b));
    const candidates = [...groupBy(matches, ({ mmsi, name }) => [`${mmsi} ${name}`]).values()].flatMap(
      ([best]) => best ?? [],
    );
    const scope = describeScope(area, area && window);
    const notes = [...scope.notes, ...placeholderNotes(candidates.map(({ mmsi }) => mmsi))];
    const scopeNote: Note = {
      code: 'search_scope',
      message: 'Only vessels with an event in this area and window were searched. Global Fishing Watch was not.',
    };
    return {
      ...scope,
      ...listed(candidates, host),
      filters: imo ? { imo } : ({ name: query } as Report['filters']),
      credits: [...(area ? [SKYLIGHT_CREDIT] : []), ...(registry ? [GFW_CREDIT] : []), ...scope.credits],
      ...completeness(failure, registry ? notes : [scopeNote, ...notes]),
    };
  },
});

async function byMmsi(host: Host, mmsi: string): Promise<Report> {
  const identity = await fetchIdentity(host, mmsi);
  const unknown: Note[] = identity ? [] : [{ code: 'not_found', message: `Skylight does not know ${mmsi}.`, count: 1 }];
  const notes = [...unknown, ...placeholderNotes([mmsi])];
  return { ...listed(identity ? [identity] : [], host), filters: { mmsi }, credits: [SKYLIGHT_CREDIT], notes };
}

function listed(candidates: Identity[], host: Host): { records: Identity[]; figures: VesselSearchFigures } {
  const records = candidates.map((each) => ({ ...each, link: each.mmsi && vesselLink(host.appUrl, each.mmsi) }));
  return { records, figures: { candidates: records.slice(0, LISTED).map(({ current, from, ...rest }) => rest) } };
}

/** Each name that an MMSI went by in the events, with the last time that it did. */
async function vesselsInEvents(host: Host, area: Area, window: TimeWindow): Promise<Collected<Identity>> {
  const { rows, failure } = await findEvents(host, {
    filter: await resolveFilter({}),
    area,
    began: rangeOf(window, host),
  });
  const sightings = rows.flatMap(({ vessels, time }) => vessels.map((vessel) => ({ vessel, time })));
  const groups = groupBy(sightings, ({ vessel }) => [`${vessel.mmsi} ${vessel.name} ${vessel.imo}`]);
  const identities = [...groups.values()].flatMap(([newest]) => {
    if (!newest) return [];
    const { category, likelyBuoy, ...vessel } = newest.vessel;
    return { ...vessel, vesselType: category, source: 'Skylight (events)', to: newest.time, current: true };
  });
  return { rows: identities, failure };
}
