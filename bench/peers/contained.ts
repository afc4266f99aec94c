// Measures one peer, inside the namespace that `contain.ts` makes. Takes an `Order`, and prints `PeerFigures`.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp } from 'node:fs/promises';
import { networkInterfaces } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { within } from '../../bots/deadline.ts';
import { sum } from '../../core/sum.ts';
import { median, repeat } from '../rig/figures.ts';
import { startModel } from '../rig/model.ts';
import { cpuMs, pssMib } from '../rig/usage.ts';
import type { Order, PeerFigures } from './contain.ts';
import { FOLLOW_UPS, IDLE_SESSIONS, REST_MS, UNRECORDED_TURNS } from './method.ts';
import { openclaw } from './openclaw.ts';
import type { Place, RunningPeer } from './peer.ts';
import { pi } from './pi.ts';

const PATIENCE_MS = 180_000;

assert.deepEqual(Object.keys(networkInterfaces()), ['lo'], 'A peer runs only where there is no network.');
const order: Order = JSON.parse(process.argv[2] ?? '');
const peer = { pi, openclaw }[order.peer];
let nextPort = 19_100;

const model = await startModel({
  call: (question, tools) => ({
    name: tools.includes('exec') ? 'exec' : 'bash',
    input: { command: `echo product=$((${/Double (\d+)/.exec(question)?.[1]} * 2))` },
  }),
  answer: (output) => `It comes to ${/product=(\d+)/.exec(output)?.[1]}.`,
});

async function newPlace(): Promise<Place> {
  const root = await mkdtemp(join(order.folder, 'start-'));
  const [home, temporary, cwd] = [join(root, 'home'), join(root, 'tmp'), join(root, 'work')];
  await Promise.all([home, temporary, cwd].map((folder) => mkdir(folder)));
  const env = {
    ...{ HOME: home, TMPDIR: temporary, PATH: `${dirname(order.node)}:/usr/bin:/bin`, SHELL: '/bin/bash' },
    ...{ ANTHROPIC_API_KEY: 'bench', DO_NOT_TRACK: '1', NODE_COMPILE_CACHE: join(order.folder, 'compiled') },
  };
  // OpenClaw takes some ports above its own.
  nextPort += 200;
  return {
    ...{ home, packageDir: order.packageDir, modelUrl: model.url, port: nextPort },
    spawn(args, more) {
      const child = spawn(order.node, args, { cwd, env: { ...env, ...more } });
      let complaints = '';
      child.stderr.on('data', (chunk) => {
        complaints += chunk;
      });
      return child.on('close', (code) => code && !child.killed && console.error(complaints));
    },
  };
}

/** Counts only if the shell's own arithmetic came back through the model to the caller. */
async function timeTurn({ ask }: RunningPeer): Promise<number> {
  const number = randomInt(1e8);
  const started = performance.now();
  const answer = await within(PATIENCE_MS, ask(`Double ${number}`));
  const ms = performance.now() - started;
  assert(answer.includes(`It comes to ${number * 2}.`), `No tool output in: ${answer.slice(-500)}`);
  return ms;
}

async function coldStart() {
  const start = await peer.configure(await newPlace());
  const started = performance.now();
  const running = start();
  await within(PATIENCE_MS, running.ready);
  await timeTurn(running);
  const pid = running.child.pid ?? 0;
  return { ...running, pid, ms: performance.now() - started, cpuMs: cpuMs(pid) };
}

async function stop({ child }: RunningPeer): Promise<void> {
  child.kill();
  await once(child, 'exit');
}

async function measure(): Promise<PeerFigures> {
  const figures: PeerFigures = {};
  if (peer.installScript) {
    const script = (await newPlace()).spawn([join(order.packageDir, peer.installScript)]);
    script.stdout.resume();
    assert.equal((await once(script, 'close'))[0], 0);
  }
  // Node writes its compile cache as it exits, so the first start is not timed.
  const first = await coldStart();
  if (order.followUps) {
    await sleep(REST_MS);
    const turns = await repeat(UNRECORDED_TURNS + FOLLOW_UPS, () => timeTurn(first));
    figures.followUpMs = median(turns.slice(UNRECORDED_TURNS));
  }
  await stop(first);

  const starts = await repeat(order.coldStarts, async () => {
    const running = await coldStart();
    await stop(running);
    return running;
  });
  if (starts.length > 0) {
    figures.firstMs = median(starts.map(({ ms }) => ms));
    figures.firstCpuMs = median(starts.map(({ cpuMs }) => cpuMs));
  }

  if (order.memory) {
    const all = await repeat(IDLE_SESSIONS, coldStart);
    await sleep(REST_MS);
    figures.sessionMib = sum(all.map(({ pid }) => pssMib(pid))) / IDLE_SESSIONS;
  }
  return figures;
}

console.log(JSON.stringify(await measure()));
// This is the namespace's first process, so all that still runs ends with it.
process.exit();
