import { createServer, type Http2ServerRequest, type Http2ServerResponse } from 'node:http2';
import type { Duplex } from 'node:stream';
import { HTTP2_OPTIONS, ROUTES, type Task } from '../../core/task.ts';
import { deferred, unlessAborted } from '../waiting.ts';
import type { Sandbox } from './driver.ts';

const MAX_FILE_BYTES = 256 << 20;
const MAX_JSON_BYTES = 8 << 20;
const MAX_BYTES_PER_TASK = 512 << 20;
const MAX_REQUESTS_PER_TASK = 20_000;
const STALL_CHECK_MS = 500;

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

/** After a malformed frame, Node's HTTP/2 server emits nothing: it only stops reading, with nothing left to write. */
function onStall(channel: Duplex, stalled: () => void): void {
  let watch: NodeJS.Timeout | undefined;
  const stop = (): void => clearInterval(watch);
  channel.on('resume', stop).on('close', stop);
  channel.on('pause', () => {
    let idleChecks = 0;
    stop();
    watch = setInterval(() => {
      idleChecks = channel.writableLength === 0 ? idleChecks + 1 : 0;
      if (idleChecks === 2) stalled();
    }, STALL_CHECK_MS).unref();
  });
}

export function linkTo(sandbox: Sandbox): AgentLink {
  let running: Running | undefined;
  let used = { bytes: 0, requests: 0 };
  let asking = deferred<Http2ServerResponse>();
  const broken = new AbortController();

  function destroy(reason: unknown = new SandboxError('The sandbox was destroyed.')): Promise<void> {
    broken.abort(reason);
    return sandbox.destroy();
  }
  void sandbox.ended.then((stderr) => destroy(new SandboxError('The sandbox ended.', { cause: stderr })));

  async function readBody(request: Http2ServerRequest): Promise<Buffer> {
    const limit = request.method === 'PUT' ? MAX_FILE_BYTES : MAX_JSON_BYTES;
    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of request) {
      size += chunk.length;
      if (size > limit) throw new SandboxError('The sandbox sent too much.');
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  }

  async function answer(request: Http2ServerRequest, response: Http2ServerResponse): Promise<void> {
    if (++used.requests > MAX_REQUESTS_PER_TASK) throw new SandboxError('The sandbox sent too many requests.');
    const { method, url: path } = request;
    if (path === ROUTES.task) return asking.resolve(response);
    const task = running;
    if (!task) return void response.writeHead(403).end();
    const body = await readBody(request);
    if (path === ROUTES.report) {
      task.finish(JSON.parse(body.toString()));
      return void response.end();
    }
    const reply = await task.broker({ method, path, body, signal: task.signal }).catch((error: unknown) => {
      if (!task.signal.aborted) throw error;
      return { status: 403, body: '' };
    });
    response.writeHead(reply.status).end(reply.body);
  }

  const breakOff = (cause: unknown): Promise<void> =>
    destroy(cause instanceof SandboxError ? cause : new SandboxError('The channel broke.', { cause }));
  createServer(HTTP2_OPTIONS, (request, response) => answer(request, response).catch(breakOff))
    .on('session', (session) => {
      session.setLocalWindowSize(HTTP2_OPTIONS.settings.initialWindowSize);
      session.on('close', breakOff);
    })
    .on('sessionError', breakOff)
    .emit('connection', sandbox.channel);
  sandbox.channel.on('data', (chunk: Buffer) => {
    used.bytes += chunk.length;
    if (used.bytes > MAX_BYTES_PER_TASK) void destroy(new SandboxError('The sandbox flooded its channel.'));
  });
  onStall(sandbox.channel, () => destroy(new SandboxError('The sandbox broke the protocol.')));

  return {
    ready: unlessAborted(asking.promise, broken.signal).then(() => {}),
    ended: sandbox.ended,
    destroy: () => destroy(),
    async run(task, broker, signal) {
      const over = new AbortController();
      const failed = AbortSignal.any([signal, broken.signal]);
      try {
        const response = await unlessAborted(asking.promise, failed);
        asking = deferred();
        const report = deferred<unknown>();
        running = { broker, signal: over.signal, finish: report.resolve };
        used = { bytes: 0, requests: 0 };
        response.end(JSON.stringify(task));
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
