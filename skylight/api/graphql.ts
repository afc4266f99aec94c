import * as z from 'zod';
import { SkylightError, upstreamFailed } from '../errors.ts';
import type { Send } from '../http.ts';
import { beyondRetention } from './retention.ts';

const replySchema = z.object({
  data: z.record(z.string(), z.unknown()).nullish(),
  errors: z
    .array(
      z.object({ message: z.string().catch(''), extensions: z.object({ code: z.unknown().optional() }).nullish() }),
    )
    .nullish(),
});

export interface GraphqlRequest {
  apiUrl: string;
  field: string;
  query: string;
  variables: object;
  token?: string;
  signal?: AbortSignal;
}

/** The value of the query's one field. Any GraphQL error rejects, whatever the HTTP status and even beside data. */
export async function postGraphql(send: Send, request: GraphqlRequest): Promise<unknown> {
  const { apiUrl, field, query, variables, token, signal } = request;
  const { status, body } = await send(apiUrl, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) },
    body: JSON.stringify({ query, variables }),
    signal,
  });
  const reply = replySchema.safeParse(body).data;
  const errors = reply?.errors ?? [];
  if (status === 401 || errors.some((error) => /^UNAUTH(ENTICATED|ORIZED)$/.test(String(error.extensions?.code)))) {
    throw tokenRejected();
  }
  if (errors[0]) {
    const said = (token ? errors[0].message.replaceAll(token, '[token]') : errors[0].message).slice(0, 200);
    if (said.includes('start_time.gte must be greater than')) throw beyondRetention();
    throw upstreamFailed('query_failed', `Skylight reported an error: ${said}`);
  }
  if (status !== 200 || !reply?.data || !(field in reply.data)) {
    throw upstreamFailed('bad_response', `Skylight's answer (HTTP ${status}) was not GraphQL. Check SKYLIGHT_API_URL.`);
  }
  return reply.data[field];
}

export function tokenRejected(): SkylightError {
  return new SkylightError({
    kind: 'not_signed_in',
    code: 'token_rejected',
    message: 'Skylight rejected the token. Tokens last 24 hours, and a new sign-in revokes the old ones.',
  });
}
