import { randomUUID } from 'node:crypto';
import { json, type Response, Router } from 'express';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { digest } from '../../core/digest.ts';
import { languageOfLocale } from '../../core/language.ts';
import { type Address, actionSchema } from '../../core/request.ts';
import { MAX_ATTACHMENT_MB } from '../attachments.ts';
import { DIRECT } from '../audience.ts';
import type { Accept } from '../intake.ts';
import { type Adapter, ASIDE, attachmentSchema, type Message, type Platform, type Posted } from '../platform.ts';
import { guardPage, pageFile } from './pages.ts';

const KEEP_MESSAGES = 200;
const MOST_CHARACTERS = 60_000;

const name = z.string().regex(/^[\w-]{1,64}$/);
const sendingSchema = z.object({
  /** Made up by the page, and all that identifies a visitor: the demo's data is invented. */
  user: name,
  thread: name,
  id: name,
  locale: z.string().optional(),
  text: z.string().default(''),
  attachments: z.array(attachmentSchema.extend({ url: z.string().startsWith('data:') })).default([]),
  click: z.object({ action: actionSchema, reply: z.string(), value: z.string().optional() }).optional(),
});

/** A message on the page. One with a known id replaces the earlier. */
type Shown = { id: string; thread: string } & (
  | { from: 'visitor'; text: string; files: string[] }
  | ({ from: 'shippy' } & Message)
);

/** The demo's chat page. It stands in for a chat platform, so it is what remembers the messages. */
export function startChatPage(accept: Accept, examples: string[]): Adapter {
  const histories = new LRUCache<string, LRUCache<string, Shown & { at: number }>>({ max: 100 });
  const streams = new Map<Response, string>();
  let sequence = 0;

  const write = (stream: Response, shown: Shown): boolean => stream.write(`data: ${JSON.stringify(shown)}\n\n`);

  function show(user: string, shown: Shown): void {
    const history = histories.get(user) ?? new LRUCache({ max: KEEP_MESSAGES });
    histories.set(user, history.set(shown.id, { ...shown, at: history.peek(shown.id)?.at ?? sequence++ }));
    for (const [stream, watcher] of streams) if (watcher === user) write(stream, shown);
  }

  async function update({ id, thread: { conversation, thread = id } }: Posted, message: Message): Promise<void> {
    show(conversation, { id, thread, from: 'shippy', ...message });
  }

  async function post(address: Address, message: Message): Promise<Posted> {
    const id = randomUUID();
    const posted = { id, thread: { ...address, thread: address.thread ?? id } };
    await update(posted, message);
    return posted;
  }

  const platform: Platform = {
    profile: async () => ({ guest: false }),
    audience: async () => DIRECT,
    download: ({ url }) => fetch(url),
    fits: ({ answer }) => JSON.stringify(answer).length <= MOST_CHARACTERS,
    showsPicture: () => true,
    progressUpdatesPerMinute: Number.POSITIVE_INFINITY,
    post,
    update,
    whisper: async (address, _person, message) => void (await post(address, message)),
    directWith: async (_person, from) => from,
  };

  const router = Router().get('/', pageFile('chat.html'));
  for (const file of ['chat.css', 'chat.js', 'render.js']) router.get(`/${file}`, pageFile(file));
  router.get('/chat/examples', (_request, response) => void response.json(examples));
  router.get('/chat/events/:user', guardPage, ({ params: { user } }, response) => {
    response.type('text/event-stream').flushHeaders();
    const history = [...(histories.get(user)?.values() ?? [])];
    for (const shown of history.sort((a, b) => a.at - b.at)) write(response, shown);
    streams.set(response, user);
    response.on('close', () => streams.delete(response));
  });
  router.post('/chat/messages', json({ limit: `${MAX_ATTACHMENT_MB * 1.5}mb` }), async (request, response) => {
    const sending = sendingSchema.safeParse(request.body);
    if (!sending.success) return void response.status(400).type('text').send(z.prettifyError(sending.error));
    const { user, thread, id, text, click, attachments, locale } = sending.data;
    if (!click) show(user, { id, thread, from: 'visitor', text, files: attachments.map((file) => file.name) });
    await accept({
      id: digest('web', user, id),
      person: { platform: 'web', tenant: 'demo', id: user, name: 'Visitor' },
      address: { platform: 'web', tenant: 'demo', conversation: user, thread, route: click && { [ASIDE]: user } },
      unseen: false,
      content: click ? { type: 'click', ...click } : { type: 'text', text: text.trim() },
      attachments,
      language: languageOfLocale(locale),
    });
    response.sendStatus(202);
  });

  return {
    platform,
    router,
    isReady: () => true,
    async close() {
      for (const stream of streams.keys()) stream.end();
      streams.clear();
    },
  };
}
