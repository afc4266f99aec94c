import { type Phrase, say } from '../../../core/language.ts';
import { badInput, SkylightError } from '../../../skylight/errors.ts';
import { resolveArea } from '../../../skylight/regions/area.ts';
import { parseTimeZone } from '../../../skylight/time/zone.ts';
import type { NamedArea } from '../../channels/channel.ts';
import { nameArea } from '../../commands/change.ts';
import { KINDS, type Kind } from '../../commands/search-grammar.ts';
import { hasModel, type Response, type Turn } from '../../sessions/turn.ts';
import { ALERT_MINUTES } from '../alert.ts';
import type { DigestWords, parseAlert } from '../grammar.ts';
import { calendarSchema, EVERY_DAY } from '../schedule.ts';
import type { Subject, Subscription } from '../subscriptions.ts';
import { REFUSALS } from './refusals.ts';

const MAX_QUESTION_CHARACTERS = 1000;
/** Failures that show the words to be no command after all. */
const NOT_UNDERSTOOD = ['unknown_area', 'unknown_time_zone'];

/** What a subscription does, with its words pinned to ids and a zone. */
export type Order = Pick<Subscription, 'kind' | 'subject' | 'schedule'>;

export function refusal({ language }: Turn, phrase: Phrase, values?: Parameters<typeof say>[2]): SkylightError {
  return badInput('refused_change', say(phrase, language, values));
}

/** With a model, words that turn out to name nothing are free text. Without one, the reply says which they were. */
export function unlessFreeText(turn: Turn, work: Promise<Response>): Promise<Response | undefined> {
  return work.catch((error: unknown) => {
    const isFreeText = error instanceof SkylightError && NOT_UNDERSTOOD.includes(error.failure.code) && hasModel(turn);
    if (!isFreeText) throw error;
    return undefined;
  });
}

/** Refuses an AOI that the person's own account does not have. */
export async function ownArea(turn: Turn, { name, flags, private: isAoi }: NamedArea): Promise<NamedArea> {
  if (isAoi) {
    await resolveArea({ region: flags.filter((flag) => flag !== '--region') }, turn.workbench).catch((error) => {
      const isForeign = error instanceof SkylightError && error.failure.kind === 'bad_input';
      throw isForeign ? refusal(turn, REFUSALS.foreignArea) : error;
    });
  }
  return { name, flags, private: isAoi };
}

export async function areaOf(
  turn: Turn,
  typed: string | undefined,
  usual = turn.channel.area as NamedArea | undefined,
) {
  if (typed !== undefined) return nameArea(turn.workbench, typed);
  if (!usual) throw refusal(turn, REFUSALS.area);
  return ownArea(turn, usual);
}

/** In a fixed order, so that the same kinds typed otherwise make the same order. */
export function kindsOf(typed: Kind[], usual: Kind[] = ['events']): Kind[] {
  return typed.length > 0 ? KINDS.filter((kind) => typed.includes(kind)) : usual;
}

async function digestSubject(turn: Turn, { question, area, kinds }: DigestWords, was?: Subject): Promise<Subject> {
  const hasScope = area !== undefined || kinds.length > 0;
  if (question !== undefined) {
    if (hasScope) throw refusal(turn, REFUSALS.questionAlone);
    if (!hasModel(turn)) throw refusal(turn, REFUSALS.needsModel);
    if (question.length <= MAX_QUESTION_CHARACTERS) return { type: 'question', text: question };
    throw refusal(turn, REFUSALS.questionLength, { n: MAX_QUESTION_CHARACTERS });
  }
  if (was && !hasScope) return was;
  const usual = was?.type === 'area' ? was : undefined;
  return { type: 'area', area: await areaOf(turn, area, usual?.area), kinds: kindsOf(kinds, usual?.kinds) };
}

/** An edit keeps whatever its words leave out. */
export async function digestOrder(turn: Turn, words: DigestWords, was?: Order): Promise<Order> {
  if (words.isInterval) throw refusal(turn, REFUSALS.interval);
  const usual = calendarSchema.safeParse(was?.schedule).data;
  const zone = words.zone === undefined ? (usual?.zone ?? turn.timeZone) : parseTimeZone(words.zone);
  const { days = usual?.days ?? EVERY_DAY, times = usual?.times ?? [] } = words;
  if (times.length === 0) throw refusal(turn, REFUSALS.when);
  return { kind: 'digest', subject: await digestSubject(turn, words, was?.subject), schedule: { days, times, zone } };
}

export async function alertOrder(turn: Turn, words: ReturnType<typeof parseAlert>): Promise<Order> {
  const kinds = kindsOf(words.kinds);
  if (words.watched && kinds.join() === 'dark') throw refusal(turn, REFUSALS.darkWatched);
  const subject: Subject = words.watched
    ? { type: 'watched', area: words.area === undefined ? undefined : await areaOf(turn, words.area), kinds }
    : { type: 'area', area: await areaOf(turn, words.area), kinds };
  return { kind: 'alert', subject, schedule: { everyMinutes: ALERT_MINUTES } };
}
