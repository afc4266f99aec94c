import * as z from 'zod';
import { commaList, count } from '../../core/settings.ts';
import { VERSION } from '../../core/version.ts';

export const sandboxSettings = z.object({
  SHIPPY_SANDBOX: z
    .enum(['bubblewrap', 'docker', 'kubernetes'])
    .default('bubblewrap')
    .describe('What isolates a session: `bubblewrap`, `docker` or `kubernetes`.'),
  SHIPPY_SANDBOX_MEMORY_MB: count.min(256, 'is under 256').default(1024).describe("One sandbox's memory limit."),
  SHIPPY_SANDBOX_PROCESSES: count.min(16, 'is under 16').default(64).describe("One sandbox's processes and threads."),
  SHIPPY_HARNESS_DIR: z.string().optional().describe('For bubblewrap: a folder that sandboxes see at `/harness`.'),

  SHIPPY_SANDBOX_IMAGE: z
    .string()
    .default(`shippy:${VERSION}`)
    .describe("The image of a container or pod: the worker's own, or one built on it."),
  SHIPPY_SANDBOX_RUNTIME: z
    .string()
    .optional()
    .describe("A Docker runtime or Kubernetes RuntimeClass, such as gVisor's `runsc`. Unset, the engine's default."),
  DOCKER_HOST: z
    .string()
    .default('unix:///var/run/docker.sock')
    .describe("The Docker engine's socket, as `unix:///path`."),

  KUBECONFIG: z.string().optional().describe("A kubeconfig file. Unset, the service account of the worker's pod."),
  SHIPPY_SANDBOX_NAMESPACE: z
    .string()
    .default('shippy-sandboxes')
    .describe('The Kubernetes namespace of sandbox pods, which must have a deny-all NetworkPolicy.'),
  SHIPPY_SANDBOX_PULL_SECRETS: commaList
    .default([])
    .describe('Image pull secrets in that namespace, separated by commas.'),
  SHIPPY_WORKER_IP: z
    .union([z.ipv4(), z.ipv6()], 'is not an IP address')
    .optional()
    .describe("The address of the worker's own pod, which a probe pod must fail to reach."),
  SHIPPY_UNSAFE_ALLOW_SANDBOX_NETWORK: z
    .stringbool()
    .default(false)
    .describe('`true` runs on a cluster that does not enforce NetworkPolicy. Sandboxes can then reach the network.'),
});
export type SandboxSettings = z.infer<typeof sandboxSettings>;
