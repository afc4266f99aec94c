import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import { upstreamFailed } from './errors.ts';
import { MAX_IN_FLIGHT } from './host.ts';
import { type HttpRequest, request } from './request.ts';

const TIMEOUT_MS = 60_000;
const FAULT_RETRIES = 2;
const THROTTLE_RETRIES = 6;
const FIRST_BACKOFF_MS = 200;
const LONGEST_WAIT_MS = 30_000;

interface Reply {
  status: number;
  /** Undefined when the body is not JSON. */
  body: unknown;
}

/** Resolves with any reply but a 429 or a server fault; those are retried, and then rejected. */
export type Send = (url: string | URL, init: HttpRequest) => Promise<Reply>;

/** Sends read-only requests to one service. After a 429 all of them wait, and fewer go out at a time. */
export function createSender(service: string): Send {
  const limit = pLimit(MAX_IN_FLIGHT);
  let resumeAt = 0;

  const failed = (code: string, what: string) => upstreamFailed(code, `${service} ${what}. Try again shortly.`);

  async function send(url: string | URL, init: HttpRequest): Promise<Reply> {
    const { signal } = init;
    for (let faults = 0, throttles = 0; ; ) {
      while (Date.now() < resumeAt) await sleep(resumeAt - Date.now(), undefined, { signal });
      const reply = await attempt(url, init);
      signal?.throwIfAborted();
      if (reply?.status === 429) {
        const waitMs = Math.max(reply.retryAfterMs, FIRST_BACKOFF_MS * 2 ** throttles);
        if (throttles++ === THROTTLE_RETRIES || waitMs > LONGEST_WAIT_MS) {
          throw failed('rate_limited', 'is limiting requests');
        }
        resumeAt = Math.max(resumeAt, Date.now() + waitMs);
        limit.concurrency = Math.max(1, limit.concurrency - 1);
      } else if (reply && reply.status < 500) {
        return reply;
      } else if (faults === FAULT_RETRIES) {
        throw reply
          ? failed('server_error', `failed with HTTP ${reply.status}`)
          : failed('unreachable', 'did not answer');
      } else {
        await sleep(FIRST_BACKOFF_MS * 2 ** faults++, undefined, { signal });
      }
    }
  }

  return (url, init) => limit(send, url, init);
}

async function attempt(url: string | URL, init: HttpRequest): Promise<(Reply & { retryAfterMs: number }) | undefined> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const signal = init.signal ? AbortSignal.any([init.signal, timeout]) : timeout;
    const { status, headers, body } = await request(url, { ...init, signal }, jsonOf);
    const retryAfter = String(headers['retry-after'] ?? 0);
    const retryAfterMs = Number(retryAfter) * 1000 || Date.parse(retryAfter) - Date.now() || 0;
    return { status, body, retryAfterMs };
  } catch {
    return undefined;
  }
}

function jsonOf(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
