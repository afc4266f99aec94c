import type { Phrase } from '../../core/language.ts';
import type { Outcome } from '../../skylight/result.ts';
import { answerFromRuns, remark } from '../sessions/report.ts';
import type { Turn } from '../sessions/turn.ts';
import { type Command, defineCommand } from './command.ts';
import { parseSearch, type Search, typeFlags } from './search-grammar.ts';

const PHRASES = {
  summary: {
    en: 'Events in an area; the last 24 hours unless you say when.',
    es: 'Eventos en un área; las últimas 24 horas si no indica cuándo.',
    fr: "Les événements d'une zone ; les dernières 24 heures par défaut.",
    pt: 'Eventos numa área; as últimas 24 horas se não disser quando.',
    id: 'Kejadian di suatu area; 24 jam terakhir jika waktu tidak disebut.',
  },
} satisfies Record<string, Phrase>;

export const WHICH_AREA: Phrase = {
  en: 'Which area? Name one, as in "fishing Ghana 24h", or give this conversation a default with "set area Ghana". I checked nothing.',
  es: '¿Qué área? Indique una, como en "fishing Ghana 24h", o fije una para esta conversación con "set area Ghana". No comprobé nada.',
  fr: "Quelle zone ? Nommez-en une, comme dans « fishing Ghana 24h », ou fixez-en une pour cette conversation avec « set area Ghana ». Je n'ai rien vérifié.",
  pt: 'Que área? Indique uma, como em "fishing Ghana 24h", ou defina uma para esta conversa com "set area Ghana". Nada verifiquei.',
  id: 'Area mana? Sebutkan satu, seperti "fishing Ghana 24h", atau tetapkan untuk percakapan ini dengan "set area Ghana". Tidak ada yang diperiksa.',
};

const PARTS = {
  area: ['region', 'bbox', 'aoi', 'near', 'radius', 'polygon', 'buffer'],
  time: ['when', 'from', 'to', 'tz'],
  kinds: ['type', 'dark', 'matched'],
  filters: ['flag', 'category', 'mmsi', 'min-length', 'max-length'],
};
export type Part = keyof typeof PARTS;

/** The flags, with their values, of one part of the thread's last search. */
export function carriedOver({ session }: Turn, part: Part): string[] {
  let flag = '';
  return (session.lastSearch?.args ?? []).filter((arg) => {
    flag = /^--([\w-]+)/.exec(arg)?.[1] ?? flag;
    return PARTS[part].includes(flag);
  });
}

/** The area of the thread's last search or that of the channel, whichever was named later. */
export function defaultAreaFlags(turn: Turn): string[] | undefined {
  const ofThread = carriedOver(turn, 'area');
  const { area } = turn.channel;
  const isStale = area !== undefined && area.setAt >= (turn.session.lastSearch?.at ?? 0);
  return ofThread.length === 0 || isStale ? area?.flags : ofThread;
}

export function areaFlagsOf({ area }: Search, turn: Turn): string[] | undefined {
  return area === undefined ? defaultAreaFlags(turn) : ['--region', area];
}

export function namesNoArea(outcome: Outcome | undefined): boolean {
  return outcome?.type === 'failure' && outcome.failure.code === 'unknown_area';
}

export const search: Command = defineCommand({
  usage: 'fishing | dark | rendezvous | entries | events [AREA] [WHEN]',
  summary: PHRASES.summary,
  access: 'signed-in',
  parse: (text, clock) => parseSearch(text, clock),
  async run(read, turn) {
    const { kinds, when } = read;
    const areaFlags = areaFlagsOf(read, turn);
    if (!areaFlags) return turn.session.transcript ? undefined : remark(turn, WHICH_AREA);
    const args = ['events', 'search', ...areaFlags, ...typeFlags(kinds), ...(when ? ['--when', when] : [])];
    const [outcome] = await turn.workbench.run([args]);
    // Words that name no area were not understood, and that makes the message free text.
    return namesNoArea(outcome) ? undefined : answerFromRuns(turn);
  },
});
