// Uses the package that is installed in the given folder, with nothing of the checkout and no settings.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { visitChatPage } from '../bench/rig/chat-page.ts';
import { searching, startModel } from '../bench/rig/model.ts';
import { within } from '../bots/deadline.ts';

const QUESTION = "show me fishing activity in Panama's EEZ last month";
const PATIENCE_MS = 60_000;

const cwd = process.argv[2] ?? '';
const { PATH, HOME, XDG_CACHE_HOME } = process.env;
const env = { PATH, HOME, XDG_CACHE_HOME };
const program = (name: string): string => join(cwd, 'node_modules/.bin', name);
const run = (name: string, ...args: string[]): string =>
  execFileSync(program(name), args, { cwd, env, encoding: 'utf8', timeout: PATIENCE_MS });

async function useDemo(url: string): Promise<void> {
  const page = await (await fetch(url)).text();
  const parts = [...page.matchAll(/(?:src|href)="([\w/.-]+\.(?:js|css))"/g)].map(([, path = '']) => path);
  assert(parts.length >= 2, 'The page has no script or style.');
  for (const path of parts) assert((await fetch(new URL(path, url))).ok, `The page lacks ${path}.`);

  const visitor = await visitChatPage(url);
  const answer = await visitor.ask(QUESTION);
  assert.match(answer.text, /I count [1-9]\d* events/);
  const map = await visitor.until(() => answer.picture);
  const png = Buffer.from(await (await fetch(map.url)).arrayBuffer());
  assert.equal(png.toString('latin1', 1, 4), 'PNG');
  visitor.close();
}

assert.equal(JSON.parse(run('skylight', 'geo', 'position', '0430N 00115W')).count, 1);
assert.match(run('shippy', 'ask', '--demo', QUESTION), /[1-9]\d* apparent fishing events/);

// With a model, so that the soul, the skills and the agent's loop are used too.
const model = await startModel(searching(['--region', 'Panama EEZ', '--type', 'fishing', '--when', 'last month']));
const demo = spawn(program('shippy'), ['demo'], {
  cwd,
  env: { ...env, PORT: '0', ANTHROPIC_API_KEY: 'test', ANTHROPIC_BASE_URL: model.url },
  stdio: ['ignore', 'pipe', 'inherit'],
});
const exited = once(demo, 'exit');
try {
  const [greeting] = await within(PATIENCE_MS, Promise.race([once(demo.stdout, 'data'), exited]));
  const [url] = /http:\S+/.exec(greeting) ?? assert.fail('The demo did not start.');
  await within(PATIENCE_MS, useDemo(url));
} finally {
  demo.kill();
  model.close();
}
assert.deepEqual(await exited, [0, null]);
