import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/**
 * Suites use an engine only when a test setting names it, and are skipped otherwise. They never look for one.
 * `test/engines/build-images.sh` builds the images.
 */
const { env } = process;
export const dockerHost = env.SHIPPY_TEST_DOCKER_HOST;
export const kubeconfig = env.SHIPPY_TEST_KUBECONFIG;
/** An address of this process that the engine's containers or pods can reach. */
export const hostAddress = env.SHIPPY_TEST_HOST_IP;
/** Set only for a private cluster that enforces no policy, whose pods are on this bridge in the test's own namespace. */
export const podBridge = env.SHIPPY_TEST_POD_BRIDGE;

export const IMAGE = 'localhost/shippy:test';
/** Holds Redis as well as Node. */
export const BASE_IMAGE = 'localhost/base:test';
export const BUILD_BASE_IMAGE = 'localhost/build-base:test';
const PROBE_IMAGE = 'localhost/shippy-probe:test';
const NAMESPACE = 'shippy-test-sandboxes';

/** Runs a client with none of this machine's settings, so that it knows of no engine but the one given. */
export async function client(command, args, { input = '', environment, cwd } = {}) {
  const known = { PATH: env.PATH, HOME: '/nonexistent', DOCKER_HOST: dockerHost, KUBECONFIG: kubeconfig };
  const running = promisify(execFile)(command, args, { env: { ...known, ...environment }, cwd, maxBuffer: 1 << 26 });
  running.child.stdin.on('error', () => {}).end(input);
  return (await running).stdout.trim();
}

function given(setting) {
  if (!setting) throw new Error('No test setting names this engine.');
}

export function docker(...args) {
  given(dockerHost);
  return client('docker', args);
}

export function kubectl(args, input) {
  given(kubeconfig);
  return client('kubectl', ['--cache-dir=', ...args], { input });
}

export function apply(...items) {
  return kubectl(['apply', '-f', '-'], JSON.stringify({ apiVersion: 'v1', kind: 'List', items }));
}

export const networkPolicy = (namespace, name, rules) => ({
  apiVersion: 'networking.k8s.io/v1',
  kind: 'NetworkPolicy',
  metadata: { name, namespace },
  spec: { podSelector: {}, policyTypes: ['Ingress', 'Egress'], ...rules },
});

/** A namespace as the chart makes it: the API server itself refuses a pod that is not `restricted`. */
export async function sandboxNamespace(name, policies = [networkPolicy(name, 'deny-all')]) {
  const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
  await apply({ apiVersion: 'v1', kind: 'Namespace', metadata: { name, labels } }, ...policies);
  await kubectl(['wait', '--for=create', 'serviceaccount/default', '--namespace', name]);
}

const onDocker = { SHIPPY_SANDBOX: 'docker', SHIPPY_SANDBOX_IMAGE: PROBE_IMAGE, DOCKER_HOST: dockerHost };

/** Each way of running sandboxes, with the settings under which its agent is `probe-agent.ts`. */
export const SANDBOXES = {
  bubblewrap: { atHand: true, environment: { SHIPPY_SANDBOX: 'bubblewrap' } },
  docker: { atHand: Boolean(dockerHost), environment: onDocker },
  gvisor: {
    atHand: Boolean(dockerHost && env.SHIPPY_TEST_GVISOR),
    environment: { ...onDocker, SHIPPY_SANDBOX_RUNTIME: env.SHIPPY_TEST_GVISOR },
  },
  kubernetes: {
    atHand: Boolean(kubeconfig),
    prepare: () => sandboxNamespace(NAMESPACE),
    environment: {
      SHIPPY_SANDBOX: 'kubernetes',
      SHIPPY_SANDBOX_IMAGE: PROBE_IMAGE,
      SHIPPY_SANDBOX_NAMESPACE: NAMESPACE,
      KUBECONFIG: kubeconfig,
    },
  },
};

/** Those of them that this run is about: all, unless `SHIPPY_TEST_SANDBOXES` lists some. */
export const sandboxKinds = env.SHIPPY_TEST_SANDBOXES?.split(',') ?? Object.keys(SANDBOXES);
