import * as z from 'zod';
import { identifier, imoText, measuredDirection, measuredSpeed, mmsiText, optionalText, point } from '../api/fields.ts';
import { isOnEarth } from '../geo/position.ts';
import { eventLink } from '../links.ts';
import { looksLikeBuoy } from '../vessels/identifiers.ts';
import { API_TYPES } from './api-types.ts';
import type { EventRecord, Vessel } from './record.ts';

const apiVessel = z
  .object({
    mmsi: identifier.nullish(),
    imo: identifier.nullish(),
    name: optionalText,
    displayName: optionalText,
    countryCode: z.array(optionalText).nullish(),
    category: optionalText,
    class: optionalText,
    length: z.number().nullish(),
  })
  .nullish();

// Compiled, and validated in place, because a search checks this up to half a million times.
const apiEvent = z.compile(
  z.object({
    eventId: z.string(),
    eventType: z.string(),
    createdAt: optionalText,
    updatedAt: z.string(),
    start: z.object({ time: z.string(), point }),
    end: z.object({ time: optionalText, point: z.object({ lat: z.number(), lon: z.number() }).nullish() }).nullish(),
    vessels: z.object({ vessel0: apiVessel, vessel1: apiVessel }).nullish(),
    aoiFeatureConfiguration: z.object({ aoiId: optionalText, aoiName: optionalText }).nullish(),
    eventDetails: z.object({}).nullish(),
  }),
);

const UTC_TIME = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d{3,})?(Z|\+00:00)$/;
const MEASUREMENTS: Record<string, typeof measuredSpeed> = {
  entrySpeed: measuredSpeed,
  averageSpeed: measuredSpeed,
  entryHeading: measuredDirection,
  endHeading: measuredDirection,
  heading: measuredDirection,
};

/** Each MMSI as sent, and its text. A search's events share the text, which is then made, kept and hashed only once. */
export type KnownMmsis = Map<number | string, string>;

/** Undefined when the record lacks an id, a known type, a time or a place. */
export function readEvent(event: unknown, appUrl: string, mmsis: KnownMmsis): EventRecord | undefined {
  if (!z.validate(apiEvent, event)) return undefined;
  const apiType = API_TYPES.get(event.eventType);
  if (!apiType) return undefined;
  const { type, sensor } = apiType;
  const { start, end, createdAt, aoiFeatureConfiguration: aoi } = event;
  const [time, endTime, updatedAt] = [isoOf(start.time), sensor ? null : isoOf(end?.time), isoOf(event.updatedAt)];
  if (!time || !updatedAt) return undefined;
  const [first, second] = [readVessel(event.vessels?.vessel0, mmsis), readVessel(event.vessels?.vessel1, mmsis)];
  const only = first ?? second;
  const details = readDetails(event.eventDetails ?? {});
  return {
    id: event.eventId,
    type,
    time,
    lat: start.point.lat,
    lon: start.point.lon,
    end:
      endTime && end?.point && isOnEarth(end.point)
        ? { time: endTime, lat: end.point.lat, lon: end.point.lon }
        : undefined,
    vessels: first && second ? [first, second] : only ? [only] : [],
    sensor,
    dark: sensor && (details.detectionType ? details.detectionType === 'dark' : !only),
    lengthM: Number(details.estimatedLength) || undefined,
    aoi: aoi ? { id: aoi.aoiId ?? undefined, name: aoi.aoiName ?? undefined } : undefined,
    details,
    createdAt: (createdAt !== event.updatedAt && isoOf(createdAt)) || updatedAt,
    updatedAt,
    link: eventLink(appUrl, event.eventId),
  };
}

/** One spelling, so that times can be compared as text. Null for anything that is not a time. */
function isoOf(text: string | null | undefined): string | null {
  if (!text) return null;
  // Going through a Date costs as much as parsing the whole reply, so Skylight's usual spellings are only cut.
  if (!UTC_TIME.test(text)) return new Date(text).toJSON();
  // Joined, because `+` would keep the pieces, and each search sorts by these.
  return (text[19] === '.' ? [text.slice(0, 23), 'Z'] : [text.slice(0, 19), '.000Z']).join('');
}

function readVessel(vessel: z.infer<typeof apiVessel>, mmsis: KnownMmsis): Vessel | undefined {
  const sent = vessel?.mmsi;
  const mmsi = sent ? (mmsis.get(sent) ?? mmsis.set(sent, mmsiText(sent)).get(sent)) : undefined;
  // The display name of a vessel that has none is its MMSI.
  const name = vessel?.name || (vessel?.displayName !== mmsi && vessel?.displayName) || undefined;
  if (!vessel || !(mmsi || name)) return undefined;
  return {
    mmsi,
    name,
    flag: vessel.countryCode?.[0] || undefined,
    imo: imoText(vessel.imo),
    category: vessel.category || undefined,
    lengthM: vessel.length || undefined,
    likelyBuoy: vessel.class === 'buoy' || looksLikeBuoy(name, mmsi) || undefined,
  };
}

function readDetails(sent: Record<string, unknown>): Record<string, unknown> {
  const details: Record<string, unknown> = {};
  for (const field in sent) {
    const value = MEASUREMENTS[field] ? MEASUREMENTS[field](sent[field] as number) : sent[field];
    if (value !== null && value !== undefined) details[field] = value;
  }
  return details;
}
