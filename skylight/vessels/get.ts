import * as z from 'zod';
import { SKYLIGHT_CREDIT } from '../api/fields.ts';
import { SkylightError } from '../errors.ts';
import { fetchIuuListing, GFW_CREDIT, newestFirst, searchHulls } from '../gfw/registry.ts';
import { groupBy } from '../group-by.ts';
import type { Host } from '../host.ts';
import { vesselLink } from '../links.ts';
import { completeness, type Note } from '../notes.ts';
import { defineOperation } from '../operation.ts';
import { type Collected, orNothing } from '../paging/collect.ts';
import type { Identity, VesselFigures } from './figures.ts';
import { isPlaceholderMmsi, looksLikeBuoy, mmsiField, parseMmsi, placeholderNotes } from './identifiers.ts';
import { fetchHistory, fetchIdentity } from './identity.ts';
import { fetchLastPosition } from './last-position.ts';
import { nameKey } from './names.ts';

const FIELDS = ['name', 'flag', 'imo', 'callSign', 'vesselType', 'lengthM'] as const;
/** Sources word the type and round the length differently, so only these can be said to conflict. */
const EXACT_FIELDS = ['name', 'flag', 'imo', 'callSign'] as const;

export const getVessel = defineOperation({
  resource: 'vessels',
  name: 'get',
  description: `A vessel's identity, history and last position, with the source of each fact.
With GFW_API_TOKEN it adds owners, authorisations and IUU listing. For a name or an IMO number, use "vessels search".`,
  input: z.object({ mmsi: mmsiField }),
  positionals: ['mmsi'],
  examples: [['999000101']],
  async run(input, host) {
    const mmsi = parseMmsi(input.mmsi);
    const [reported, history, position, registry] = await Promise.all([
      optional(fetchIdentity(host, mmsi).then((identity) => (identity ? [identity] : []))),
      optional(fetchHistory(host, mmsi)),
      orNothing(fetchLastPosition(host, mmsi)),
      checkRegistry(host, mmsi),
    ]);
    if (reported.failure && history.failure) throw new SkylightError(reported.failure);
    const records = [...reported.rows, ...history.rows, ...registry.rows];
    const link = vesselLink(host.appUrl, mmsi);
    const current = records.filter((each) => each.current && each.mmsi === mmsi);
    const conflicts = conflictsAmong(current);
    // The last position may then be any of the ships', so it is given beside the name of none.
    const isSeveralShips = isPlaceholderMmsi(mmsi) && conflicts.some(({ field }) => field === 'name');
    const { fields, sources } = reconcile(isSeveralShips ? [] : current);
    const isKnown = records.length > 0 || position.rows.length > 0;
    const likelyBuoy = looksLikeBuoy(String(fields.name ?? ''), mmsi) || undefined;
    const figures: VesselFigures = {
      vessel: isKnown ? { mmsi, ...fields, link, likelyBuoy } : undefined,
      sources,
      conflicts,
      formerIdentities: records
        .filter((identity) => !identity.current)
        .sort(newestFirst)
        .map(({ name, flag, source, from, to }) => ({ name, flag, source, from, to })),
      lastPosition: position.rows[0],
      ...registry.figures,
    };
    const failure = reported.failure ?? history.failure ?? position.failure ?? registry.failure;
    const notes = [...placeholderNotes([mmsi]), ...conflictNotes(conflicts), notChecked(figures)];
    if (!isKnown && !failure) notes.unshift({ code: 'not_found', message: `No source knows MMSI ${mmsi}.`, count: 1 });
    const credits = [SKYLIGHT_CREDIT, ...(figures.owners ? [GFW_CREDIT] : [])];
    return { records, figures, filters: { mmsi }, credits, ...completeness(failure, notes) };
  },
});

const optional = <Row>(rows: Promise<Row[]>) => orNothing(rows.then((rows) => ({ rows })));

async function checkRegistry(
  host: Host,
  mmsi: string,
): Promise<Collected<Identity> & { figures?: Pick<VesselFigures, 'owners' | 'authorisations' | 'iuu'> }> {
  const search = await searchHulls(host, mmsi);
  if (!search || search.failure) return { rows: [], failure: search?.failure };
  // An MMSI passes from hull to hull. The one that used it last is the vessel that was asked about.
  const [holder] = search.rows
    .flatMap((hull) => hull.identities.flatMap((identity) => (identity.mmsi === mmsi ? { ...identity, hull } : [])))
    .sort(newestFirst);
  if (!holder) return { rows: [], figures: { owners: [], authorisations: [] } };
  const { hull } = holder;
  const iuu =
    hull.ids.length > 0 ? await optional(fetchIuuListing(host, hull).then((listing) => [listing])) : undefined;
  const figures = { owners: hull.owners, authorisations: hull.authorisations, iuu: iuu?.rows[0] };
  return { rows: hull.identities, figures, failure: iuu?.failure };
}

/** Takes each field from the first source that has it. */
function reconcile(identities: Identity[]) {
  const givers = FIELDS.flatMap((field) => {
    const identity = identities.find((each) => each[field] !== undefined);
    return identity ? { field, identity } : [];
  });
  return {
    fields: Object.fromEntries(givers.map(({ field, identity }) => [field, identity[field]])),
    sources: Object.fromEntries(givers.map(({ field, identity }) => [field, identity.source])),
  };
}

/** Every source's word on each field where they differ. */
function conflictsAmong(identities: Identity[]): VesselFigures['conflicts'] {
  return EXACT_FIELDS.flatMap((field) => {
    const claims = identities.flatMap(({ source, [field]: value }) => (value ? { field, value, source } : []));
    const distinct = [...groupBy(claims, ({ source, value }) => [`${source} ${nameKey(value)}`]).values()];
    return new Set(claims.map(({ value }) => nameKey(value))).size > 1
      ? distinct.flatMap(([first]) => first ?? [])
      : [];
  });
}

function conflictNotes(conflicts: VesselFigures['conflicts']): Note[] {
  const fields = [...new Set(conflicts.map(({ field }) => field))];
  if (fields.length === 0) return [];
  return [{ code: 'identity_conflict', message: `Sources disagree about: ${fields.join(', ')}.`, fields }];
}

function notChecked({ owners, iuu }: VesselFigures): Note {
  const subjects = [...(owners ? [] : ['ownership', 'authorisations']), ...(iuu ? [] : ['iuu_listing'])];
  subjects.push('licences', 'vms', 'catch');
  return { code: 'not_checked', message: `Not checked: ${subjects.join(', ')}.`, subjects };
}
