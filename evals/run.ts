import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { digest } from '../core/digest.ts';
import { type Environment, SetupError } from '../core/settings.ts';
import type { Lifetime } from '../shippy/lifetime.ts';
import { startLocalRedis } from '../shippy/local-redis.ts';
import { AGENT_DIR } from '../shippy/sandbox-driver.ts';
import { decideGate } from './gate.ts';
import { type Judge, openJudge } from './judge.ts';
import { liveSeas } from './live-sea.ts';
import { play } from './play.ts';
import { showProgress } from './progress.ts';
import { writeReport } from './report/write.ts';
import { type Run, readRuns, runIdOf, type ScenarioResult, type Trial, writeJson } from './results.ts';
import type { Scenario } from './scenario.ts';
import { score, THRESHOLD } from './score.ts';
import type { Seas } from './sea.ts';
import { type Selection, selectScenarios } from './selection.ts';
import { simulatedSeas } from './simulated-sea.ts';
import { saveRecording } from './stored-trials.ts';
import { totalSpend } from './sums.ts';

export interface RunOptions extends Selection {
  out: string;
  repeat: number;
  parallel: number;
}

interface Bench {
  out: string;
  seas: Seas;
  judge?: Judge;
  environment: Environment;
  stopped: Promise<void>;
  /** Filled in by the trials, from the workers that they start. */
  versions: Run['versions'];
}

/** Rejects only with a fault in the set-up, which every other trial would meet too. */
async function runTrial(scenario: Scenario, id: string, bench: Bench): Promise<Trial> {
  const startedAt = Date.now();
  const trial: Trial = { id, marks: [], agent: totalSpend([]), judge: totalSpend([]), milliseconds: 0 };
  const sea = await bench.seas.open(scenario).catch((error: Error) => error);
  if (sea instanceof Error) return { ...trial, error: sea.message };
  try {
    const recording = await play(scenario, sea, bench.environment, bench.stopped);
    Object.assign(bench.versions, recording.versions);
    trial.agent = totalSpend(recording.turns);
    await saveRecording(join(bench.out, id), recording, id);
    Object.assign(trial, await score(scenario, recording, sea, bench.judge));
  } catch (error) {
    if (error instanceof SetupError) throw error;
    trial.error = (error as Error).message;
  } finally {
    await sea.close();
  }
  return { ...trial, milliseconds: Date.now() - startedAt };
}

/** The sandbox's bundle holds the agent loop and the CLI, so its digest shows a change to either. */
async function agentBuild(): Promise<string> {
  const entries = await readdir(AGENT_DIR, { recursive: true, withFileTypes: true });
  const paths = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  return digest(...(await Promise.all(paths.sort().map((path) => readFile(path, 'utf8'))))).slice(0, 8);
}

/** Runs the scenarios, decides the gate, and writes the results and the report into a new folder under `out`. */
export async function evaluate(options: RunOptions, given: Environment, lifetime: Lifetime): Promise<Run> {
  const { out, repeat } = options;
  const { scenarios, selection } = await selectScenarios(options);
  const earlier = await readRuns(out);
  const ending = new AbortController();
  void lifetime.stopped.then(() => ending.abort());
  const hasModel = !options.commands && Boolean(given.ANTHROPIC_API_KEY?.trim());
  const judge = hasModel ? openJudge(given, ending.signal) : undefined;
  const seas = options.live ? await liveSeas(given, lifetime) : simulatedSeas();
  const redis = await startLocalRedis();
  lifetime.defer(() => redis.stop());
  const environment = { ...given, REDIS_URL: redis.url, ...(!hasModel && { ANTHROPIC_API_KEY: undefined }) };
  const versions = { node: process.version, 'agent-build': await agentBuild(), ...(judge && { judge: judge.model }) };
  const bench: Bench = { out, seas, judge, environment, stopped: lifetime.stopped, versions };

  const started = new Date();
  const runId = runIdOf(started);
  const canRun = ({ model }: Scenario): boolean => hasModel || !model;
  const advance = showProgress(scenarios.filter(canRun).length * repeat, process.stderr);
  const limit = pLimit(options.parallel);
  let setupFault: unknown;

  async function attempt(scenario: Scenario, number: number): Promise<Trial[]> {
    if (ending.signal.aborted || setupFault) return [];
    try {
      const trial = await runTrial(scenario, `${runId}/${scenario.id}/${number}`, bench);
      advance(scenario.id, trial);
      return [trial];
    } catch (error) {
      setupFault = error;
      return [];
    }
  }

  async function resultOf(scenario: Scenario): Promise<ScenarioResult> {
    const { id, title, topic, author, source, ...meaning } = scenario;
    const result = { id, title, topic, author, digest: digest(JSON.stringify(meaning)) };
    if (!canRun(scenario)) return { ...result, trials: [], skipped: 'It needs a model: set ANTHROPIC_API_KEY.' };
    const numbers = Array.from({ length: repeat }, (_, at) => at + 1);
    const trials = (await Promise.all(numbers.map((number) => limit(attempt, scenario, number)))).flat();
    return { ...result, trials, skipped: trials.length < repeat ? 'The run was stopped.' : undefined };
  }

  const results = await Promise.all(scenarios.map(resultOf));
  if (setupFault) throw setupFault;
  const comparable = earlier.filter(({ sea }) => sea === seas.name);
  const run: Run = {
    ...{ id: runId, startedAt: started.toISOString(), milliseconds: Date.now() - started.getTime() },
    ...{ sea: seas.name, selection, versions, threshold: THRESHOLD },
    gate: decideGate(results, comparable, selection),
    scenarios: results,
  };
  await writeJson(join(out, runId, 'results.json'), run);
  await writeReport(out, run, [run, ...earlier]);
  return run;
}
