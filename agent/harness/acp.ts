import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import * as z from 'zod';

/*
 * The client's side of one prompt in version 1 of the Agent Client Protocol: JSON-RPC, a message a line.
 * The harness is offered no file system, terminal or MCP server. It has the sandbox's own.
 */

const PROTOCOL_VERSION = 1;
const METHOD_NOT_FOUND = -32601;

const messageSchema = z.object({
  id: z.union([z.string(), z.number()]).nullish(),
  method: z.string().optional(),
  params: z.unknown().optional(),
  result: z.unknown().optional(),
  error: z.object({ code: z.number(), message: z.string() }).optional(),
});
type RpcMessage = z.infer<typeof messageSchema>;

const updateSchema = z.object({ update: z.object({ sessionUpdate: z.string(), content: z.unknown().optional() }) });
const textSchema = z.object({ type: z.literal('text'), text: z.string() });
const permissionSchema = z.object({ options: z.array(z.object({ optionId: z.string(), kind: z.string() })) });

/** Its message names a step of the protocol and never quotes the conversation, so it may be logged. */
export class HarnessError extends Error {}

export interface AcpSession {
  /** `prose` is what the harness said after its last tool call. */
  prompt(text: string): Promise<{ stopReason: string; prose: string }>;
}

function parseLine(line: string): RpcMessage | undefined {
  try {
    return messageSchema.parse(JSON.parse(line));
  } catch {
    // Programs do print notices among their messages.
    return undefined;
  }
}

/** Nobody is there to ask, and the sandbox already bounds what a tool can do. */
function grant(params: unknown): object {
  const allow = permissionSchema.safeParse(params).data?.options.find(({ kind }) => kind.startsWith('allow'));
  return { outcome: allow ? { outcome: 'selected', optionId: allow.optionId } : { outcome: 'cancelled' } };
}

export async function openSession(harness: { stdin: Writable; stdout: Readable }, cwd: string): Promise<AcpSession> {
  const lines = createInterface({ input: harness.stdout })[Symbol.asyncIterator]();
  const write = (message: object): boolean =>
    harness.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  let lastId = 0;
  let prose = '';

  function handle({ id, method, params }: RpcMessage): void {
    if (method === 'session/update') {
      const { sessionUpdate, content } = updateSchema.safeParse(params).data?.update ?? {};
      if (sessionUpdate === 'tool_call') prose = '';
      if (sessionUpdate === 'agent_message_chunk') prose += textSchema.safeParse(content).data?.text ?? '';
    } else if (method === 'session/request_permission') write({ id, result: grant(params) });
    else if (id !== undefined) write({ id, error: { code: METHOD_NOT_FOUND, message: 'Method not found' } });
  }

  async function request<T>(method: string, params: object, schema: z.ZodType<T>): Promise<T> {
    write({ id: ++lastId, method, params });
    for (let line = await lines.next(); !line.done; line = await lines.next()) {
      const message = parseLine(line.value);
      if (message?.method) handle(message);
      else if (message?.id === lastId) {
        const result = schema.safeParse(message.result);
        if (result.success) return result.data;
        throw new HarnessError(
          `It answered ${method} with ${message.error ? `error ${message.error.code}` : `something other than version ${PROTOCOL_VERSION} of the protocol`}.`,
        );
      }
    }
    throw new HarnessError(`It ended before answering ${method}.`);
  }

  const version = { protocolVersion: PROTOCOL_VERSION, clientCapabilities: {} };
  await request('initialize', version, z.object({ protocolVersion: z.literal(PROTOCOL_VERSION) }));
  const { sessionId } = await request('session/new', { cwd, mcpServers: [] }, z.object({ sessionId: z.string() }));
  return {
    async prompt(text) {
      prose = '';
      const params = { sessionId, prompt: [{ type: 'text', text }] };
      const { stopReason } = await request('session/prompt', params, z.object({ stopReason: z.string() }));
      return { stopReason, prose };
    },
  };
}
