import { digest } from '../../core/digest.ts';
import { say } from '../../core/language.ts';
import type { Write } from '../../core/store.ts';
import { costOf, type Usage } from '../broker/usage.ts';
import type { WorkerSettings } from '../settings.ts';
import { PHRASES } from './phrases.ts';
import type { Turn } from './turn.ts';

/** One key for the user and one for their tenant. */
function keysOf({ services, request, user }: Turn, what: string): [user: string, tenant: string] {
  const key = (...who: string[]): string => `${services.backbone.prefix}:limit:${what}:${digest(...who)}`;
  return [key(user), key(request.person.platform, request.person.tenant)];
}

const spendKeys = (turn: Turn): [string, string] => keysOf(turn, `spend:${new Date().toISOString().slice(0, 10)}`);

/**
 * Gives a request a place among those of its minute, which it keeps when it is tried again. ARGV is its id and each
 * key's limit. Returns the number of the first key that is over, and takes no place in those after it.
 */
const FIRST_OVER = `
for at, key in ipairs(KEYS) do
  redis.call('HSETNX', key, ARGV[1], redis.call('HLEN', key) + 1)
  redis.call('EXPIRE', key, 3600)
  if tonumber(redis.call('HGET', key, ARGV[1])) > tonumber(ARGV[at + 1]) then return at end
end`;

/** Why the request is refused for its size or rate, if it is. */
export async function refusalOf(turn: Turn): Promise<string | undefined> {
  const { request, language } = turn;
  const { settings, backbone } = turn.services;
  const longest = settings.SHIPPY_MAX_QUESTION_CHARACTERS;
  if (request.content.type === 'text' && request.content.text.length > longest) {
    return say(PHRASES.tooLong, language, { limit: longest });
  }
  const [userKey, tenantKey] = keysOf(turn, `rate:${Math.floor(request.receivedAt / 60_000)}`);
  // The user first, so that one person's refused flood uses up none of their colleagues' share.
  const { SHIPPY_USER_QUESTIONS_PER_MINUTE: own, SHIPPY_TENANT_QUESTIONS_PER_MINUTE: shared } = settings;
  const over = await backbone.redis.eval(FIRST_OVER, 2, userKey, tenantKey, request.id, own, shared);
  if (over === 1) return say(PHRASES.userRate, language, { limit: own });
  if (over === 2) return say(PHRASES.tenantRate, language, { limit: shared });
  return undefined;
}

export async function isOverBudget(turn: Turn): Promise<boolean> {
  const { settings, backbone } = turn.services;
  const [user, tenant] = await backbone.redis.mget(spendKeys(turn));
  return (
    Number(user) >= settings.SHIPPY_USER_DOLLARS_PER_DAY || Number(tenant) >= settings.SHIPPY_TENANT_DOLLARS_PER_DAY
  );
}

export function dollarsOf(usage: Usage, settings: WorkerSettings): number {
  const { SHIPPY_INPUT_DOLLARS_PER_MILLION: input, SHIPPY_OUTPUT_DOLLARS_PER_MILLION: output } = settings;
  return costOf(usage, { input, output });
}

export function spendWrites(turn: Turn): Write[] {
  const dollars = dollarsOf(turn.workbench.usage, turn.services.settings);
  if (dollars === 0) return [];
  return spendKeys(turn).flatMap((key): Write[] => [
    ['INCRBYFLOAT', key, dollars.toFixed(8)],
    ['EXPIRE', key, 2 * 24 * 3600],
  ]);
}
