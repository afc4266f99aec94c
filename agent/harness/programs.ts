import { writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { Host } from '../../skylight/host.ts';
import type { Send } from '../channel.ts';
import { runCommand } from '../host.ts';
import { createTools } from '../tools.ts';
import type { Printed, ToolCall } from './address.ts';

const BAD_INPUT = 2;

/** The built-in loop's tools, as the programs `skylight` and `shippy-tool` that a harness has on its path. */
export interface Programs {
  /** For the system prompt, whose other parts speak of tools. */
  guide: string;
  run(call: ToolCall): Promise<Printed>;
}

export function createPrograms(send: Send, host: Host, skills: Record<string, string>): Programs {
  const tools = createTools(send, host, skills).filter(({ definition }) => definition.name !== 'skylight');

  async function skylight({ args, cwd }: ToolCall): Promise<Printed> {
    const outcome = await runCommand(send, host, args);
    if (outcome.type === 'help') return { stdout: outcome.text, exitCode: 0 };
    const { exitCode } = outcome;
    if (outcome.type === 'failure') return { stderr: JSON.stringify({ error: outcome.failure }), exitCode };
    // A copy, for the harness's own tools. Commands read the worker's, which the harness cannot edit.
    const { file } = outcome.summary;
    const stderr = await writeFile(resolve(cwd, file), await host.files.read(file)).then(
      () => undefined,
      ({ code }: NodeJS.ErrnoException) => `${file} has no copy here (${code}). Read it with compute.`,
    );
    return { stdout: JSON.stringify(outcome.summary), stderr, exitCode };
  }

  async function otherTool([name, input = '']: string[]): Promise<Printed> {
    const tool = tools.find(({ definition }) => definition.name === name);
    let parsed: unknown;
    try {
      parsed = JSON.parse(input);
    } catch (error) {
      return { stderr: `Write shippy-tool NAME 'JSON'. ${(error as Error).message}`, exitCode: BAD_INPUT };
    }
    const { text, isError } = (await tool?.run(parsed)) ?? { text: 'There is no such tool.', isError: true };
    return isError ? { stderr: text, exitCode: BAD_INPUT } : { stdout: text, exitCode: 0 };
  }

  return {
    guide: [
      '# Your tools in this shell',
      "`skylight` is a program on your path. Run each of these others as `shippy-tool NAME 'JSON'`:",
      ...tools.map(({ definition }) => JSON.stringify(definition)),
      'Only what these two programs print counts as a tool result. A figure worked out any other way fails the check.',
      '`<earlier>` holds this conversation so far. Its files may be gone from the disk; both programs still read them.',
    ].join('\n'),
    run: (call) => (call.program === 'skylight' ? skylight(call) : otherTool(call.args)),
  };
}
