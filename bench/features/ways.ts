import { randomInt, randomUUID } from 'node:crypto';
import { visitChatPage } from '../rig/chat-page.ts';
import type { Deployment } from '../rig/deployment.ts';
import type { Chat, Posted } from '../rig/support.ts';
import type { Step } from './conversations.ts';

export interface Conversation {
  ask(step: Step): Promise<Posted>;
  /** Resolves once the last answer's map or file is there. A file that comes as a link is there with the text. */
  brought(what: 'map' | 'file', answer: Posted): Promise<unknown>;
}

export type Way = () => Promise<Conversation>;

const pictured =
  ({ until }: Pick<Chat, 'until'>): Conversation['brought'] =>
  (what, answer) =>
    until(() => what === 'file' || answer.picture);

export function directMessages({ signIn }: Deployment, chat: Chat): Way {
  return async () => {
    // Digits alone, since Slack's ids are in upper case and Teams' in lower.
    const user = String(randomInt(1e12));
    await signIn(chat.userName(user));
    const { files: uploads } = chat;
    let thread: string | undefined;
    let uploadedBefore = 0;
    const uploaded: Conversation['brought'] = (what) =>
      chat.until(() =>
        uploads?.slice(uploadedBefore).find((file) => file.thread && (file.name === 'map.png') === (what === 'map')),
      );
    return {
      async ask({ text, files }) {
        uploadedBefore = uploads?.length ?? 0;
        const sent = await chat.dm(text, { user, thread, files });
        thread = sent.thread;
        return chat.answerTo(sent);
      },
      brought: uploads ? uploaded : pictured(chat),
    };
  };
}

export function chatPage(url: string): Way {
  return async () => {
    const [visitor, thread] = [await visitChatPage(url), randomUUID()];
    return { ask: ({ text, files }) => visitor.ask(text, { thread, files }), brought: pictured(visitor) };
  };
}
