#!/usr/bin/env node
import { asksForOverview, overview } from './cli/overview.ts';

const args = process.argv.slice(2);
if (asksForOverview(args)) console.log(overview());
else process.exitCode = await (await import('./cli/terminal.ts')).runInTerminal(args, process.env);
