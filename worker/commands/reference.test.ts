import { expect, test } from 'vitest';
import { DESCRIPTIONS } from './grammar.ts';

const INTRODUCTION = `# Chat commands

<!-- Generated from the definitions. Update it with: npx vitest run reference --update -->

Type them after \`/shippy\` in Slack or, on either platform, after a mention or in a direct message. None needs a model.
[Using Shippy](using.md) explains how words are read and who sees an answer.`;

test('docs/chat-commands.md says what the grammar says', async () => {
  const rows = DESCRIPTIONS.map(({ usage, summary }) => `| \`${usage.replaceAll('|', '\\|')}\` | ${summary.en} |`);
  const page = [INTRODUCTION, '', '| Command | Does |', '|---|---|', ...rows, ''].join('\n');
  await expect(page).toMatchFileSnapshot('../../docs/chat-commands.md');
});
