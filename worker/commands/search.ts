import type { Phrase } from '../../core/language.ts';
import type { Outcome } from '../../skylight/result.ts';
import { answerFromRuns, remark } from '../sessions/report.ts';
import type { Response, Turn } from '../sessions/turn.ts';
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

const WHICH_AREA: Phrase = {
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

/** The flags, with their values, of one part of the thread's last search. */
function carriedOver({ session }: Turn, part: keyof typeof PARTS): string[] {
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

function failedWith(outcome: Outcome | undefined, code: string): boolean {
  return outcome?.type === 'failure' && outcome.failure.code === code;
}

export const search: Command = defineCommand({
  usage: 'fishing | dark | rendezvous | entries | events [AREA] [WHEN]',
  summary: PHRASES.summary,
  access: 'signed-in',
  parse: (text, clock) => parseSearch(text, clock),
  async run({ kinds, area, when }, turn) {
    const areaFlags = area === undefined ? defaultAreaFlags(turn) : ['--region', area];
    if (!areaFlags) return turn.session.transcript ? undefined : remark(turn, WHICH_AREA);
    const args = ['events', 'search', ...areaFlags, ...typeFlags(kinds), ...(when ? ['--when', when] : [])];
    const [outcome] = await turn.workbench.run([args]);
    // Words that name no area were not understood, and that makes the message free text.
    return failedWith(outcome, 'unknown_area') ? undefined : answerFromRuns(turn);
  },
});

/** A sentence that opens with "and" continues the thread's last search, and so keeps what it leaves out. */
function isFollowUp(text: string, { kinds, area }: Search, turn: Turn): boolean {
  const continues = kinds.length === 0 || area === undefined || /^\W*(and|what about|y|et|e|dan)\b/i.test(text);
  return turn.session.lastSearch !== undefined && continues;
}

export interface LooseSearch {
  response: Response;
  /** How the message was read. */
  command: string;
}

/** Without a model: reads free text as a search, ignoring filler. */
export async function searchLoosely(turn: Turn, text: string): Promise<LooseSearch | undefined> {
  const read = parseSearch(text, turn, true);
  const follows = read !== undefined && isFollowUp(text, read, turn);
  if (!read || (read.kinds.length === 0 && !follows)) return undefined;
  const { kinds, area, when } = read;
  const command = [kinds.join(' + '), area, when].filter(Boolean).join(' ');
  const areaFlags = area === undefined ? defaultAreaFlags(turn) : ['--region', area];
  if (!areaFlags) return { response: { ...remark(turn, WHICH_AREA), readers: 'members' }, command };
  const earlier = (part: keyof typeof PARTS): string[] => (follows ? carriedOver(turn, part) : []);
  const flags = [
    ...areaFlags,
    ...(kinds.length > 0 ? typeFlags(kinds) : [...earlier('kinds'), ...earlier('filters')]),
    ...(when ? ['--when', when] : earlier('time')),
  ];
  const [outcome] = await turn.workbench.run([['events', 'search', ...flags]]);
  if (kinds.length > 0 || !failedWith(outcome, 'unknown_area')) return { response: answerFromRuns(turn), command };
  turn.workbench.runs.length = 0;
  return undefined;
}

/** The answer to a message that plainly asks for a search: of a kind of event, and in a place or a time that it names. */
export async function searchIfPlain(turn: Turn, text: string): Promise<LooseSearch | undefined> {
  const read = parseSearch(text, turn, true);
  if (!read?.kinds.length || !(read.area ?? read.when)) return undefined;
  const { runs } = turn.workbench;
  const before = runs.splice(0);
  const found = await searchLoosely(turn, text);
  const [run] = runs;
  if (run?.tool === 'skylight' && run.outcome.type === 'result') return found;
  runs.splice(0, runs.length, ...before);
  return undefined;
}
