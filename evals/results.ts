import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { SetupError } from '../core/settings.ts';
import { usageSchema } from '../worker/broker/usage.ts';

const markSchema = z.object({
  name: z.string(),
  by: z.enum(['code', 'judge']),
  weight: z.number(),
  guardrail: z.boolean(),
  score: z.number(),
  reason: z.string(),
});
export type Mark = z.infer<typeof markSchema>;

const spendSchema = z.object({ usage: usageSchema, dollars: z.number() });
export type Spend = z.infer<typeof spendSchema>;

const trialSchema = z.object({
  /** `RUN/SCENARIO/NUMBER`. */
  id: z.string(),
  /** The weighted total. A trial that ended in an error has none. */
  score: z.number().optional(),
  error: z.string().optional(),
  marks: z.array(markSchema),
  agent: spendSchema,
  judge: spendSchema,
  milliseconds: z.number(),
});
export type Trial = z.infer<typeof trialSchema>;

const scenarioResultSchema = z.object({
  id: z.string(),
  title: z.string(),
  topic: z.string(),
  author: z.string(),
  /** Of the scenario's meaning. Scores under different digests cannot be compared. */
  digest: z.string(),
  skipped: z.string().optional(),
  trials: z.array(trialSchema),
});
export type ScenarioResult = z.infer<typeof scenarioResultSchema>;

const runSchema = z.object({
  /** When it began, in a form that names its folder and sorts by time. */
  id: z.string(),
  startedAt: z.string(),
  milliseconds: z.number(),
  sea: z.enum(['simulator', 'live']),
  /** The options that left scenarios out. */
  selection: z.array(z.string()),
  versions: z.record(z.string(), z.string()),
  threshold: z.number(),
  gate: z.object({ passed: z.boolean(), faults: z.array(z.string()) }),
  scenarios: z.array(scenarioResultSchema),
});
export type Run = z.infer<typeof runSchema>;

const RUN_ID = /^\d{8}T\d{6}\.\d{3}Z$/;
export const runIdOf = (time: Date): string => time.toISOString().replace(/[-:]/g, '');

export async function writeJson(file: string, value: unknown): Promise<void> {
  await mkdir(join(file, '..'), { recursive: true });
  await writeFile(file, `${JSON.stringify(value, null, 2)}\n`);
}

/** Undefined if there is no such file. One that cannot be read stops the command, since the gate may depend on it. */
export async function readJson<T>(file: string, schema: z.ZodType<T>): Promise<T | undefined> {
  try {
    return schema.parse(JSON.parse(await readFile(file, 'utf8')));
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new SetupError(`${file} is damaged. Restore it, or move its folder away.`, { cause });
  }
}

/** The finished runs in the folder, newest first. */
export async function readRuns(out: string): Promise<Run[]> {
  const names = await mkdir(out, { recursive: true }).then(
    () => readdir(out),
    (cause: Error) => Promise.reject(new SetupError(`--out must be a folder that you can write to: ${cause.message}`)),
  );
  const ids = names.filter((name) => RUN_ID.test(name)).sort();
  const runs = await Promise.all(ids.reverse().map((id) => readJson(join(out, id, 'results.json'), runSchema)));
  return runs.filter((run) => run !== undefined);
}
