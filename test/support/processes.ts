import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { assetPath } from '../../core/assets.ts';
import { recorder } from './recorder.ts';

/** Starts `shippy` or `skylight` as built, with nothing of this process's environment but where to find programs. */
export function launch(program, args, environment = {}, { input = '', cwd } = {}) {
  const { PATH, HOME, XDG_CACHE_HOME } = process.env;
  const child = spawn(process.execPath, [assetPath(`dist/${program}.js`), ...args], {
    env: { PATH, HOME, XDG_CACHE_HOME, ...environment },
    cwd,
  });
  child.stdin.end(input);
  const lines = recorder();
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    createInterface({ input: child[name] }).on('line', (line) => {
      output[name] += `${line}\n`;
      lines.add(line);
    });
  }
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  const failed = ended.then(({ code, stderr }) =>
    Promise.reject(new Error(`${program} exited with ${code}: ${stderr}`)),
  );
  failed.catch(() => {});
  return {
    child,
    output,
    ended,
    line: (pattern) => Promise.race([lines.find((line) => pattern.test(line)), failed]),
    stop(signal = 'SIGTERM') {
      child.kill(signal);
      return ended;
    },
  };
}

export const run = (...given) => launch(...given).ended;

/** `shippy bots`, `worker`, `serve` or `demo`, once it is ready. */
export async function launchService(role, environment) {
  const service = launch('shippy', [role], { PORT: '0', ...environment, LOG_LEVEL: 'info' });
  const line = await service.line(/"msg":"ready"|demo is at/);
  return { ...service, url: `http://127.0.0.1:${/(?:"port":|127\.0\.0\.1:)(\d+)/.exec(line)[1]}` };
}

/** The same, stopped when the test ends. */
export async function startService(role, environment) {
  const service = await launchService(role, { SHIPPY_SHUTDOWN_SECONDS: '0', ...environment });
  onTestFinished(() => service.stop());
  return service;
}

function statOf(pid) {
  try {
    const [state, parent] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ');
    return state === 'Z' ? undefined : { parent: Number(parent) };
  } catch {
    return undefined;
  }
}

export const isRunning = (pid) => statOf(pid) !== undefined;

export function descendantsOf(root) {
  const all = readdirSync('/proc')
    .map(Number)
    .filter(Boolean)
    .map((pid) => ({ pid, ...statOf(pid) }));
  const below = (parent) => all.filter((each) => each.parent === parent).flatMap(({ pid }) => [pid, ...below(pid)]);
  return below(root);
}
