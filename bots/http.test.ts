import { once } from 'node:events';
import { createServer } from 'node:http';
import { getGlobalDispatcher, ProxyAgent, setGlobalDispatcher } from 'undici';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startProxy } from '../test/support/proxy.ts';
import { fetchOnce } from './http.ts';
import { createSlackApi } from './slack/api.ts';

/** A server that takes each request and drops the connection. */
async function startDropping() {
  const received = [];
  const server = createServer(({ url, socket }) => received.push(url) && socket.destroy());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return { server, received, url: `http://127.0.0.1:${server.address().port}` };
}

function useProxy(address) {
  const [direct, proxied] = [getGlobalDispatcher(), new ProxyAgent(address)];
  setGlobalDispatcher(proxied);
  onTestFinished(() => {
    setGlobalDispatcher(direct);
    return proxied.destroy();
  });
}

// A whisper or an upload that is `unanswered` is not sent again, so a call that never left must be `down`.
describe.each([
  ['fetch', (url) => fetchOnce(url, { method: 'POST' })],
  ["Slack's client", (url) => createSlackApi({ SLACK_API_URL: url })('auth', (client) => client.auth.test())],
])('a call by %s', (_, call) => {
  test('is unanswered once the server may have read it', async () => {
    const { url, received } = await startDropping();
    await expect(call(url)).rejects.toMatchObject({ failure: 'unanswered' });
    expect(received).toHaveLength(1);
  });

  test('is down when nothing listens', async () => {
    const { url, server } = await startDropping();
    await once(server.close(), 'close');
    await expect(call(url)).rejects.toMatchObject({ failure: 'down' });
  });

  test('is down when the server speaks no TLS', async () => {
    const { url } = await startDropping();
    await expect(call(url.replace('http:', 'https:'))).rejects.toMatchObject({ failure: 'down' });
  });

  test.each([
    ['shows an untrusted certificate', (address) => address],
    ['refuses the tunnel', (address) => address.replace('shippy:', 'stranger:')],
  ])('is down when a proxy %s', async (_, addressOf) => {
    const [{ url, received }, proxy] = await Promise.all([startDropping(), startProxy()]);
    useProxy(addressOf(proxy.environment.HTTPS_PROXY));
    await expect(call(proxy.publish('chat', url))).rejects.toMatchObject({ failure: 'down' });
    expect(received).toEqual([]);
  });
});
