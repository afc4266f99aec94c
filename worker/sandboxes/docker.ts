import { once } from 'node:events';
import { request } from 'node:http';
import type { Socket } from 'node:net';
import Docker from 'dockerode';
import { SetupError } from '../../core/settings.ts';
import { DEPLOYMENT_LABEL, type Engine, type EngineOptions, type Launch, ownUserId, WORKER_LABEL } from './engine.ts';

const GONE_OR_GOING = [404, 409];
/** gVisor's own threads count against `PidsLimit`, and it dies on reaching it. Inside, it enforces `nproc` instead. */
const RUNTIME_THREADS_PER_PROCESS = 16;

const ulimit = (Name: string, value: number): Docker.Ulimit => ({ Name, Soft: value, Hard: value });

function containerSpec({ image, runtime, limits }: EngineOptions, launch: Launch): Docker.ContainerCreateOptions {
  const user = ownUserId();
  return {
    name: launch.name,
    Labels: launch.labels,
    Image: image,
    Entrypoint: ['node'],
    Cmd: launch.args,
    User: `${user}:${user}`,
    Hostname: 'sandbox',
    WorkingDir: '/tmp',
    Healthcheck: { Test: ['NONE'] },
    // The agent's input closes when its worker goes, so all but a hung orphan end and remove themselves.
    OpenStdin: true,
    StdinOnce: true,
    AttachStdin: true,
    HostConfig: {
      AutoRemove: true,
      Init: true,
      Runtime: runtime,
      NetworkMode: 'none',
      IpcMode: 'none',
      ReadonlyRootfs: true,
      Tmpfs: { '/tmp': `size=${limits.tmpMb}m,mode=1777` },
      CapDrop: ['ALL'],
      SecurityOpt: ['no-new-privileges'],
      Memory: limits.memoryMb * 2 ** 20,
      MemorySwap: limits.memoryMb * 2 ** 20,
      NanoCpus: 1e9,
      PidsLimit: limits.processes * (runtime ? RUNTIME_THREADS_PER_PROCESS : 1),
      Ulimits: [ulimit('core', 0), ...(runtime ? [ulimit('nproc', limits.processes)] : [])],
      // Its output is the channel, which carries questions and results.
      LogConfig: { Type: 'none', Config: {} },
    },
  };
}

/** Dockerode's own `attach` sends its options as a body, which the engine may pass on as the container's input. */
async function attach(socketPath: string, name: string, signal: AbortSignal): Promise<Socket> {
  const path = `/containers/${name}/attach?stream=1&stdin=1&stdout=1&stderr=1`;
  const headers = { connection: 'Upgrade', upgrade: 'tcp', 'content-length': 0 };
  const asking = request({ socketPath, path, method: 'POST', headers, agent: false });
  asking.on('response', ({ statusCode }) => asking.emit('error', new Error(`Attaching failed with ${statusCode}.`)));
  const [, socket, head] = await once(asking.end(), 'upgrade', { signal }).catch((error: unknown) => {
    asking.on('error', () => {}).destroy();
    throw error;
  });
  socket.unshift(head);
  return socket;
}

export async function dockerEngine(host: string, options: EngineOptions): Promise<Engine> {
  const socketPath = /^unix:\/\/(\/.+)/.exec(host)?.[1];
  if (!socketPath) throw new SetupError('DOCKER_HOST is not the address of a socket. Write it as unix:///path.');
  const docker = new Docker({ socketPath, host: undefined, protocol: 'http' });
  await docker
    .getImage(options.image)
    .inspect()
    .catch((cause: { statusCode?: number; code?: string; message: string }) => {
      const fault =
        cause.statusCode === 404
          ? `SHIPPY_SANDBOX_IMAGE (${options.image}) is not on the Docker engine. Build or pull it there.`
          : `The Docker engine at ${host} cannot be used (${cause.code ?? cause.message}). Start it, or correct DOCKER_HOST. The worker must be in the group that owns the socket (DOCKER_GID in Compose).`;
      throw new SetupError(fault, { cause });
    });

  return {
    async launch(launch) {
      const { stdio, signal: abortSignal } = launch;
      const container = await docker.createContainer({ ...containerSpec(options, launch), abortSignal });
      // Before the start, so that none of its output is missed.
      const socket = await attach(socketPath, launch.name, abortSignal);
      const closed = once(socket, 'close').catch(() => {});
      docker.modem.demuxStream(socket, stdio.stdout, stdio.stderr);
      stdio.stdin.pipe(socket);
      await container.start({ abortSignal }).catch((error: unknown) => {
        socket.destroy();
        throw error;
      });
      return { closed, close: () => socket.destroy() };
    },
    async remove(name) {
      const container = docker.getContainer(name);
      await container.remove({ force: true, v: true }).catch((error: { statusCode: number }) => {
        if (!GONE_OR_GOING.includes(error.statusCode)) throw error;
      });
    },
    async list(deployment) {
      const filters = { label: [`${DEPLOYMENT_LABEL}=${deployment}`] };
      return (await docker.listContainers({ all: true, filters })).map(({ Names, Labels }) => ({
        name: String(Names[0]).slice(1),
        worker: String(Labels[WORKER_LABEL]),
      }));
    },
  };
}
