import * as z from 'zod';
import { parseRequest, upstreamFailed } from '../errors.ts';
import type { Upstream } from '../host.ts';
import { createSender } from '../http.ts';

const DATASET = 'public-global-vessel-identity:latest';
const text = z.string().min(1).max(500);

interface GfwRequest {
  path: string;
  body?: object;
}

function operation<Variables extends z.ZodType<object>>(
  variables: Variables,
  request: (variables: z.output<Variables>) => GfwRequest,
) {
  return { variables, request: request as (variables: object) => GfwRequest };
}

const OPERATIONS = {
  searchVessels: operation(z.strictObject({ query: text, since: text.optional() }), ({ query, since }) => {
    const search = new URLSearchParams({
      query,
      'datasets[0]': DATASET,
      'includes[0]': 'OWNERSHIP',
      'includes[1]': 'AUTHORIZATIONS',
      limit: '50',
      ...(since && { since }),
    });
    return { path: `vessels/search?${search}` };
  }),
  iuuListing: operation(
    z.strictObject({ vesselIds: z.array(text).min(1).max(50), startDate: z.iso.date(), endDate: z.iso.date() }),
    ({ vesselIds, ...period }) => ({
      path: 'insights/vessels',
      body: {
        includes: ['VESSEL-IDENTITY-IUU-VESSEL-LIST'],
        ...period,
        vessels: vesselIds.map((vesselId) => ({ datasetId: DATASET, vesselId })),
      },
    }),
  ),
};

/** Global Fishing Watch. Its token is the operator's, so a rejected one never means that the user is signed out. */
export function createGfw(baseUrl: string, token: string | undefined): Upstream {
  const send = createSender('Global Fishing Watch');
  return async (name, input, signal) => {
    const [{ request }, variables] = parseRequest(OPERATIONS, name, input);
    if (!token) {
      throw upstreamFailed('gfw_not_configured', 'Global Fishing Watch is not connected. Set GFW_API_TOKEN.');
    }
    const { path, body } = request(variables);
    const reply = await send(new URL(path, baseUrl.replace(/\/?$/, '/')), {
      method: body ? 'POST' : 'GET',
      headers: { authorization: `Bearer ${token.trim()}`, 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
      signal,
    });
    if (reply.status >= 300) {
      throw upstreamFailed(
        'gfw_failed',
        `Global Fishing Watch refused the request with HTTP ${reply.status}. Check GFW_API_TOKEN.`,
      );
    }
    return reply.body;
  };
}
