// Times every feature through each way in, and prints the slowest first. Exits 1 if one fails.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { Option, program } from 'commander';
import { within } from '../bots/deadline.ts';
import { terminalCommands } from './features/commands.ts';
import { CONVERSATIONS, type Step } from './features/conversations.ts';
import { chatPage, directMessages, type Way } from './features/ways.ts';
import { type Deployment, withDeployment } from './rig/deployment.ts';
import { duration, markdownTable } from './rig/figures.ts';
import { searching } from './rig/model.ts';
import { run } from './rig/support.ts';

const WAYS = { slack: 'Slack', teams: 'Teams', page: 'Chat page', cli: 'CLI' };
type WayName = keyof typeof WAYS;
const PATIENCE_MS = 90_000;
/** A shorter conversation is held twice, so that the simulator has made its days before the one that counts. */
const LONG_CONVERSATION = 50;

const options = program
  .addOption(
    new Option('--ways <names...>', 'only these ways in').choices(Object.keys(WAYS)).default(Object.keys(WAYS)),
  )
  .option('--only <pattern>', 'only the conversations and commands whose names match', '')
  .parse()
  .opts<{ ways: WayName[]; only: string }>();
const isWanted = (name: string): boolean => new RegExp(options.only, 'i').test(name);

interface Timing {
  ms: number;
  /** CPU time of this process, which is the platforms, Skylight and the model. */
  standInMs: number;
}
const rows = new Map<string, Partial<Record<WayName, Timing>>>();

/** What it returns records the time since this call. */
function startClock(way: WayName): (feature: string) => void {
  const [started, used] = [performance.now(), process.cpuUsage()];
  return (feature) => {
    const { user, system } = process.cpuUsage(used);
    const timing = { ms: performance.now() - started, standInMs: (user + system) / 1000 };
    rows.set(feature, { ...rows.get(feature), [way]: timing });
  };
}

function failed(way: WayName, what: string, error: Error): void {
  console.error(`FAILED in ${WAYS[way]}, ${what}: ${error.message}`);
  process.exitCode = 1;
}

async function converse(name: WayName, way: Way, steps: Step[]): Promise<void> {
  const conversation = await way();
  async function take(step: Step): Promise<void> {
    const { feature, brings } = step;
    const record = startClock(name);
    const answer = await conversation.ask(step);
    assert(step.expect.test(answer.text), answer.text.slice(0, 500));
    if (brings === 'file') await conversation.brought(brings, answer);
    if (feature) record(feature);
    if (brings !== 'map') return;
    await conversation.brought(brings, answer);
    if (feature) record(`${feature}, with its map`);
  }
  for (const step of steps) await within(PATIENCE_MS, take(step)).catch((error) => failed(name, step.text, error));
}

async function timeChat(name: Exclude<WayName, 'cli'>, deployment: Deployment): Promise<void> {
  const service = await deployment.start(name === 'page' ? 'demo' : 'serve');
  const way = name === 'page' ? chatPage(service.url) : directMessages(deployment, deployment[name]);
  for (const [title, steps] of Object.entries(CONVERSATIONS).filter(([title]) => isWanted(title))) {
    console.error(`${WAYS[name]}: ${title} …`);
    if (steps.length < LONG_CONVERSATION) await converse(name, way, steps);
    await converse(name, way, steps);
  }
  await service.stop();
}

async function timeTerminal({ environment, folder }: Deployment): Promise<void> {
  console.error(`${WAYS.cli} …`);
  for (const [feature, program, args] of await terminalCommands(folder)) {
    if (!isWanted(feature)) continue;
    const record = startClock('cli');
    const { code, stderr, stdout } = await run(program, args, environment, { cwd: folder });
    if (code === 0) record(feature);
    else failed('cli', feature, new Error(`exit ${code} ${stderr || stdout}`.slice(0, 500)));
  }
}

const script = searching(['--region', 'Panama', '--type', 'fishing', '--when', 'last 7 days']);
await withDeployment({ script, settings: { SHIPPY_USER_QUESTIONS_PER_MINUTE: '10000' } }, async (deployment) => {
  if (process.env.SHIPPY_TEST_DATA) {
    const indonesia = resolve(process.env.SHIPPY_TEST_DATA, 'eez/full/8492-indonesia.geojson');
    const args = ['regions', 'import', indonesia, '--kind', 'eez'];
    assert.equal((await run('skylight', args, deployment.environment, { cwd: deployment.folder })).code, 0);
  } else console.error("SHIPPY_TEST_DATA is not set, so Indonesia's boundary is the demo's rough one.");
  for (const way of options.ways) await (way === 'cli' ? timeTerminal(deployment) : timeChat(way, deployment));
});

const table = [...rows]
  .map(([feature, ways]) => ({ feature, ways, worst: Object.values(ways).reduce((a, b) => (a.ms > b.ms ? a : b)) }))
  .sort((a, b) => b.worst.ms - a.worst.ms)
  .map(({ feature, ways, worst }) => [
    feature,
    ...options.ways.map((way) => (ways[way] ? duration(ways[way].ms) : '')),
    duration(worst.standInMs),
  ]);
console.log(markdownTable(['Feature', ...options.ways.map((way) => WAYS[way]), 'Stand-ins in the slowest'], table));
