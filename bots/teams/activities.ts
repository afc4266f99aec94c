import { z } from 'zod';
import { digest } from '../../core/digest.ts';
import { languageOfLocale } from '../../core/language.ts';
import { actionSchema } from '../../core/request.ts';
import type { Arrival } from '../intake.ts';
import { ASIDE, type Attachment, TARGETED } from '../platform.ts';

const optional = z.string().nullish();
const identified = z.object({ id: z.string() });

export const activitySchema = z.object({
  type: z.string(),
  id: optional,
  name: optional,
  channelId: z.string(),
  serviceUrl: z.string(),
  replyToId: optional,
  text: optional,
  locale: optional,
  value: z.unknown().optional(),
  from: identified.extend({ name: optional, aadObjectId: optional, role: optional }).nullish(),
  recipient: identified.extend({ isTargeted: z.boolean().nullish() }).nullish(),
  conversation: identified.extend({ conversationType: optional, tenantId: optional }),
  channelData: z
    .object({
      tenant: identified.nullish(),
      channel: identified.extend({ type: optional, membershipType: optional }).nullish(),
    })
    .nullish(),
  entities: z.array(z.object({ type: z.string(), text: optional, mentioned: identified.nullish() })).nullish(),
  attachments: z
    .array(z.object({ contentType: z.string(), name: optional, content: z.unknown().optional() }))
    .nullish(),
});
export type Activity = z.infer<typeof activitySchema>;

const executeSchema = z.object({
  action: z.object({ verb: actionSchema, data: z.object({ reply: z.string(), value: z.string().optional() }) }),
});
const feedbackSchema = z.object({
  actionName: z.literal('feedback'),
  actionValue: z.object({ reaction: z.enum(['like', 'dislike']) }),
});
const fileSchema = z.object({ downloadUrl: z.string() });

const ENTITIES: Record<string, string> = { nbsp: ' ', lt: '<', gt: '>', quot: '"', apos: "'", '#39': "'", amp: '&' };

export function tenantOf({ channelData, conversation }: Activity): string {
  return (channelData?.tenant?.id ?? conversation.tenantId ?? '').toLowerCase();
}

/** The channel or chat, without the thread that a channel's conversation id ends in. */
export function conversationIdOf({ channelData, conversation }: Activity): string {
  if (conversation.conversationType !== 'channel') return conversation.id;
  return channelData?.channel?.id ?? conversation.id.replace(/;messageid=.*/, '');
}

function botMentions({ entities, recipient }: Activity): string[] {
  const mentions = (entities ?? []).filter(
    ({ type, mentioned }) => type === 'mention' && mentioned?.id === recipient?.id,
  );
  return mentions.map(({ text }) => text ?? '');
}

function withoutQuotes(html: string): string {
  let depth = 0;
  let typed = '';
  for (const part of html.split(/(<\/?blockquote\b[^<>]*>)/)) {
    if (part.startsWith('<blockquote')) depth++;
    else if (part.startsWith('</blockquote')) depth = Math.max(0, depth - 1);
    else if (depth === 0) typed += part;
  }
  return typed;
}

/** The text as its sender typed it: without the bot's mention, a quoted reply, or Teams' markup and escapes. */
function typedText(activity: Activity): string {
  return withoutQuotes(botMentions(activity).reduce((text, mention) => text.replace(mention, ''), activity.text ?? ''))
    .replace(/<at\b[^<>]*>([^<>]*)<\/at>/g, '@$1')
    .replace(/<br ?\/?>|<\/(p|div)>|\r\n/g, '\n')
    .replace(/<\/?(p|div|span|a|b|i|u|em|strong|code|pre|quoted|attachment)(\s[^<>]*)?>|`/g, '')
    .replace(/&(#?\w+);/g, (entity, name) => (Object.hasOwn(ENTITIES, name) ? (ENTITIES[name] as string) : entity))
    .replaceAll('\u00a0', ' ')
    .replace(/^[\s,:]+/, '')
    .trim();
}

/** Teams gives a bot files only in a personal chat. One shared elsewhere has no address, and its sender is told. */
function filesOf({ attachments }: Activity): Attachment[] {
  const fileTypes = ['application/vnd.microsoft.teams.file.download.info', 'reference'];
  return (attachments ?? [])
    .filter(({ contentType }) => fileTypes.includes(contentType))
    .map(({ name, content }) => ({
      name: name ?? 'file',
      mediaType: 'application/octet-stream',
      url: fileSchema.safeParse(content).data?.downloadUrl ?? '',
    }));
}

/** `rated` is the reply that Teams' own feedback buttons were used on. */
function contentOf(activity: Activity, rated: string | undefined): Arrival['content'] | undefined {
  if (activity.type === 'message') {
    const isForUs = activity.conversation.conversationType === 'personal' || activity.recipient?.isTargeted;
    return isForUs || botMentions(activity).length > 0 ? { type: 'text', text: typedText(activity) } : undefined;
  }
  if (activity.type !== 'invoke') return undefined;
  const action = executeSchema.safeParse(activity.value).data?.action;
  if (action) return { type: 'click', action: action.verb, ...action.data };
  const reaction = feedbackSchema.safeParse(activity.value).data?.actionValue.reaction;
  if (reaction && rated) return { type: 'click', action: reaction === 'like' ? 'helpful' : 'unhelpful', reply: rated };
  return undefined;
}

/** Undefined for what needs no answer: an edit, a reaction, someone joining, another bot. */
export function arrivalOf(activity: Activity, rated?: string): Arrival | undefined {
  const { from, recipient, conversation, channelData } = activity;
  const content = contentOf(activity, rated);
  if (!content || !from || from.role === 'bot' || !activity.id) return undefined;
  const id = digest('teams', conversation.id, activity.id);
  const tenant = tenantOf(activity);
  const person = from.aadObjectId?.toLowerCase() ?? from.id;
  const kind = conversation.conversationType ?? 'groupChat';
  const isTargeted = content.type === 'text' && kind !== 'personal' && Boolean(recipient?.isTargeted);
  const route = {
    serviceUrl: activity.serviceUrl,
    kind,
    channelType: channelData?.channel?.type ?? channelData?.channel?.membershipType ?? '',
    bot: recipient?.id ?? '',
    person,
    member: from.id,
    ...(isTargeted && { [TARGETED]: id }),
    ...((isTargeted || content.type === 'click') && { [ASIDE]: person }),
  };
  return {
    id,
    person: { platform: 'teams', tenant, id: person, name: from.name ?? undefined },
    address: { platform: 'teams', tenant, conversation: conversationIdOf(activity), thread: conversation.id, route },
    unseen: isTargeted,
    content,
    attachments: filesOf(activity),
    language: languageOfLocale(activity.locale ?? undefined),
  };
}
