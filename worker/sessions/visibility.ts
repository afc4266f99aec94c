import type { Audience, Request } from '../../core/request.ts';
import type { Failure } from '../../skylight/errors.ts';
import type { ToolRun } from '../answer/tool-run.ts';
import { type Channel, openAreaOf } from '../channels/channel.ts';
import type { Response } from './turn.ts';

/** A stored region's id begins with its kind, as `eez:8423` does. An AOI's is Skylight's own. */
export function namesAnAoi({ code, candidates = [] }: Failure): boolean {
  return code.endsWith('_area') && candidates.some(({ id }) => !/^[a-z-]+:/.test(id));
}

/** Whether a run shows something that belongs to one Skylight account, and that its owner has not opened to the channel. */
export function revealsAccount(run: ToolRun, channel: Channel, audience: Audience): boolean {
  if (run.tool !== 'skylight' || run.outcome.type === 'help') return false;
  const { outcome } = run;
  if (outcome.type === 'failure') return namesAnAoi(outcome.failure);
  if (!outcome.summary.private) return false;
  const zones = outcome.summary.area?.zones ?? [];
  const area = openAreaOf(channel, audience);
  return !(area?.private && zones.length > 0 && zones.every(({ id }) => area.flags.includes(id)));
}

/**
 * A targeted message in Teams, whose reply only its sender sees. It is a private turn beside their session and leaves
 * no trace in it, since a chat is one thread and would otherwise be private for good.
 */
export function isAside({ unseen, address }: Request): boolean {
  return unseen && address.platform === 'teams';
}

export function visibilityOf(
  readers: Response['readers'],
  audience: Audience,
  isPrivateSession: boolean,
): 'conversation' | 'asker' {
  if (audience.kind === 'direct' || readers === 'anyone') return 'conversation';
  return readers === 'asker' || isPrivateSession || audience.kind !== 'internal' ? 'asker' : 'conversation';
}
