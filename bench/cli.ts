// Usage: npx tsx bench/cli.ts. `regions at` needs SHIPPY_TEST_DATA. Exits 1 when a target is missed.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { startEventServer } from './cli-server.ts';
import { median, repeat } from './rig/figures.ts';

const PAGE_SIZE = 2000;
const STARTS = 31;
const SEARCHES = 5;
// Linux's `maxRSS` starts at the size of the parent, which holds all the events.
const PRINT_PEAK_MEMORY = `data:text/javascript,import{readFileSync}from"fs";process.on("exit",()=>console.error(readFileSync("/proc/self/status","utf8").match(/VmHWM:(.+)kB/)[1]))`;

const skylight = resolve('dist', 'skylight.js');
const folder = await mkdtemp(join(tmpdir(), 'skylight-bench-'));

/** Signed in only when there is a server, so that start-up times hold no request. */
async function node(args: string[], apiUrl?: string) {
  const env = {
    SHIPPY_DATA_DIR: folder,
    SKYLIGHT_API_URL: apiUrl ?? 'http://127.0.0.1:0',
    SKYLIGHT_TOKEN: apiUrl && 'bench',
  };
  const started = performance.now();
  const output = await promisify(execFile)(process.execPath, args, { cwd: folder, env });
  return { ...output, ms: performance.now() - started };
}

function report(what: string, value: number, bound: 'at least' | 'at most', target: number, detail: string): void {
  const met = bound === 'at least' ? value >= target : value <= target;
  if (!met) process.exitCode = 1;
  console.log(`${met ? 'ok    ' : 'MISSED'} ${what}: ${Number(value.toFixed(2))} (${bound} ${target}; ${detail})`);
}

async function search(server: Awaited<ReturnType<typeof startEventServer>>, count: number) {
  const { ms, stdout, stderr } = await node(['--import', PRINT_PEAK_MEMORY, skylight, ...server.search], server.url);
  assert.equal(JSON.parse(stdout).count, count);
  const [megabytes, bytes] = [Math.round(Number(stderr) / 1024), Buffer.byteLength(stdout)];
  return { ms: Math.round(ms), megabytes, bytes, bodies: server.seen.bodies.splice(0) };
}

async function paging(): Promise<void> {
  const count = 100_000;
  const server = await startEventServer(count, 150);
  const searches = await repeat(SEARCHES, () => search(server, count));
  const { ms, bytes, bodies } = searches.sort((a, b) => a.ms - b.ms)[SEARCHES >> 1] ?? assert.fail();
  const started = performance.now();
  for (const body of bodies) await (await fetch(server.url, { method: 'POST', body })).json();
  const serialMs = Math.round(performance.now() - started);
  server.close();
  const detail = `the median of ${searches.map((each) => each.ms).join(', ')} ms against ${serialMs} ms`;
  report('Speed-up over the same pages in turn', serialMs / ms, 'at least', 4, detail);
  report(
    'Requests over the fewest possible',
    bodies.length / (count / PAGE_SIZE),
    'at most',
    2,
    `${bodies.length} sent`,
  );
  report('Requests in flight', server.seen.mostInFlight, 'at most', 8, 'as the server counted');
  report('Summary', bytes, 'at most', 4096, 'bytes');
}

async function searchAtOnce(count: number) {
  const server = await startEventServer(count, 0);
  return search(server, count).finally(server.close);
}

async function growth(): Promise<void> {
  const [small, large] = [await searchAtOnce(20_000), await searchAtOnce(200_000)];
  report('Time for 10x the events', large.ms / small.ms, 'at most', 10, `${small.ms} to ${large.ms} ms`);
  const detail = `${small.megabytes} to ${large.megabytes} MB`;
  report('Memory for 10x the events', large.megabytes / small.megabytes, 'at most', 10, detail);
}

/** Runs alternate with an empty start, so that both meet the same load. */
async function startUp(args: string[], target: number): Promise<void> {
  const empty: number[] = [];
  const real: number[] = [];
  for (let run = 0; run < STARTS; run++) {
    empty.push((await node(['-e', ''])).ms);
    real.push((await node([skylight, ...args])).ms);
  }
  const [base, ms] = [median(empty), median(real)];
  const detail = `${ms.toFixed(0)} ms against ${base.toFixed(0)} ms`;
  report(`"${args.join(' ')}" over an empty start`, ms / base, 'at most', target, detail);
}

try {
  await paging();
  await growth();
  await startUp(['--help'], 2.5);
  if (process.env.SHIPPY_TEST_DATA) {
    const world = resolve(process.env.SHIPPY_TEST_DATA, 'eez/world-eez-with-land.geojson');
    await node([skylight, 'regions', 'import', world, '--kind', 'eez']);
    await startUp(['regions', 'at', '7,-82'], 4);
  } else console.log('Skipped "regions at": SHIPPY_TEST_DATA is not set.');
} finally {
  await rm(folder, { recursive: true });
}
