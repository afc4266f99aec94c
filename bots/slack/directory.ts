import type { UsersInfoResponse, WebClient } from '@slack/web-api';
import { LRUCache } from 'lru-cache';
import { languageOfLocale } from '../../core/language.ts';
import type { Address, Audience, Person } from '../../core/request.ts';
import { audienceWith, DIRECT, UNKNOWN } from '../audience.ts';
import { failedWith, PlatformError, type Profile } from '../platform.ts';
import type { SlackApi } from './api.ts';
import type { Installation } from './installation.ts';

const PROFILE_MS = 5 * 60_000;
/** How old a channel's audience may be while Slack's rate limit keeps us from asking again. */
const AUDIENCE_MS = 60_000;
/** Beyond this many unknown members, listing the workspace takes fewer calls than asking about each. */
const MOST_SINGLE_LOOK_UPS = 40;
const PAGE = 1000;

type User = Omit<NonNullable<UsersInfoResponse['user']>, 'profile'> & { locale?: string };

export interface Directory {
  profile(person: Pick<Person, 'id'>): Promise<Profile>;
  /** What is known without asking Slack. */
  knownProfile(user: string): Profile | undefined;
  audience(address: Address, person: Person): Promise<Audience>;
  directWith(person: Person, from: Address): Promise<Address>;
}

async function allPages<Member>(client: WebClient, method: string, options: object): Promise<Member[]> {
  const members: Member[] = [];
  for await (const page of client.paginate(method, { ...options, limit: PAGE })) {
    members.push(...((page as { members?: Member[] }).members ?? []));
  }
  return members;
}

export function createDirectory(api: SlackApi, installation: Installation): Directory {
  const profileOf = (user: User): Profile => ({
    name: user.real_name || user.name,
    guest:
      Boolean(user.is_restricted || user.is_ultra_restricted || user.is_stranger) ||
      !installation.isOwnOrganisation(user.team_id, user.enterprise_user?.enterprise_id),
    language: languageOfLocale(user.locale),
  });
  const profiles = new LRUCache<string, Profile>({
    max: 100_000,
    ttl: PROFILE_MS,
    ignoreFetchAbort: true,
    async fetchMethod(id) {
      const { user } = await api('users.info', (client) => client.users.info({ user: id, include_locale: true }));
      return profileOf(user ?? {});
    },
  });
  const directChannels = new LRUCache<string, string>({
    max: 10_000,
    async fetchMethod(user) {
      const { channel } = await api('conversations.open', (client) => client.conversations.open({ users: user }));
      if (!channel?.id) throw new PlatformError('refused', 'no direct conversation');
      return channel.id;
    },
  });
  const listings = new LRUCache<'workspace', Map<string | undefined, Profile>>({
    max: 1,
    ttl: PROFILE_MS,
    fetchMethod: () =>
      api('users.list', async (client) => {
        const everyone = await allPages<User>(client, 'users.list', {});
        return new Map(everyone.map((user) => [user.id, profileOf(user)]));
      }),
  });
  const audiences = new LRUCache<string, Audience>({ max: 10_000, ttl: AUDIENCE_MS });

  async function guestsAmong(members: string[]): Promise<string[]> {
    const areMany = (ids: string[]): boolean => ids.filter((id) => !profiles.has(id)).length > MOST_SINGLE_LOOK_UPS;
    const listed = areMany(members) ? await listings.forceFetch('workspace') : undefined;
    // A few whom the list lacks may be newcomers. Many are another organisation's people.
    const isForeignCrowd = areMany(members.filter((id) => !listed?.has(id)));
    const isGuest = async (id: string): Promise<boolean> =>
      (listed?.get(id) ?? profiles.get(id))?.guest ?? (isForeignCrowd || (await profiles.forceFetch(id)).guest);
    const standings = await Promise.all(members.map(isGuest));
    return members.filter((_, at) => standings[at]);
  }

  /** Membership is read afresh each time, so that a guest who has just joined counts. */
  async function channelAudience(channel: string): Promise<Audience> {
    const [{ channel: info }, members] = await Promise.all([
      api('conversations.info', (client) => client.conversations.info({ channel })),
      api('conversations.members', (client) => allPages<string>(client, 'conversations.members', { channel })),
    ]);
    const guests = await guestsAmong(members.filter((id) => id !== installation.botUser));
    if (!info?.is_ext_shared && !info?.is_pending_ext_shared) return audienceWith(guests);
    const { connected_team_ids: connected = [] } = info as { connected_team_ids?: string[] };
    const others = connected.filter((team) => !installation.serves(team));
    return audienceWith([...guests, ...(others.length > 0 ? others : ['slack-connect'])]);
  }

  async function directWith(person: Person, from: Address): Promise<Address> {
    if (from.route?.direct === person.id) return from;
    const conversation = await directChannels.forceFetch(person.id);
    return { platform: 'slack', tenant: from.tenant, conversation, route: { direct: person.id } };
  }

  return {
    profile: ({ id }) => profiles.forceFetch(id),
    knownProfile: (user) => profiles.get(user),
    directWith,
    async audience(address, person) {
      const channel = address.conversation;
      // A slash command can also come from a direct conversation between two people.
      if (channel.startsWith('D') || address.route?.direct) {
        return (await directWith(person, address)).conversation === channel ? DIRECT : UNKNOWN;
      }
      try {
        const audience = await channelAudience(channel);
        audiences.set(channel, audience);
        return audience;
      } catch (error) {
        const recent = failedWith(error, 'busy') && audiences.get(channel);
        if (!recent) throw error;
        return recent;
      }
    },
  };
}
