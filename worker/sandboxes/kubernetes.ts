import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  ApiException,
  CoreV1Api,
  Exec,
  KubeConfig,
  NetworkingV1Api,
  type V1NetworkPolicy,
} from '@kubernetes/client-node';
import { getProxyForUrl } from 'proxy-from-env';
import { SetupError } from '../../core/settings.ts';
import { unlessAborted } from '../waiting.ts';
import { DEPLOYMENT_LABEL, type Engine, type Launch, WORKER_LABEL } from './engine.ts';
import { CONTAINER, type PodOptions, podCommand, podSpec, progressOf } from './pod.ts';

const POLL_MS = 150;
/** A load balancer in front of the API server closes a connection that is quiet for about a minute. */
const PING_MS = 20_000;

export interface ClusterOptions extends PodOptions {
  kubeconfig?: string;
  namespace: string;
}

/** Never the library's default, which would fall back to whatever cluster `~/.kube/config` names. */
function loadConfig(file?: string): KubeConfig {
  const config = new KubeConfig();
  if (file) {
    config.loadFromFile(file);
    // As kubectl does. A pod's own cluster is never behind the proxy.
    config.clusters = config.clusters.map((cluster) => ({
      ...cluster,
      proxyUrl: cluster.proxyUrl || getProxyForUrl(cluster.server),
    }));
  } else if (process.env.KUBERNETES_SERVICE_HOST) config.loadFromCluster();
  else throw new Error('the worker is not in a pod, and KUBECONFIG is not set');
  return config;
}

/** The API's own sentence, without the headers and body that the library adds to it. */
function reasonOf(error: unknown): string {
  const said = error instanceof ApiException && /"message":("(?:[^"\\]|\\.)*")/.exec(error.body)?.[1];
  return said ? JSON.parse(said) : (error as Error).message;
}

/** Policies add up, so a single rule in any of them is a way through. */
function deniesAll(policies: V1NetworkPolicy[]): boolean {
  const coversAll = (type: string): boolean =>
    policies.some(({ spec }) => {
      const { matchLabels = {}, matchExpressions = [] } = spec?.podSelector ?? {};
      return Object.keys(matchLabels).length + matchExpressions.length === 0 && spec?.policyTypes?.includes(type);
    });
  const allowsSome = policies.some(({ spec }) => spec?.ingress?.length || spec?.egress?.length);
  return coversAll('Ingress') && coversAll('Egress') && !allowsSome;
}

async function reachCluster({ kubeconfig, namespace }: ClusterOptions): Promise<[KubeConfig, V1NetworkPolicy[]]> {
  try {
    const config = loadConfig(kubeconfig);
    return [config, (await config.makeApiClient(NetworkingV1Api).listNamespacedNetworkPolicy({ namespace })).items];
  } catch (cause) {
    throw new SetupError(`SHIPPY_SANDBOX is kubernetes, but the cluster cannot be used: ${reasonOf(cause)}`, { cause });
  }
}

export async function kubernetesEngine(options: ClusterOptions): Promise<Engine> {
  const { namespace, limits } = options;
  const [config, policies] = await reachCluster(options);
  if (!deniesAll(policies)) {
    throw new SetupError(
      `SHIPPY_SANDBOX_NAMESPACE (${namespace}) needs a NetworkPolicy that denies all ingress and egress to all its pods, and none that allows any. The Helm chart makes one.`,
    );
  }
  const api = config.makeApiClient(CoreV1Api);

  async function startPod(launch: Launch): Promise<void> {
    const { name, signal } = launch;
    let pod = await api.createNamespacedPod({ namespace, body: podSpec(options, launch) });
    for (let progress = progressOf(pod); progress !== 'running'; progress = progressOf(pod)) {
      if (progress !== 'starting') throw new Error(progress.fault);
      await sleep(POLL_MS, undefined, { signal });
      pod = await api.readNamespacedPod({ namespace, name });
    }
  }

  return {
    async launch(launch) {
      const { name, args, stdio, signal } = launch;
      const exec = (): ReturnType<Exec['exec']> =>
        new Exec(config).exec(
          namespace,
          name,
          CONTAINER,
          podCommand(limits, args),
          stdio.stdout,
          stdio.stderr,
          stdio.stdin,
          false,
        );
      const socket = await unlessAborted(startPod(launch).then(exec), signal).catch((cause: unknown) => {
        throw new Error(reasonOf(cause), { cause });
      });
      const pinging = setInterval(() => socket.ping(), PING_MS);
      const closed = once(socket, 'close').catch(() => {});
      return { closed: closed.finally(() => clearInterval(pinging)), close: () => socket.terminate() };
    },
    async remove(name) {
      await api.deleteNamespacedPod({ namespace, name }).catch((cause: unknown) => {
        if (!(cause instanceof ApiException && cause.code === 404)) throw new Error(reasonOf(cause), { cause });
      });
    },
    async list(deployment) {
      const { items } = await api.listNamespacedPod({ namespace, labelSelector: `${DEPLOYMENT_LABEL}=${deployment}` });
      return items
        .filter(({ metadata }) => !metadata?.deletionTimestamp)
        .map(({ metadata }) => ({ name: String(metadata?.name), worker: String(metadata?.labels?.[WORKER_LABEL]) }));
    },
  };
}
