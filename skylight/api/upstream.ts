import { parseRequest, SkylightError, upstreamFailed } from '../errors.ts';
import type { Upstream } from '../host.ts';
import { createSender } from '../http.ts';
import { postGraphql, tokenRejected } from './graphql.ts';
import { QUERIES } from './queries.ts';

export function createSkylight(apiUrl: string, getToken: () => Promise<string>): Upstream {
  const send = createSender('Skylight');
  return async (field, input, signal) => {
    const [{ query }, variables] = parseRequest(QUERIES, field, input);
    const token = await getToken();
    if (!/^[!-~]+$/.test(token)) throw tokenRejected();
    const value = await postGraphql(send, { apiUrl, field, query, variables, token, signal });
    if (field !== 'vessel' && !Array.isArray((value as { records?: unknown } | null)?.records)) {
      throw upstreamFailed('null_records', 'Skylight answered with no list of records. The token may be stale.');
    }
    return value;
  };
}

/** True when a new token might help. Skylight sometimes answers a stale one with null records and no error. */
export function suggestsStaleToken(error: unknown): boolean {
  return error instanceof SkylightError && ['token_rejected', 'null_records'].includes(error.failure.code);
}
