import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { readSettings } from '../../core/settings.ts';
import { openDriver } from '../../shippy/sandbox-driver.ts';
import { testBackbone } from '../../test/support/backbone.ts';
import {
  client,
  hostAddress,
  kubectl,
  networkPolicy,
  podBridge,
  SANDBOXES,
  sandboxNamespace,
} from '../../test/support/engines.ts';
import { startProbe } from '../../test/support/probe-driver.ts';
import { startProxy } from '../../test/support/proxy.ts';
import { temporaryFolder } from '../../test/support/worker.ts';
import { sandboxSettings } from './settings.ts';

const { atHand, prepare, environment } = SANDBOXES.kubernetes;
const UNSAFE = { SHIPPY_UNSAFE_ALLOW_SANDBOX_NETWORK: 'true' };

async function open(settings) {
  const given = { ...environment, SHIPPY_WORKER_IP: hostAddress, ...settings };
  const driver = await openDriver(readSettings(sandboxSettings, given), false, testBackbone());
  onTestFinished(() => driver.close());
  return driver;
}

describe.skipIf(!atHand)('on Kubernetes', { timeout: 120_000 }, () => {
  beforeAll(prepare);
  const inNamespace = (...args) => kubectl([...args, '--namespace', environment.SHIPPY_SANDBOX_NAMESPACE]);

  test.skipIf(!podBridge)('a cluster that stores the policy without enforcing it is refused', async () => {
    await expect(open()).rejects.toThrow('does not enforce NetworkPolicy: a sandbox pod reached the worker');
    await expect.poll(() => inNamespace('get', 'pods', '--output=name'), { timeout: 60_000 }).toBe('');
  });

  // A firewall rule stands in for a network plugin that enforces the policy.
  test.skipIf(!podBridge).each(['DROP', 'REJECT'])(
    "a cluster that would %s a pod's packets is accepted",
    async (verdict) => {
      const rule = ['INPUT', '--in-interface', podBridge, '--protocol', 'tcp', '--syn', '--jump', verdict];
      await client('iptables', ['--wait', '--insert', ...rule]);
      onTestFinished(() => client('iptables', ['--wait', '--delete', ...rule]));
      expect(await (await startProbe(await open()))('return 1 + 1')).toBe(2);
    },
  );

  // The proxy reaches only loopback, where the private cluster's API server is.
  test.skipIf(!podBridge)("a kubeconfig's cluster is reached through HTTPS_PROXY", async () => {
    const proxy = await startProxy();
    const config = JSON.parse(await kubectl(['config', 'view', '--minify', '--flatten', '--output=json']));
    const { cluster } = config.clusters[0];
    // The private cluster's certificate is made out to "admin".
    Object.assign(cluster, { server: proxy.publish('cluster', cluster.server), 'tls-server-name': 'admin' });
    const KUBECONFIG = join(await temporaryFolder(), 'config');
    await writeFile(KUBECONFIG, JSON.stringify(config));
    vi.stubEnv('https_proxy', proxy.environment.HTTPS_PROXY);
    try {
      const driver = await open({ ...UNSAFE, KUBECONFIG });
      expect(await (await startProbe(driver))('return 1 + 1')).toBe(2);
    } finally {
      vi.unstubAllEnvs();
    }
    expect([...proxy.reached]).toEqual(['cluster']);
  });

  test('a probe that cannot run does not pass', async () => {
    await expect(open({ SHIPPY_WORKER_IP: undefined })).rejects.toThrow('SHIPPY_WORKER_IP is not set');
    await expect(open({ SHIPPY_SANDBOX_RUNTIME: 'absent' })).rejects.toThrow(
      /probe did not run.*RuntimeClass "absent"/,
    );
  });

  test.each([
    ['no-policy', () => []],
    ['ingress-only', (name) => [networkPolicy(name, 'deny', { policyTypes: ['Ingress'] })]],
    ['some-pods', (name) => [networkPolicy(name, 'deny', { podSelector: { matchLabels: { app: 'other' } } })]],
    ['a-way-out', (name) => [networkPolicy(name, 'deny'), networkPolicy(name, 'allow', { egress: [{}] })]],
  ])('a namespace with %s is refused, even with the override', async (fault, policies) => {
    const name = `shippy-test-${fault}`;
    await sandboxNamespace(name, policies(name));
    onTestFinished(() => kubectl(['delete', 'namespace', name, '--wait=false']));
    await expect(open({ ...UNSAFE, SHIPPY_SANDBOX_NAMESPACE: name })).rejects.toThrow('needs a NetworkPolicy');
  });

  test("the node keeps no log of a sandbox's channel", async () => {
    const run = await startProbe(await open(UNSAFE));
    expect(await run('return input', 'a result')).toBe('a result');
    const pods = await inNamespace('get', 'pods', '--output=name', '--sort-by=.metadata.creationTimestamp');
    expect(await inNamespace('logs', pods.split('\n').at(-1))).toBe('');
  });
});
