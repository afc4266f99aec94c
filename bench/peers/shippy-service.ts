import { setTimeout as sleep } from 'node:timers/promises';
import { within } from '../../bots/deadline.ts';
import { deferred } from '../../worker/waiting.ts';
import { repeat } from '../rig/figures.ts';
import { cpuMs } from '../rig/usage.ts';
import { ANSWER, answered, mapped, PATIENCE_MS, QUESTION, signInPeople, withPanama } from './question.ts';

export const BURST = { sessions: 200, withinMs: 2000, modelMs: 2000 };
const KILLS = 3;
const QUESTIONS_PER_KILL = 5;
/** By then the map's thread has ended and V8 has compacted the heaps, each of which happens once after an answer. */
const SETTLING_MS = 75_000;
const IDLE_MS = 60_000;

export interface Burst {
  lost: number;
  /** Turns that began more than once. */
  repeated: number;
  slowestAcknowledgementMs: number;
  lastAnswerMs: number;
}

export function measureBurst(): Promise<Burst> {
  const begun: string[] = [];
  function think(question?: string): Promise<void> {
    if (question) begun.push(/asks (\w+)/.exec(question)?.[1] ?? '');
    return sleep(BURST.modelMs);
  }
  return withPanama({ think }, async (deployment) => {
    const { slack } = deployment;
    const users = await signInPeople(deployment, BURST.sessions);
    await deployment.start('serve');
    const started = performance.now();
    const acknowledgements = await Promise.all(
      users.map(async (user, index) => {
        // Counted from when it was due, so that a late start of this timer hides nothing.
        const due = (index * BURST.withinMs) / BURST.sessions;
        await sleep(due - (performance.now() - started));
        const { status } = await slack.mention(`${QUESTION}, asks ${user}`, { user });
        return status === 200 ? performance.now() - started - due : Number.POSITIVE_INFINITY;
      }),
    );
    const threads = (): number =>
      new Set(slack.messages.filter(({ text }) => text.includes(ANSWER)).map(({ thread }) => thread)).size;
    // A question is lost only if answers have stopped coming without it.
    for (let before = -1; before < threads() && threads() < BURST.sessions; ) {
      before = threads();
      const another = slack.until(() => threads() > before);
      await within(PATIENCE_MS, another).catch(() => {});
    }
    return {
      lost: BURST.sessions - threads(),
      repeated: begun.length - new Set(begun).size,
      slowestAcknowledgementMs: Math.max(...acknowledgements),
      lastAnswerMs: performance.now() - started,
    };
  });
}

/** The longest time from killing a worker, whose questions are with the model, to another having answered them all. */
export function measureRecovery(): Promise<number> {
  let hold: { left: number; full: ReturnType<typeof deferred<void>> };
  async function think(): Promise<void> {
    if (hold.left === 0) return;
    if (--hold.left === 0) hold.full.resolve();
    await new Promise(() => {});
  }
  return withPanama({ think }, async (deployment) => {
    const users = await signInPeople(deployment, QUESTIONS_PER_KILL);
    let [worker] = await Promise.all([deployment.start('worker'), deployment.start('bots')]);
    const times = await repeat(KILLS, async (kill) => {
      hold = { left: users.length, full: deferred() };
      const questions = await Promise.all(users.map((user) => deployment.slack.mention(QUESTION, { user })));
      await within(PATIENCE_MS, hold.full.promise);
      const doomed = worker;
      worker = await deployment.start('worker');
      const killed = performance.now();
      await doomed.stop('SIGKILL');
      await Promise.all(questions.map((sent) => answered(deployment, sent)));
      const ms = performance.now() - killed;
      await mapped(deployment, (kill + 1) * users.length);
      return ms;
    });
    return Math.max(...times);
  });
}

/** The share of one core that `shippy serve` and its sandboxes use after an answer: at first, and once at rest. */
export function measureIdle(): Promise<{ settling: number; resting: number }> {
  return withPanama({}, async (deployment) => {
    const [user] = await signInPeople(deployment, 1);
    const { pid } = (await deployment.start('serve')).child;
    await answered(deployment, await deployment.slack.mention(QUESTION, { user }));
    await mapped(deployment, 1);
    async function shareOver(ms: number): Promise<number> {
      const before = cpuMs(pid);
      await sleep(ms);
      return (cpuMs(pid) - before) / ms;
    }
    return { settling: await shareOver(SETTLING_MS), resting: await shareOver(IDLE_MS) };
  });
}
