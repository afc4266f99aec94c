import type { Backbone } from '../../core/backbone.ts';
import { digest } from '../../core/digest.ts';
import { type Request, sessionOf, userOf } from '../../core/request.ts';

const REMEMBER_SECONDS = 24 * 3600;
export const EVERYTHING = 'everything';
const FORGOTTEN = 'forgotten';

/** The reason of a signal that fired because its user said `stop`, `logout` or `forget`. */
export class Halted extends Error {}

/** Ends a user's turns on whichever worker they run, and those of their requests that are still queued. */
export interface Halts {
  /** `scope` is a session, a request's id or `EVERYTHING`. Only the requests of the same user that came earlier end. */
  halt(request: Request, scope: string): Promise<void>;
  /** Halts everything, and marks it as forgotten. */
  forget(request: Request): Promise<void>;
  isForgotten(request: Request): Promise<boolean>;
  /** Aborts `controller` with `Halted` when the request is, or has been, halted. An earlier halt is known once `checked`. */
  watch(request: Request, controller: AbortController): { checked: Promise<void>; unwatch(): void };
  close(): void;
}

/** `onForget` is called on every worker, with a digest of the user. */
export async function createHalts({ redis, prefix, log }: Backbone, onForget: (who: string) => void): Promise<Halts> {
  const channel = `${prefix}:halts`;
  const whoOf = (request: Request): string => digest(userOf(request.person));
  const keyOf = (request: Request): string => `${channel}:${whoOf(request)}`;
  const watched = new Map<AbortController, Request>();

  async function isMarked(request: Request, scopes: string[]): Promise<boolean> {
    const times = await redis.hmget(keyOf(request), ...scopes);
    return times.some((time) => Number(time) >= request.receivedAt);
  }

  async function check(request: Request, controller: AbortController): Promise<void> {
    if (await isMarked(request, [EVERYTHING, sessionOf(request), request.id])) controller.abort(new Halted());
  }

  function recheck(who?: string): void {
    for (const [controller, request] of watched) {
      if (who !== undefined && who !== whoOf(request)) continue;
      check(request, controller).catch((error: unknown) => log.warn({ err: error }, 'could not check for a halt'));
    }
  }

  async function mark(request: Request, scopes: string[]): Promise<void> {
    await redis
      .multi()
      .hset(keyOf(request), Object.fromEntries(scopes.map((scope) => [scope, request.receivedAt])))
      .expire(keyOf(request), REMEMBER_SECONDS)
      .publish(channel, `${whoOf(request)} ${scopes.at(-1)}`)
      .exec();
  }

  // A message sent while the connection was down is lost, so everything is checked again when it is back.
  const subscriber = redis.duplicate().on('error', () => {});
  subscriber.on('ready', () => recheck());
  subscriber.on('message', (_channel, message) => {
    const [who = '', scope] = message.split(' ');
    recheck(who);
    if (scope === FORGOTTEN) onForget(who);
  });
  await subscriber.subscribe(channel);

  return {
    halt: (request, scope) => mark(request, [scope]),
    forget: (request) => mark(request, [EVERYTHING, FORGOTTEN]),
    isForgotten: (request) => isMarked(request, [FORGOTTEN]),
    watch(request, controller) {
      watched.set(controller, request);
      return { checked: check(request, controller), unwatch: () => watched.delete(controller) };
    },
    close: () => subscriber.disconnect(),
  };
}
