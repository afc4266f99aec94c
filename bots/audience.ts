import type { Address, Audience, Person } from '../core/request.ts';
import type { Platform } from './platform.ts';

export const DIRECT: Audience = { kind: 'direct', outsiders: [] };

/** Its one stand-in outsider lets consent given to an audience that cannot be determined cover just that. */
export const UNKNOWN: Audience = { kind: 'unknown', outsiders: ['unknown'] };

export function audienceWith(outsiders: string[]): Audience {
  return { kind: outsiders.length > 0 ? 'outsiders' : 'internal', outsiders: [...new Set(outsiders)].sort() };
}

/** The same platform, except that channels which the operator has approved count as internal. */
export function approving(channels: string[], platform: Platform): Platform {
  const audience = async (address: Address, person: Person): Promise<Audience> =>
    channels.includes(address.conversation) ? audienceWith([]) : platform.audience(address, person);
  return { ...platform, audience };
}
