import { expect, it } from 'vitest';
import { operationsOf, RESOURCES } from '../catalog.ts';
import { argumentsOf, examplesOf, usageOf } from './help.ts';

const INTRODUCTION = `# The \`skylight\` command

<!-- Generated from the definitions. Update it with: npx vitest run skylight/cli/reference.test.ts --update -->

\`\`\`
skylight RESOURCE OPERATION [flags]
\`\`\`

Each command writes its whole result to a JSON file (\`--out FILE\`, else a new file in the working folder) and prints a
JSON summary of under 4 KB that names the file. A failure is printed as JSON on stderr.
[How the CLI uses Skylight](skylight.md) describes results, settings, exit codes and limits.`;

const escaped = (text) => text.replace(/[|<]/g, '\\$&');

function section(operation) {
  const rows = argumentsOf(operation).map(([typed, meaning]) => `| \`${typed}\` | ${escaped(meaning)} |`);
  return [
    `### ${operation.resource} ${operation.name}`,
    `\`${usageOf(operation)}\``,
    escaped(operation.description),
    ['| Argument | Meaning |', '|---|---|', ...rows].join('\n'),
    ['```sh', ...examplesOf(operation), '```'].join('\n'),
  ];
}

it('docs/cli.md says what the definitions say', async () => {
  const operations = await Promise.all(RESOURCES.map(operationsOf));
  const contents = RESOURCES.map(({ name }, index) => {
    const links = operations[index].map((operation) => `[${operation.name}](#${name}-${operation.name})`);
    return `| ${name} | ${links.join(', ')} |`;
  });
  const page = [
    INTRODUCTION,
    ['| Resource | Operations |', '|---|---|', ...contents].join('\n'),
    ...RESOURCES.flatMap(({ name, description }, index) => [
      `## ${name}`,
      description,
      ...operations[index].flatMap(section),
    ]),
  ];
  await expect(`${page.join('\n\n')}\n`).toMatchFileSnapshot('../../docs/cli.md');
});
