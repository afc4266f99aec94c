import { setTimeout as sleep } from 'node:timers/promises';
import type { Backbone } from '../../core/backbone.ts';
import type { Claim } from '../../core/lanes.ts';
import type { Reply } from '../../core/reply.ts';
import type { Write } from '../../core/store.ts';
import { type Failure, failedWith, type Platform } from '../platform.ts';
import type { Downloads } from '../web/downloads.ts';
import { type Entry, entryWrites, readEntry } from './ledger.ts';

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 30_000;
const ANSWER_PATIENCE_MS = 24 * 3600_000;
/** A digest or alert that fails is reported, and the next one covers its events. */
const UNASKED_PATIENCE_MS = 10 * 60_000;

const TRANSIENT: Failure[] = ['busy', 'down', 'unanswered'];

export interface Surroundings {
  backbone: Backbone;
  downloads: Downloads;
  mayLink(url: string): boolean;
}

/** One step of one reply, on its way to the platform. */
export interface Errand extends Surroundings {
  reply: Reply;
  platform: Platform;
  claim: Claim;
  entry: Entry;
  /** Makes a platform call, and waits out the given failures. The lane waits too, which keeps its order. */
  send<T>(call: () => Promise<T>, waitOut?: Failure[]): Promise<T>;
  /** Changes the entry durably, ahead of the commit. */
  record(change: Partial<Entry>, alongside?: Write[]): Promise<void>;
}

export async function beginErrand(
  surroundings: Surroundings,
  platform: Platform,
  reply: Reply,
  claim: Claim,
): Promise<Errand> {
  const { store, log } = surroundings.backbone;
  const entry = (await readEntry(store, reply.id)) ?? { threadKey: reply.threadKey, uploads: {} };
  const isUnasked = reply.step.type === 'answer' && reply.step.consent;
  const giveUpAt = Date.now() + (isUnasked ? UNASKED_PATIENCE_MS : ANSWER_PATIENCE_MS);

  async function assertHeld(): Promise<void> {
    if (!(await claim.isHeld())) throw new Error('Another process has taken this reply over.');
  }

  return {
    ...surroundings,
    reply,
    platform,
    claim,
    entry,
    async send(call, waitOut = TRANSIENT) {
      let denials = 0;
      for (let backOffMs = FIRST_WAIT_MS; ; backOffMs = Math.min(backOffMs * 2, LONGEST_WAIT_MS)) {
        claim.signal.throwIfAborted();
        await assertHeld();
        try {
          return await call();
        } catch (err) {
          // Teams now and then denies a message that exists, and believing it at once would double the answer.
          const isDoubted = failedWith(err, 'deleted') && waitOut.length > 0 && denials++ === 0;
          if (!(isDoubted || failedWith(err, ...waitOut)) || Date.now() > giveUpAt) throw err;
          log.warn({ err, reply: reply.id }, 'waiting for the chat platform');
          const waitMs = err.retryAfterMs + backOffMs * (0.5 + Math.random() / 2);
          await sleep(waitMs, undefined, { signal: claim.signal });
        }
      }
    },
    async record(change, alongside = []) {
      await assertHeld();
      await store.apply([...entryWrites(store, reply.id, Object.assign(entry, change)), ...alongside]);
    },
  };
}
