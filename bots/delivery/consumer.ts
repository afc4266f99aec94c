import pLimit, { type LimitFunction } from 'p-limit';
import { type Answer, notice } from '../../core/answer.ts';
import { digest } from '../../core/digest.ts';
import type { Claim, Consumer, Handover } from '../../core/lanes.ts';
import { say } from '../../core/language.ts';
import type { Receipt, Reply } from '../../core/reply.ts';
import { tenantOf } from '../../core/request.ts';
import type { Platforms } from '../intake.ts';
import { PHRASES } from '../phrases.ts';
import { beginErrand, type Errand, type Surroundings } from './errand.ts';
import { contentsWrites, type Entry, entryWrites, readContents } from './ledger.ts';
import { placeAnswer, placeholder, placeUnasked, unlessRefused } from './placement.ts';
import { addFiles, whisper } from './present.ts';
import { makeSafe } from './safe-text.ts';

/** A reply that waits out a rate limit or an outage keeps its place, so each tenant has places of its own. */
const PLACES_PER_TENANT = 200;
const CONCURRENCY = 10_000;
/** A reply that fails this often, and not by the platform's doing, would otherwise block its lane for good. */
const MAX_ATTEMPTS = 10;

type StepOf<Type> = Extract<Reply['step'], { type: Type }>;

/** Shared by all processes, as the platforms' limits are. */
async function maySpendUpdate({ backbone: { redis, prefix }, platform, reply }: Errand): Promise<boolean> {
  const minute = Math.floor(Date.now() / 60_000);
  const key = `${prefix}:progress:${digest(reply.address.platform, reply.address.tenant)}:${minute}`;
  const [spent] = await Promise.all([redis.incr(key), redis.expire(key, 120)]);
  return spent <= platform.progressUpdatesPerMinute;
}

async function showProgress(errand: Errand, { language, text }: StepOf<'progress'>): Promise<void> {
  const { entry, reply, platform } = errand;
  if (entry.answered) return;
  const buttons: Answer['buttons'] = [{ action: 'stop', label: say(PHRASES.stop, language) }];
  const answer = makeSafe({ ...notice(language, text ?? say(PHRASES.working, language)), buttons }, errand.mayLink);
  const { here } = entry;
  if (!here) await placeholder(errand, 'here', reply.address, answer);
  else if (text !== undefined && errand.claim.behind === 0 && (await maySpendUpdate(errand))) {
    await errand.send(() => platform.update(here, { reply: reply.id, answer }), []);
  }
}

function receipts({ backbone }: Surroundings, reply: Reply, outcome: Receipt['outcome'], entry?: Entry): Handover[] {
  if (reply.step.type !== 'answer' || !reply.step.consent) return [];
  const thread = outcome === 'delivered' ? (entry?.here ?? entry?.direct)?.thread : undefined;
  return [backbone.receipts.handover(reply.id, { reply: reply.id, outcome, thread })];
}

async function showAnswer(errand: Errand, step: StepOf<'answer'>): Promise<void> {
  const { entry, reply, claim } = errand;
  const { store, log } = errand.backbone;
  if (entry.answered) return void (await claim.commit({ handovers: receipts(errand, reply, 'delivered', entry) }));
  const placed = await (step.consent ? placeUnasked(errand, step, step.consent.outsiders) : placeAnswer(errand, step));
  if (typeof placed !== 'object') {
    log.error({ reply: reply.id, outcome: placed }, 'an answer was not delivered');
    return void (await claim.commit({ handovers: receipts(errand, reply, placed ?? 'failed') }));
  }
  entry.answered = placed.place;
  const kept = step.passing ? [] : contentsWrites(store, reply, placed.contents);
  await claim.commit({
    writes: [...entryWrites(store, reply.id, entry), ...kept],
    handovers: receipts(errand, reply, 'delivered', entry),
  });
}

async function showFiles(errand: Errand, { files }: StepOf<'files'>): Promise<void> {
  const { entry, reply } = errand;
  const { store } = errand.backbone;
  const before = entry.answered && (await readContents(store, reply));
  if (!entry.answered || !before) return;
  const fresh = files.filter((file) => !before.files.some(({ id }) => id === file.id));
  if (fresh.length === 0) return;
  const contents = { answer: before.answer, files: [...before.files, ...fresh] };
  const posted = entry.answered === 'whisper' ? undefined : entry[entry.answered];
  if (posted) await addFiles(errand, posted, contents, fresh);
  else await whisper(errand, { answer: notice(before.answer.language), files: fresh });
  await errand.claim.commit({ writes: contentsWrites(store, reply, contents) });
}

export function consumeReplies(surroundings: Surroundings, platforms: Platforms): Consumer {
  const places = new Map<string, LimitFunction>();
  function placesOf(tenant: string): LimitFunction {
    const limit = places.get(tenant) ?? pLimit(PLACES_PER_TENANT);
    places.set(tenant, limit);
    return limit;
  }

  async function deliver(reply: Reply, claim: Claim): Promise<void> {
    claim.signal.throwIfAborted();
    const platform = platforms[reply.address.platform];
    if (!platform) throw new Error(`This process is not set up for ${reply.address.platform}.`);
    const errand = await beginErrand(surroundings, platform, reply, claim);
    const { step } = reply;
    if (step.type === 'answer') return showAnswer(errand, step);
    await unlessRefused(errand, step.type === 'files' ? showFiles(errand, step) : showProgress(errand, step));
  }

  return surroundings.backbone.replies.consume(CONCURRENCY, (reply, claim) =>
    placesOf(tenantOf(reply))(deliver, reply, claim).catch(async (err) => {
      if (claim.attempt < MAX_ATTEMPTS || claim.signal.aborted) throw err;
      surroundings.backbone.log.error({ err, reply: reply.id }, 'gave up on a reply');
      await claim.commit({ handovers: receipts(surroundings, reply, 'failed') });
    }),
  );
}
