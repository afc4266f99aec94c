import type { V1Pod } from '@kubernetes/client-node';
import type { SandboxLimits } from './driver.ts';
import { type EngineOptions, type Launch, ownUserId } from './engine.ts';

export const CONTAINER = 'sandbox';

export interface PodOptions extends EngineOptions {
  pullSecrets: string[];
}

/**
 * A pod that only waits. The agent is then run in it with `exec`, because the output of a pod's own process is written
 * to its node's logs, and the agent's output is questions and results.
 */
export function podSpec({ image, runtime, limits, pullSecrets }: PodOptions, { name, labels }: Launch): V1Pod {
  const user = ownUserId();
  return {
    metadata: { name, labels },
    spec: {
      restartPolicy: 'Never',
      terminationGracePeriodSeconds: 1,
      runtimeClassName: runtime,
      imagePullSecrets: pullSecrets.map((secret) => ({ name: secret })),
      automountServiceAccountToken: false,
      enableServiceLinks: false,
      hostname: 'sandbox',
      dnsPolicy: 'None',
      dnsConfig: { nameservers: ['127.0.0.1'] },
      securityContext: {
        runAsNonRoot: true,
        runAsUser: user,
        runAsGroup: user,
        seccompProfile: { type: 'RuntimeDefault' },
      },
      volumes: [{ name: 'tmp', emptyDir: { medium: 'Memory', sizeLimit: `${limits.tmpMb}Mi` } }],
      containers: [
        {
          name: CONTAINER,
          image,
          imagePullPolicy: 'IfNotPresent',
          command: ['sh', '-c', 'trap exit TERM; sleep 2147483647 & wait'],
          workingDir: '/tmp',
          volumeMounts: [
            { name: 'tmp', mountPath: '/tmp' },
            { name: 'tmp', mountPath: '/dev/shm', readOnly: true },
          ],
          resources: {
            requests: { cpu: '10m', memory: '64Mi' },
            limits: { cpu: '1', memory: `${limits.memoryMb}Mi` },
          },
          securityContext: {
            allowPrivilegeEscalation: false,
            readOnlyRootFilesystem: true,
            capabilities: { drop: ['ALL'] },
          },
        },
      ],
    },
  };
}

/**
 * A pod's spec has no process limit, hence the kernel's. The limit on a file's size is for `/dev/termination-log`, which
 * is on the node's disk and always writable.
 */
export function podCommand(limits: SandboxLimits, args: string[]): string[] {
  return ['prlimit', `--nproc=${limits.processes}`, `--fsize=${limits.tmpMb << 20}`, '--core=0', 'node', ...args];
}

const PASSING_REASONS = ['ContainerCreating', 'PodInitializing'];

/** `running`, `starting`, or why the pod will not start. */
export function progressOf({ status }: V1Pod): 'running' | 'starting' | { fault: string } {
  const { running, waiting, terminated } = status?.containerStatuses?.[0]?.state ?? {};
  if (running) return 'running';
  const isStuck = waiting?.reason !== undefined && !PASSING_REASONS.includes(waiting.reason);
  const stop = terminated ?? (isStuck ? waiting : undefined) ?? (status?.phase === 'Failed' ? status : undefined);
  return stop ? { fault: `${stop.reason}: ${stop.message ?? 'the pod ended'}` } : 'starting';
}
