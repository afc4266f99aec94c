import { type SpawnOptions, spawn } from 'node:child_process';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import { lastWords, type Sandbox, type SandboxDriver } from './driver.ts';

/** A sandbox whose outermost part is a child of this process. */
export function spawnSandbox(command: string, args: string[], options: SpawnOptions): Sandbox {
  // Detached, so that Ctrl-C lets the worker finish its turns first. The agent exits when its input closes.
  const child = spawn(command, args, { ...options, cwd: '/', detached: true, stdio: 'pipe' });
  const stderr = lastWords();
  child.stderr.pipe(stderr.stream);
  const channel = Duplex.from({ readable: child.stdout, writable: child.stdin });
  let isGone = false;
  /** The whole group: killed while it is still setting up, bubblewrap would leave its inner process waiting for ever. */
  function kill(): void {
    try {
      if (!isGone && child.pid) process.kill(-child.pid, 'SIGKILL');
    } catch {
      // The group has emptied, and `close` is on its way.
    }
  }
  channel.on('error', kill);
  child.on('exit', () => {
    kill();
    isGone = true;
  });
  const ended = new Promise<string>((resolve) => {
    child.on('error', (error) => resolve(error.message)).on('close', () => resolve(stderr.text()));
  });
  return {
    channel,
    ended,
    async destroy() {
      kill();
      channel.destroy();
      await ended;
    },
  };
}

/** No isolation at all. Only the demo, whose data is synthetic, may fall back to it. */
export function plainProcessDriver(agentDir: string): SandboxDriver {
  return {
    start: async () => spawnSandbox(process.execPath, [join(agentDir, 'main.mjs')], { env: {} }),
    close: async () => {},
  };
}
