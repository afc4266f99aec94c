import * as z from 'zod';
import { SkylightError, upstreamFailed } from '../errors.ts';
import { createSender } from '../http.ts';
import { postGraphql, tokenRejected } from './graphql.ts';
import { createSkylight, suggestsStaleToken } from './upstream.ts';

const GET_TOKEN = `query getToken($username: String!, $password: String!) {
  getToken(username: $username, password: $password) { access_token expires_in }
}`;
const tokenSchema = z.object({ access_token: z.string().min(1), expires_in: z.number().positive() });

/** Signs in. Skylight revokes the account's earlier tokens when it does. */
export async function getToken(
  apiUrl: string,
  username: string,
  password: string,
): Promise<{ token: string; expiresInSeconds: number }> {
  const request = { apiUrl, field: 'getToken', query: GET_TOKEN, variables: { username, password } };
  try {
    const { access_token, expires_in } = tokenSchema.parse(await postGraphql(createSender('Skylight'), request));
    return { token: access_token, expiresInSeconds: expires_in };
  } catch (error) {
    if (error instanceof SkylightError && error.failure.kind === 'not_signed_in') {
      const message = 'Skylight did not accept that username and password.';
      throw new SkylightError({ kind: 'not_signed_in', code: 'wrong_password', message });
    }
    // Skylight's own words are left out, because a GraphQL error can quote the variables.
    throw upstreamFailed('sign_in_failed', 'Skylight could not be asked for a token. Try again shortly.');
  }
}

export async function checkToken(apiUrl: string, token: string): Promise<void> {
  try {
    await createSkylight(apiUrl, async () => token)('searchAOIs', { input: { limit: 1 } });
  } catch (error) {
    throw suggestsStaleToken(error) ? tokenRejected() : error;
  }
}
