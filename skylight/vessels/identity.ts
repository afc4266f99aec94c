import * as z from 'zod';
import { identifier, imoText, optionalText } from '../api/fields.ts';
import { upstreamFailed } from '../errors.ts';
import type { Host } from '../host.ts';
import type { Identity } from './figures.ts';

const AIS_SOURCE = 'Skylight (AIS)';

const apiVessel = z
  .object({
    imo: identifier.nullish(),
    name: optionalText,
    call_sign: optionalText,
    flag_code: optionalText,
    vessel_type: optionalText,
    length: z.number().nullish(),
  })
  .nullable();

const apiEntry = z.object({
  imo: identifier.nullish(),
  callSign: optionalText,
  vesselName: optionalText,
  vesselType: optionalText,
  flag: optionalText,
  lengthMeters: z.number().nullish(),
  effectiveFrom: optionalText,
  effectiveTo: optionalText,
  isMostRecent: z.boolean().nullish(),
});
const apiHistory = z.object({
  records: z.array(
    z.object({ history: z.array(z.object({ source: optionalText, entries: z.array(apiEntry).nullish() })).nullish() }),
  ),
});

/** What the vessel last said about itself. Undefined when Skylight does not know the MMSI. */
export async function fetchIdentity(host: Host, mmsi: string): Promise<Identity | undefined> {
  const vessel = read(apiVessel, await host.call('skylight', 'vessel', { mmsi: Number(mmsi) }, host.signal));
  if (!vessel) return undefined;
  return {
    mmsi,
    name: vessel.name || undefined,
    flag: vessel.flag_code || undefined,
    imo: imoText(vessel.imo),
    callSign: vessel.call_sign || undefined,
    vesselType: vessel.vessel_type || undefined,
    lengthM: vessel.length || undefined,
    source: AIS_SOURCE,
    current: true,
  };
}

export async function fetchHistory(host: Host, mmsi: string): Promise<Identity[]> {
  const reply = await host.call('skylight', 'getVesselHistory', { input: { mmsi: { eq: mmsi } } }, host.signal);
  return read(apiHistory, reply)
    .records.flatMap(({ history }) => history ?? [])
    .flatMap(({ source, entries }) =>
      (entries ?? []).map((entry) => ({
        mmsi,
        name: entry.vesselName || undefined,
        flag: entry.flag || undefined,
        imo: imoText(entry.imo),
        callSign: entry.callSign || undefined,
        vesselType: entry.vesselType || undefined,
        lengthM: entry.lengthMeters || undefined,
        source: source?.toLowerCase() === 'ais' ? AIS_SOURCE : `Skylight (${source ?? 'history'})`,
        from: entry.effectiveFrom ?? undefined,
        to: entry.effectiveTo ?? undefined,
        current: entry.isMostRecent ?? !entry.effectiveTo,
      })),
    );
}

function read<Reply>(schema: z.ZodType<Reply>, reply: unknown): Reply {
  const parsed = schema.safeParse(reply);
  if (!parsed.success) throw upstreamFailed('bad_response', "Skylight's identity record had an unknown shape.");
  return parsed.data;
}
