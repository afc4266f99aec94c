import { ROUTES, type Surroundings, type ToolEvent } from '../core/task.ts';
import { failureSchema, SkylightError } from '../skylight/errors.ts';
import type { Host } from '../skylight/host.ts';
import type { Outcome } from '../skylight/result.ts';
import { runSkylight } from '../skylight/run.ts';
import { type BrokerReply, postJson, type Send } from './channel.ts';

function bodyOf({ status, body }: BrokerReply): Buffer {
  if (status !== 200) throw new SkylightError(failureSchema.parse(JSON.parse(body.toString())));
  return body;
}

/** The CLI's host inside a sandbox. Its files are kept by the worker, so they outlive the sandbox. */
export function brokeredHost(send: Send, { now, timeZone, appUrl }: Surroundings): Host {
  const fileRoute = (name: string): string => ROUTES.files + encodeURIComponent(name);
  return {
    timeZone,
    appUrl,
    now: () => new Date(now),
    async call(upstream, operation, input) {
      return JSON.parse(bodyOf(await postJson(send, ROUTES.call, { upstream, operation, input })).toString()).value;
    },
    files: {
      read: async (name) => bodyOf(await send('GET', fileRoute(name))),
      async write(name, content) {
        bodyOf(await send('PUT', fileRoute(name), content));
        return name;
      },
    },
  };
}

export async function tell(send: Send, event: ToolEvent): Promise<void> {
  bodyOf(await postJson(send, ROUTES.tool, event));
}

/** Runs a `skylight` command, in this process and through the same code as in a terminal. */
export async function runCommand(send: Send, host: Host, args: string[]): Promise<Outcome> {
  const [, outcome] = await Promise.all([tell(send, { type: 'started', args }), runSkylight(args, host)]);
  await tell(send, { type: 'ran', args, outcome });
  return outcome;
}
