import type { Box } from '../geometry.ts';
import type { EventType } from '../records.ts';
import { DAY, dayOf, zuluTime } from '../time.ts';
import type { Random } from './random.ts';

export interface Sensor {
  eventType: EventType;
  dataSource: string;
  /** Local solar time of the pass. */
  hour: number;
  delayHours: readonly [number, number];
  /** The share of the ships in a frame that it finds. */
  recall: number;
  /** Absent for night lights, which take in a whole sea on most nights. */
  scene?: { degrees: number; everyDays: number; metersPerPixel: number };
  productName(time: number, rng: Random, footprint: Box): string;
}

const compact = (time: number): string => zuluTime(time).replace(/[-:Z]/g, '');

function nightLights(dataSource: string, product: string, hour: number): Sensor {
  const productName = (time: number): string => {
    const year = new Date(time).getUTCFullYear();
    const dayOfYear = String(dayOf(time) - Date.UTC(year, 0, 0) / DAY).padStart(3, '0');
    return `${product}_NRT.A${year}${dayOfYear}.${compact(time).slice(9, 13)}.021`;
  };
  return { eventType: 'viirs', dataSource, hour, delayHours: [2, 2.7], recall: 0.25, productName };
}

export const SENSORS: Sensor[] = [
  nightLights('noaa_21', 'VJ202DNB', 0.7),
  nightLights('nasa', 'VNP02DNB', 1.5),
  nightLights('noaa', 'VJ102DNB', 2.3),
  {
    eventType: 'sar_sentinel1',
    dataSource: 'sentinel1',
    hour: 18,
    delayHours: [3, 6],
    recall: 0.85,
    scene: { degrees: 2.2, everyDays: 6, metersPerPixel: 8 },
    productName: (time, rng) =>
      `S1A_IW_GRDH_1SDV_${compact(time)}_${compact(time + 25_000)}_0${rng.int(50_000, 69_999)}_${rng.hex(6).toUpperCase()}_${rng.hex(4).toUpperCase()}.SAFE`,
  },
  {
    eventType: 'eo_sentinel2',
    dataSource: 'sentinel2',
    hour: 10.5,
    delayHours: [3.5, 5],
    recall: 0.7,
    scene: { degrees: 1, everyDays: 5, metersPerPixel: 10 },
    productName: (time, rng) =>
      `S2B_MSIL1C_${compact(time)}_N0511_R${rng.int(100, 143)}_T${rng.int(10, 60)}N${rng.pick(['KH', 'LG', 'MJ', 'PF'])}_${compact(time + rng.int(3600, 7200) * 1000)}.SAFE`,
  },
  {
    eventType: 'eo_landsat_8_9',
    dataSource: 'landsat_8_9',
    hour: 10.2,
    delayHours: [3, 4.5],
    recall: 0.55,
    scene: { degrees: 1.7, everyDays: 8, metersPerPixel: 15 },
    productName(time, _rng, [west, south]) {
      const date = compact(time).slice(0, 8);
      // The name has no time of day, so only its grid cell tells two scenes apart.
      const cell = [(west + 180) * 2, (south + 30) * 20].map((index) => String(Math.round(index)).padStart(3, '0'));
      return `LC09_L1GT_${cell.join('')}_${date}_${date}_02_T2`;
    },
  },
];
