import { randomBytes } from 'node:crypto';
import { Duplex, PassThrough } from 'node:stream';
import { deferred, unlessAborted } from '../waiting.ts';
import { lastWords, nodeFlags, type Sandbox, type SandboxDriver, type SandboxLimits } from './driver.ts';
import { AGENT_IN_IMAGE, DEPLOYMENT_LABEL, type Engine, WORKER_LABEL } from './engine.ts';
import { type ReaperOptions, startReaper } from './reaper.ts';

/** Long enough for a node to pull the image. */
const LAUNCH_MS = 180_000;
const ENGINE_CALL_MS = 15_000;

export interface ContainerOptions {
  engine: Engine;
  limits: SandboxLimits;
  /** A passing check may do without. It then reaps nothing, and nothing reaps after it. */
  backbone?: ReaperOptions['backbone'];
  sweepMs?: number;
}

export interface ContainerDriver extends SandboxDriver {
  /** A sandbox like any other, in which Node is given these arguments instead of the agent. */
  startNode(args: string[]): Promise<Sandbox>;
}

const randomId = (): string => randomBytes(8).toString('hex');
const inTime = <T>(call: Promise<T>): Promise<T> => unlessAborted(call, AbortSignal.timeout(ENGINE_CALL_MS));

/** Sandboxes on an engine, each labelled with its deployment and worker. */
export async function containerDriver({
  engine,
  limits,
  backbone,
  sweepMs,
}: ContainerOptions): Promise<ContainerDriver> {
  const worker = randomId();
  const closed = new AbortController();
  const living = new Map<string, () => Promise<void>>();

  const remove = (name: string): Promise<void> =>
    inTime(engine.remove(name)).catch((err: unknown) =>
      backbone?.log.warn({ err, name }, 'could not remove a sandbox'),
    );
  const deployment = backbone
    ? await startReaper({
        backbone,
        engine: { remove, list: (label) => inTime(engine.list(label)) },
        worker,
        isInUse: (name) => living.has(name),
        signal: closed.signal,
        sweepMs,
      })
    : 'none';

  async function startNode(args: string[]): Promise<Sandbox> {
    closed.signal.throwIfAborted();
    const name = `shippy-sandbox-${randomId()}`;
    const [stdin, stdout, stderr] = [new PassThrough(), new PassThrough(), lastWords()];
    const ended = deferred<string>();
    const launching = engine.launch({
      name,
      labels: { [DEPLOYMENT_LABEL]: deployment, [WORKER_LABEL]: worker },
      args,
      stdio: { stdin, stdout, stderr: stderr.stream },
      signal: AbortSignal.any([closed.signal, AbortSignal.timeout(LAUNCH_MS)]),
    });

    let removing: Promise<void> | undefined;
    async function tearDown(): Promise<void> {
      const connection = await launching.catch(() => undefined);
      connection?.close();
      ended.resolve(stderr.text());
      await remove(name);
      living.delete(name);
    }
    const destroy = (): Promise<void> => (removing ??= tearDown());
    living.set(name, destroy);

    try {
      void (await launching).closed.then(destroy);
    } catch (error) {
      await destroy();
      throw error;
    }
    const channel = Duplex.from({ readable: stdout, writable: stdin }).on('error', destroy);
    // The engine's client may still hold output when the channel is torn down.
    for (const stream of [stdin, stdout]) stream.on('error', destroy);
    return {
      channel,
      ended: ended.promise,
      destroy() {
        channel.destroy();
        return destroy();
      },
    };
  }

  return {
    startNode,
    start: () => startNode([...nodeFlags(limits), AGENT_IN_IMAGE]),
    async close() {
      closed.abort();
      await Promise.all([...living.values()].map((destroy) => destroy()));
    },
  };
}
