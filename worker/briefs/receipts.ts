import { type Answer, note, notice } from '../../core/answer.ts';
import { digest } from '../../core/digest.ts';
import type { Claim, Handover } from '../../core/lanes.ts';
import { say } from '../../core/language.ts';
import type { Receipt } from '../../core/reply.ts';
import { sessionOf } from '../../core/request.ts';
import type { Write } from '../../core/store.ts';
import { loadChannel } from '../channels/channel.ts';
import type { Services } from '../services.ts';
import { deliveredWrites, loadExchange } from '../sessions/exchanges.ts';
import { commandFor, describeOrder, labelOf, ownerOf } from './describe.ts';
import { changeLedger, type Dispatch, dispatchRecord, loadDispatch, record, release } from './ledger.ts';
import { SUBSCRIPTION_PHRASES as PHRASES } from './subscription-phrases.ts';
import { changeRoster, conversationIn, findIn, type Subscription } from './subscriptions.ts';

/** Pauses a subscription whose post may not or cannot go out, and says so. Those who can read along learn no details. */
async function react(services: Services, subscription: Subscription, { reply, outcome }: Receipt): Promise<Handover[]> {
  const { backbone } = services;
  const { address, owner: person, health } = subscription;
  if (outcome === 'delivered') {
    health.toldUndelivered = false;
    return [];
  }
  // What an alert's lost post carried is found again only by a thorough check.
  health.thoroughAt = undefined;
  health.toldBlind = false;
  if (subscription.paused || (outcome === 'failed' && health.toldUndelivered)) return [];
  if (outcome === 'failed') health.toldUndelivered = true;
  else subscription.paused = outcome;

  const language = (await loadChannel(backbone, address)).language ?? subscription.language;
  const values = { label: labelOf(subscription, language), resume: commandFor(subscription, 'resume') };
  const told = notice(language, say(PHRASES[`told_${outcome}`], language, { ...values, ...ownerOf(subscription) }));
  const detailed = { ...told, blocks: [...told.blocks, note(describeOrder(subscription, language))] };
  const send = (answer: Answer, visibility: 'asker' | 'conversation'): Handover => {
    const id = digest(reply, visibility);
    // With `consent`, a notice that cannot be shown in its own place is shown nowhere else.
    const consent = visibility === 'asker' ? { outsiders: [] } : undefined;
    const step = { type: 'answer', answer, visibility, consent } as const;
    return backbone.replies.handover(id, { id, address, person, threadKey: id, step });
  };
  return [send(detailed, 'asker'), ...(outcome === 'audience_changed' ? [send(told, 'conversation')] : [])];
}

/** A brief that someone asked for is still owed to them when the conversation could not have it. */
async function sendToAsker({ backbone }: Services, id: string, asker: Dispatch['asker']): Promise<Handover[]> {
  const exchange = await loadExchange(backbone, id);
  if (!exchange || !asker) return [];
  const { address, threadKey, answer, files } = exchange;
  const reply = { id, address, person: asker, threadKey };
  const step = { type: 'answer', answer, files, visibility: 'asker' } as const;
  return [backbone.replies.handover(sessionOf(reply), { ...reply, step })];
}

/** Events count as briefed from here on, or become free for the next brief to carry. */
export async function settleReceipt(services: Services, receipt: Receipt, claim: Claim): Promise<void> {
  const { backbone, metrics } = services;
  const dispatch = await loadDispatch(backbone, receipt.reply);
  if (!dispatch) return;
  const { told, run, asker } = dispatch;
  const isDelivered = receipt.outcome === 'delivered';
  if (told) {
    await changeLedger(backbone, told.ledger, (ledger) => {
      release(ledger, receipt.reply);
      if (isDelivered) record(ledger, told.tidings, receipt.thread);
    });
  }
  const done: Write[] = [
    ['DEL', backbone.store.key(dispatchRecord(receipt.reply))],
    ...(isDelivered ? await deliveredWrites(services, receipt.reply) : []),
  ];
  if (!run) {
    const handovers = isDelivered ? [] : await sendToAsker(services, receipt.reply, asker);
    return void (await claim.commit({ writes: done, handovers }));
  }
  await changeRoster(
    services,
    conversationIn(run.key),
    async (roster) => {
      const subscription = findIn(roster, run.key);
      if (isDelivered && subscription?.kind === 'digest') metrics.digestPosted(services.now().getTime() - run.dueAt);
      return subscription ? react(services, subscription, receipt) : [];
    },
    (writes, handovers) => claim.commit({ writes: [...writes, ...done], handovers }),
  );
}
