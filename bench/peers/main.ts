// Prints the table of docs/speed.md, all of it from this one run. Exits 1 when a target is missed.
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { Option, program } from 'commander';
import { SetupError } from '../../core/settings.ts';
import { figure, markdownTable, repeat } from '../rig/figures.ts';
import { measurePeer, type PeerFigures } from './contain.ts';
import { obtainNode, PEERS, type PeerName } from './install.ts';
import { type Line, ROWS, type Row } from './rows.ts';

const COLD_STARTS = { pi: 7, openclaw: 5 };

const options = program
  .name('npm run bench --')
  .description('Measures Shippy beside pi and OpenClaw.')
  .addOption(new Option('--rows <names...>', 'only these rows').choices(Object.keys(ROWS)))
  .addOption(new Option('--peers <names...>', 'only these peers').choices(Object.keys(PEERS)))
  .addOption(new Option('--shippy-only', 'no peer, and so no ratio').conflicts('peers'))
  .parse()
  .opts<{ rows?: string[]; peers?: PeerName[]; shippyOnly?: true }>();

const rows = Object.entries(ROWS).filter(([name]) => options.rows?.includes(name) ?? true);
const chosen = options.shippyOnly ? [] : (options.peers ?? (Object.keys(PEERS) as PeerName[]));
const peers = chosen.filter((peer) => rows.some(([, { needs }]) => needs[peer]));

function describeRun(load: number, peersNode?: string): string {
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  const own = `${machine}, load average ${load.toFixed(1)} at the start. Shippy on Node ${process.versions.node}`;
  if (!peersNode) return `${own}.`;
  const version = execFileSync(peersNode, ['-p', 'process.versions.node'], { encoding: 'utf8' }).trim();
  return `${own}; ${peers.map((peer) => `${PEERS[peer].title} ${PEERS[peer].version}`).join(' and ')} on Node ${version}.`;
}

const fraction = (ratio?: number): string => (ratio === undefined ? '' : `1/${figure(ratio)}`);

function cellsOf({ measure, shippy, peer = '', ratio, target, met }: Line): string[] {
  const result = met === undefined ? 'not judged' : met ? 'met' : '**missed**';
  return [measure, shippy, peer, fraction(ratio), target, result];
}

const figures: Partial<Record<PeerName, PeerFigures>> = {};

/** A shared machine's speed drifts, so a peer is measured just before the row that needs it, and the quicker one last. */
async function measureRound(name: string, row: Row, node: string, isRepeat: boolean): Promise<Line[]> {
  for (const peer of peers.toReversed()) {
    const need = row.needs[peer];
    if (!need || (!isRepeat && figures[peer]?.[need] !== undefined)) continue;
    const measured = await measurePeer(peer, node, {
      coldStarts: need === 'firstMs' || need === 'firstCpuMs' ? COLD_STARTS[peer] : 0,
      followUps: need === 'followUpMs',
      memory: need === 'sessionMib',
    });
    figures[peer] = { ...figures[peer], ...measured };
  }
  console.error(`Measuring Shippy: ${name} …`);
  return row.measure(figures);
}

async function measureRow(name: string, row: Row, node: string): Promise<Line[]> {
  const count = peers.some((peer) => row.needs[peer]) ? (row.rounds ?? 1) : 1;
  const rounds = await repeat(count, (round) => measureRound(name, row, node, round > 0));
  const ratioOf = ([line]: Line[]): number => line?.ratio ?? 0;
  if (count > 1) console.error(`  The rounds gave ${rounds.map((each) => fraction(ratioOf(each))).join(', ')}.`);
  return rounds.sort((a, b) => ratioOf(a) - ratioOf(b))[count >> 1] ?? [];
}

async function main(): Promise<void> {
  const [load = 0] = loadavg();
  const node = peers.length > 0 ? obtainNode() : undefined;
  const lines: Line[] = [];
  for (const [name, row] of rows) lines.push(...(await measureRow(name, row, node as string)));
  const table = markdownTable(['Measure', 'Shippy', 'Peer', 'Ratio', 'Target', 'Result'], lines.map(cellsOf));
  console.log(`${describeRun(load, node)}\n\n${table}`);
  process.exitCode = lines.some(({ met }) => met === false) ? 1 : 0;
}

await main().catch((error: unknown) => {
  console.error(error instanceof SetupError ? error.message : error);
  process.exitCode = 2;
});
