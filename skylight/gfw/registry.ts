import * as z from 'zod';
import { identifier, imoText, optionalText } from '../api/fields.ts';
import { upstreamFailed, upstreamFailureOf } from '../errors.ts';
import type { Host } from '../host.ts';
import type { Collected } from '../paging/collect.ts';
import { DAY_MS, toIso } from '../time/units.ts';
import type { Identity, VesselFigures } from '../vessels/figures.ts';

export const GFW_CREDIT = 'Global Fishing Watch (CC BY-NC 4.0)';
const MAX_PAGES = 4;

const listOf = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);
const sourced = z.object({ ssvid: optionalText, sourceCode: listOf(z.string()) });
const period = sourced.extend({ dateFrom: optionalText, dateTo: optionalText });
const apiIdentity = sourced.extend({
  id: optionalText,
  shipname: optionalText,
  flag: optionalText,
  callsign: optionalText,
  imo: identifier.nullish(),
  lengthM: z.number().nullish(),
  transmissionDateFrom: optionalText,
  transmissionDateTo: optionalText,
});
const apiEntry = z.object({
  selfReportedInfo: listOf(apiIdentity),
  registryInfo: listOf(apiIdentity),
  registryOwners: listOf(period.extend({ name: optionalText, flag: optionalText })),
  registryPublicAuthorizations: listOf(period),
});
const searchReply = z.object({ entries: z.array(apiEntry), since: optionalText, total: z.number().nullish() });
const iuuReply = z.object({
  vesselIdentity: z.object({
    iuuVesselList: z.object({ totalTimesListed: z.number(), totalTimesListedInThePeriod: z.number() }),
  }),
});

/** One vessel as Global Fishing Watch knows it, through any changes of name, flag and MMSI. */
export interface Hull extends Required<Pick<VesselFigures, 'owners' | 'authorisations'>> {
  ids: string[];
  /** Newest first. */
  identities: Identity[];
}

/** Undefined when Global Fishing Watch is not connected. A failure is returned, since Skylight can still answer. */
export async function searchHulls(host: Host, query: string): Promise<Collected<Hull> | undefined> {
  const rows: Hull[] = [];
  try {
    let since: string | undefined;
    for (let page = 0; page < MAX_PAGES; page++) {
      const reply = await ask(host, 'searchVessels', { query, since }, searchReply);
      rows.push(...reply.entries.map(toHull));
      if (!reply.since || reply.entries.length === 0 || rows.length >= (reply.total ?? Infinity)) return { rows };
      since = reply.since;
    }
    throw upstreamFailed('too_many_records', 'Global Fishing Watch has more matches than were read. Be more specific.');
  } catch (error) {
    const failure = upstreamFailureOf(error);
    return failure.code === 'gfw_not_configured' ? undefined : { rows, failure };
  }
}

export async function fetchIuuListing(host: Host, hull: Hull): Promise<VesselFigures['iuu']> {
  const now = host.now().getTime();
  const [startDate, endDate] = [now - 365 * DAY_MS, now].map((time) => toIso(time).slice(0, 10));
  const reply = await ask(host, 'iuuListing', { vesselIds: hull.ids.slice(0, 50), startDate, endDate }, iuuReply);
  const { totalTimesListed, totalTimesListedInThePeriod } = reply.vesselIdentity.iuuVesselList;
  return { timesListed: totalTimesListed, listedInLastYear: totalTimesListedInThePeriod > 0, source: sourceOf([]) };
}

async function ask<Reply>(host: Host, operation: string, input: object, schema: z.ZodType<Reply>): Promise<Reply> {
  const reply = schema.safeParse(await host.call('gfw', operation, input, host.signal));
  if (!reply.success) throw upstreamFailed('gfw_failed', "Global Fishing Watch's answer had an unknown shape.");
  return reply.data;
}

function sourceOf(codes: string[]): string {
  return codes.length > 0 ? `Global Fishing Watch (${codes.join(', ')})` : 'Global Fishing Watch';
}

function toHull(entry: z.infer<typeof apiEntry>): Hull {
  const periodOf = ({ sourceCode, dateFrom, dateTo }: z.infer<typeof period>) => ({
    source: sourceOf(sourceCode),
    from: dateFrom ?? undefined,
    to: dateTo ?? undefined,
  });
  return {
    ids: entry.selfReportedInfo.flatMap(({ id }) => id ?? []),
    identities: [...toIdentities(entry.selfReportedInfo), ...toIdentities(entry.registryInfo)].sort(newestFirst),
    owners: entry.registryOwners
      .flatMap((owner) => (owner.name ? { name: owner.name, flag: owner.flag ?? undefined, ...periodOf(owner) } : []))
      .sort(newestFirst),
    authorisations: entry.registryPublicAuthorizations.map(periodOf).sort(newestFirst),
  };
}

function toIdentities(infos: z.infer<typeof apiIdentity>[]): Identity[] {
  return infos
    .map((info) => ({
      mmsi: info.ssvid ?? undefined,
      name: info.shipname ?? undefined,
      flag: info.flag ?? undefined,
      imo: imoText(info.imo),
      callSign: info.callsign ?? undefined,
      lengthM: info.lengthM ?? undefined,
      source: sourceOf(info.sourceCode),
      from: info.transmissionDateFrom ?? undefined,
      to: info.transmissionDateTo ?? undefined,
    }))
    .sort(newestFirst)
    .map((identity, index) => ({ ...identity, current: index === 0 }));
}

/** A period with no end is still running. */
export function newestFirst(a: { to?: string }, b: { to?: string }): number {
  return (b.to ?? '9999').localeCompare(a.to ?? '9999');
}
