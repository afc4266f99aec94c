import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { type DocumentNode, execute, getOperationAST, Kind } from 'graphql';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { type Account, defaultAccounts } from './accounts.ts';
import type { TestedPoint } from './event-search.ts';
import { createOracle, type Oracle } from './oracle.ts';
import { checkedQuery, loadSchema } from './schema.ts';
import { seededWorld } from './seeded/seeded-world.ts';
import { createTokens } from './tokens.ts';
import type { World } from './world.ts';

export interface SimulatorOptions {
  /** Default: any free port. */
  port?: number;
  seed?: number;
  now?: () => Date;
  /** Replaces the seeded world; see `listWorld`. */
  world?: World;
  accounts?: Account[];
  /** Default: `start`. */
  testedPoint?: TestedPoint;
}

export interface LoggedRequest {
  /** The query's first field, such as `searchEventsV2`. */
  operation: string;
  /** Whose token came with it; undefined without a valid one. */
  username: string | undefined;
  variables: Record<string, unknown>;
}

export type Fault =
  | { kind: 'status'; status: number; retryAfterSeconds?: number }
  /** A GraphQL error under HTTP 200. */
  | { kind: 'error'; message?: string; code?: string }
  /** `records: null` under HTTP 200, with no error. */
  | { kind: 'null-records' }
  | { kind: 'drop' }
  /** The usual answer, late. */
  | { kind: 'delay'; ms: number };

/** Runs before each valid query is answered, so it may also change the world or hold the answer back. */
export type Interceptor = (request: LoggedRequest) => Fault | undefined | Promise<Fault | undefined>;

export interface Simulator {
  url: string;
  accounts: Account[];
  /** The latest requests, oldest first. */
  requests: LoggedRequest[];
  intercept(interceptor: Interceptor | undefined): void;
  world: Oracle;
  close(): Promise<void>;
}

const LOGGED_REQUESTS = 5000;
const MAX_BODY_BYTES = 1024 * 1024;

const Body = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
  operationName: z.string().nullish(),
});

const failure = (message: string, code: string): object => ({ errors: [{ message, extensions: { code } }] });

function send(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

function sendFault(response: ServerResponse, fault: Exclude<Fault, { kind: 'delay' }>, field: string): void {
  switch (fault.kind) {
    case 'drop':
      response.destroy();
      break;
    case 'status':
      if (fault.retryAfterSeconds !== undefined) response.setHeader('retry-after', fault.retryAfterSeconds);
      // A load balancer's page, not GraphQL.
      response.writeHead(fault.status, { 'content-type': 'text/html' }).end(`<h1>Error ${fault.status}</h1>`);
      break;
    case 'error':
      send(response, 200, {
        ...failure(fault.message ?? 'Internal server error', fault.code ?? 'INTERNAL_SERVER_ERROR'),
        data: { [field]: null },
      });
      break;
    case 'null-records':
      send(response, 200, { data: { [field]: { records: null, meta: null } } });
  }
}

function refusal({ method, url, headers }: IncomingMessage): [status: number, reason: string] | undefined {
  if (url !== '/graphql') return [404, 'The only endpoint is /graphql'];
  if (method !== 'POST') return [405, 'Use POST'];
  if (!headers['content-type']?.startsWith('application/json')) return [415, 'Send application/json'];
  if (Number(headers['content-length']) > MAX_BODY_BYTES) return [413, 'The body is over 1 MiB'];
  return undefined;
}

export async function startSimulator(options: SimulatorOptions = {}): Promise<Simulator> {
  const { port = 0, seed = 1, accounts = defaultAccounts(), testedPoint = 'start' } = options;
  const clock = (): number => options.now?.().getTime() ?? Date.now();
  const aois = accounts.flatMap((account) => account.aois);
  const world = options.world ?? seededWorld(seed, aois);
  const tokens = createTokens(accounts, clock);
  const schema = loadSchema();
  const documents = new LRUCache<string, DocumentNode>({ max: 100, memoMethod: (text) => checkedQuery(schema, text) });
  const requests: LoggedRequest[] = [];
  let interceptor: Interceptor | undefined;

  async function readQuery(request: IncomingMessage) {
    const { query, variables, operationName } = Body.parse(await json(request));
    const document = documents.memo(query);
    const field = getOperationAST(document, operationName)?.selectionSet.selections[0];
    if (field?.kind !== Kind.FIELD) throw new Error('Name one operation, which starts with a field');
    return { document, field, operationName, variables: variables ?? {} };
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const refused = refusal(request);
    if (refused) return send(response, refused[0], failure(refused[1], 'BAD_REQUEST'));
    const query = await readQuery(request).catch((error: Error) => error);
    if (query instanceof Error) return send(response, 400, failure(query.message, 'GRAPHQL_VALIDATION_FAILED'));
    const { document, field, operationName, variables } = query;

    const { authorization } = request.headers;
    const logged = { operation: field.name.value, username: tokens.holder(authorization)?.username, variables };
    if (requests.push(logged) > LOGGED_REQUESTS) requests.shift();
    const fault = await interceptor?.(logged);
    if (fault?.kind === 'delay') await sleep(fault.ms, undefined, { ref: false });
    else if (fault) return sendFault(response, fault, (field.alias ?? field.name).value);

    // Looked up again, because the token may have been revoked while the request was held.
    const account = tokens.holder(authorization);
    const contextValue = { tokens, view: account && { world, now: clock(), accounts, account, testedPoint } };
    const result = await execute({ schema, document, operationName, variableValues: variables, contextValue });
    send(response, 'data' in result ? 200 : 400, result);
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error) => send(response, 500, failure(String(error), 'INTERNAL_SERVER_ERROR')));
  });
  // A test that blocks its event loop must not find its idle connection closed under it.
  server.keepAliveTimeout = 0;
  await once(server.listen(port, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/graphql`,
    accounts,
    requests,
    intercept(next) {
      interceptor = next;
    },
    world: createOracle(world, accounts, clock),
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
