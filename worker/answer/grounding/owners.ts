import type { Scope } from './ledger.ts';
import { type Fields, isFields } from './records.ts';
import { plain, wordsOf } from './sheet.ts';

/** Whom a value is about: an MMSI, the name of a vessel that has none, `flag:PAN`, `day:11` or `cell:6.125,-81.875`. */

export const FLAG = /^[A-Z]{3}$/;
/** The key of a grid's cell is its centre. */
export const CELL = /^(-?[\d.]+),(-?[\d.]+)$/;
export const MMSI = /^\d{9}$/;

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
  const isNamed = typeof name === 'string' && flag !== undefined && !('source' in record);
  const owner = mmsi ?? ownerNamed(key) ?? (isNamed ? wordsOf(plain(name)).join(' ') : ownerNamed(flag));
  return owner === undefined ? [] : [String(owner)];
}

export const isVessel = (owner: string): boolean => !owner.includes(':');

export const kindOfOwner = (owner = ''): string => (isVessel(owner) ? 'vessel' : owner.slice(0, owner.indexOf(':')));

export const isOwnedBy = ({ owners }: Scope, named: string[]): boolean => owners.some((owner) => named.includes(owner));
