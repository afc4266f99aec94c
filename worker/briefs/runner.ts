import { digest } from '../../core/digest.ts';
import type { Claim, Handover } from '../../core/lanes.ts';
import { say } from '../../core/language.ts';
import { type Request, sessionOf, userOf } from '../../core/request.ts';
import type { Write } from '../../core/store.ts';
import { loadChannel } from '../channels/channel.ts';
import type { Services } from '../services.ts';
import { conclude } from '../sessions/conclude.ts';
import { dollarsOf } from '../sessions/limits.ts';
import { loadSession } from '../sessions/session.ts';
import type { Turn } from '../sessions/turn.ts';
import { createWorkbench, OutOfTime } from '../sessions/workbench.ts';
import { blindOutcome, checkAlert } from './alert.ts';
import { BRIEF_PHRASES as PHRASES } from './brief-phrases.ts';
import { describeSubject, labelOf } from './describe.ts';
import { makeDigest, uncheckedOutcome } from './digest.ts';
import { dispatchWrites } from './ledger.ts';
import type { Post, RunOutcome } from './post.ts';
import { changeRoster, conversationIn, findIn, loadSubscription, type Subscription } from './subscriptions.ts';
import type { Run } from './timetable.ts';

/** A fault of our own is tried again this often, and then reported. A run that keeps killing workers is not begun. */
const MAX_FAULTS = 3;
const MAX_ATTEMPTS = 8;
/** The raw results of a run without a model are needed only while it lasts, and an alert makes hundreds a day. */
const RAW_RESULT_DAYS = 1 / 24;

interface Effects {
  writes: Write[];
  handovers: Handover[];
}

/** A run is a turn that its owner is taken to have asked for. Its id is that of its post, and the same on every try. */
async function beginTurn(services: Services, subscription: Subscription, run: Run, signal: AbortSignal): Promise<Turn> {
  const { owner: person, address, audience, subject, schedule } = subscription;
  const id = digest(run.key, String(run.dueAt));
  const content = { type: 'text' as const, text: '', attachments: [] };
  const request: Request = {
    ...{ id, person, address, audience, content },
    ...{ threadKey: id, receivedAt: Date.now(), guest: false, unseen: false },
  };
  const [user, channel] = [userOf(person), await loadChannel(services.backbone, address)];
  const timeZone = 'zone' in schedule ? schedule.zone : (channel.timeZone ?? 'UTC');
  const options = { user, timeZone, sectors: channel.sectors, signal };
  const files = new Map<string, string>();
  const fleeting = { ...services, settings: { ...services.settings, SHIPPY_HISTORY_DAYS: RAW_RESULT_DAYS } };
  // Fixed commands leave nothing behind in a sandbox, so one owner's runs share theirs. A model's run has its own.
  const workbench =
    subject.type === 'question'
      ? createWorkbench(services, { ...options, files, session: id })
      : createWorkbench(fleeting, { ...options, files, session: subscription.kind });
  const language = channel.language ?? subscription.language;
  const session = { files: [], private: false };
  return { services, request, user, session, channel, language, timeZone, now: services.now(), workbench };
}

async function outcomeOf(turn: Turn, subscription: Subscription, { dueAt }: Run, claim: Claim): Promise<RunOutcome> {
  const { kind, subject } = subscription;
  try {
    if (claim.attempt > MAX_ATTEMPTS) throw new Error('Every worker that took this run has died.');
    const isAlert = kind === 'alert' && subject.type !== 'question';
    return await (isAlert ? checkAlert(turn, subscription, subject) : makeDigest(turn, subscription, dueAt));
  } catch (err) {
    if (claim.signal.aborted || (claim.attempt < MAX_FAULTS && !(err instanceof OutOfTime))) throw err;
    turn.services.backbone.log.error({ err, request: turn.request.id }, `a ${kind} failed`);
    turn.workbench.runs.length = 0;
    return (kind === 'alert' ? blindOutcome : uncheckedOutcome)(turn, subscription, say(PHRASES.fault, turn.language));
  }
}

/** All that an answered question would store and queue, held back so that a run's posts go in one commit. */
async function effectsOf(turn: Turn, subscription: Subscription, run: Run, post: Post): Promise<Effects> {
  const { backbone } = turn.services;
  const { reply: id, under, response, told } = post;
  const threadKey = subscription.threadKey ?? under?.reply ?? id;
  const request = { ...turn.request, id, threadKey, address: under?.thread ?? turn.request.address };
  const isMain = id === turn.request.id;
  const runs = isMain ? turn.workbench.runs : [];
  const session = await loadSession(backbone.store, sessionOf(request));
  for (const each of runs) {
    if (each.tool === 'skylight' && each.outcome.type === 'result' && each.stored) {
      session.files.push([each.outcome.summary.file, each.stored]);
    }
  }
  const effects: Effects = { writes: dispatchWrites(backbone, id, { told, run }), handovers: [] };
  await conclude(
    { ...turn, request, session, workbench: { ...turn.workbench, runs } },
    { readers: 'anyone', ...response, consent: { outsiders: subscription.audience.outsiders } },
    `[${labelOf(subscription, 'en')}] ${describeSubject(subscription.subject, 'en')}`,
    {
      async commit({ writes = [], handovers = [] } = {}) {
        effects.writes.push(...writes);
        effects.handovers.push(...handovers);
        return true;
      },
    },
  );
  return effects;
}

/** Runs one due time. Its posts are queued in the same fenced step that moves the due time on, and so exactly once. */
export async function runDue(services: Services, run: Run, claim: Claim): Promise<void> {
  const { backbone, timetable, halts, metrics, settings } = services;
  const isStillDue = async (): Promise<boolean> => (await timetable.dueAt(run.key)) === run.dueAt;
  const subscription = (await isStillDue()) && (await loadSubscription(backbone, run.key));
  if (!subscription) return;
  const turn = await beginTurn(services, subscription, run, claim.signal);
  const { posts, health } = await outcomeOf(turn, subscription, run, claim);
  const { usage } = turn.workbench;
  metrics.modelUsed({ usage, dollars: dollarsOf(usage, settings), grounding: posts[0]?.response.grounding });
  const effects = await Promise.all(posts.map((post) => effectsOf(turn, subscription, run, post)));
  await turn.workbench.saved();
  await changeRoster(
    services,
    conversationIn(run.key),
    async (roster) => {
      // It may have been paused or removed while it ran.
      const current = (await isStillDue()) ? findIn(roster, run.key) : undefined;
      Object.assign(current?.health ?? {}, health, { lastPost: posts[0]?.reply });
      return current;
    },
    async (writes, current) =>
      current &&
      claim.commit({
        writes: [
          ...writes,
          ...timetable.advanceWrites(run.key, current.schedule, turn.now),
          ...effects.flatMap((each) => each.writes),
        ],
        handovers: effects.flatMap((each) => each.handovers),
      }),
  );
  // `forget` may have finished while this run was still storing results.
  if (await halts.isForgotten(turn.request)) await backbone.store.eraseOwnedBy(turn.user);
}
