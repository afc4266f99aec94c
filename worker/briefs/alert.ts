import { asGrounds, type Block, note, notice, paragraph, warning } from '../../core/answer.ts';
import { digest } from '../../core/digest.ts';
import { say } from '../../core/language.ts';
import { conversationOf } from '../../core/request.ts';
import type { EventRecord } from '../../skylight/events/record.ts';
import { mmsisOf } from '../../skylight/events/tally.ts';
import { groupBy } from '../../skylight/group-by.ts';
import { HOUR_MS } from '../../skylight/time/units.ts';
import { evidenceNotes } from '../answer/evidence.ts';
import { formatTime } from '../answer/format-time.ts';
import type { Response, Turn } from '../sessions/turn.ts';
import { BRIEF_PHRASES as PHRASES } from './brief-phrases.ts';
import { causeOf } from './compose.ts';
import { describeSubject, labelOf, ownerOf } from './describe.ts';
import { changeLedger, loadLedger, record, release, type Tidings } from './ledger.ts';
import { keepNews, newsBlocks, newsOf } from './news.ts';
import type { Post, RunOutcome } from './post.ts';
import { correctionBlocks } from './sections.ts';
import type { Subject, Subscription } from './subscriptions.ts';
import { type Changes, type Plan, survey } from './survey.ts';
import { loadWatchList } from './watch-list.ts';

export const ALERT_MINUTES = 5;
/** Between thorough checks, an alert reads only what Skylight has changed since a little before the last check. */
const THOROUGH_EVERY_MS = HOUR_MS;
const OVERLAP_MS = 15 * 60_000;
const BLIND_AFTER_MS = 30 * 60_000;

const responseOf = ({ language }: Turn, blocks: Block[]): Response => ({ answer: { ...notice(language), blocks } });

/** One post for all that is new, and one in the thread of each earlier alert that needs correcting. */
function divide(tidings: Tidings): Tidings[] {
  const byAlert = [...groupBy(tidings.corrections, ({ entry }) => [entry.reply])];
  return [
    { ...tidings, corrections: [] },
    ...byAlert.map(([original, corrections]) => {
      return { ...tidings, reply: `${tidings.reply}-${original.slice(0, 12)}`, briefed: [], covers: [], corrections };
    }),
  ];
}

/** Says once that the alert cannot check, when that has lasted. */
export function blindOutcome(turn: Turn, alert: Subscription, cause: string): RunOutcome {
  const { language, now, request } = turn;
  const { checkedAt = alert.madeAt, toldBlind } = alert.health;
  if (toldBlind || now.getTime() - checkedAt < BLIND_AFTER_MS) return { posts: [] };
  const values = { label: labelOf(alert, language), time: formatTime(new Date(checkedAt), turn) };
  const blocks = [warning(say(PHRASES.blind, language, values), cause), note(describeSubject(alert.subject, language))];
  return { posts: [{ reply: request.id, response: responseOf(turn, blocks) }], health: { toldBlind: true } };
}

async function correctionPosts(turn: Turn, ledger: string, corrections: Tidings[]): Promise<Post[]> {
  if (corrections.length === 0) return [];
  const { threads } = await loadLedger(turn.services.backbone, ledger);
  return corrections.map((tidings) => {
    const original = tidings.corrections[0]?.entry.reply ?? '';
    const thread = threads[original];
    const blocks = [
      paragraph(say(PHRASES.correction, turn.language)),
      ...correctionBlocks(tidings.corrections, Infinity, turn),
    ];
    const under = thread && { reply: original, thread };
    return { reply: tidings.reply, under, response: responseOf(turn, blocks), told: { ledger, tidings } };
  });
}

async function burst(turn: Turn, alert: Subscription, found: Changes, framing: Parameters<typeof newsOf>[1]) {
  const { language } = turn;
  // An alert is posted when its event appears, so none is late.
  const news = newsOf({ ...found, fresh: found.fresh.map((event) => ({ ...event, late: false })) }, framing);
  const title = `${labelOf(alert, language)} · ${describeSubject(alert.subject, language)}`;
  const blocks: Block[] = [
    { type: 'paragraph', line: [{ text: title, style: 'bold' }] },
    ...(found.summary.complete ? [] : [asGrounds(warning(say(PHRASES.partial, language)))]),
    ...newsBlocks(news, turn, 'found'),
    ...evidenceNotes([{ ...news.summary, window: undefined }], turn),
  ];
  return { ...(await keepNews(turn, news)), ...responseOf(turn, blocks) };
}

/** A conversation's alerts share one ledger, so that an event which two of them match is posted once. */
export async function checkAlert(
  turn: Turn,
  alert: Subscription,
  { type, area, kinds }: Exclude<Subject, { type: 'question' }>,
): Promise<RunOutcome> {
  const { services, request, language } = turn;
  const { backbone, settings } = services;
  const now = turn.now.getTime();
  const { checkedAt = alert.madeAt, thoroughAt = 0, toldBlind } = alert.health;
  const list = await loadWatchList(backbone, alert.address);
  const watchedSince = new Map(list.map(({ mmsi, addedAt }) => [mmsi, addedAt]));
  const watched = [...watchedSince.keys()];
  if (type === 'watched' && watched.length === 0) return { posts: [], health: { checkedAt: now } };

  const ledger = digest(conversationOf(alert.address), 'alerts');
  const isThorough = now - thoroughAt >= THOROUGH_EVERY_MS;
  const isWatched = (event: EventRecord): boolean =>
    mmsisOf(event).some((mmsi) => Date.parse(event.createdAt) >= Date.parse(watchedSince.get(mmsi) ?? ''));
  const plan: Plan = {
    kinds,
    divide,
    flags: [...(area?.flags ?? []), ...(type === 'watched' ? ['--mmsi', watched.join()] : [])],
    markPrefix: `${alert.number}:`,
    firstMark: { opened: alert.madeAt, floor: alert.madeAt },
    updatedSince: isThorough ? undefined : checkedAt - OVERLAP_MS,
    wants: type === 'watched' ? isWatched : undefined,
    withLedger: (change) => changeLedger(backbone, ledger, change),
  };
  const { found } = await survey(turn, plan);
  if ('failure' in found) return blindOutcome(turn, alert, causeOf(found.failure, ownerOf(alert), turn));

  const [tidings, ...corrections] = found.posts;
  const posts = await correctionPosts(turn, ledger, corrections);
  if (tidings && found.fresh.length > 0) {
    const coverage = { status: 'unknown' as const, sensors: [] };
    const framing = { kinds, watched, coverage, since: checkedAt, appUrl: settings.SKYLIGHT_APP_URL };
    posts.unshift({ reply: request.id, response: await burst(turn, alert, found, framing), told: { ledger, tidings } });
  } else if (tidings) {
    // With nothing to post there is no receipt to wait for.
    await plan.withLedger((held) => [release(held, tidings.reply), record(held, tidings)]);
  }

  const status = (post: Post): Post => ({ ...post, reply: `${request.id}-status` });
  if (!found.summary.complete) {
    const blind = blindOutcome(turn, alert, say(PHRASES.skylightDown, language));
    return { ...blind, posts: [...blind.posts.map(status), ...posts] };
  }
  if (toldBlind) {
    const text = say(PHRASES.recovered, language, { label: labelOf(alert, language), n: found.fresh.length });
    posts.unshift(status({ reply: request.id, response: responseOf(turn, [paragraph(text)]) }));
  }
  return { posts, health: { checkedAt: now, toldBlind: false, ...(isThorough && { thoroughAt: now }) } };
}
