import type { HistoryEntry, Identity } from '../records.ts';
import { type Random, random } from './random.ts';

const COUNTRIES = {
  BLZ: 'Belize',
  CHN: 'China',
  CIV: "Côte d'Ivoire",
  COL: 'Colombia',
  CRI: 'Costa Rica',
  ECU: 'Ecuador',
  ESP: 'Spain',
  FJI: 'Fiji',
  GHA: 'Ghana',
  IDN: 'Indonesia',
  KOR: 'South Korea',
  LBR: 'Liberia',
  PAN: 'Panama',
  TGO: 'Togo',
  TWN: 'Taiwan',
  VEN: 'Venezuela',
  VNM: 'Viet Nam',
  VUT: 'Vanuatu',
} as const;

const ROLES = {
  fisher: { category: 'fishing', vesselType: 'FISHING', metres: [22, 70] },
  /** A fishing boat without AIS: only satellites see it. */
  unlisted: { category: 'fishing', vesselType: 'FISHING', metres: [15, 50] },
  carrier: { category: 'cargo', vesselType: 'CARGO', metres: [95, 150] },
  tanker: { category: 'tanker', vesselType: 'TANKER', metres: [80, 130] },
  trader: { category: 'cargo', vesselType: 'CARGO', metres: [140, 290] },
  laidUp: { category: 'cargo', vesselType: 'CARGO', metres: [100, 200] },
  buoy: { category: null, vesselType: null, metres: null },
} as const;

export type Flag = keyof typeof COUNTRIES;
export type Role = keyof typeof ROLES;

export interface ShipSketch {
  mmsi: number;
  name: string | null;
  flag: Flag | null;
  role: Role;
  /** The chance of an AIS gap on any one day. */
  gapChance?: number;
  /** Reports AIS's "not available" values for speed, course and heading. */
  faultySensors?: boolean;
}

export interface Ship extends ShipSketch {
  trackId: string;
  identity: Identity;
}

const SPANISH = ['ALBA', 'BRISA', 'GAVIOTA', 'MAREA', 'PERLA', 'SIRENA', 'CORAL', 'AURORA'] as const;
const ENGLISH = ['AMBER', 'COBALT', 'SILVER', 'MORNING', 'TRADE', 'SOUTHERN', 'CRIMSON', 'QUIET'] as const;

export function inventName(rng: Random, flag: Flag, role: Role): string {
  if (ROLES[role].category !== 'fishing') {
    return `${rng.pick(ENGLISH)} ${rng.pick(['PASSAGE', 'LATITUDE', 'SEXTANT', 'MONSOON', 'ISOBAR', 'FATHOM'])}`;
  }
  if (['PAN', 'CRI', 'VEN', 'COL', 'ECU', 'ESP'].includes(flag)) {
    return `${rng.pick(SPANISH)} ${rng.pick(['DEL SUR', 'AZUL', 'DORADA', 'DEL GOLFO', 'BLANCA', 'DEL ESTE'])}`;
  }
  const number = rng.int(2, 98);
  if (flag === 'IDN')
    return `${rng.pick(['BINTANG', 'CAHAYA', 'MUTIARA', 'SINAR'])} ${rng.pick(['TELUK', 'OMBAK'])} ${number}`;
  if (flag === 'VNM') return `${rng.pick(['BIEN XANH', 'SAO MAI', 'HAI AU'])} ${number}`;
  if (flag === 'CHN' || flag === 'TWN') return `${rng.pick(['LAN HAI', 'JIN LANG', 'XING CHAO'])} ${number}`;
  return `${rng.pick(ENGLISH)} ${rng.pick(['TERN', 'MARLIN', 'PETREL', 'WAHOO'])} ${number}`;
}

/** Numbers that start with 1 have a valid check digit but lie outside the series that most ships carry. */
function inventImo(rng: Random): number {
  const body = rng.int(190_000, 199_999);
  const weighted = [...String(body)].reduce((sum, digit, i) => sum + Number(digit) * (7 - i), 0);
  return body * 10 + (weighted % 10);
}

/** Identities ignore the world's seed, so that an MMSI means the same ship in every demo and scenario. */
export function buildShip(sketch: ShipSketch): Ship {
  const { mmsi, name, flag, role } = sketch;
  const rng = random('identity', mmsi, name ?? '');
  const { category, vesselType, metres } = ROLES[role];
  const trackId = `B:${mmsi}:${rng.int(1_450_000_000, 1_500_000_000)}:${rng.int(1e5, 3e6)}:${rng.int(1e5, 2e6)}`;
  const length = metres && flag ? rng.int(metres[0], metres[1]) : null;
  const imo = length && length > 45 ? inventImo(rng) : null;
  const callSign = flag && `Q${rng.hex(4).toUpperCase()}`;

  const entry = (changes: Partial<HistoryEntry>): HistoryEntry => ({
    id: rng.hex(24),
    imo: imo ? String(imo) : null,
    callSign,
    vesselName: name,
    vesselType,
    flag,
    lengthMeters: length,
    widthMeters: length && Math.round(length / 6),
    effectiveFrom: `${rng.int(2016, 2018)}-0${rng.int(1, 9)}-15T00:00:00Z`,
    effectiveTo: null,
    isMostRecent: true,
    ...changes,
  });
  const history = [{ source: 'ais', entries: [entry({})] }];
  if (imo) {
    const current = entry({});
    const formerFlag = rng.pick(['BLZ', 'TGO', 'VUT'] as const);
    const former = entry({
      vesselName: inventName(rng, formerFlag, role),
      flag: formerFlag,
      effectiveFrom: '2011-03-01T00:00:00Z',
      effectiveTo: current.effectiveFrom,
      isMostRecent: false,
    });
    const renamed = role === 'carrier' || rng.chance(0.3);
    history.push({ source: rng.pick(['gfw', 'tmt']), entries: renamed ? [current, former] : [current] });
  }
  const vessel = {
    vesselId: String(mmsi),
    trackId,
    mmsi,
    imo,
    name,
    displayName: name ?? String(mmsi),
    countryCode: flag && [flag],
    displayCountry: flag && COUNTRIES[flag],
    category,
    subcategory: null,
    vesselType,
    class: role === 'buoy' ? 'unknown' : 'vessel',
    length,
    gfwVesselId: history.some(({ source }) => source === 'gfw') ? rng.hex(32) : null,
  };
  return { ...sketch, trackId, identity: { vessel, callSign, history } };
}
