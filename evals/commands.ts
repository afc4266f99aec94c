import { text } from 'node:stream/consumers';
import { SetupError } from '../core/settings.ts';
import { withLifetime } from '../shippy/lifetime.ts';
import { standingOf } from './gate.ts';
import { exportTasks } from './harbor/tasks.ts';
import { playTask, scoreTask } from './harbor/trial.ts';
import { saveLabel } from './labels.ts';
import { reportFile, writeReport } from './report/write.ts';
import { type Run, readRuns } from './results.ts';
import { evaluate, type RunOptions } from './run.ts';
import { selectScenarios } from './selection.ts';
import { meanScore } from './sums.ts';

function summaryOf({ scenarios, gate, selection }: Run): string {
  const standings = scenarios.map((scenario) => standingOf(scenario).standing);
  const counts = (['passed', 'failed', 'error', 'skipped'] as const).map(
    (kind) => `${kind} ${standings.filter((standing) => standing === kind).length}`,
  );
  const outcome = gate.passed ? 'passed' : 'failed';
  return [
    ...gate.faults,
    `Scenarios: ${counts.join(', ')}. Mean score: ${meanScore(scenarios)?.toFixed(3) ?? 'none'}.`,
    selection.length > 0 ? `This selection (${selection.join(' ')}) ${outcome}.` : `The gate ${outcome}.`,
  ].join('\n');
}

export function run(options: RunOptions): Promise<void> {
  return withLifetime(async (lifetime) => {
    const finished = await evaluate(options, process.env, lifetime);
    console.log(`${summaryOf(finished)}\nReport: ${reportFile(options.out, finished)}`);
    process.exitCode = finished.gate.passed ? 0 : 1;
  });
}

export async function label(
  trialId: string,
  correct: boolean,
  { out, by, note }: { out: string; by: string; note?: string },
): Promise<void> {
  const runs = await readRuns(out);
  await saveLabel(out, runs, trialId, { correct, by, note, at: new Date().toISOString() });
  for (const each of runs.filter(({ id }, at) => at === 0 || trialId.startsWith(id))) {
    await writeReport(out, each, runs);
    console.log(`Updated ${reportFile(out, each)}`);
  }
}

export async function exportForHarbor(options: RunOptions & { image: string }): Promise<void> {
  if (options.live) throw new SetupError('Harbor tasks run on the simulator. Leave out --live.');
  const { scenarios } = await selectScenarios(options);
  await exportTasks(scenarios, options.out, options.image);
  console.log(`Wrote ${scenarios.length} tasks and shippy_agent.py to ${options.out}`);
}

export async function play({ out }: RunOptions): Promise<void> {
  const instruction = await text(process.stdin);
  await withLifetime(({ stopped }) => playTask(instruction, out, process.env, stopped));
}

export async function score(logs: string, options: RunOptions): Promise<void> {
  const [scenario, another] = (await selectScenarios(options)).scenarios;
  if (!scenario || another) throw new SetupError('Name one scenario file with --scenarios.');
  await scoreTask(scenario, logs, options.out, process.env);
}
