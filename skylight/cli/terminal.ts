import { writeFileSync } from 'node:fs';
import { mkdir, open, readFile, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { DEFAULTS } from '../defaults.ts';
import { badInput, exitCodeOf, type Failure, SkylightError } from '../errors.ts';
import type { Files, Host } from '../host.ts';
import { useProxy } from '../proxy.ts';
import { runSkylight } from '../run.ts';
import { createUpstreams } from '../upstreams.ts';

const MAX_FILE_BYTES = 500 * 2 ** 20;

/** Prints help or a summary on stdout, or a failure on stderr, and returns the exit code. */
export async function runInTerminal(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const proxyFault = await useProxy();
  if (proxyFault) return reportFailure(badInput('bad_setting', proxyFault).failure);
  const outcome = await runSkylight(args, terminalHost(env));
  if (outcome.type === 'help') {
    console.log(outcome.text);
    return 0;
  }
  if (outcome.type === 'failure') return reportFailure(outcome.failure);
  console.log(JSON.stringify(outcome.summary));
  return outcome.exitCode;
}

function reportFailure(error: Failure): number {
  console.error(JSON.stringify({ error }, null, 2));
  return exitCodeOf(error);
}

function terminalHost(env: NodeJS.ProcessEnv): Host {
  const setting = (name: keyof typeof DEFAULTS) => env[name] || DEFAULTS[name];
  const dataDir = setting('SHIPPY_DATA_DIR');
  async function token(): Promise<string> {
    if (env.SKYLIGHT_TOKEN) return env.SKYLIGHT_TOKEN.trim();
    const message = 'Not signed in. Set SKYLIGHT_TOKEN to a Skylight API token.';
    throw new SkylightError({ kind: 'not_signed_in', code: 'no_token', message });
  }
  return {
    call: createUpstreams({
      apiUrl: setting('SKYLIGHT_API_URL'),
      token,
      dataDir,
      gfwToken: env.GFW_API_TOKEN,
      gfwUrl: setting('GFW_API_URL'),
    }),
    files: diskFiles,
    now: () => new Date(),
    timeZone: 'UTC',
    appUrl: setting('SKYLIGHT_APP_URL'),
    dataDir,
    progress: (line) => console.error(line),
  };
}

const diskFiles: Files = {
  async read(name) {
    try {
      if ((await stat(name)).size <= MAX_FILE_BYTES) return await readFile(name);
    } catch (error) {
      throw badInput('unreadable_file', `Could not read ${name}: ${(error as Error).message}`, name);
    }
    throw badInput('file_too_large', `${name} is over the limit of 500 MB.`, name);
  },
  write: (name, content) => writeParts(name, [content]),
  writeInParts: writeParts,
};

async function writeParts(name: string, parts: Iterable<string | Uint8Array>): Promise<string> {
  const path = resolve(name);
  try {
    await mkdir(dirname(path), { recursive: true });
    const file = await open(path, 'w');
    try {
      // Nothing else is waiting, and a trip to the thread pool for each part would take as long as making it.
      for (const part of parts) writeFileSync(file.fd, part);
    } finally {
      await file.close();
    }
    return path;
  } catch (error) {
    throw badInput('unwritable_file', `Could not write ${name}: ${(error as Error).message}`, name);
  }
}
