import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { SetupError } from '../../core/settings.ts';
import { unlessAborted } from '../waiting.ts';
import { SandboxError } from './agent-link.ts';
import type { ContainerDriver } from './containers.ts';

const CONNECT_MS = 3_000;
const PROBE_MS = 60_000;

// A policy may drop packets or reject them, so silence and an error both count as blocked.
const PROBE = `
  const say = (verdict) => process.stderr.write(verdict, () => process.exit());
  require('node:net').connect({ host: process.argv[1], port: Number(process.argv[2]), timeout: ${CONNECT_MS} })
    .on('connect', () => say('reached')).on('error', () => say('blocked')).on('timeout', () => say('blocked'));`;

/** Some clusters store a NetworkPolicy and never enforce it. Only trying tells, so a sandbox tries this worker. */
export async function refuseOpenNetwork(driver: ContainerDriver, workerIp?: string): Promise<void> {
  if (!workerIp)
    throw new SetupError("SHIPPY_WORKER_IP is not set. Set it to the worker's pod address (status.podIP).");
  let reached = false;
  const listener = createServer((socket) => {
    reached = true;
    socket.destroy();
  });
  // Bound to that very address, so that a wrong one cannot pass for a blocked one.
  await once(listener.listen(0, workerIp), 'listening').catch((cause: unknown) => {
    throw new SetupError(`SHIPPY_WORKER_IP (${workerIp}) is not an address of this worker.`, { cause });
  });
  try {
    const { port } = listener.address() as AddressInfo;
    const probe = await driver.startNode(['-e', PROBE, workerIp, String(port)]);
    const verdict = await unlessAborted(probe.ended, AbortSignal.timeout(PROBE_MS)).finally(probe.destroy);
    if (reached || verdict.endsWith('reached')) {
      throw new SetupError(
        'This cluster does not enforce NetworkPolicy: a sandbox pod reached the worker. Use a network plugin that enforces it, such as Calico or Cilium. On a test cluster only, set SHIPPY_UNSAFE_ALLOW_SANDBOX_NETWORK=true.',
      );
    }
    if (!verdict.endsWith('blocked')) throw new Error(verdict || 'it gave no verdict');
  } catch (error) {
    if (error instanceof SetupError) throw error;
    throw new SandboxError(`The network probe did not run: ${(error as Error).message}`);
  } finally {
    listener.close();
  }
}
