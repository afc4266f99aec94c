import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { audienceWith, DIRECT } from '../bots/audience.ts';
import { type Backbone, submitRequest } from '../core/backbone.ts';
import { digest } from '../core/digest.ts';
import type { Reply } from '../core/reply.ts';
import type { Address, Person, Request } from '../core/request.ts';
import type { SetUp } from './scenario.ts';

const PLACE = { platform: 'slack', tenant: 'evaluation' } as const;
export const CHANNEL: Address = { ...PLACE, conversation: 'operations' };

export const personOf = (user: string): Person => ({ ...PLACE, id: user, name: `Officer ${user}` });

export type AnswerStep = Extract<Reply['step'], { type: 'answer' }>;

export interface Conversation {
  /** `before` holds the messages that came ahead of the answer. */
  say(turn: SetUp['turns'][number]): Promise<{ id: string; step: AnswerStep; before: AnswerStep[] }>;
  close(): Promise<void>;
}

/** Takes the place of `bots` on the queues, for one turn at a time. */
export function converse(backbone: Backbone, hasGuests: boolean, signal: AbortSignal): Conversation {
  const answers = new EventEmitter();
  const others: AnswerStep[] = [];
  const consumer = backbone.replies.consume(1, async ({ id, step }) => {
    if (step.type === 'answer' && !answers.emit(id, step)) others.push(step);
  });
  return {
    async say({ say, user, in: place, thread }) {
      const conversation = place === 'direct' ? `direct-${user}` : CHANNEL.conversation;
      const request: Request = {
        id: digest(randomUUID()),
        receivedAt: Date.now(),
        person: personOf(user),
        guest: false,
        address: { ...PLACE, conversation, thread },
        threadKey: digest(conversation, thread),
        audience: place === 'direct' ? DIRECT : audienceWith(hasGuests ? ['guest'] : []),
        unseen: false,
        content: { type: 'text', text: say, attachments: [] },
      };
      const [[step]] = await Promise.all([once(answers, request.id, { signal }), submitRequest(backbone, request)]);
      return { id: request.id, step, before: others.splice(0) };
    },
    close: () => consumer.close(0),
  };
}
