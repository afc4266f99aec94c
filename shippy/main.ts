#!/usr/bin/env node
import { Argument, Command, CommanderError } from 'commander';
import { SetupError } from '../core/settings.ts';
import { VERSION } from '../core/version.ts';
import { useProxy } from '../skylight/proxy.ts';
import { addEvalCommand } from './eval-command.ts';

// Each command imports its own code, so that `shippy worker` loads no chat SDK and `--help` loads nothing.
const program = new Command('shippy')
  .description("Answers questions about activity at sea from Skylight's data. Settings come from the environment.")
  .version(VERSION)
  .exitOverride()
  .showHelpAfterError('Run "shippy --help" for the commands.');

program
  .command('demo')
  .description('run everything on this machine, on invented data, with a chat page')
  .option('--open', 'open the page in a browser')
  .action(async ({ open }) => (await import('./demo.ts')).runDemo(open));

for (const [name, description] of [
  ['bots', 'serve Slack, Teams, sign-in and downloads'],
  ['worker', 'answer queued questions in sandboxes'],
  ['serve', 'run bots and worker in one process'],
] as const) {
  program
    .command(name)
    .description(description)
    .action(async () => (await import('./serve.ts')).serve(name));
}

program
  .command('ask')
  .description('put one question through a queue and a sandbox, with SKYLIGHT_TOKEN, and print the answer')
  .argument('<text...>')
  .option('--demo', 'ask the simulator instead of Skylight')
  .action(async (words: string[], { demo }) => (await import('./ask.ts')).ask(words.join(' '), demo));

const accounts = program.command('accounts').description("manage people's Skylight credentials");
const USER = 'slack:TEAM:USER or teams:TENANT:OBJECT_ID';
accounts
  .command('link')
  .description('store the Skylight token on standard input as that of a user')
  .argument('<user>', USER)
  .action(async (user) => (await import('./accounts.ts')).link(user));
accounts
  .command('unlink')
  .description("remove a user's credentials")
  .argument('<user>', USER)
  .action(async (user) => (await import('./accounts.ts')).unlink(user));
accounts
  .command('list')
  .description('list who is signed in')
  .action(async () => (await import('./accounts.ts')).list());

program
  .command('doctor')
  .description('check each setting and connection, and say how to mend what is wrong')
  .addArgument(new Argument('[role]', 'check only what this service needs').choices(['bots', 'worker']))
  .action(async (role) => (await import('./doctor.ts')).doctor(role));

const manifest = program.command('manifest').description("make a chat platform's app definition");
manifest
  .command('slack')
  .description('print the manifest: for events at PUBLIC_URL, or without it for Socket Mode')
  .option('--socket-mode', 'use Socket Mode even though PUBLIC_URL is set')
  .action(async ({ socketMode }) => (await import('./manifest.ts')).printSlackManifest(socketMode));
manifest
  .command('teams')
  .description('write the app package, for TEAMS_APP_ID and PUBLIC_URL')
  .option('--out <file>', 'where to write it', 'shippy-teams.zip')
  .action(async ({ out }) => (await import('./manifest.ts')).writeTeamsPackage(out));

program
  .command('audit')
  .description('read the audit records')
  .command('export')
  .description('print them as JSON lines, oldest first')
  .option('--from <time>', 'the first time to include, in UTC')
  .option('--to <time>', 'the first time to leave out, in UTC')
  .action(async (range) => (await import('./records.ts')).exportAudit(range));

program
  .command('rotate-key')
  .description('seal every stored record with the current SHIPPY_SECRET_KEY')
  .action(async () => (await import('./records.ts')).rotateKey());

addEvalCommand(program);

program
  .command('simulator')
  .description('serve the stand-in Skylight on PORT, and print its accounts')
  .action(async () => (await import('./simulator.ts')).runSimulator());

try {
  const proxyFault = await useProxy();
  if (proxyFault) throw new SetupError(proxyFault);
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode && 2);
  console.error(error instanceof SetupError ? error.message : error);
  process.exitCode = 1;
}
// All has been closed by now, but a library's idle timer would still hold the process.
process.stdout.write('', () => process.exit());
