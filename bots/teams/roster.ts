import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import type { Address, Person } from '../../core/request.ts';
import { audienceWith, DIRECT } from '../audience.ts';
import type { Platform, Profile } from '../platform.ts';
import type { Connector } from './connector.ts';

const PROFILE_MS = 5 * 60_000;
const PAGE = 500;

const optional = z.string().nullish();
const memberSchema = z.object({
  id: z.string(),
  name: optional,
  aadObjectId: optional,
  objectId: optional,
  tenantId: optional,
  userRole: optional,
  userPrincipalName: optional,
});
type Member = z.infer<typeof memberSchema>;
const pageSchema = z.object({ members: z.array(memberSchema), continuationToken: optional });

/** A route names whoever wrote the message that it came from, who need not be the person in hand. */
export function memberId(person: Person, { route }: Address): string {
  return (route?.person === person.id && route.member) || person.id;
}

export function createRoster(
  connector: Connector,
  serves: (tenant: string) => boolean,
): Pick<Platform, 'profile' | 'audience' | 'directWith'> {
  function isOutsider({ tenantId, userRole, userPrincipalName }: Member): boolean {
    if (userPrincipalName?.toUpperCase().includes('#EXT#') || /^(guest|anonymous)$/i.test(userRole ?? '')) return true;
    return tenantId ? !serves(tenantId) : !userRole;
  }

  const profiles = new LRUCache<string, Profile>({ max: 100_000, ttl: PROFILE_MS });

  return {
    async profile(person, address) {
      const key = `${person.tenant} ${person.id}`;
      const known = profiles.get(key);
      if (known) return known;
      const path = `/${encodeURIComponent(address.conversation)}/members/${encodeURIComponent(memberId(person, address))}`;
      const member = await connector(address, { method: 'GET', path }, memberSchema);
      const profile = { name: member.name ?? undefined, guest: isOutsider(member) };
      profiles.set(key, profile);
      return profile;
    },
    async audience(address) {
      if (address.route?.kind === 'personal') return DIRECT;
      // A shared channel's roster leaves out the people who reach it through another team.
      const outsiders = address.route?.channelType === 'shared' ? ['shared-channel'] : [];
      let continuationToken: string | null | undefined;
      do {
        const query = new URLSearchParams({ pageSize: String(PAGE), ...(continuationToken && { continuationToken }) });
        const path = `/${encodeURIComponent(address.conversation)}/pagedmembers?${query}`;
        const page = await connector(address, { method: 'GET', path }, pageSchema);
        outsiders.push(...page.members.filter(isOutsider).map((each) => each.aadObjectId ?? each.objectId ?? each.id));
        ({ continuationToken } = page);
      } while (continuationToken);
      return audienceWith(outsiders);
    },
    async directWith(person, from) {
      const { kind, serviceUrl = '', bot = '', person: sender } = from.route ?? {};
      if (kind === 'personal' && sender === person.id) return from;
      const member = memberId(person, from);
      const tenant = { id: from.tenant };
      const body = { bot: { id: bot }, members: [{ id: member }], tenantId: tenant.id, channelData: { tenant } };
      const { id } = await connector(from, { method: 'POST', path: '', body }, z.object({ id: z.string() }));
      const route = { kind: 'personal', serviceUrl, bot, person: person.id, member };
      return { platform: 'teams', tenant: from.tenant, conversation: id, thread: id, route };
    },
  };
}
