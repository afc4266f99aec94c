import { type Block, note, paragraph, warning } from '../../../core/answer.ts';
import { type Phrase, say } from '../../../core/language.ts';
import { userOf } from '../../../core/request.ts';
import { formatTime } from '../../answer/format-time.ts';
import { NOT_SET_UP } from '../../answer/warnings.ts';
import { isOpenedAoi, isWithinConsent } from '../../channels/channel.ts';
import { announce } from '../../commands/change.ts';
import { nameOf, type Response, type Turn } from '../../sessions/turn.ts';
import { CATCH_UP_DAYS } from '../compare.ts';
import { commandFor, describeOrder, labelOf, ownerOf } from '../describe.ts';
import { nextDue } from '../schedule.ts';
import { SUBSCRIPTION_PHRASES } from '../subscription-phrases.ts';
import type { Subscription } from '../subscriptions.ts';
import { loadWatchList } from '../watch-list.ts';
import { ORDER_PHRASES as PHRASES } from './order-phrases.ts';
import type { Order } from './orders.ts';

function usesAccount({ subject }: Order): boolean {
  return subject.type !== 'question' && (subject.area?.private === true || subject.kinds.includes('entries'));
}

/** Whether the asker may be told what it does. Its owner's consent covered only those who were there at the time. */
function mayRead({ request, user }: Turn, subscription: Subscription): boolean {
  if (userOf(subscription.owner) === user || isWithinConsent(request.audience, subscription.audience.outsiders))
    return true;
  return !request.guest && !usesAccount(subscription);
}

export function orderText(turn: Turn, subscription: Subscription): string {
  return mayRead(turn, subscription) ? describeOrder(subscription, turn.language) : say(PHRASES.hidden, turn.language);
}

function nextRun({ schedule }: Order, turn: Turn): string[] {
  if (!('zone' in schedule)) return [];
  const time = formatTime(new Date(nextDue(schedule, turn.now.getTime())), { ...turn, timeZone: schedule.zone });
  return [say(PHRASES.nextRun, turn.language, { time })];
}

/** That it is paused, or when it next runs. */
export function standing(subscription: Subscription, turn: Turn): string[] {
  const resume = commandFor(subscription, 'resume');
  return subscription.paused ? [say(PHRASES.paused, turn.language, { resume })] : nextRun(subscription, turn);
}

/** What the person is consenting to. */
function consents(order: Order, { request, language }: Turn): string[] {
  const { kind } = request.audience;
  return [
    kind === 'outsiders' && PHRASES.outsiders,
    kind === 'unknown' && PHRASES.unknownAudience,
    kind !== 'direct' && usesAccount(order) && PHRASES.accountBound,
  ].flatMap((phrase) => (phrase ? say(phrase, language, { who: nameOf(request.person) }) : []));
}

/** Nobody has consented yet, and the model reads it too, so one that names an AOI makes the session private. */
export function previewOf(order: Order, turn: Turn): string {
  const area = order.subject.type === 'question' ? undefined : order.subject.area;
  if (area?.private && !isOpenedAoi(area, turn.channel, turn.request.audience)) turn.session.private = true;
  const what = `${say(SUBSCRIPTION_PHRASES[order.kind], turn.language)} · ${describeOrder(order, turn.language)}.`;
  return [what, ...nextRun(order, turn), ...consents(order, turn)].join(' ');
}

export function announceChange(turn: Turn, phrase: Phrase, subscription: Subscription, more: Block[] = []): Response {
  const values = { label: labelOf(subscription, turn.language), order: orderText(turn, subscription) };
  return announce(turn, phrase, values, more);
}

/** Reads back a subscription that the asker has just set going, with all that could keep it from working. */
export async function confirmation(turn: Turn, phrase: Phrase, subscription: Subscription): Promise<Response> {
  const { services, language, user } = turn;
  const commands = { pause: commandFor(subscription, 'pause'), remove: commandFor(subscription, 'remove') };
  const cannotRenew = (await services.accounts.kindOf(user)) === 'token';
  const followsNobody =
    subscription.subject.type === 'watched' &&
    (await loadWatchList(services.backbone, subscription.address)).length === 0;
  const needsSetUp = subscription.subject.type !== 'question' && subscription.subject.kinds.includes('entries');
  const alertNote = subscription.madeBy === turn.request.id ? PHRASES.alertNote : PHRASES.catchUpNote;
  return announceChange(turn, phrase, subscription, [
    ...standing(subscription, turn).map(paragraph),
    ...consents(subscription, turn).map((text) => warning(text)),
    ...(cannotRenew ? [warning(say(PHRASES.cannotRenew, language, { ...ownerOf(subscription) }))] : []),
    ...(needsSetUp ? [warning(say(NOT_SET_UP, language))] : []),
    ...(followsNobody ? [warning(say(PHRASES.emptyWatchList, language))] : []),
    note(
      say(subscription.kind === 'digest' ? PHRASES.digestNote : alertNote, language, {
        ...commands,
        days: CATCH_UP_DAYS,
      }),
    ),
  ]);
}
