import { randomInt } from 'node:crypto';
import type { Readable, Writable } from 'node:stream';
import type { SandboxLimits } from './driver.ts';

/** Where the image keeps the agent. */
export const AGENT_IN_IMAGE = '/app/dist/agent/main.mjs';
export const DEPLOYMENT_LABEL = 'shippy/deployment';
export const WORKER_LABEL = 'shippy/worker';

/** The kernel's process limit counts all of one user's processes on a machine, so each container gets its own user. */
export const ownUserId = (): number => randomInt(20_000, 60_000);

export interface EngineOptions {
  image: string;
  runtime?: string;
  limits: SandboxLimits;
}

export interface Launch {
  name: string;
  labels: Record<string, string>;
  /** Node's arguments. */
  args: string[];
  stdio: { stdin: Readable; stdout: Writable; stderr: Writable };
  /** Gives up the start. */
  signal: AbortSignal;
}

interface Connection {
  /** Resolves when the program has ended or the connection to it is lost. Never rejects. */
  closed: Promise<unknown>;
  close(): void;
}

/** What Docker and Kubernetes have in common: named containers that outlive whoever started them. */
export interface Engine {
  /** Runs Node in a new container. What a failed launch leaves behind is the caller's to remove. */
  launch(launch: Launch): Promise<Connection>;
  /** Succeeds if it has already gone. */
  remove(name: string): Promise<void>;
  list(deployment: string): Promise<{ name: string; worker: string }[]>;
}
