import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { assetPath } from '../core/assets.ts';
import { SetupError } from '../core/settings.ts';
import { bubblewrapDriver } from '../worker/sandboxes/bubblewrap.ts';
import { type ContainerOptions, containerDriver } from '../worker/sandboxes/containers.ts';
import type { SandboxDriver, SandboxLimits } from '../worker/sandboxes/driver.ts';
import type { Engine } from '../worker/sandboxes/engine.ts';
import { refuseOpenNetwork } from '../worker/sandboxes/network-probe.ts';
import type { SandboxSettings } from '../worker/sandboxes/settings.ts';
import { findProgram, installCommand, obtainProgram } from './programs.ts';

export const AGENT_DIR = assetPath('dist/agent');
const TMP_MB = 64;

export const SANDBOX_MEND: Record<SandboxSettings['SHIPPY_SANDBOX'], string> = {
  bubblewrap:
    'It needs bubblewrap 0.8 or newer, prlimit (util-linux), and a Linux kernel that allows unprivileged user namespaces.',
  docker: "SHIPPY_SANDBOX_IMAGE must be Shippy's image, and SHIPPY_SANDBOX_RUNTIME, if set, one of the engine's.",
  kubernetes:
    "SHIPPY_SANDBOX_IMAGE must be Shippy's image, and the worker must be allowed to create, get, list, delete and exec pods in SHIPPY_SANDBOX_NAMESPACE.",
};

function limitsOf(settings: SandboxSettings): SandboxLimits {
  return { memoryMb: settings.SHIPPY_SANDBOX_MEMORY_MB, processes: settings.SHIPPY_SANDBOX_PROCESSES, tmpMb: TMP_MB };
}

async function openBubblewrap(settings: SandboxSettings, fetchMissing: boolean): Promise<SandboxDriver> {
  if (process.platform !== 'linux') throw new SetupError('SHIPPY_SANDBOX=bubblewrap needs Linux.');
  const bwrap = fetchMissing ? (await obtainProgram('bubblewrap')).path : findProgram('bubblewrap');
  if (!bwrap) {
    throw new SetupError(
      `SHIPPY_SANDBOX is bubblewrap, which is not installed. Install it with: ${installCommand('bubblewrap')}`,
    );
  }
  const harnessDir = settings.SHIPPY_HARNESS_DIR && resolve(settings.SHIPPY_HARNESS_DIR);
  if (harnessDir && !existsSync(harnessDir)) throw new SetupError(`SHIPPY_HARNESS_DIR (${harnessDir}) does not exist.`);
  return bubblewrapDriver({ bwrap, agentDir: AGENT_DIR, harnessDir, limits: limitsOf(settings) });
}

/** Each client library is large, so it loads only when its engine is chosen. */
export async function openEngine(settings: SandboxSettings, limits: SandboxLimits): Promise<Engine> {
  const options = {
    image: settings.SHIPPY_SANDBOX_IMAGE,
    runtime: settings.SHIPPY_SANDBOX_RUNTIME,
    limits,
  };
  if (settings.SHIPPY_SANDBOX === 'docker') {
    return (await import('../worker/sandboxes/docker.ts')).dockerEngine(settings.DOCKER_HOST, options);
  }
  return (await import('../worker/sandboxes/kubernetes.ts')).kubernetesEngine({
    ...options,
    kubeconfig: settings.KUBECONFIG,
    namespace: settings.SHIPPY_SANDBOX_NAMESPACE,
    pullSecrets: settings.SHIPPY_SANDBOX_PULL_SECRETS,
  });
}

/**
 * The driver that `SHIPPY_SANDBOX` names. With `fetchMissing`, a missing bubblewrap is fetched into the cache folder.
 * A worker gives its `backbone`, through which orphaned containers and pods are reaped.
 */
export async function openDriver(
  settings: SandboxSettings,
  fetchMissing = false,
  backbone?: ContainerOptions['backbone'],
): Promise<SandboxDriver> {
  if (settings.SHIPPY_SANDBOX === 'bubblewrap') return openBubblewrap(settings, fetchMissing);
  const limits = limitsOf(settings);
  const driver = await containerDriver({ engine: await openEngine(settings, limits), limits, backbone });
  if (settings.SHIPPY_SANDBOX === 'docker') return driver;
  if (settings.SHIPPY_UNSAFE_ALLOW_SANDBOX_NETWORK) {
    backbone?.log.warn('SHIPPY_UNSAFE_ALLOW_SANDBOX_NETWORK is set: nothing shows that sandboxes have no network');
    return driver;
  }
  await refuseOpenNetwork(driver, settings.SHIPPY_WORKER_IP).catch(async (error: unknown) => {
    await driver.close();
    throw error;
  });
  return driver;
}
