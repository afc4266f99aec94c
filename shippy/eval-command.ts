import { Argument, type Command, InvalidArgumentError } from 'commander';
import { VERSION } from '../core/version.ts';

const commands = () => import('../evals/commands.ts');

function countUpTo(most: number): (text: string) => number {
  return (text) => {
    if (/^[1-9]\d*$/.test(text) && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from 1 to ${most}.`);
  };
}

export function addEvalCommand(program: Command): void {
  const evaluation = program
    .command('eval')
    .description('score the agent on the scenarios, and exit 1 unless it may ship')
    .configureHelp({ showGlobalOptions: true })
    .requiredOption('--out <dir>', 'where runs are kept; earlier ones there are the baseline')
    .option('-k, --repeat <n>', 'trials of each scenario', countUpTo(100), 1)
    .option('-j, --parallel <n>', 'trials at once', countUpTo(64), 4)
    .option(
      '--filter <words>',
      'only these topics or parts of ids, separated by commas',
      (text, before: string[] = []) => [...before, ...text.split(/[\s,]+/).filter(Boolean)],
    )
    .option('--scenarios <path>', 'a YAML file or a folder of them, in place of the shipped ones')
    .option('--commands', 'only the scenarios that commands answer, with no model')
    .option('--live', 'the scenarios marked live, on Skylight, with SKYLIGHT_TOKEN and SHIPPY_EEZ_FILE')
    .action(async (options) => (await commands()).run(options));

  evaluation
    .command('label')
    .description("mark a stored response, to measure the judge's agreement with people")
    .argument('<trial>', 'its id, as the report gives it')
    .addArgument(new Argument('<verdict>').choices(['correct', 'incorrect']))
    .requiredOption('--by <name>', 'who says so')
    .option('--note <text>', 'why')
    .action(async (trial, verdict, _, command) =>
      (await commands()).label(trial, verdict === 'correct', command.optsWithGlobals()),
    );
  evaluation
    .command('harbor')
    .description('export the scenarios as a Harbor data set, with the agent class')
    .option('--image <name>', "Shippy's image, which runs the verifier", `shippy:${VERSION}`)
    .action(async (_, command) => (await commands()).exportForHarbor(command.optsWithGlobals()));
  evaluation
    .command('play')
    .description("for Harbor's agent: hold the conversation of the instruction on standard input")
    .action(async (_, command) => (await commands()).play(command.optsWithGlobals()));
  evaluation
    .command('score')
    .description("for Harbor's verifier: score a recording against one scenario")
    .argument('<dir>', 'the folder of recording.json')
    .action(async (logs, _, command) => (await commands()).score(logs, command.optsWithGlobals()));
}
