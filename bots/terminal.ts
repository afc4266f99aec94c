import { randomUUID } from 'node:crypto';
import type { Answer } from '../core/answer.ts';
import { type Backbone, submitRequest } from '../core/backbone.ts';
import { digest } from '../core/digest.ts';
import type { Consumer } from '../core/lanes.ts';
import type { FileRef, Person, Request } from '../core/request.ts';
import { DIRECT } from './audience.ts';

export interface TerminalAnswer {
  answer: Answer;
  files: FileRef[];
}

/**
 * Puts one question through the queue. It takes every reply, so the backbone must be in a namespace of its own.
 * `onAnswer` gets the messages that come before the answer, such as the distress pointer.
 */
export async function askFromTerminal(
  backbone: Backbone,
  person: Person,
  text: string,
  onAnswer?: (answer: Answer) => void,
): Promise<TerminalAnswer> {
  const id = digest(randomUUID());
  const request: Request = {
    id,
    receivedAt: Date.now(),
    person,
    guest: false,
    address: { platform: 'terminal', tenant: person.tenant, conversation: person.id, thread: id },
    threadKey: id,
    audience: DIRECT,
    unseen: false,
    content: { type: 'text', text, attachments: [] },
  };
  let consumer: Consumer | undefined;
  const answered = new Promise<TerminalAnswer>((resolve) => {
    consumer = backbone.replies.consume(1, async ({ id: replyId, threadKey, step }) => {
      if (step.type !== 'answer') return;
      if (replyId === id) resolve({ answer: step.answer, files: step.files });
      else if (threadKey === id) onAnswer?.(step.answer);
    });
  });
  try {
    await submitRequest(backbone, request);
    return await answered;
  } finally {
    await consumer?.close();
  }
}
