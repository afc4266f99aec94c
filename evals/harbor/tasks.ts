import { copyFile, mkdir, readdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parse, stringify } from 'yaml';
import { assetPath } from '../../core/assets.ts';
import { SetupError } from '../../core/settings.ts';
import { type Scenario, type SetUp, setUpSchema } from '../scenario.ts';
import { THRESHOLD } from '../score.ts';

const TURN_SECONDS = 360;
const JUDGE_SETTINGS = ['API_KEY', 'BASE_URL', 'MODEL'].map((name) => `SHIPPY_JUDGE_${name}`);

const VERIFIER = `#!/bin/sh
exec node /app/dist/shippy.js eval score /tmp --scenarios /tests/scenario.yaml --out /logs/verifier
`;

/** The set-up alone. The truth and the criteria are under `tests/`, which Harbor keeps from the agent. */
function instructionOf({ clock, model, channel, data, turns }: Scenario): string {
  const setUp = stringify({ clock, model, channel, data, turns });
  return `Hold this conversation as Shippy, at the time and on the simulated sea given.\n\n\`\`\`yaml\n${setUp}\`\`\`\n`;
}

export function readInstruction(instruction: string): SetUp {
  const block = /^```yaml\n(.*)^```$/ms.exec(instruction)?.[1];
  const setUp = block && setUpSchema.safeParse(parse(block)).data;
  if (!setUp) throw new SetupError('Standard input is not the instruction.md of a task from "shippy eval harbor".');
  return setUp;
}

function taskToml({ id, title, topic, author, model, turns }: Scenario): string {
  // A JSON string is also a TOML string.
  const quoted = JSON.stringify;
  const passed = model ? ['ANTHROPIC_API_KEY', 'ANTHROPIC_BASE_URL', ...JUDGE_SETTINGS] : [];
  return `schema_version = "1.1"

[task]
name = ${quoted(`shippy/${id}`)}
description = ${quoted(title)}
keywords = [${quoted(topic)}]

[metadata]
author = ${quoted(author)}
pass_threshold = ${THRESHOLD}

[agent]
timeout_sec = ${TURN_SECONDS * turns.length}.0

[verifier]
timeout_sec = 600.0

[verifier.env]
${passed.map((name) => `${name} = "\${${name}:-}"\n`).join('')}`;
}

/** Writes `tasks/`, a Harbor data set, and beside it the agent class. `image` is Shippy's, which runs the verifier. */
export async function exportTasks(scenarios: Scenario[], out: string, image: string): Promise<void> {
  if (!/^\w[\w./:@-]*$/.test(image)) throw new SetupError('--image is not the name of an image.');
  const tasks = join(out, 'tasks');
  await mkdir(tasks, { recursive: true });
  if ((await readdir(tasks)).length > 0) {
    throw new SetupError(`${tasks} is not empty, and old tasks would be run with the new. Remove it first.`);
  }
  for (const scenario of scenarios) {
    const files = {
      'instruction.md': instructionOf(scenario),
      'task.toml': taskToml(scenario),
      // Harbor keeps the container alive with a command of its own, and writes to /logs and /tests.
      'environment/Dockerfile': `FROM ${image}\nUSER root\nENTRYPOINT []\n`,
      'tests/scenario.yaml': scenario.source,
      'tests/test.sh': VERIFIER,
    };
    for (const [name, text] of Object.entries(files)) {
      const file = join(tasks, scenario.id, name);
      await mkdir(dirname(file), { recursive: true });
      await writeFile(file, text, { mode: name.endsWith('.sh') ? 0o755 : 0o644 });
    }
  }
  await copyFile(assetPath('evals/harbor/shippy_agent.py'), join(out, 'shippy_agent.py'));
}
