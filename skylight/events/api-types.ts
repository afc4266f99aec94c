import { SKYLIGHT_CREDIT } from '../api/fields.ts';
import type { EventType, Sensor } from './record.ts';

interface ApiType {
  type: EventType;
  /** The longest documented time between an event's start and its appearing in Skylight. */
  worstDelayHours: number;
  sensor?: Sensor;
  credit?: string;
}

/** Skylight's event types, by their names in the API. */
export const API_TYPES = new Map<string, ApiType>([
  ['fishing_activity_history', { type: 'fishing', worstDelayHours: 6 }],
  ['standard_rendezvous', { type: 'rendezvous', worstDelayHours: 6 }],
  ['dark_rendezvous', { type: 'dark-rendezvous', worstDelayHours: 7 }],
  ['aoi_visit', { type: 'entry', worstDelayHours: 24 }],
  ['speed_range', { type: 'speed', worstDelayHours: 24 }],
  ['viirs', { type: 'detection', worstDelayHours: 6, sensor: 'night-lights', credit: 'VIIRS (NASA, NOAA)' }],
  [
    'sar_sentinel1',
    { type: 'detection', worstDelayHours: 6, sensor: 'sentinel-1', credit: 'Copernicus Sentinel (ESA)' },
  ],
  [
    'eo_sentinel2',
    { type: 'detection', worstDelayHours: 6, sensor: 'sentinel-2', credit: 'Copernicus Sentinel (ESA)' },
  ],
  ['eo_landsat_8_9', { type: 'detection', worstDelayHours: 6, sensor: 'landsat', credit: 'Landsat (NASA, USGS)' }],
]);

export function apiNamesOf(types: readonly EventType[]): string[] {
  return [...API_TYPES].filter(([, { type }]) => types.includes(type)).map(([name]) => name);
}

export function worstDelayHoursOf(types: readonly EventType[]): number {
  return Math.max(...[...API_TYPES.values()].map((api) => (types.includes(api.type) ? api.worstDelayHours : 0)));
}

export function creditsOf(records: readonly { sensor?: Sensor }[]): string[] {
  const sensors = new Set(records.map(({ sensor }) => sensor));
  const credits = [...API_TYPES.values()].flatMap(({ sensor, credit }) =>
    credit && sensors.has(sensor) ? credit : [],
  );
  return [SKYLIGHT_CREDIT, ...new Set(credits)];
}

/** Raised only on an account's own AOIs, and only where it has set them up. */
export const isAccountBound = (type: EventType): boolean => type === 'entry' || type === 'speed';
