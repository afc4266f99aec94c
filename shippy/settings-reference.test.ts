import { expect, test } from 'vitest';
import { botSettings } from '../bots/settings.ts';
import { sharedSettings } from '../core/settings.ts';
import { judgeSettings } from '../evals/judge.ts';
import { sandboxSettings } from '../worker/sandboxes/settings.ts';
import { workerSettings } from '../worker/settings.ts';
import { boundarySettings } from './boundaries.ts';
import { demoSettings } from './demo.ts';

const INTRODUCTION = `# Settings

<!-- Generated from the definitions. Update it with: npx vitest run reference --update -->

Settings are environment variables. An empty value counts as unset. A missing or wrong one stops start-up with its name
and the mend, and \`shippy doctor\` checks them all. \`HTTPS_PROXY\`, \`NO_PROXY\` and \`NODE_EXTRA_CA_CERTS\` apply too.
The \`skylight\` command's own are in [How the CLI uses Skylight](skylight.md).`;

/** Defaults that depend on the machine. */
const DESCRIBED = { SHIPPY_DATA_DIR: '`~/.shippy`', SHIPPY_AGENT_DIR: "the package's own" };

function row([name, schema]) {
  const { success, data } = schema.safeParse(undefined);
  const fallback = DESCRIBED[name] ?? (success ? String(data ?? '') && `\`${data}\`` : 'required');
  return `| \`${name}\` | ${fallback} | ${schema.description.replaceAll('|', '\\|')} |`;
}

test('docs/settings.md says what the definitions say', async () => {
  const sections = Object.entries({
    'Every process': sharedSettings.shape,
    '`bots`': botSettings.shape,
    '`worker`': { ...workerSettings.shape, ...boundarySettings.shape },
    "The worker's sandboxes": sandboxSettings.shape,
    '`shippy demo`': demoSettings.omit({ PORT: true }).shape,
    '`shippy eval`': judgeSettings.shape,
  }).map(([title, shape]) =>
    [`## ${title}`, '', '| Setting | Default | Meaning |', '|---|---|---|', ...Object.entries(shape).map(row)].join(
      '\n',
    ),
  );
  await expect(`${[INTRODUCTION, ...sections].join('\n\n')}\n`).toMatchFileSnapshot('../docs/settings.md');
});
