import * as z from 'zod';
import { ROUTES } from '../core/task.ts';
import { SkylightError } from '../skylight/errors.ts';
import type { Host } from '../skylight/host.ts';
import { postJson, type Send } from './channel.ts';
import { runCommand, tell } from './host.ts';
import type { Tool } from './loop.ts';

interface Means {
  send: Send;
  host: Host;
  skills: Record<string, string>;
}

function defineTool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>, means: Means) => ReturnType<Tool['run']>,
): (means: Means) => Tool {
  const schema = z.strictObject(shape);
  const { $schema, ...jsonSchema } = z.toJSONSchema(schema);
  return (means) => ({
    definition: { name, description, input_schema: { ...jsonSchema, type: 'object' } },
    async run(input) {
      const parsed = schema.safeParse(input);
      if (!parsed.success) return { text: z.prettifyError(parsed.error), isError: true };
      return run(parsed.data, means).catch((error: unknown) => {
        if (error instanceof SkylightError) return { text: error.message, isError: true };
        throw error;
      });
    },
  });
}

const TOOLS = [
  defineTool(
    'skylight',
    'Runs one command of the skylight CLI as the asker. Returns a JSON summary, whose `file` holds every record. Its lists may be cut; its counts never are. Add --help to any command to see its flags.',
    {
      args: z
        .array(z.string())
        .describe('The words after "skylight", with no shell quoting: ["regions", "search", "Fiji EEZ"].'),
    },
    async ({ args }, { send, host }) => {
      const outcome = await runCommand(send, host, args[0] === 'skylight' ? args.slice(1) : args);
      if (outcome.type === 'help') return { text: outcome.text };
      if (outcome.type === 'failure') return { text: JSON.stringify(outcome.failure), isError: true };
      return { text: JSON.stringify({ ...outcome.summary, args: undefined }) };
    },
  ),
  defineTool(
    'load_skill',
    'Returns the instructions of a skill listed under "Skills to load". The others are already in the system prompt.',
    { name: z.string() },
    async ({ name }, { skills }) =>
      Object.hasOwn(skills, name)
        ? { text: String(skills[name]) }
        : { text: `There is no such skill. Use one of: ${Object.keys(skills).join(', ')}.`, isError: true },
  ),
  defineTool(
    'compute',
    'Runs a short JavaScript function body over result files of this conversation, for lists, joins, groupings and distances that a summary lacks. `results[i].records` holds the records of `files[i]`, shaped like those in its summary; `distanceNm(a, b)` takes two {lat, lon}. It has no I/O. Name a file with --out to compute on it in the same reply. Return a small JSON value.',
    { files: z.array(z.string()).describe('File names from summaries.'), script: z.string() },
    async ({ files, script }, { send, host }) => {
      const { compute } = await import('./compute.ts');
      const computed = await compute(script, await Promise.all(files.map((name) => host.files.read(name))));
      if (!computed.isError) await tell(send, { type: 'computed', script, files, output: computed.text });
      return computed;
    },
  ),
  defineTool(
    'propose',
    'Offers the asker one new digest, alert or addition to the watch list, with a button to confirm it. Nothing changes until they click, so never say that it is done. For anything else, tell them what to type: `brief` (the handover), `watch list`, `digest list`, `alert list`, `set area NAME`, `login` or `help`.',
    {
      command: z
        .string()
        .describe(
          'A chat command in English, like one of these: `digest add every day 0600 fiji time, fiji eez, dark + rendezvous`; `digest add weekly monday 0800 utc, ask: which flags fished in Ghana last week?`; `alert add dark, ghana eez`; `alert add rendezvous watched`; `watch add 999000101, 999000102 reason: tip from observer`. Leave out an MMSI that lacks nine digits, and say so.',
        ),
    },
    async ({ command }, { send }) => {
      const reply = await postJson(send, ROUTES.propose, { command });
      return { text: JSON.parse(reply.body.toString()).message, isError: reply.status !== 200 };
    },
  ),
];

export function createTools(send: Send, host: Host, skills: Record<string, string>): Tool[] {
  return TOOLS.map((bind) => bind({ send, host, skills }));
}
