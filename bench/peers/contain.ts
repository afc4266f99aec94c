import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { freemem, tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { assetPath } from '../../core/assets.ts';
import { SetupError } from '../../core/settings.ts';
import { obtainPeer, PEERS, type PeerName } from './install.ts';

const TEN_OPENCLAWS_BYTES = 14e9;

export interface Wanted {
  coldStarts: number;
  followUps: boolean;
  memory: boolean;
}

export interface Order extends Wanted {
  peer: PeerName;
  node: string;
  packageDir: string;
  /** For the peer's homes and compile cache. */
  folder: string;
}

export interface PeerFigures {
  firstMs?: number;
  firstCpuMs?: number;
  followUpMs?: number;
  sessionMib?: number;
}

/** Measures a peer with its driver and its model in a namespace that has only loopback, and an empty environment. */
export async function measurePeer(peer: PeerName, node: string, wanted: Wanted): Promise<PeerFigures> {
  if (peer === 'openclaw' && wanted.memory && freemem() < TEN_OPENCLAWS_BYTES) {
    throw new SetupError('Ten OpenClaws need 14 GB of free memory. Leave the "memory" row out with --rows.');
  }
  const packageDir = obtainPeer(peer, node);
  console.error(`Measuring ${PEERS[peer].title} …`);
  const folder = await mkdtemp(join(tmpdir(), 'shippy-bench-'));
  const order: Order = { ...wanted, peer, node, packageDir, folder };
  const namespaces = ['--net', '--pid', '--mount-proc', '--kill-child'];
  if (process.getuid?.() !== 0) namespaces.push('--map-root-user');
  const loopback = ['sh', '-c', 'ip link set lo up && exec env -i "$@"', 'sh'];
  const driver = [process.execPath, ...process.execArgv, assetPath('bench/peers/contained.ts'), JSON.stringify(order)];
  const child = spawn('unshare', [...namespaces, ...loopback, ...driver], {
    env: { PATH: `${process.env.PATH}:/usr/sbin:/sbin` },
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  try {
    const [printed, [code]] = await Promise.all([text(child.stdout), once(child, 'close')]);
    if (code !== 0) throw new SetupError(`${PEERS[peer].title} could not be measured.`);
    return JSON.parse(printed);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
