import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { badInput, SkylightError, upstreamFailed } from '../errors.ts';
import { boundingBox } from '../geo/polygons.ts';
import { createSender } from '../http.ts';
import { readFeatures, textOf } from './features.ts';
import type { Boundary, Named } from './region.ts';

export const PROTECTED_SEAS = 'ProtectedSeas';
const PAGE_SIZE = 500;
/** It blocks an address after 5 requests in 10 s. Three leave room for two retries, though not for all that a 429 brings. */
const PACE = { requests: 3, perMs: 10_000 };
const LONGEST_WAIT_MS = 30_000;
const RULE_TEXTS = [
  'designation',
  'managing_authority',
  'purpose',
  'restrictions',
  'allowed',
  'season',
  'regulation_name',
  'url',
];
const ACTIVITIES = `entry speed stopping anchoring mooring landing diving discharge commercial_fishing artisanal_fishing
  recreational_fishing subsistence_fishing bottom_trawling pelagic_trawling longlining trolling hook_and_line nets
  purse_seine_rndhaul_surrd_nets gillnetting gillnets_entangling_nets trammel_nets drift_nets cast_nets dip_scoop_nets
  other_nets dredges traps_and_pots spear_fishing fish_aggregating_devices hand_capture underwater_extraction_diving
  misc_gear dredging dredging_dumping drilling construction aquaculture`.split(/\s+/);

const fieldsSchema = z.record(z.string(), z.unknown());
const pageSchema = z.object({ sites: z.array(fieldsSchema), summary: z.object({ total_areas: z.coerce.number() }) });

/** A protected area whose name is known and whose boundary may not have been fetched. */
export interface Site extends Named {
  version: string;
}

/** The index of names. Boundaries are later fetched from the service that it came from. */
export interface SiteIndex {
  url: string;
  sites: Site[];
}

/** The ProtectedSeas Navigator API, at a pace that it allows. */
export function createProtectedSeas(url: string, pace = PACE) {
  const send = createSender(PROTECTED_SEAS);
  let starts: number[] = [];

  async function get<Body>(
    path: string,
    query: Record<string, string>,
    schema: z.ZodType<Body>,
    signal?: AbortSignal,
  ): Promise<Body> {
    const waitMs = Math.max(0, (starts.at(-pace.requests) ?? 0) + pace.perMs - Date.now());
    if (waitMs > LONGEST_WAIT_MS)
      throw upstreamFailed('rate_limited', 'Too many protected areas are being fetched. Try again shortly.');
    starts = [...starts, Date.now() + waitMs].slice(-pace.requests);
    await sleep(waitMs, undefined, { signal });
    const { status, body } = await send(`${url.replace(/\/$/, '')}/${path}/?${new URLSearchParams(query)}`, { signal });
    const parsed = schema.safeParse(body);
    if (status === 200 && parsed.success) return parsed.data;
    throw upstreamFailed('bad_response', `ProtectedSeas gave no usable answer (HTTP ${status}).`);
  }

  return {
    /** Pages count from 1. */
    async listPage(page: number, signal?: AbortSignal): Promise<{ sites: Site[]; total: number }> {
      const query = { type: 'sites', limit: String(PAGE_SIZE), page: String(page), sort: 'NAME_ASC' };
      const { sites, summary } = await get('search', query, pageSchema, signal);
      return { sites: sites.map(siteOf), total: summary.total_areas };
    },

    /** Fails with `boundary_withheld` when the service may not pass the boundary on. */
    async fetch(site: Site, today: string, signal?: AbortSignal): Promise<Boundary> {
      const query = { ps_id: site.id.slice('mpa:'.length), export_boundaries: 'true' };
      const detail = await get('detail', query, z.looseObject({ site_name: z.string() }), signal);
      const polygons = polygonsOf(detail.site_boundary);
      if (polygons.length === 0) throw withheld(site, textOf(detail, 'boundary_source'));
      const { version, ...named } = { ...siteOf(detail), id: site.id };
      const credit = `The ProtectedSeas Navigator Map of Conservation Regulations, ProtectedSeas, map.navigatormap.org (last visited ${today}); Zetterlind et al. (2025), doi:10.1038/s41597-025-05535-2`;
      const source = { name: PROTECTED_SEAS, version, credit };
      return { region: { ...named, source, bbox: boundingBox(polygons), rules: rulesOf(detail) }, polygons };
    },
  };
}

function siteOf(fields: Record<string, unknown>): Site {
  const id = textOf(fields, 'ps_id', 'site_id');
  if (!id) throw upstreamFailed('bad_response', 'ProtectedSeas gave a site with no id.');
  return {
    id: `mpa:${id}`,
    name: textOf(fields, 'site_name') ?? id,
    kind: 'mpa',
    country: textOf(fields, 'country'),
    version: `site version ${textOf(fields, 'site_major_version') ?? 0}.${textOf(fields, 'site_minor_version') ?? 0}`,
  };
}

function polygonsOf(geometry: unknown) {
  try {
    return readFeatures({ type: 'Feature', geometry }).flatMap((feature) => feature.polygons);
  } catch (error) {
    if (!(error instanceof SkylightError)) throw error;
    throw upstreamFailed('bad_response', `ProtectedSeas gave a boundary that cannot be used. ${error.message}`);
  }
}

function rulesOf(detail: Record<string, unknown>): Record<string, string | string[]> {
  const coded = (code: string) => ACTIVITIES.filter((activity) => textOf(detail, activity) === code);
  const texts = RULE_TEXTS.flatMap((key) => {
    const text = textOf(detail, key)?.replace(/ ?<br ?\/?> ?/gi, '\n');
    return text ? [[key, text]] : [];
  });
  return {
    caveat:
      'A summary, not a legal document. A site that is only proposed may already be coded as prohibited: read the restrictions.',
    prohibitedActivities: coded('1'),
    restrictedActivities: coded('2'),
    allowedActivities: coded('0'),
    ...Object.fromEntries(texts),
  };
}

function withheld({ name }: Site, owner = 'its owner'): SkylightError {
  const mend = `Get it from ${owner} or the managing authority, then run: skylight regions import FILE --kind mpa --name NAME, with the same name.`;
  return badInput('boundary_withheld', `ProtectedSeas may not pass on the boundary of "${name}". ${mend}`, name);
}
