import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { SetupError } from '../core/settings.ts';

const run = promisify(execFile);

export interface Program {
  path: string;
  /** What an unpacked program needs in order to find its libraries. */
  environment: Record<string, string>;
}

const PROGRAMS = {
  redis: { commands: ['redis-server', 'valkey-server'], debian: 'redis-server', other: 'redis' },
  bubblewrap: { commands: ['bwrap'], debian: 'bubblewrap', other: 'bubblewrap' },
};
type Name = keyof typeof PROGRAMS;

export function findOnPath(commands: string[], path = process.env.PATH ?? ''): string | undefined {
  return commands.flatMap((command) => path.split(delimiter).map((folder) => join(folder, command))).find(existsSync);
}

export function installCommand(name: Name): string {
  const { debian, other } = PROGRAMS[name];
  if (findOnPath(['apt-get'])) return `sudo apt-get install ${debian}`;
  if (findOnPath(['dnf'])) return `sudo dnf install ${other}`;
  if (findOnPath(['pacman'])) return `sudo pacman -S ${other}`;
  if (findOnPath(['apk'])) return `sudo apk add ${other}`;
  return `brew install ${other}`;
}

/** Unpacks the package and whatever it needs that the machine lacks. Needs no root, and starts no service. */
async function unpackDebianPackage(name: string, target: string): Promise<void> {
  await mkdir(dirname(target), { recursive: true });
  const work = await mkdtemp(`${target}-`);
  try {
    for (const folder of ['lists', 'archives']) await mkdir(join(work, folder, 'partial'), { recursive: true });
    const options = [`Dir::State::Lists=${work}/lists`, `Dir::Cache=${work}`, 'Debug::NoLocking=1'];
    const apt = ['-qq', ...options.flatMap((option) => ['-o', option])];
    await run('apt-get', [...apt, 'update']);
    await run('apt-get', [...apt, 'install', '--download-only', '--reinstall', '--no-install-recommends', name]);
    for (const file of await readdir(join(work, 'archives'))) {
      if (file.endsWith('.deb')) await run('dpkg', ['-x', join(work, 'archives', file), join(work, 'root')]);
    }
    await rename(join(work, 'root'), target);
  } finally {
    await rm(work, { recursive: true, force: true });
  }
}

function cacheFolderOf(name: Name): string {
  return join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'shippy', PROGRAMS[name].debian);
}

/** The machine's own copy, or else the one that the demo or the tests have fetched. */
export function findProgram(name: Name): string | undefined {
  const { commands } = PROGRAMS[name];
  return findOnPath(commands) ?? findOnPath(commands, join(cacheFolderOf(name), 'usr/bin'));
}

/** Finds a program on the machine, or gets it from the package manager into the user's cache folder. */
export async function obtainProgram(name: Name): Promise<Program> {
  const { commands, debian } = PROGRAMS[name];
  const installed = findOnPath(commands);
  if (installed) return { path: installed, environment: {} };

  const root = cacheFolderOf(name);
  let cause: unknown;
  if (!existsSync(root)) {
    console.error(`${debian} is not installed. Fetching it into ${root} …`);
    cause = await unpackDebianPackage(debian, root).catch((error: unknown) => error);
  }
  const path = findProgram(name);
  if (!path) throw new SetupError(`Could not get ${debian}. Install it with: ${installCommand(name)}`, { cause });
  const libraries = (await readdir(root, { recursive: true })).filter((entry) => entry.endsWith('-linux-gnu'));
  return { path, environment: { LD_LIBRARY_PATH: libraries.map((folder) => join(root, folder)).join(delimiter) } };
}
