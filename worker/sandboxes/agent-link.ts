import { type Frame, readFrames, writeFrame } from '../../core/frames.ts';
import { type ReplyHead, type RequestHead, ROUTES, requestHeadSchema, type Task } from '../../core/task.ts';
import { deferred, unlessAborted } from '../waiting.ts';
import type { Sandbox } from './driver.ts';

const MAX_FILE_BYTES = 256 << 20;
const MAX_JSON_BYTES = 8 << 20;
const MAX_BYTES_PER_TASK = 512 << 20;
const MAX_REQUESTS_PER_TASK = 20_000;
const MAX_OPEN_REQUESTS = 32;

export interface BrokerRequest {
  method: string;
  path: string;
  body: Buffer;
  /** Fires when the task ends. */
  signal: AbortSignal;
}

export interface BrokerResponse {
  status: number;
  body: Uint8Array | string;
}

const REFUSED: BrokerResponse = { status: 403, body: '' };

/** Answers a sandbox's requests for the length of one task. Nothing that it is given can be trusted. */
export type Broker = (request: BrokerRequest) => Promise<BrokerResponse>;

/** The sandbox died, broke the protocol or flooded its channel. */
export class SandboxError extends Error {}

/** The worker's end of a sandbox's channel. */
export interface AgentLink {
  /** Resolves once the agent asks for its first task. */
  ready: Promise<void>;
  /** Resolves with the agent's report, unchecked. When it rejects, the sandbox has been destroyed. */
  run(task: Task, broker: Broker, signal: AbortSignal): Promise<unknown>;
  ended: Promise<string>;
  destroy(): Promise<void>;
}

interface Running {
  broker: Broker;
  signal: AbortSignal;
  finish(report: unknown): void;
}

export function linkTo(sandbox: Sandbox): AgentLink {
  let running: Running | undefined;
  let used = { bytes: 0, requests: 0 };
  let asking = deferred<RequestHead>();
  const broken = new AbortController();

  function destroy(reason: unknown = new SandboxError('The sandbox was destroyed.')): Promise<void> {
    broken.abort(reason);
    return sandbox.destroy();
  }
  void sandbox.ended.then((stderr) => destroy(new SandboxError('The sandbox ended.', { cause: stderr })));

  function admit(unchecked: unknown, bodyBytes: number): RequestHead {
    const head = requestHeadSchema.parse(unchecked);
    used = { bytes: used.bytes + bodyBytes, requests: used.requests + 1 };
    if (bodyBytes > (head.method === 'PUT' ? MAX_FILE_BYTES : MAX_JSON_BYTES))
      throw new SandboxError('The sandbox sent too much.');
    if (used.bytes > MAX_BYTES_PER_TASK) throw new SandboxError('The sandbox flooded its channel.');
    if (used.requests > MAX_REQUESTS_PER_TASK) throw new SandboxError('The sandbox sent too many requests.');
    return head;
  }

  const reply = ({ id }: RequestHead, { status, body }: BrokerResponse): Promise<void> =>
    writeFrame(sandbox.channel, { id, status } satisfies ReplyHead, body);

  async function answer({ head, body }: Frame<RequestHead>): Promise<void> {
    const { method, path } = head;
    if (path === ROUTES.task) return asking.resolve(head);
    const task = running;
    if (!task) return reply(head, REFUSED);
    if (path === ROUTES.report) {
      task.finish(JSON.parse(body.toString()));
      return reply(head, { status: 200, body: '' });
    }
    const response = await task.broker({ method, path, body, signal: task.signal }).catch((error: unknown) => {
      if (!task.signal.aborted) throw error;
      return REFUSED;
    });
    return reply(head, response);
  }

  const breakOff = (cause: unknown): Promise<void> =>
    destroy(cause instanceof SandboxError ? cause : new SandboxError('The channel broke.', { cause }));

  /** A request stays open until its reply is written, so a sandbox that does not read cannot pile replies up here. */
  async function serve(): Promise<void> {
    const open = new Set<Promise<unknown>>();
    for await (const request of readFrames(sandbox.channel, admit)) {
      const answering = answer(request)
        .catch(breakOff)
        .finally(() => open.delete(answering));
      if (open.add(answering).size === MAX_OPEN_REQUESTS) await Promise.race(open);
    }
  }
  serve().then(breakOff, breakOff);

  return {
    ready: unlessAborted(asking.promise, broken.signal).then(() => {}),
    ended: sandbox.ended,
    destroy: () => destroy(),
    async run(task, broker, signal) {
      const over = new AbortController();
      const failed = AbortSignal.any([signal, broken.signal]);
      try {
        const request = await unlessAborted(asking.promise, failed);
        asking = deferred();
        const report = deferred<unknown>();
        running = { broker, signal: over.signal, finish: report.resolve };
        used = { bytes: 0, requests: 0 };
        void reply(request, { status: 200, body: JSON.stringify(task) });
        return await unlessAborted(report.promise, failed);
      } catch (error) {
        void destroy();
        throw error;
      } finally {
        running = undefined;
        over.abort();
      }
    },
  };
}
