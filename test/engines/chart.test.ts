import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chmod, readFile } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { createServer } from 'node:tls';
import { expect, inject, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { VERSION } from '../../core/version.ts';
import { demoZones } from '../../simulator/zones.ts';
import { apply, client, hostAddress, IMAGE, kubeconfig, kubectl, podBridge } from '../support/engines.ts';
import { startSurroundings } from '../support/surroundings.ts';
import { temporaryFolder } from '../support/worker.ts';

const CHART = 'infra/helm/shippy';
const EVENTUALLY = { timeout: 180_000, interval: 1_000 };

test('the chart names this version', async () => {
  expect(parse(await readFile(`${CHART}/Chart.yaml`, 'utf8')).appVersion).toBe(VERSION);
});

test.skipIf(!kubeconfig)('the chart refuses a tag in the repository, but not a port', async () => {
  const HOME = await temporaryFolder();
  const render = (repository) =>
    client('helm', ['template', CHART, '--set', `image.repository=${repository},publicUrl=https://shippy.example`], {
      environment: { HOME },
    });
  await expect(render('registry.example/shippy:1')).rejects.toThrow('image.tag');
  expect(await render('registry.example:5000/shippy')).toContain(`"registry.example:5000/shippy:${VERSION}"`);
});

/** The test run's Redis behind TLS, with a certificate that only its own authority vouches for. */
async function redisWithTls() {
  const folder = await temporaryFolder();
  const [keyFile, certFile] = [join(folder, 'key'), join(folder, 'cert')];
  const making = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=redis'.split(' ');
  await client('openssl', [
    ...making,
    '-addext',
    `subjectAltName=IP:${hostAddress}`,
    '-keyout',
    keyFile,
    '-out',
    certFile,
  ]);
  const [key, cert] = await Promise.all([readFile(keyFile), readFile(certFile, 'utf8')]);
  const server = createServer({ key, cert }, (socket) =>
    pipeline(socket, connect(inject('redisUrl')), socket, () => {}),
  );
  await once(server.listen(0, hostAddress), 'listening');
  onTestFinished(() => void server.close());
  return { url: `rediss://${hostAddress}:${server.address().port}`, cert };
}

test.skipIf(!kubeconfig)(
  'the chart answers signed Slack questions, each session in its own pod',
  { timeout: 480_000 },
  async () => {
    const { slack, people, expectAnswer, botsSecrets, workerSecrets, settings } = await startSurroundings();
    const [redis, store, HOME] = await Promise.all([redisWithTls(), temporaryFolder(), temporaryFolder()]);
    await chmod(store, 0o777);
    const namespace = `shippy-${randomBytes(3).toString('hex')}`;
    const sandboxNamespace = `${namespace}-sandboxes`;
    const run = (args, input) => kubectl(['--namespace', namespace, ...args], input);
    const object = (kind, name, fields) => ({ apiVersion: 'v1', kind, metadata: { name, namespace }, ...fields });
    const labels = { 'pod-security.kubernetes.io/enforce': 'restricted' };
    await apply(
      { apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace, labels } },
      object('Secret', 'shippy', {
        stringData: { REDIS_URL: redis.url, SHIPPY_SECRET_KEY: randomBytes(32).toString('base64') },
      }),
      object('Secret', 'shippy-bots', { stringData: botsSecrets }),
      object('Secret', 'shippy-worker', { stringData: workerSecrets }),
      object('ConfigMap', 'files', { data: { 'ca.crt': redis.cert, 'eez.geojson': JSON.stringify(demoZones) } }),
      object('PersistentVolume', namespace, {
        spec: {
          storageClassName: namespace,
          accessModes: ['ReadWriteMany'],
          capacity: { storage: '5Gi' },
          hostPath: { path: store },
        },
      }),
    );
    const logs = () =>
      run(['logs', '--selector=app.kubernetes.io/name=shippy', '--prefix', '--tail=20', '--ignore-errors']);
    onTestFinished(async ({ task }) => {
      if (task.result.state === 'fail') console.error(await run(['get', 'pods']), await logs().catch(String));
      await kubectl([
        'delete',
        '--wait=false',
        `namespace/${namespace}`,
        `namespace/${sandboxNamespace}`,
        `pv/${namespace}`,
      ]);
    });

    const [repository, tag] = IMAGE.split(':');
    const resources = { requests: { cpu: '10m' } };
    const values = {
      image: { repository, tag },
      publicUrl: 'https://shippy.example',
      settings: { ...settings, SHIPPY_NAMESPACE: namespace, SHIPPY_EEZ_FILE: '/files/eez.geojson' },
      extraAuthorities: { configMap: 'files' },
      boundaries: { storageClass: namespace },
      ingress: { tlsSecret: 'tls' },
      bots: { resources },
      worker: {
        resources,
        volumes: [{ name: 'files', configMap: { name: 'files' } }],
        volumeMounts: [{ name: 'files', mountPath: '/files' }],
      },
    };
    const install = (sandboxes) =>
      client('helm', ['upgrade', '--install', namespace, CHART, '--namespace', namespace, '--values', '-'], {
        input: JSON.stringify({ ...values, sandboxes }),
        environment: { HOME },
      });
    const [bots, worker] = [`deployment/${namespace}-bots`, `deployment/${namespace}-worker`];
    const pods = async (where) =>
      JSON.parse(await kubectl(['get', 'pods', '--namespace', where, '--output=json'])).items;
    const staying = async (where) => (await pods(where)).filter(({ metadata }) => !metadata.deletionTimestamp);

    await install({});
    if (podBridge) {
      await expect.poll(logs, EVENTUALLY).toContain('This cluster does not enforce NetworkPolicy');
      await install({ unsafeAllowNetwork: true });
    }
    for (const deployment of [bots, worker]) await run(['rollout', 'status', deployment, '--timeout=240s']);
    await expect.poll(() => pods(namespace), EVENTUALLY).toHaveLength(4);

    const address = await run(['get', `service/${namespace}-bots`, '--output=jsonpath={.spec.clusterIP}']);
    await expect.poll(async () => (await fetch(`http://${address}/readyz`)).status, EVENTUALLY).toBe(200);
    slack.connect(`http://${address}`);
    for (const { name, token } of people)
      await run(['exec', '--stdin', worker, '--', 'shippy', 'accounts', 'link', name], token);
    for (const [at, person] of people.entries()) {
      await expectAnswer(person);
      await expect.poll(() => staying(sandboxNamespace), EVENTUALLY).toHaveLength(at + 1);
    }

    const account = `--as=system:serviceaccount:${namespace}:${namespace}-worker`;
    const may = (where, ...action) =>
      kubectl(['auth', 'can-i', ...action, account, '--namespace', where]).catch(({ stdout }) => stdout.trim());
    expect(await may(sandboxNamespace, 'create', 'pods')).toBe('yes');
    for (const refused of [
      [namespace, 'create', 'pods'],
      [namespace, 'get', 'secrets'],
      [sandboxNamespace, 'get', 'secrets'],
      [sandboxNamespace, 'delete', 'networkpolicies'],
    ]) {
      expect(await may(...refused), refused.join(' ')).toBe('no');
    }
    await expect(run(['exec', bots, '--', 'ls', '/var/run/secrets'])).rejects.toThrow('No such file');
    const allowed = () =>
      run(['get', 'poddisruptionbudgets', '--output=jsonpath={.items[*].status.disruptionsAllowed}']);
    await expect.poll(allowed, EVENTUALLY).toBe('1 1');

    // The workers that replace these answer as well, and the old ones leave no sandbox behind.
    await run(['rollout', 'restart', worker]);
    await run(['rollout', 'status', worker, '--timeout=240s']);
    await expect.poll(() => pods(sandboxNamespace), EVENTUALLY).toEqual([]);
    await expectAnswer(people[0]);
  },
);
