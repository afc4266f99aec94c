// What the programs in `bin/` run. The agent does the work, so that every command reaches the worker as evidence.
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { GATEWAY, type Printed, TOOL_ROUTE, type ToolCall } from './address.ts';

const [program = '', ...args] = process.argv.slice(2);
const call: ToolCall = { program, args, cwd: process.cwd() };
const sent = request({ ...GATEWAY, path: TOOL_ROUTE, method: 'POST' }).end(JSON.stringify(call));
const [response] = await once(sent, 'response');
const { stdout, stderr, exitCode } = (await json(response)) as Printed;
if (stdout) console.log(stdout);
if (stderr) console.error(stderr);
process.exitCode = exitCode;
