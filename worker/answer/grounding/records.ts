import { wordsOf } from './ledger.ts';
import { plain } from './sheet.ts';

export type Fields = Record<string, unknown>;

export const INSTANT = /^\d{4}-\d\d-\d\d(?:T\d\d:\d\d.*)?$/;
export const FLAG = /^[A-Z]{3}$/;
/** The key of a grid's cell is its centre. */
export const CELL = /^(-?[\d.]+),(-?[\d.]+)$/;
const MMSI = /^\d{9}$/;

export const isFields = (value: unknown): value is Fields => typeof value === 'object' && value !== null;

/** The owner that a group's key, or a script's, stands for. */
export function ownerNamed(key: unknown): string | undefined {
  if (typeof key !== 'string') return undefined;
  if (MMSI.test(key)) return key;
  if (CELL.test(key)) return `cell:${key}`;
  if (FLAG.test(key)) return `flag:${key}`;
  return /^\d{4}-\d\d-\d\d$/.test(key) ? `day:${Number(key.slice(8))}` : undefined;
}

export function ownersOf(record: Fields): string[] {
  const { mmsi, name, flag, key, vessels } = record;
  if (Array.isArray(vessels))
    return vessels.slice(0, 2).flatMap((vessel) => (isFields(vessel) ? ownersOf(vessel) : []));
  const isVessel = typeof name === 'string' && flag !== undefined && !('source' in record);
  const owner = mmsi ?? ownerNamed(key) ?? (isVessel ? wordsOf(plain(name)).join(' ') : ownerNamed(flag));
  return owner === undefined ? [] : [String(owner)];
}

export function instantOf(value: unknown): number {
  const time = isFields(value) ? value.time : value;
  return typeof time === 'string' && INSTANT.test(time) ? Date.parse(time) : Number.NaN;
}
