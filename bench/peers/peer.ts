import type { ChildProcessWithoutNullStreams } from 'node:child_process';

export const MODEL = 'claude-opus-4-6';

/** What one start of a peer is given. */
export interface Place {
  /** New and empty. */
  home: string;
  packageDir: string;
  modelUrl: string;
  /** Free, and this start's alone. */
  port: number;
  /** Runs a script on the peers' Node, with the clean environment and `more`. */
  spawn(args: string[], more?: Record<string, string>): ChildProcessWithoutNullStreams;
}

export interface RunningPeer {
  child: ChildProcessWithoutNullStreams;
  ready: Promise<unknown>;
  /** One turn of its one conversation. Resolves with the text that reached the caller. */
  ask(text: string): Promise<string>;
}

export interface Peer {
  /** The install script that `npm install` was told to skip. */
  installScript?: string;
  /** Writes its settings. What it returns starts the peer, and is where the clock starts. */
  configure(place: Place): Promise<() => RunningPeer>;
}
