import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { get } from 'node:http';
import { createInterface } from 'node:readline';
import type { Message } from '../../bots/platform.ts';
import { answerText } from '../../core/answer-text.ts';
import { type From, isPlaceholder, type Posted } from './support.ts';

type Shown = Message & { id: string; from: string };

/** A visitor of the demo's chat page, who makes the requests that the page's script makes. */
export async function visitChatPage(url: string) {
  const user = randomUUID();
  const messages = new Map<string, Posted>();
  const changes = new EventEmitter();
  const stream = get(`${url}/chat/events/${user}`);
  const [input] = await once(stream, 'response');
  const events = createInterface({ input }).on('error', () => {});
  events.on('line', (line) => {
    const shown: Shown | undefined = line ? JSON.parse(line.replace('data: ', '')) : undefined;
    if (shown?.from !== 'shippy') return;
    const text = answerText(shown.answer);
    if (isPlaceholder({ text: text.trim(), buttons: shown.answer.buttons })) return;
    const message = messages.get(shown.id) ?? { text: '' };
    messages.set(shown.id, Object.assign(message, { text, picture: shown.picture }));
    changes.emit('change');
  });

  async function until<T>(check: () => T): Promise<NonNullable<T>> {
    for (; ; await once(changes, 'change')) {
      const found = check();
      if (found) return found;
    }
  }

  return {
    until,
    /** Resolves with the answer, which gains its picture later. */
    async ask(text: string, { thread = randomUUID(), files = [] }: From = {}): Promise<Posted> {
      const attachments = files.map(({ name, bytes }) => ({
        ...{ name, mediaType: 'application/octet-stream' },
        url: `data:application/octet-stream;base64,${Buffer.from(bytes).toString('base64')}`,
      }));
      const before = messages.size;
      const response = await fetch(`${url}/chat/messages`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ user, thread, id: randomUUID(), text, attachments }),
      });
      if (!response.ok) throw new Error(`The chat page answered ${response.status}.`);
      return until(() => [...messages.values()][before]);
    },
    close: () => stream.destroy(),
  };
}
