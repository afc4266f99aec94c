import { notice } from '../../core/answer.ts';
import { digest } from '../../core/digest.ts';
import type { Claim } from '../../core/lanes.ts';
import { say } from '../../core/language.ts';
import { type Request, sessionOf, userOf } from '../../core/request.ts';
import { mentionsDistress } from '../../core/urgency.ts';
import { detectLanguage } from '../answer/language.ts';
import type { AuditRecord } from '../audit.ts';
import { loadChannel } from '../channels/channel.ts';
import { SandboxError } from '../sandboxes/agent-link.ts';
import type { Services } from '../services.ts';
import { conclude, concludeWithRemark } from './conclude.ts';
import { pointToRescue } from './distress.ts';
import { Halted } from './halts.ts';
import { refusalOf } from './limits.ts';
import { PHRASES } from './phrases.ts';
import { createProgress, type Progress } from './progress.ts';
import { remark, withoutProse } from './report.ts';
import { loadSession } from './session.ts';
import type { Response, Turn } from './turn.ts';
import { isAside } from './visibility.ts';
import { createWorkbench, OutOfTime } from './workbench.ts';

/** After this many workers have died on one request, it is more likely the cause than the victim. */
const MAX_ATTEMPTS = 8;

export type Responder = (turn: Turn) => Promise<Response>;

function questionOf({ content }: Request, longest: number): string {
  return content.type === 'text' ? content.text.slice(0, longest) : `[${content.action}]`;
}

function responseToFault(turn: Turn, error: unknown): Response {
  if (error instanceof Halted) return remark(turn, PHRASES.stopped);
  if (error instanceof OutOfTime) return withoutProse(turn, say(PHRASES.outOfTime, turn.language));
  turn.services.backbone.log.error({ err: error, request: turn.request.id }, 'a turn failed');
  return withoutProse(turn, say(error instanceof SandboxError ? PHRASES.sandboxFailed : PHRASES.fault, turn.language));
}

/** Gives the request exactly one reply, whatever `respond` does. It throws only to hand the request back. */
export async function takeTurn(
  services: Services,
  request: Request,
  claim: Claim,
  respond: Responder,
): Promise<AuditRecord | undefined> {
  const { backbone, halts, settings } = services;
  const { address, person } = request;
  const [user, lane] = [userOf(person), sessionOf(request)];
  const question = questionOf(request, settings.SHIPPY_MAX_QUESTION_CHARACTERS);
  if (claim.attempt > MAX_ATTEMPTS) {
    const language = request.language ?? 'en';
    await concludeWithRemark(services, request, claim, { question, phrase: PHRASES.fault, language });
    return undefined;
  }

  const halted = new AbortController();
  const signal = AbortSignal.any([claim.signal, halted.signal]);
  const { checked, unwatch } = halts.watch(request, halted);
  let progress: Progress | undefined;
  try {
    const [session, channel] = await Promise.all([
      loadSession(backbone.store, lane),
      loadChannel(backbone, address),
      checked,
    ]);
    session.private ||= isAside(request);
    const language = session.language ?? channel.language ?? request.language ?? 'en';
    if (mentionsDistress(request)) await pointToRescue(backbone, request, detectLanguage(question) ?? language);

    progress = createProgress(backbone, request, () => turn.language);
    const timeZone = channel.timeZone ?? 'UTC';
    const files = new Map(session.files);
    const workbench = createWorkbench(services, {
      ...{ user, timeZone, sectors: channel.sectors, files, signal },
      session: isAside(request) ? digest(lane, 'aside') : lane,
      onWait: progress.waiting,
      onStart: progress.started,
    });
    const turn: Turn = {
      services,
      request,
      user,
      session,
      channel,
      language,
      timeZone,
      now: services.now(),
      workbench,
    };

    let response: Response;
    try {
      signal.throwIfAborted();
      const refusal = await refusalOf(turn);
      response = refusal
        ? { answer: notice(language, refusal), readers: 'anyone', passing: true }
        : await respond(turn);
      signal.throwIfAborted();
    } catch (error) {
      claim.signal.throwIfAborted();
      response = responseToFault(turn, halted.signal.reason ?? error);
    }
    progress.stop();
    session.files = [...files];
    const record = await conclude(turn, response, question, claim);
    // `forget` may have finished on another worker before this turn's last write.
    const hasWritten = !response.passing || workbench.runs.length > 0;
    if (hasWritten && (await halts.isForgotten(request))) await backbone.store.eraseOwnedBy(user);
    return record;
  } finally {
    progress?.stop();
    unwatch();
  }
}
