import type * as z from 'zod';
import { type Block, notice } from '../../core/answer.ts';
import { type Phrase, say } from '../../core/language.ts';
import type { Host } from '../../skylight/host.ts';
import { resolveArea } from '../../skylight/regions/area.ts';
import type { NamedArea } from '../channels/channel.ts';
import { nameOf, type Response, type Turn } from '../sessions/turn.ts';

/** Far longer than a request waits for its next attempt. */
const KEEP_CHOICE_SECONDS = 24 * 3600;

const CHANGED: Phrase = {
  en: '{who} changed what I do in this conversation. I sent them the details privately.',
  es: '{who} cambió lo que hago en esta conversación. Le envié los detalles en privado.',
  fr: '{who} a modifié ce que je fais dans cette conversation. Je lui ai envoyé les détails en privé.',
  pt: '{who} alterou o que faço nesta conversa. Enviei-lhe os detalhes em privado.',
  id: '{who} mengubah apa yang saya lakukan di percakapan ini. Rinciannya saya kirim secara pribadi.',
};

/** Announces a change to a channel's state. `phrase` has a `{who}`. Outsiders learn who made it, but not what it is. */
export function announce(
  turn: Turn,
  phrase: Phrase,
  values: Parameters<typeof say>[2] = {},
  more: Block[] = [],
): Response {
  const { language } = turn;
  const who = nameOf(turn.request.person);
  const answer = notice(language, say(phrase, language, { ...values, who }));
  return { answer: { ...answer, blocks: [...answer.blocks, ...more] }, announcement: say(CHANGED, language, { who }) };
}

/**
 * What a request is about to remove. A turn can run twice, and its second attempt would find nothing and announce
 * nothing, so it gets the choice of the first.
 */
export async function chooseOnce<T>(turn: Turn, schema: z.ZodType<T>, choose: () => T | Promise<T>): Promise<T> {
  const { store } = turn.services.backbone;
  const name = `chosen:${turn.request.id}`;
  const chosen = (await store.get(name, schema)) ?? (await choose());
  await store.set(name, chosen, { owner: turn.user, ttlSeconds: KEEP_CHOICE_SECONDS });
  return chosen;
}

/** Pins a typed name to ids, so that it means the same area later. Rejects with a `SkylightError` and the candidates. */
export async function nameArea(host: Pick<Host, 'call'>, text: string): Promise<NamedArea> {
  const area = await resolveArea({ region: [text] }, host);
  const { name = text, zones = [] } = area?.summary ?? {};
  return { name, flags: zones.flatMap(({ id }) => ['--region', id]), private: area?.summary.private ?? false };
}
