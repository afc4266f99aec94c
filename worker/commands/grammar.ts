import { brief } from '../briefs/commands/brief.ts';
import { SUBSCRIPTION_COMMANDS } from '../briefs/commands/subscribe.ts';
import { WATCH_COMMANDS } from '../briefs/commands/watch.ts';
import { login, status } from './account.ts';
import { AREA_COMMANDS } from './areas.ts';
import { type Clock, type Command, defineCommand, type Invocation, only } from './command.ts';
import { set } from './defaults.ts';
import { exportCommand } from './export.ts';
import { HELP, helpAnswer } from './help.ts';
import { INTERRUPTS } from './interrupts.ts';
import { near, vessel, where } from './look-ups.ts';
import { search } from './search.ts';

const help = defineCommand({
  ...HELP,
  access: 'anyone',
  parse: only('help|commands|ayuda|aide|ajuda|bantuan|'),
  run: async (_, { language }) => ({ answer: helpAnswer(DESCRIPTIONS, language), readers: 'anyone', passing: true }),
});

/** In the order in which `help` lists them. */
const COMMANDS: Command[] = [
  search,
  vessel,
  near,
  where,
  exportCommand,
  brief,
  ...SUBSCRIPTION_COMMANDS,
  ...WATCH_COMMANDS,
  set,
  ...AREA_COMMANDS,
  login,
  status,
  help,
];

/** Commands with the same usage share a line. */
export const DESCRIPTIONS: Pick<Command, 'usage' | 'summary'>[] = [
  ...new Map(COMMANDS.map((command) => [command.usage, command])).values(),
  ...Object.entries(INTERRUPTS).map(([usage, { summary }]) => ({ usage, summary })),
];

/** A search takes its words in any order, so it is tried last: "digest add dark" holds one of them too. */
export function matchCommand(text: string, clock: Clock): Invocation | undefined {
  for (const command of [...COMMANDS.filter((each) => each !== search), search]) {
    const invocation = command.match(text, clock);
    if (invocation) return invocation;
  }
  return undefined;
}
