import { type Answer, note, notice } from '../../core/answer.ts';
import { type Phrase, say } from '../../core/language.ts';
import type { Receipt, Reply } from '../../core/reply.ts';
import type { Address } from '../../core/request.ts';
import { UNKNOWN } from '../audience.ts';
import { PHRASES } from '../phrases.ts';
import { ASIDE, failedWith, PlatformError, type Posted, TARGETED } from '../platform.ts';
import { inheritThread } from '../threads.ts';
import type { Errand } from './errand.ts';
import type { Contents } from './ledger.ts';
import { fill, whisper } from './present.ts';

type AnswerStep = Extract<Reply['step'], { type: 'answer' }>;
type Place = 'here' | 'direct';

/** Where an answer ended up, and what it says there. */
export interface Placed {
  place: Place | 'whisper';
  contents: Contents;
}

/** The only post that a lost response can double. Its id is stored before anything is put in it. */
export async function placeholder(errand: Errand, place: Place, address: Address, answer: Answer): Promise<Posted> {
  const { backbone, platform, reply, entry } = errand;
  const existing = entry[place];
  if (existing) return existing;
  const post = (plain: boolean): Promise<Posted> =>
    errand.send(() => platform.post(address, { reply: reply.id, answer, plain }));
  const posted = await post(false).catch((error) =>
    failedWith(error, 'refused') ? post(true) : Promise.reject(error),
  );
  const beginsThread = address.thread === undefined && !(reply.step.type === 'answer' && reply.step.passing);
  const inheritance = beginsThread ? inheritThread(backbone.store, posted.thread, reply.threadKey) : [];
  await errand.record({ [place]: posted }, inheritance);
  return posted;
}

function remark({ answer }: Contents, phrase: Phrase): Contents {
  return { answer: notice(answer.language, say(phrase, answer.language)), files: [] };
}

async function show(errand: Errand, place: Place, address: Address, contents: Contents): Promise<Placed> {
  const attempt = async (): Promise<void> =>
    fill(errand, await placeholder(errand, place, address, remark(contents, PHRASES.onItsWay).answer), contents);
  await attempt().catch(async (error) => {
    if (!failedWith(error, 'deleted')) throw error;
    await errand.record({ [place]: undefined });
    await attempt();
  });
  return { place, contents };
}

/** Undefined if the platform would not have it, so that another way can be tried. */
export function unlessRefused<T>({ backbone, reply }: Errand, work: Promise<T>): Promise<T | undefined> {
  return work.catch((err) => {
    if (!(err instanceof PlatformError)) throw err;
    backbone.log.warn({ err, reply: reply.id }, 'the chat platform did not take a message');
    return undefined;
  });
}

async function showAside(errand: Errand, contents: Contents): Promise<Placed> {
  await whisper(errand, contents);
  return { place: 'whisper', contents };
}

async function showDirectly(errand: Errand, contents: Contents): Promise<Placed> {
  const { address, person } = errand.reply;
  const direct = await errand.send(() => errand.platform.directWith(person, address));
  const isHere = direct.conversation === address.conversation;
  return isHere ? show(errand, 'here', address, contents) : show(errand, 'direct', direct, contents);
}

/** Shows an answer that someone asked for. What is meant for the asker alone never falls back to the conversation. */
export async function placeAnswer(errand: Errand, step: AnswerStep): Promise<Placed | undefined> {
  const { reply, entry } = errand;
  const { answer, files } = step;
  const isAside = reply.address.route?.[ASIDE] === reply.person.id;
  const isPassingAside = step.passing && isAside && !entry.here;
  const mayShowHere = step.visibility === 'conversation' || reply.address.route?.[TARGETED] === reply.id;
  const belongsHere = mayShowHere && !isPassingAside;
  const tryTo = (work: Promise<Placed>): Promise<Placed | undefined> => unlessRefused(errand, work);

  if (!entry.direct && (isPassingAside || belongsHere)) {
    const contents = { answer, files };
    const placed = await tryTo(
      belongsHere ? show(errand, 'here', reply.address, contents) : showAside(errand, contents),
    );
    if (placed) return placed;
  }
  const excuse = belongsHere ? [note(say(PHRASES.notInConversation, answer.language))] : [];
  const contents = { answer: { ...answer, blocks: [...answer.blocks, ...excuse] }, files };
  const placed = (await tryTo(showDirectly(errand, contents))) ?? (await tryTo(showAside(errand, contents)));
  if (placed?.place === 'here') return placed;

  const pointers = { direct: PHRASES.answeredPrivately, whisper: PHRASES.whispered };
  const pointer = remark(contents, placed ? pointers[placed.place] : PHRASES.notDelivered);
  if (entry.here) await unlessRefused(errand, fill(errand, entry.here, pointer));
  else if (isAside && placed?.place === 'direct') {
    pointer.answer.blocks.push(...excuse);
    await unlessRefused(errand, whisper(errand, pointer));
  }
  return placed;
}

/** Shows a digest or alert in its conversation, if the audience is still the one consented to, or nowhere. */
export async function placeUnasked(
  errand: Errand,
  { answer, files, visibility }: AnswerStep,
  consented: string[],
): Promise<Placed | Exclude<Receipt['outcome'], 'delivered'>> {
  const { address, person } = errand.reply;
  try {
    if (visibility === 'asker') return await showDirectly(errand, { answer, files });
    const { kind, outsiders } = await errand
      .send(() => errand.platform.audience(address, person))
      .catch((error) => (failedWith(error, 'refused') ? UNKNOWN : Promise.reject(error)));
    if (outsiders.some((id) => !consented.includes(id))) return kind === 'unknown' ? 'failed' : 'audience_changed';
    return await show(errand, 'here', address, { answer, files });
  } catch (err) {
    if (!(err instanceof PlatformError)) throw err;
    errand.backbone.log.warn({ err, reply: errand.reply.id }, 'an unasked post was not delivered');
    return err.failure === 'gone' ? 'gone' : 'failed';
  }
}
