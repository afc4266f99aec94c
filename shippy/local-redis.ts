import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { SetupError } from '../core/settings.ts';
import { obtainProgram } from './programs.ts';

export interface LocalRedis {
  /** The path of its socket, usable as `REDIS_URL`. */
  url: string;
  stop(): Promise<void>;
}

// The server ends when our end of its standard input closes, so not even SIGKILL leaves it behind.
const UNTIL_INPUT_CLOSES = 'exec 3<&0; (read -r _ <&3; kill $$) >/dev/null 2>&1 & exec "$@"';

/** Starts a private Redis that listens on no port. Given a folder, it keeps its data there from one start to the next. */
export async function startLocalRedis(keepIn?: string): Promise<LocalRedis> {
  const program = await obtainProgram('redis');
  const folder = keepIn ?? (await mkdtemp(join(tmpdir(), 'shippy-redis-')));
  const url = join(folder, 'redis.sock');
  const args = [
    '--port',
    '0',
    '--unixsocket',
    url,
    '--dir',
    folder,
    '--save',
    '',
    // Set up as `doctor` asks of a deployment, but without waiting for the disk when the folder is thrown away.
    '--appendonly',
    'yes',
    '--appendfsync',
    keepIn ? 'everysec' : 'no',
  ];
  // Detached, so that Ctrl-C reaches us first and the queues can close before their Redis does.
  const server = spawn('/bin/sh', ['-c', UNTIL_INPUT_CLOSES, 'sh', program.path, ...args], {
    env: program.environment,
    detached: true,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  async function stop(): Promise<void> {
    server.stdin.end();
    await exited;
    if (!keepIn) await rm(folder, { recursive: true, force: true });
  }

  let last = '';
  for await (last of createInterface({ input: server.stdout })) {
    if (!/ready to accept connections/i.test(last)) continue;
    setImmediate(() => server.stdout.resume());
    return { url, stop };
  }
  await stop();
  throw new SetupError(`${program.path} did not start: ${last}`);
}
