import { type Answer, note, notice } from '../../core/answer.ts';
import { answerText } from '../../core/answer-text.ts';
import { digest } from '../../core/digest.ts';
import type { Claim, Handover } from '../../core/lanes.ts';
import { type Language, type Phrase, say } from '../../core/language.ts';
import type { Step } from '../../core/reply.ts';
import { type Request, sessionOf } from '../../core/request.ts';
import { summaryOf } from '../answer/tool-run.ts';
import { type AuditRecord, auditWrites, bareRecord } from '../audit.ts';
import type { Services } from '../services.ts';
import { exchangeWrites, threadIds } from './exchanges.ts';
import { exportedFiles } from './export-files.ts';
import { dollarsOf, spendWrites } from './limits.ts';
import { mappedResults } from './maps.ts';
import { PHRASES } from './phrases.ts';
import { buttonsFor } from './report.ts';
import { keepingOf } from './results.ts';
import { sessionWrites } from './session.ts';
import { nameOf, type Response, type Turn } from './turn.ts';
import { isAside, revealsAccount, visibilityOf } from './visibility.ts';

function modelVersionsOf({ services, workbench }: Turn): Record<string, string> {
  const { settings, bundle } = services;
  return workbench.usage.calls > 0 ? { model: settings.SHIPPY_MODEL, ...bundle.versions } : {};
}

/** Adds the buttons, and to a thread's first answer the note that follow-ups need a mention. */
async function dress(turn: Turn, { answer, readers }: Response, shared: boolean): Promise<Answer> {
  const { request, language } = turn;
  const inGroup = request.audience.kind !== 'direct';
  const mayBeFirst = shared && inGroup && !turn.session.transcript?.told.length;
  const isFirst = mayBeFirst && (await threadIds(turn.services.backbone, request.threadKey)).length === 0;
  // Nobody else has seen a slash command.
  const who = nameOf(request.person);
  const asker =
    shared && inGroup && request.unseen && turn.workbench.runs.length > 0
      ? [note(say(PHRASES.askedBy, language, { who }))]
      : [];
  const share =
    !shared && readers !== 'asker' ? [{ action: 'share' as const, label: say(PHRASES.shareButton, language) }] : [];
  return {
    ...answer,
    blocks: [...answer.blocks, ...asker, ...(isFirst ? [note(say(PHRASES.mentionMe, language))] : [])],
    buttons: [...answer.buttons, ...share, ...buttonsFor(turn.workbench.runs, answer.byModel, language)],
  };
}

/**
 * Decides who may see the response, then stores the turn and queues its reply in one step. Returns the audit record,
 * or undefined if another worker had taken the request over.
 */
export async function conclude(
  turn: Turn,
  response: Response,
  question: string,
  claim: Pick<Claim, 'commit'>,
): Promise<AuditRecord | undefined> {
  const { services, request, user, session, workbench, language } = turn;
  const { backbone, settings } = services;
  const { id, address, person, threadKey, audience } = request;
  const { runs, usage } = workbench;
  const { passing = false, consent } = response;
  const lane = sessionOf(request);
  const send = (replyId: string, step: Step): Handover =>
    backbone.replies.handover(lane, { id: replyId, address, person, threadKey, step });

  // What is posted with its owner's consent has been opened to every member, and so closes no session to them.
  const isOpened = consent !== undefined && response.readers === 'anyone';
  const isRevealing = !isOpened && runs.some((run) => revealsAccount(run, turn.channel, audience));
  session.private ||= audience.kind === 'direct' || isRevealing;
  const search = runs.findLast((run) => summaryOf(run)?.command === 'events search');
  // In a chat without threads, a digest would otherwise move the area of whatever its owner asks next.
  const isIntoChat = consent && address.thread === address.conversation;
  if (search?.tool === 'skylight' && !isIntoChat) session.lastSearch = { args: search.args, at: request.receivedAt };
  const visibility = visibilityOf(response.readers, audience, session.private);
  const shared = visibility === 'conversation';
  const answer = passing ? response.answer : await dress(turn, response, shared);
  const files = [...(response.files ?? []), ...(passing ? [] : await exportedFiles(backbone.store, user, workbench))];
  await workbench.saved();

  const handovers = [
    send(id, { type: 'answer', answer, visibility, passing, files, consent }),
    ...(response.handovers ?? []),
  ];
  if (response.announcement && !shared) {
    const step = {
      type: 'answer',
      answer: notice(language, response.announcement),
      visibility: 'conversation',
    } as const;
    handovers.push(send(digest(id, 'announcement'), step));
  }
  const map = response.map ?? { results: mappedResults(runs) };
  if (!passing && map.results.length > 0) {
    handovers.push(services.maps.order({ ...map, reply: { id, address, person, threadKey }, lane, language }));
  }

  const bare = bareRecord(request, question, turn.now);
  const versions = { ...bare.versions, ...modelVersionsOf(turn) };
  const record: AuditRecord = {
    ...bare,
    // A passing remark can hold a sign-in link.
    answer: passing ? '' : answerText(answer),
    visibility,
    commands: runs.flatMap((run) => (run.tool === 'skylight' ? [run.args] : [])),
    scripts: runs.flatMap((run) => (run.tool === 'compute' ? [run.script] : [])),
    versions,
    grounding: response.grounding,
    usage,
    dollars: dollarsOf(usage, settings),
  };
  const keeping = keepingOf(settings, user);
  // A direct conversation can carry a channel thread's key, and nothing said there may reach the channel.
  const isForAll = shared && audience.kind !== 'direct';
  const exchange = {
    ...{ id, user, address, threadKey, question, answer, files, runs, versions, proposal: response.proposal },
    recalled: response.recalled,
    aside: isAside(request),
    shared: isForAll && !consent,
    sharedOnDelivery: isForAll && consent !== undefined,
    questionShared: !request.unseen && audience.kind !== 'direct',
  };
  const writes = [
    ...(passing || exchange.aside ? [] : sessionWrites(backbone.store, lane, session, keeping)),
    ...(passing ? [] : exchangeWrites(backbone, exchange, keeping)),
    ...spendWrites(turn),
    ...auditWrites(backbone.store, settings, record),
    ...(response.writes ?? []),
  ];
  return (await claim.commit({ writes, handovers })) ? record : undefined;
}

/** Replies to a request that gets no turn, and so stores only its audit record. */
export async function concludeWithRemark(
  { backbone, settings, now }: Services,
  request: Request,
  claim: Claim,
  { question, phrase, language }: { question: string; phrase: Phrase; language: Language },
): Promise<void> {
  const { id, address, person, threadKey } = request;
  const answer = notice(language, say(phrase, language));
  const step = { type: 'answer', answer, visibility: 'conversation', passing: true } as const;
  await claim.commit({
    writes: auditWrites(backbone.store, settings, bareRecord(request, question, now())),
    handovers: [backbone.replies.handover(sessionOf(request), { id, address, person, threadKey, step })],
  });
}
