import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readlinkSync, statSync } from 'node:fs';
import { chmod, cp, mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { sum } from '../../core/sum.ts';
import { spawnSandbox } from './child.ts';
import { nodeFlags, type SandboxDriver, type SandboxLimits } from './driver.ts';

export interface BubblewrapOptions {
  bwrap: string;
  /** The folder that holds the agent's `main.mjs`. */
  agentDir: string;
  /** A folder to show at `/harness`. */
  harnessDir?: string;
  limits: SandboxLimits;
}

const SANDBOX_UID = 65532;

// Not all of /usr: an application and its .env may be installed under /usr/src or /usr/local.
const SYSTEM_FOLDERS = ['/usr/bin', '/usr/lib', '/usr/lib64', '/bin', '/lib', '/lib64'];

function systemMounts(): string[] {
  return SYSTEM_FOLDERS.filter((folder) => existsSync(folder)).flatMap((folder) =>
    lstatSync(folder).isSymbolicLink() ? ['--symlink', readlinkSync(folder), folder] : ['--ro-bind', folder, folder],
  );
}

/** Libraries that Node brought along, as a build from conda or Homebrew does. */
function ownLibraries(): string[] {
  const { sharedObjects } = process.report.getReport() as { sharedObjects: string[] };
  const isSystem = (path: string): boolean => SYSTEM_FOLDERS.some((folder) => path.startsWith(`${folder}/`));
  return sharedObjects.filter((path) => /^\/.*\.so/.test(path) && !isSystem(path));
}

/** What Node reserves for compiled code as it starts, 512 MB in Node 24. `prlimit --data` counts it though unused. */
function reservedBytes(): number {
  const script = `fs.readFileSync('/proc/self/maps', 'utf8')`;
  const maps = execFileSync(process.execPath, ['-p', script], { env: {}, encoding: 'utf8' });
  const sizes = [...maps.matchAll(/^(\w+)-(\w+) rwx/gm)].map(([, from, to]) => Number(`0x${to}`) - Number(`0x${from}`));
  return sum(sizes);
}

function isOpenToAll(path: string): boolean {
  return path === '/' || ((statSync(path).mode & 0o005) !== 0 && isOpenToAll(dirname(path)));
}

export async function bubblewrapDriver(options: BubblewrapOptions): Promise<SandboxDriver> {
  const { bwrap, agentDir, harnessDir, limits } = options;
  // Started by root, bubblewrap's user would be root under another name. So root starts it as an unprivileged user,
  // who cannot see into a folder such as /root, and gets copies.
  const isRoot = process.getuid?.() === 0;
  const stage = await mkdtemp(join(tmpdir(), 'shippy-sandbox-'));
  async function copied(path: string): Promise<string> {
    const copy = join(await mkdtemp(join(stage, 'copy-')), basename(path));
    // Links within a folder stay links, because a script in `node_modules/.bin` finds its package through its own.
    await cp(await realpath(path), copy, { recursive: true, verbatimSymlinks: true });
    return copy;
  }
  const reachable = async (path: string): Promise<string> => (isRoot && !isOpenToAll(path) ? copied(path) : path);
  const mount = async (path: string, at: string): Promise<string[]> => ['--ro-bind', await reachable(path), at];

  const launcher = await reachable(bwrap);
  const mounts = await Promise.all([
    mount(process.execPath, '/node/bin/node'),
    ...ownLibraries().map((path) => mount(path, `/node/lib/${basename(path)}`)),
    harnessDir ? mount(harnessDir, '/harness') : [],
    // Always a copy, so that an upgrade in place cannot take a running agent's modules away.
    copied(agentDir).then((copy) => ['--ro-bind', copy, '/app']),
  ]);
  await chmod(stage, 0o755);
  for (const entry of await readdir(stage, { recursive: true, withFileTypes: true })) {
    if (!entry.isSymbolicLink()) await chmod(join(entry.parentPath, entry.name), 0o755);
  }

  const dataBytes = limits.memoryMb * 2 ** 20 + reservedBytes();
  const args = [
    ...['--unshare-all', '--unshare-user', '--disable-userns', '--die-with-parent', '--new-session'],
    ...['--uid', `${SANDBOX_UID}`, '--gid', `${SANDBOX_UID}`, '--cap-drop', 'ALL', '--hostname', 'sandbox'],
    ...systemMounts(),
    ...mounts.flat(),
    ...['--proc', '/proc', '--dev', '/dev', '--size', `${limits.tmpMb << 20}`, '--tmpfs', '/tmp'],
    ...['--remount-ro', '/dev', '--remount-ro', '/', '--chdir', '/tmp'],
    ...['--setenv', 'PATH', '/node/bin:/usr/bin:/bin', '--setenv', 'LD_LIBRARY_PATH', '/node/lib'],
    // Bubblewrap sets no limits. Set from inside, the process limit counts this sandbox's processes alone.
    ...['prlimit', `--data=${dataBytes}`, `--nproc=${limits.processes}`, '--core=0'],
    ...['node', ...nodeFlags(limits), '/app/main.mjs'],
  ];
  // An empty environment, not --clearenv, which leaves the worker's secrets readable in bubblewrap's own /proc entry.
  const spawning = { env: {}, ...(isRoot && { uid: SANDBOX_UID, gid: SANDBOX_UID }) };
  return {
    start: async () => spawnSandbox(launcher, args, spawning),
    close: () => rm(stage, { recursive: true, force: true }),
  };
}
