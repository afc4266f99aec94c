import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { SetupError } from '../../core/settings.ts';
import { findOnPath } from '../../shippy/programs.ts';

const CACHE = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'shippy');
const NODE_VERSION = '24.16.0';

export const PEERS = {
  pi: { title: 'pi', name: '@earendil-works/pi-coding-agent', version: '1.11.0' },
  openclaw: { title: 'OpenClaw', name: 'openclaw', version: '2026.9.6' },
};
export type PeerName = keyof typeof PEERS;

const TO_STDERR = ['ignore', 2, 2] as ['ignore', number, number];

/** The Node that runs the benchmark if OpenClaw accepts it, so that all three share one. Otherwise conda-forge's. */
export function obtainNode(): string {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  if (major === 24 && minor >= 16) return process.execPath;
  const prefix = join(CACHE, `node-${NODE_VERSION}`);
  const node = join(prefix, 'bin/node');
  if (existsSync(node)) return node;
  if (!findOnPath(['micromamba'])) {
    throw new SetupError(`The peers need Node ${NODE_VERSION}. Run the benchmark with it, or install micromamba.`);
  }
  execFileSync('micromamba', ['create', '-yq', '-p', prefix, '-c', 'conda-forge', `nodejs=${NODE_VERSION}`], {
    stdio: TO_STDERR,
  });
  return node;
}

/** Returns the package's folder. None of its scripts runs here, where there is a network. */
export function obtainPeer(peer: PeerName, node: string): string {
  const { name, version } = PEERS[peer];
  const folder = join(CACHE, 'peers', `${peer}-${version}`);
  if (!existsSync(folder)) {
    console.error(`Installing ${name}@${version} into ${folder} …`);
    const partial = `${folder}.partial`;
    rmSync(partial, { recursive: true, force: true });
    mkdirSync(partial, { recursive: true });
    const env = { ...process.env, PATH: [dirname(node), process.env.PATH].join(delimiter) };
    const flags = ['--prefix', partial, '--ignore-scripts', '--no-audit', '--no-fund'];
    execFileSync('npm', ['install', ...flags, `${name}@${version}`], { cwd: partial, env, stdio: TO_STDERR });
    renameSync(partial, folder);
  }
  return join(folder, 'node_modules', name);
}
