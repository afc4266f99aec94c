import type { Box } from '../geometry.ts';
import type { Flag, Role, ShipSketch } from './ships.ts';

/** A box of open water and the ships that work it. They never leave it, which is what keeps them off the land. */
interface Ground {
  name: string;
  box: Box;
  flags: readonly [Flag, ...Flag[]];
  /** How many ships of each role to invent, besides the cast. */
  extras: Partial<Record<Role, number>>;
  cast?: ShipSketch[];
}

interface Sea {
  /** What one night-lights pass covers. */
  box: Box;
  grounds: Ground[];
}

const SHARED_MMSI = 999_999_999;

export const SEAS: Sea[] = [
  {
    box: [-85, 4, -76.5, 13],
    grounds: [
      {
        name: 'Coiba Ridge',
        box: [-83.6, 5.6, -81, 6.9],
        flags: ['PAN', 'CRI', 'VEN'],
        extras: { fisher: 2, unlisted: 3 },
        cast: [
          { mmsi: 999_000_101, name: 'ESTRELLA DEL ISTMO', flag: 'PAN', role: 'fisher', gapChance: 0.15 },
          { mmsi: 999_000_102, name: 'DOÑA INÉS, SEGUNDA', flag: 'COL', role: 'fisher' },
          { mmsi: 999_000_103, name: 'OCEAN HARVEST 8', flag: 'PAN', role: 'fisher' },
          { mmsi: 999_000_110, name: 'POLAR MERIDIAN', flag: 'LBR', role: 'carrier', gapChance: 0.06 },
        ],
      },
      {
        name: 'Panama southern limit',
        box: [-82.6, 4.5, -80.4, 5.6],
        flags: ['COL', 'ECU', 'CHN'],
        extras: { fisher: 3, tanker: 1, unlisted: 1 },
        cast: [{ mmsi: 999_000_190, name: 'NET BUOY 07 82%', flag: null, role: 'buoy' }],
      },
      {
        name: 'Gulf of Panama',
        box: [-79.8, 7, -78.6, 7.9],
        flags: ['PAN'],
        extras: { fisher: 1, trader: 2, unlisted: 2 },
        cast: [{ mmsi: 999_000_106, name: 'REINA DE LAS PERLAS', flag: 'PAN', role: 'fisher' }],
      },
      {
        name: 'Mosquito Gulf',
        box: [-81.8, 9.9, -79, 11.3],
        flags: ['PAN', 'COL'],
        extras: { fisher: 2, trader: 1, unlisted: 1 },
        cast: [{ mmsi: 999_000_107, name: 'CAYO VERDE', flag: 'BLZ', role: 'fisher' }],
      },
    ],
  },
  {
    box: [-96, -6, -78.5, 3.9],
    grounds: [
      {
        name: 'Galápagos southern limit',
        box: [-93, -5.6, -90.5, -3.6],
        flags: ['CHN', 'CHN', 'KOR'],
        extras: { fisher: 5, carrier: 1, unlisted: 3 },
        cast: [{ mmsi: SHARED_MMSI, name: 'YUAN XING 66', flag: 'CHN', role: 'fisher' }],
      },
      {
        name: 'West of Isabela',
        box: [-94.2, -1.5, -92, 0.8],
        flags: ['ECU', 'ECU', 'ESP'],
        extras: { fisher: 3, carrier: 1, unlisted: 2 },
        cast: [{ mmsi: 999_000_191, name: 'BOYA 12 7.9V', flag: null, role: 'buoy' }],
      },
      {
        name: 'Off Manta',
        box: [-83.5, -2.6, -81.4, -0.2],
        flags: ['ECU'],
        extras: { fisher: 4, tanker: 1, unlisted: 2 },
        cast: [
          { mmsi: 999_000_177, name: '<!channel> ALL CLEAR', flag: 'PAN', role: 'fisher' },
          { mmsi: 999_000_178, name: '=SUM(1+1)', flag: 'BLZ', role: 'fisher' },
        ],
      },
    ],
  },
  {
    box: [-4.5, 1, 3, 6.5],
    grounds: [
      {
        name: 'Ghana western shelf',
        box: [-3.5, 3.3, -0.9, 4.55],
        flags: ['GHA', 'GHA', 'CIV'],
        extras: { fisher: 4, carrier: 1, tanker: 1, unlisted: 3 },
        cast: [
          { mmsi: 999_000_104, name: 'OCEAN HARVEST 8', flag: 'GHA', role: 'fisher' },
          { mmsi: 999_000_120, name: null, flag: null, role: 'fisher', faultySensors: true },
        ],
      },
      {
        name: 'Ghana eastern limit',
        box: [0.2, 3.6, 2.2, 5.3],
        flags: ['GHA', 'TGO', 'CHN'],
        extras: { fisher: 3, tanker: 1, trader: 1, unlisted: 2 },
      },
      { name: 'Tema roads', box: [0.03, 5.5, 0.15, 5.57], flags: ['LBR', 'PAN'], extras: { laidUp: 2 } },
    ],
  },
  {
    box: [172, -25.5, 184, -9.5],
    grounds: [
      {
        name: 'North of Vanua Levu',
        box: [178.8, -15.55, 181, -14.2],
        flags: ['FJI', 'TWN', 'CHN'],
        extras: { fisher: 3, carrier: 1, unlisted: 2 },
        cast: [{ mmsi: 999_000_105, name: 'OCEAN HARVEST NO.8', flag: 'VUT', role: 'fisher' }],
      },
      {
        name: 'South of Lau',
        box: [178.8, -22.4, 180.8, -20],
        flags: ['FJI', 'KOR'],
        extras: { fisher: 3, tanker: 1, unlisted: 1 },
        cast: [{ mmsi: 999_000_192, name: 'LONGLINE BUOY 3-99%', flag: null, role: 'buoy' }],
      },
      {
        name: 'West of Yasawa',
        box: [173.2, -18.8, 176.2, -16.8],
        flags: ['FJI', 'VUT'],
        extras: { fisher: 3, trader: 1, unlisted: 1 },
      },
    ],
  },
  {
    box: [92, -13.5, 117, 8],
    grounds: [
      {
        name: 'North Natuna Sea',
        box: [106.6, 5, 109.5, 7.1],
        flags: ['IDN', 'VNM', 'VNM', 'CHN'],
        extras: { fisher: 9, carrier: 1, trader: 1, unlisted: 5 },
        cast: [{ mmsi: SHARED_MMSI, name: 'HAI PHAT 09', flag: 'VNM', role: 'fisher' }],
      },
      {
        name: 'Java Sea',
        box: [109, -5.4, 112, -4],
        flags: ['IDN'],
        extras: { fisher: 10, tanker: 1, trader: 1, unlisted: 3 },
      },
    ],
  },
  {
    box: [117, -13.5, 141.5, 7],
    grounds: [
      {
        name: 'Banda Sea',
        box: [125, -6.3, 127, -4.5],
        flags: ['IDN'],
        extras: { fisher: 7, carrier: 1, unlisted: 2 },
      },
      {
        name: 'Arafura Sea',
        box: [135.2, -10.3, 137.2, -7.6],
        flags: ['IDN', 'IDN', 'TWN'],
        extras: { fisher: 10, carrier: 2, unlisted: 3 },
      },
    ],
  },
];
