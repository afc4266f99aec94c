import { join } from 'node:path';
import * as z from 'zod';
import { SetupError } from '../core/settings.ts';
import { type Mark, type Run, readJson, type Trial, writeJson } from './results.ts';
import { passes } from './score.ts';

const labelSchema = z.object({ correct: z.boolean(), by: z.string(), note: z.string().optional(), at: z.string() });
export type Label = z.infer<typeof labelSchema>;

/** Each person's last word on each trial, by the trial's id. */
const labelsSchema = z.record(z.string(), z.array(labelSchema));
export type Labels = z.infer<typeof labelsSchema>;

const fileIn = (out: string): string => join(out, 'labels.json');
const trialsOf = (runs: Run[]): Trial[] => runs.flatMap(({ scenarios }) => scenarios.flatMap(({ trials }) => trials));

export async function readLabels(out: string): Promise<Labels> {
  return (await readJson(fileIn(out), labelsSchema)) ?? {};
}

export async function saveLabel(out: string, runs: Run[], trialId: string, label: Label): Promise<void> {
  if (!trialsOf(runs).some(({ id, marks }) => id === trialId && marks.length > 0)) {
    throw new SetupError(`${out} has no response ${trialId}. Copy a trial's id from the report.`);
  }
  const labels = await readLabels(out);
  const others = (labels[trialId] ?? []).filter(({ by }) => by !== label.by);
  await writeJson(fileIn(out), { ...labels, [trialId]: [...others, label] });
}

export interface Agreement {
  labels: number;
  agreed: number;
  /** Cohen's kappa. Undefined when both sides gave one and the same verdict throughout. */
  kappa?: number;
  /** Ids of trials that passed although a person found them incorrect, and the reverse. */
  tooLenient: string[];
  tooStrict: string[];
}

/** How far people agree with the verdict that the chosen marks alone would give. */
export function agreement(runs: Run[], labels: Labels, counts: (mark: Mark) => boolean): Agreement {
  const pairs = trialsOf(runs).flatMap(({ id, score, marks: all }) => {
    const marks = all.filter(counts);
    if (score === undefined || marks.length === 0) return [];
    return (labels[id] ?? []).map(({ correct }) => ({ id, correct, passed: passes(marks) }));
  });
  const share = (test: (pair: (typeof pairs)[number]) => boolean): number => pairs.filter(test).length / pairs.length;
  const [people, machine] = [share(({ correct }) => correct), share(({ passed }) => passed)];
  const chance = people * machine + (1 - people) * (1 - machine);
  const differing = pairs.filter(({ correct, passed }) => correct !== passed);
  return {
    labels: pairs.length,
    agreed: pairs.length - differing.length,
    kappa: chance < 1 ? 1 - differing.length / pairs.length / (1 - chance) : undefined,
    tooLenient: differing.filter(({ passed }) => passed).map(({ id }) => id),
    tooStrict: differing.filter(({ passed }) => !passed).map(({ id }) => id),
  };
}
