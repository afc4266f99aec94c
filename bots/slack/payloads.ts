import { z } from 'zod';
import { digest } from '../../core/digest.ts';
import { type Address, actionSchema, type Person } from '../../core/request.ts';
import type { Arrival } from '../intake.ts';
import { ASIDE } from '../platform.ts';
import type { Installation } from './installation.ts';
import { typedText } from './typed-text.ts';

const optional = z.string().nullish();

const envelopeSchema = z.object({
  team_id: optional,
  team: z.object({ id: z.string() }).nullish(),
  user: z.object({ team_id: optional }).optional(),
  is_ext_shared_channel: z.boolean().optional(),
  authorizations: z.array(z.object({ team_id: optional })).optional(),
});

const fileSchema = z.object({
  name: optional,
  mimetype: optional,
  url_private_download: optional,
  url_private: optional,
});

const messageSchema = z.object({
  event: z.object({
    type: z.enum(['app_mention', 'message']),
    // Edits, joins and the like have subtypes of their own.
    subtype: z.enum(['file_share', 'thread_broadcast']).nullish(),
    bot_id: z.null().optional(),
    user: z.string(),
    channel: z.string(),
    channel_type: optional,
    ts: z.string(),
    thread_ts: optional,
    text: optional,
    files: z.array(fileSchema).default([]),
  }),
});

const commandSchema = z.object({
  command: z.string(),
  text: z.string().default(''),
  user_id: z.string(),
  channel_id: z.string(),
  trigger_id: z.string().default(''),
  response_url: z.string(),
});

const buttonValue = z.string().transform((json, context) => {
  try {
    return JSON.parse(json) as unknown;
  } catch {
    context.addIssue('is not JSON');
  }
});

const clickSchema = z.object({
  type: z.literal('block_actions'),
  user: z.object({ id: z.string() }),
  channel: z.object({ id: z.string() }),
  container: z.object({ message_ts: optional, thread_ts: optional, is_ephemeral: z.boolean().optional() }).optional(),
  message: z.object({ ts: z.string(), thread_ts: optional }).optional(),
  trigger_id: z.string().default(''),
  response_url: z.string().default(''),
  actions: z.tuple([
    z.object({
      action_id: z
        .string()
        .transform((id) => id.split(':')[0] ?? '')
        .pipe(actionSchema),
      action_ts: z.string().default(''),
      value: buttonValue.pipe(z.object({ reply: z.string(), value: z.string().optional() })),
    }),
  ]),
});

const homeSchema = z.object({
  event: z.object({ type: z.literal('app_home_opened'), tab: z.literal('home'), user: z.string() }),
});

export type Inbound =
  | { type: 'arrival'; arrival: Arrival }
  | { type: 'home'; person: Person }
  | { type: 'foreign'; workspace: string }
  | { type: 'ignored' };

/** In a shared channel an event may name the sender's workspace; its authorisation names the one with the app. */
function workspaceOf(body: unknown): string {
  const envelope = envelopeSchema.safeParse(body).data;
  const installed = envelope?.is_ext_shared_channel ? envelope.authorizations?.[0]?.team_id : undefined;
  return installed ?? envelope?.team_id ?? envelope?.team?.id ?? envelope?.user?.team_id ?? '';
}

/** Reads an event, a slash command or a click. An id stands for the message itself, however often it is delivered. */
export function readPayload(body: unknown, installation: Installation): Inbound {
  const workspace = workspaceOf(body);
  if (!installation.serves(workspace)) return { type: 'foreign', workspace };
  const tenant = installation.tenantOf(workspace);
  const person = (id: string): Person => ({ platform: 'slack', tenant, id });
  const place = (conversation: string): Address => ({ platform: 'slack', tenant, conversation });
  const typed = (text: string): Arrival['content'] => ({ type: 'text', text: typedText(text, installation.botUser) });

  const event = messageSchema.safeParse(body).data?.event;
  if (event && event.user !== installation.botUser && (event.type === 'app_mention' || event.channel_type === 'im')) {
    const route = event.channel_type === 'im' ? { direct: event.user } : undefined;
    const arrival: Arrival = {
      id: digest('slack', event.channel, event.ts),
      person: person(event.user),
      address: { ...place(event.channel), thread: event.thread_ts ?? event.ts, route },
      unseen: false,
      content: typed(event.text ?? ''),
      attachments: event.files.map((file) => ({
        name: file.name ?? 'file',
        mediaType: file.mimetype ?? 'application/octet-stream',
        url: file.url_private_download ?? file.url_private ?? '',
      })),
    };
    return { type: 'arrival', arrival };
  }

  const command = commandSchema.safeParse(body).data;
  if (command) {
    const { user_id: user, response_url: responseUrl } = command;
    const arrival: Arrival = {
      id: digest('slack', user, command.trigger_id, responseUrl, command.text),
      person: person(user),
      address: { ...place(command.channel_id), route: { [ASIDE]: user, responseUrl } },
      unseen: true,
      content: typed(command.text),
    };
    return { type: 'arrival', arrival };
  }

  const click = clickSchema.safeParse(body).data;
  if (click) {
    const { user, container, message, actions } = click;
    const [{ action_id: action, action_ts: clickedAt, value }] = actions;
    const existingThread = message?.thread_ts ?? container?.thread_ts;
    const root = container?.is_ephemeral ? undefined : (message?.ts ?? container?.message_ts);
    const route = { [ASIDE]: user.id, responseUrl: click.response_url, unthreaded: existingThread ? '' : 'yes' };
    const arrival: Arrival = {
      id: digest('slack', user.id, click.trigger_id, clickedAt, action, value.reply),
      person: person(user.id),
      address: { ...place(click.channel.id), thread: existingThread ?? root ?? undefined, route },
      unseen: false,
      content: { type: 'click', action, ...value },
    };
    return { type: 'arrival', arrival };
  }

  const home = homeSchema.safeParse(body).data;
  return home ? { type: 'home', person: person(home.event.user) } : { type: 'ignored' };
}
