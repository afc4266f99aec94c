import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { expect, it, onTestFinished } from 'vitest';
import { request } from './request.ts';

const ask = (url, init = {}) => request(url, init, String);

async function serving(handle) {
  const server = createServer(handle);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/`;
}

it('sends a body with its length, and reads a compressed reply', async () => {
  const body = 'São Tomé 渔船 '.repeat(20_000);
  const url = await serving(async (incoming, response) => {
    const { 'content-length': length, 'accept-encoding': encoding } = incoming.headers;
    response.setHeader('content-encoding', encoding).end(gzipSync(`${length} ${await text(incoming)}`));
  });
  expect((await ask(url, { method: 'POST', body })).body).toBe(`${Buffer.byteLength(body)} ${body}`);
});

it('gives the status of an empty reply that is labelled as compressed', async () => {
  const url = await serving((_, response) => response.writeHead(401, { 'content-encoding': 'gzip' }).end());
  expect(await ask(url)).toMatchObject({ status: 401, body: '' });
});

it('does not carry a token to where a redirect points', async () => {
  const paths = [];
  const url = await serving((incoming, response) => {
    paths.push(incoming.url);
    response.writeHead(307, { location: '/elsewhere' }).end();
  });
  expect([(await ask(url, { headers: { authorization: 'Bearer a' } })).status, paths]).toEqual([307, ['/']]);
});

it.each(['destroy', 'resetAndDestroy'])('rejects a reply that is cut short by %s', async (cut) => {
  const url = await serving(({ socket }, response) => response.write('{"records":[', () => socket[cut]()));
  await expect(ask(url)).rejects.toMatchObject({ code: 'ECONNRESET' });
});

it.each(['before', 'within'])('stops at a signal that comes %s the reply', async (when) => {
  const stop = new AbortController();
  const url = await serving((_, response) =>
    when === 'before' ? stop.abort() : response.write('.'.repeat(2 ** 24), () => stop.abort()),
  );
  await expect(ask(url, { signal: stop.signal })).rejects.toThrow(/aborted/);
});
