import { isOpenedAoi } from '../../channels/channel.ts';
import { after, type Command, defineCommand } from '../../commands/command.ts';
import type { Response, Turn } from '../../sessions/turn.ts';
import { makeBrief } from '../brief.ts';
import { parseScope, type Scope } from '../grammar.ts';
import { dispatchWrites } from '../ledger.ts';
import { ORDER_PHRASES as PHRASES } from './order-phrases.ts';
import { areaOf, kindsOf, unlessFreeText } from './orders.ts';

const MAX_CHARACTERS = 200;

async function answerBrief(turn: Turn, scope: Scope): Promise<Response> {
  const { request, session, channel, services } = turn;
  const { audience, person } = request;
  const [area, kinds] = [await areaOf(turn, scope.area), kindsOf(scope.kinds)];
  const isOpened = isOpenedAoi(area, channel, audience);
  const usesAccount = area.private || kinds.includes('entries');
  const isOpen = audience.kind === 'internal' && !session.private && (isOpened || !usesAccount);
  const isForAll = audience.kind === 'direct' || isOpen;
  const reader = isForAll ? 'conversation' : request.guest ? 'guest' : 'member';
  const { response, told } = await makeBrief(turn, { area, kinds, reader });
  if (!isForAll) {
    session.private ||= usesAccount && !isOpened;
    return response;
  }
  const writes = dispatchWrites(services.backbone, request.id, { told, asker: person });
  return { ...response, writes, readers: 'anyone', consent: { outsiders: audience.outsiders } };
}

export const brief: Command = defineCommand({
  usage: 'brief | handover [AREA] [KINDS]',
  summary: PHRASES.briefSummary,
  access: 'signed-in',
  parse(text) {
    const typed = after('handover brief|brief (?:me|us)(?: on)?|brief(?:ing)?|hand[ -]?over')(
      text.replace(/[.!?]+$/, ''),
    );
    return typed === undefined || typed.length > MAX_CHARACTERS ? undefined : parseScope(typed);
  },
  run: (scope, turn) => unlessFreeText(turn, answerBrief(turn, scope)),
});
