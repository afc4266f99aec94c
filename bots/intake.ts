import pRetry from 'p-retry';
import { z } from 'zod';
import { notice } from '../core/answer.ts';
import { type Backbone, handOver } from '../core/backbone.ts';
import { digest } from '../core/digest.ts';
import { type Claim, type Consumer, createLanes, type Handover } from '../core/lanes.ts';
import { say } from '../core/language.ts';
import type { Step } from '../core/reply.ts';
import { conversationOf, type Request, requestSchema, sessionOf, userOf } from '../core/request.ts';
import { interruptOf, mentionsDistress } from '../core/urgency.ts';
import { fetchAttachments } from './attachments.ts';
import { UNKNOWN } from './audience.ts';
import { within } from './deadline.ts';
import { readEntry } from './delivery/ledger.ts';
import { PHRASES } from './phrases.ts';
import { ASIDE, attachmentSchema, failedWith, type Platform, type Profile, TARGETED } from './platform.ts';
import type { BotSettings } from './settings.ts';
import { threadKeyOf } from './threads.ts';

/** Slack waits three seconds for its acknowledgement. */
const ACCEPT_MS = 2_500;
/** An audience that is not known in time costs the answer its place in the thread, so only what is urgent gives up soon. */
const LOOK_UP_MS = { ordinary: 12_000, urgent: 3_000 };
/** One dropped connection must not cost an answer its place. */
const RETRYING = {
  retries: 2,
  minTimeout: 100,
  shouldRetry: (error: Error) => failedWith(error, 'down', 'unanswered'),
};
const CONCURRENCY = 100;

/** What an event says by itself. The rest of a request has to be looked up, which the acknowledgement does not await. */
const arrivalSchema = requestSchema.omit({ guest: true, threadKey: true, audience: true }).extend({
  attachments: z.array(attachmentSchema).default([]),
  /** Goes to the urgent queue alone, from a lane that holds no download. */
  overtakes: z.boolean().default(false),
});
export type Arrival = Omit<z.input<typeof arrivalSchema>, 'receivedAt' | 'overtakes'>;

/** Resolves once the arrival is safely queued, now or by an earlier delivery. Rejects in time for a retry. */
export type Accept = (arrival: Arrival) => Promise<void>;

/** What an adapter is given. */
export interface Host {
  backbone: Backbone;
  settings: BotSettings;
  publicUrl: string;
  accept: Accept;
}

export type Platforms = Partial<Record<Request['address']['platform'], Platform>>;

export interface Intake {
  accept: Accept;
  consume(platforms: Platforms): Consumer;
  close(): Promise<void>;
}

type Place = Pick<Request, 'address' | 'threadKey' | 'unseen'>;

export function createIntake(backbone: Backbone): Intake {
  const { store, log } = backbone;
  const lanes = createLanes(backbone, 'intake', arrivalSchema);

  /** A click belongs to the thread of the message that was clicked, which may have been sent to another chat. */
  async function placeOf({ id, address, content, unseen }: Arrival): Promise<Place> {
    const isExport = content.type === 'click' && content.action === 'export';
    const clicked = content.type === 'click' ? await readEntry(store, content.reply) : undefined;
    const isHere = [clicked?.here, clicked?.direct].some((posted) => {
      return posted && conversationOf(posted.thread) === conversationOf(address);
    });
    if (!clicked || !isHere) return { address, unseen, threadKey: await threadKeyOf(store, address, id) };
    // The export of a targeted answer is targeted too. As a turn of the session, it would make that private for good.
    const isTargeted = isExport && clicked.here?.thread.route?.[TARGETED] === content.reply;
    const route = { ...address.route, [TARGETED]: id };
    return {
      threadKey: clicked.threadKey,
      ...(isTargeted ? { address: { ...address, route }, unseen: true } : { address, unseen }),
    };
  }

  async function admit(platform: Platform, arrival: z.output<typeof arrivalSchema>, claim: Claim): Promise<void> {
    const { attachments, overtakes, ...given } = arrival;
    const { id, content } = arrival;
    const lookUp = <T>(what: string, work: () => Promise<T>, fallback: T): Promise<T> =>
      within(LOOK_UP_MS[overtakes ? 'urgent' : 'ordinary'], pRetry(work, RETRYING)).catch((err) => {
        log.warn({ err, request: id }, `could not look up the ${what}`);
        return fallback;
      });
    const [{ name, ...profile }, audience, place] = await Promise.all([
      lookUp<Profile>('asker', () => platform.profile(arrival.person, arrival.address), { guest: true }),
      lookUp('audience', () => platform.audience(arrival.address, arrival.person), UNKNOWN),
      placeOf(arrival),
    ]);
    const { address, threadKey } = place;
    const person = { ...arrival.person, name: name ?? arrival.person.name };
    const language = profile.language ?? arrival.language ?? 'en';
    const bare: Request = { ...given, ...profile, ...place, person, audience };
    if (overtakes) return void (await claim.commit({ handovers: [handOver(backbone, bare, overtakes)] }));
    const isUrgent = interruptOf(bare) !== undefined || mentionsDistress(bare);
    const showsProgress = !isUrgent && (!address.route?.[ASIDE] || address.route[TARGETED]);
    const working = { type: 'progress', language } as const;
    // The placeholder does not wait for a download. It is safe to repeat.
    if (attachments.length > 0 && showsProgress) {
      await backbone.replies.push(sessionOf(bare), { id, address, person, threadKey, step: working });
    }
    const { files, fault } = await fetchAttachments({ store, platform, owner: userOf(person), language }, attachments);
    const request = content.type === 'text' ? { ...bare, content: { ...content, attachments: files } } : bare;
    const reply = (replyId: string, step: Step): Handover =>
      backbone.replies.handover(sessionOf(request), { id: replyId, address, person, threadKey, step });
    // One queue only: `accept` has already made two arrivals of a message that takes both.
    const handovers = fault && !isUrgent ? [] : [handOver(backbone, request)];
    if (fault) {
      const visibility = audience.kind === 'internal' ? 'conversation' : 'asker';
      const answer = notice(language, isUrgent ? say(PHRASES.readWithoutFiles, language) : fault);
      const step = { type: 'answer', answer, visibility, passing: true } as const;
      handovers.push(reply(isUrgent ? digest(id, 'attachment') : id, step));
    } else if (showsProgress) {
      handovers.push(reply(id, working));
    }
    await claim.commit({ handovers });
  }

  return {
    async accept(arrival) {
      if (backbone.redis.status !== 'ready') throw new Error('Redis is unreachable');
      const { id, person, address } = arrival;
      const lane = digest(userOf(person), address.conversation, address.thread ?? '');
      const item = { ...arrival, receivedAt: Date.now() };
      const isStop = interruptOf(arrival) === 'stop';
      // A distress message goes both ways: its pointer, which is safe to repeat, ahead, and its question in order.
      const ahead =
        (isStop || mentionsDistress(arrival)) &&
        lanes.push(`${lane}:ahead`, { ...item, overtakes: true }, `${id}:ahead`);
      await within(ACCEPT_MS, Promise.all([ahead, !isStop && lanes.push(lane, item, id)]));
    },
    consume: (platforms) =>
      lanes.consume(CONCURRENCY, async (arrival, claim) => {
        const platform = platforms[arrival.address.platform];
        if (!platform) throw new Error(`This process is not set up for ${arrival.address.platform}.`);
        await admit(platform, arrival, claim);
      }),
    close: () => lanes.close(),
  };
}
