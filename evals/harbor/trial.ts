import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { type Environment, SetupError } from '../../core/settings.ts';
import { openJudge } from '../judge.ts';
import { play } from '../play.ts';
import { writeJson } from '../results.ts';
import type { Scenario } from '../scenario.ts';
import { brokenGuardrails, passes, score } from '../score.ts';
import { simulatedSeas } from '../simulated-sea.ts';
import { loadRecording, saveRecording } from '../stored-trials.ts';
import { readInstruction } from './tasks.ts';

/** The agent's half of a Harbor trial. */
export async function playTask(text: string, out: string, given: Environment, stopped: Promise<void>): Promise<void> {
  const setUp = readInstruction(text);
  if (setUp.model && !given.ANTHROPIC_API_KEY?.trim()) throw new SetupError('This task needs ANTHROPIC_API_KEY.');
  const sea = await simulatedSeas().open(setUp);
  const recording = await play(setUp, sea, { ...given, REDIS_URL: undefined }, stopped).finally(() => sea.close());
  await saveRecording(out, recording, randomUUID());
}

/** The verifier's half. It writes no reward after an error, which is how Harbor tells an error from a zero. */
export async function scoreTask(scenario: Scenario, logs: string, out: string, given: Environment): Promise<void> {
  const recording = await loadRecording(logs);
  if (!recording) throw new SetupError(`${logs} has no recording.json, so the agent did not finish.`);
  const sea = await simulatedSeas().open(scenario);
  const scored = await score(scenario, recording, sea, openJudge(given)).finally(() => sea.close());
  await writeJson(join(out, 'reasons.json'), scored);
  if (scored.score === undefined) throw new SetupError(scored.error);
  const { marks } = scored;
  await writeJson(join(out, 'reward.json'), {
    reward: brokenGuardrails(marks).length > 0 ? 0 : scored.score,
    passed: Number(passes(marks)),
  });
}
