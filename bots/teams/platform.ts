import { z } from 'zod';
import { digest } from '../../core/digest.ts';
import type { Address } from '../../core/request.ts';
import type { Store } from '../../core/store.ts';
import { fetchTrusted } from '../http.ts';
import { type Message, type Platform, TARGETED } from '../platform.ts';
import { asksForFeedback, fitsTeams, renderTeams, showsInTeams } from './card.ts';
import type { Connector } from './connector.ts';
import { createRoster, memberId } from './roster.ts';

const KEEP_RATED_SECONDS = 30 * 24 * 3600;

/** Teams' feedback buttons report the message that was rated, and carry nothing of ours. */
export function ratedRecord(conversation: string, message: string): string {
  return `rated:${digest(conversation, message)}`;
}

export interface TeamsParts {
  connector: Connector;
  store: Store;
  publicUrl: string;
  serves(tenant: string): boolean;
  isFileHost(url: string): boolean;
}

export function createTeamsPlatform({ connector, store, publicUrl, serves, isFileHost }: TeamsParts): Platform {
  /** With a recipient, the message is targeted: no one else in the conversation sees it. */
  function request(
    address: Address,
    message: Message,
    suffix: string,
    recipient?: string,
  ): { path: string; body: object } {
    const id = address.thread ?? address.conversation;
    return {
      path: `/${encodeURIComponent(id)}/activities${suffix}${recipient ? '?isTargetedActivity=true' : ''}`,
      body: {
        ...renderTeams(message, publicUrl),
        from: { id: address.route?.bot },
        conversation: { id },
        recipient: recipient && { id: recipient, isTargeted: true },
      },
    };
  }

  /** What was asked in a targeted message is answered in one. */
  function recipientOf({ route }: Address, { reply }: Message): string | undefined {
    return route?.[TARGETED] === reply ? route.member : undefined;
  }

  return {
    ...createRoster(connector, serves),
    download: ({ url }) => fetchTrusted(isFileHost, url),
    fits: (message) => fitsTeams(message, publicUrl),
    showsPicture: showsInTeams,
    progressUpdatesPerMinute: 60,
    async post(address, message) {
      const sending = request(address, message, '', recipientOf(address, message));
      const { id } = await connector(address, { method: 'POST', ...sending }, z.object({ id: z.string() }));
      const begun =
        address.route?.kind === 'channel' ? `${address.conversation};messageid=${id}` : address.conversation;
      return { id, thread: { ...address, thread: address.thread ?? begun } };
    },
    async update({ id, thread }, message) {
      if (asksForFeedback(message.answer)) {
        await store.set(ratedRecord(thread.conversation, id), message.reply, { ttlSeconds: KEEP_RATED_SECONDS });
      }
      const { path, body } = request(thread, message, `/${encodeURIComponent(id)}`, recipientOf(thread, message));
      await connector(thread, { method: 'PUT', path, body: { ...body, id } }, z.unknown());
    },
    async whisper(address, person, message) {
      const isTheirOwn = address.route?.kind === 'personal' && address.route.person === person.id;
      const sending = request(address, message, '', isTheirOwn ? undefined : memberId(person, address));
      await connector(address, { method: 'POST', ...sending }, z.unknown());
    },
  };
}
