import { once } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import { finished } from 'node:stream/promises';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';

const CONNECT_TIMEOUT_MS = 10_000;
/** Idle connections close before a server's usual five seconds are up. */
const KEPT_OPEN = { keepAlive: true, timeout: 4000 };
const agents = { http: new http.Agent(KEPT_OPEN), https: new https.Agent(KEPT_OPEN) };

export interface HttpRequest {
  method?: 'GET' | 'POST';
  headers?: Record<string, string>;
  body?: string;
  signal?: AbortSignal;
}

/** On Node's own client. Every command would wait 30 ms for `fetch` to load, and twice that for undici. */
async function sendDirectly(url: URL, { body, ...options }: HttpRequest) {
  const [client, agent] = url.protocol === 'https:' ? [https, agents.https] : [http, agents.http];
  const sent = client.request(url, { ...options, agent, timeout: CONNECT_TIMEOUT_MS });
  // Nothing is sent until the connection and its handshake are done. After that, `signal` sets the limit.
  sent.on('timeout', () => sent.writableFinished || sent.destroy());
  const [response] = (await once(sent.end(body), 'response')) as [http.IncomingMessage];
  // An error from here on also ends the response.
  sent.on('error', () => {});
  return { statusCode: Number(response.statusCode), headers: response.headers, body: response };
}

/**
 * One exchange, with no redirect followed. The body is what `read` makes of the reply's text. Whatever a promise that has
 * waited long comes to hold stays until a full collection, so it is given neither that text nor its bytes.
 */
export async function request<Body>(url: string | URL, init: HttpRequest, read: (text: string) => Body) {
  const send = process.env.https_proxy ? (await import('./proxy-agent.ts')).sendByProxy : sendDirectly;
  const { statusCode, headers, body } = await send(new URL(url), {
    ...init,
    headers: { 'user-agent': 'shippy', 'accept-encoding': 'gzip', ...init.headers },
  });
  const chunks: Buffer[] = [];
  await finished(body.on('data', (chunk) => chunks.push(chunk)));
  const take = () => Buffer.concat(chunks.splice(0));
  if (headers['content-encoding'] === 'gzip' && chunks.length > 0) chunks.push(await promisify(gunzip)(take()));
  return { status: statusCode, headers, body: read(new TextDecoder().decode(take())) };
}
