import * as z from 'zod';
import { ROUTES, type ToolEvent, toolEventSchema } from '../../core/task.ts';
import { badInput, SkylightError } from '../../skylight/errors.ts';
import type { Files, UpstreamCall } from '../../skylight/host.ts';
import type { Broker, BrokerRequest, BrokerResponse } from '../sandboxes/agent-link.ts';

/** All that one task may do, already bound to its user and session. */
export interface Powers {
  call: UpstreamCall;
  files: Files;
  onTool(event: ToolEvent): void;
  model?: Broker;
  /** Resolves with what to tell the model. Rejects with a `SkylightError` if the command cannot be proposed. */
  propose?(command: string): Promise<string>;
}

const callSchema = z.object({ upstream: z.string(), operation: z.string(), input: z.unknown() });
const proposalSchema = z.object({ command: z.string() });

const json = (value: unknown, status = 200): BrokerResponse => ({ status, body: JSON.stringify(value) });

async function route(powers: Powers, request: BrokerRequest): Promise<BrokerResponse> {
  const { method, path, body, signal } = request;
  const parse = <T>(schema: z.ZodType<T>): T => schema.parse(JSON.parse(body.toString()));
  if (path === ROUTES.call) {
    const { upstream, operation, input } = parse(callSchema);
    return json({ value: await powers.call(upstream, operation, input, signal) });
  }
  if (path === ROUTES.tool) {
    powers.onTool(parse(toolEventSchema));
    return json(null);
  }
  if (path.startsWith(ROUTES.files)) {
    const name = decodeURIComponent(path.slice(ROUTES.files.length));
    if (method === 'PUT') return json(await powers.files.write(name, body));
    return { status: 200, body: await powers.files.read(name) };
  }
  if (path === ROUTES.model && powers.model) return powers.model(request);
  if (path === ROUTES.propose && powers.propose) {
    return json({ message: await powers.propose(parse(proposalSchema).command) });
  }
  throw badInput('refused', 'The broker does not offer that.');
}

/** A request that is well formed but fails gets its failure. One that is malformed ends the sandbox. */
export function createBroker(powers: Powers): Broker {
  return (request) =>
    route(powers, request).catch((error: unknown) => {
      if (!(error instanceof SkylightError)) throw error;
      return json(error.failure, error.failure.code === 'refused' ? 403 : 422);
    });
}
