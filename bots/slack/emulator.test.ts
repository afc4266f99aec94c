import { once } from 'node:events';
import { createServer } from 'node:net';
import { createEmulator } from 'emulate';
import { expect, onTestFinished, test } from 'vitest';
import { paragraph } from '../../core/answer.ts';
import { startBotsRig } from '../../test/support/bots-rig.ts';
import { startFakeSlack } from '../../test/support/fake-slack.ts';
import { SLACK_SCOPES } from './manifest.ts';

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

// The emulator sends no events, so those come from our own driver. Every call that the bots make goes to the emulator.
test("an independent Slack emulator takes every call under the manifest's scopes alone", async () => {
  const tokens = [
    { token: 'xoxb-bot', user: 'shippy', scopes: SLACK_SCOPES },
    { token: 'xoxp-ana', user: 'ana', scopes: ['chat:write', 'channels:read', 'channels:history', 'files:read'] },
    { token: 'xoxp-reader', user: 'shippy', scopes: ['im:read', 'im:history'] },
  ];
  const seed = {
    slack: {
      users: [{ name: 'ana', real_name: 'Ana' }, { name: 'shippy' }],
      channels: [{ name: 'ops' }],
      tokens,
      strict_scopes: true,
    },
  };
  const port = await freePort();
  const emulator = await createEmulator({ service: 'slack', port, seed, baseUrl: `http://127.0.0.1:${port}` });
  onTestFinished(() => emulator.close());
  const api = `${emulator.url}/api/`;
  async function call(token, method, args = {}) {
    const request = { method: 'POST', headers: { authorization: `Bearer ${token}` }, body: new URLSearchParams(args) };
    return (await fetch(api + method, request)).json();
  }
  const { team_id: team, user_id: user } = await call('xoxp-ana', 'auth.test');
  const channel = (await call('xoxp-ana', 'conversations.list')).channels.find(({ name }) => name === 'ops').id;
  expect((await call('xoxb-bot', 'conversations.history', { channel })).error).toBe('missing_scope');

  const driver = await startFakeSlack();
  const rig = await startBotsRig(driver, { environment: { SLACK_API_URL: api, SLACK_BOT_TOKEN: 'xoxb-bot' } });
  const { ts } = await call('xoxp-ana', 'chat.postMessage', { channel, text: 'dark' });
  await driver.deliver(driver.envelope({ type: 'app_mention', user, channel, ts, text: 'dark' }, team));
  const request = await rig.next();
  expect(request).toMatchObject({ guest: false, person: { name: 'Ana' }, audience: { kind: 'internal' } });

  const table = {
    type: 'table',
    columns: ['Vessel'],
    rows: [[{ text: 'MAR', url: 'https://app.skylight.earth/e/1' }]],
  };
  await rig.answer(
    request,
    { blocks: [paragraph('One.'), table] },
    { files: [await rig.file(request, 'a.csv', 'id')] },
  );
  await rig.answer(request, 'Private.', { id: 'private', visibility: 'asker' });
  await rig.settled(request);

  const { messages } = await call('xoxp-ana', 'conversations.replies', { channel, ts });
  expect(messages.slice(1)).toMatchObject([
    { text: 'One.', blocks: [{}, { type: 'table' }] },
    { files: [{ name: 'a.csv' }] },
  ]);
  const { channels } = await call('xoxp-reader', 'conversations.list', { types: 'im' });
  const direct = await call('xoxp-reader', 'conversations.history', { channel: channels[0].id });
  expect(direct.messages).toMatchObject([{ text: 'Private.' }]);
});
