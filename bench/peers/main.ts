// Prints the table of docs/speed.md, all of it from this one run. Exits 1 when a target is missed.
import { execFileSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { Option, program } from 'commander';
import { SetupError } from '../../core/settings.ts';
import { markdownTable } from '../rig/figures.ts';
import { measurePeer, type PeerFigures } from './contain.ts';
import { obtainNode, PEERS, type PeerName } from './install.ts';
import { type Line, ROWS } from './rows.ts';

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

function cellsOf({ measure, shippy, peer = '', ratio = '', target, met }: Line): string[] {
  return [measure, shippy, peer, ratio, target, met === undefined ? 'not judged' : met ? 'met' : '**missed**'];
}

async function main(): Promise<void> {
  const [load = 0] = loadavg();
  const node = peers.length > 0 ? obtainNode() : undefined;
  const figures: Partial<Record<PeerName, PeerFigures>> = {};
  const lines: Line[] = [];
  for (const [name, row] of rows) {
    // A shared machine's speed drifts, so a peer is measured just before the row that needs it, and the quicker one last.
    for (const peer of peers.toReversed()) {
      const need = row.needs[peer];
      if (!need || figures[peer]?.[need] !== undefined) continue;
      const measured = await measurePeer(peer, node as string, {
        coldStarts: need === 'firstMs' || need === 'firstCpuMs' ? COLD_STARTS[peer] : 0,
        followUps: need === 'followUpMs',
        memory: need === 'sessionMib',
      });
      figures[peer] = { ...figures[peer], ...measured };
    }
    console.error(`Measuring Shippy: ${name} …`);
    lines.push(...(await row.measure(figures)));
  }
  const table = markdownTable(['Measure', 'Shippy', 'Peer', 'Ratio', 'Target', 'Result'], lines.map(cellsOf));
  console.log(`${describeRun(load, node)}\n\n${table}`);
  process.exitCode = lines.some(({ met }) => met === false) ? 1 : 0;
}

await main().catch((error: unknown) => {
  console.error(error instanceof SetupError ? error.message : error);
  process.exitCode = 2;
});
