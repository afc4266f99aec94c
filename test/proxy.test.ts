import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { lastResult, runs, says } from './support/fake-model.ts';
import { fakeMarineRegions, fakeProtectedSeas } from './support/fake-publishers.ts';
import { startFakeSlack } from './support/fake-slack.ts';
import { startFakeTeams } from './support/fake-teams.ts';
import { run, startService } from './support/processes.ts';
import { startProxy } from './support/proxy.ts';
import { temporaryFolder, testWorld } from './support/worker.ts';

const SEARCH = ['events', 'search', '--region', 'Ghana', '--when', '7d'];
const script = (asked) => (lastResult(asked) ? says(`I count ${lastResult(asked).count} events.`) : runs(...SEARCH));

async function behindProxy() {
  const [proxy, world] = await Promise.all([startProxy(), testWorld({ now: () => new Date(), script })]);
  const environment = {
    ...world.environment,
    ...proxy.environment,
    SKYLIGHT_API_URL: proxy.publish('skylight', world.environment.SKYLIGHT_API_URL),
    ANTHROPIC_BASE_URL: proxy.publish('model', world.environment.ANTHROPIC_BASE_URL),
  };
  const { token } = world.simulator.accounts[0];
  const cwd = await temporaryFolder();
  const skylight = (args, more) => run('skylight', args, { ...environment, SKYLIGHT_TOKEN: token, ...more }, { cwd });
  return { proxy, environment, token, skylight };
}

test.each([
  ['Slack over HTTP', startFakeSlack, {}],
  ['Slack in Socket Mode', startFakeSlack, { socketMode: true }],
  ['Teams', startFakeTeams, {}],
])('%s gets its answer through a proxy with a password and a private authority', async (_, startChat, options) => {
  const { proxy, token, ...world } = await behindProxy();
  const chat = await startChat({ ...options, publish: (url) => proxy.publish('chat', url) });
  const environment = { ...world.environment, ...chat.environment };
  expect((await run('shippy', ['accounts', 'link', chat.userName()], environment, { input: token })).code).toBe(0);
  expect(await run('shippy', ['doctor'], environment)).toMatchObject({
    code: 0,
    stdout: expect.not.stringContaining('FAIL'),
  });
  chat.connect((await startService('serve', environment)).url);

  expect((await chat.answerTo(await chat.mention('how busy is Ghana?'))).text).toMatch(/I count \d+ events/);
  const files = [{ name: 'box.csv', bytes: 'lat,lon\n4,-2\n4,-1\n3,-1\n3,-2\n' }];
  expect((await chat.answerTo(await chat.dm('area add Shelf', { files }))).text).toMatch(
    /Shelf.*03°00.0'N 001°00.0'W/s,
  );
  if (chat.file) await chat.file(({ name }) => name.endsWith('.png'));
  expect(proxy.reached).toEqual(new Set(['chat', 'model', 'skylight']));
});

test("the CLI reaches Skylight, Global Fishing Watch and the boundaries' publishers through it", async () => {
  const { proxy, skylight } = await behindProxy();
  const gfw = createServer((_, response) => response.end('{"entries":[]}'));
  await once(gfw.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => gfw.close().closeAllConnections());
  const ring = [0, 1, 1, 0, 0].map((x, at) => [x, [0, 0, 1, 1, 0][at]]);
  const zone = (properties) => [{ type: 'Feature', properties, geometry: { type: 'Polygon', coordinates: [ring] } }];
  const zones = await fakeMarineRegions({
    eez: zone({ mrgid: 1, geoname: 'Square Zone', pol_type: '200NM' }),
    eez_12nm: zone({ mrgid: 2, mrgid_eez: 1, geoname: 'Square 12 NM', pol_type: '12NM' }),
    high_seas: zone({ mrgid: 3, name: 'High Seas' }),
  });
  const sites = await fakeProtectedSeas([{ ps_id: 'GHA1', site_name: 'Long Reef', country: 'Ghana' }]);
  const outside = {
    GFW_API_TOKEN: 'token\r',
    GFW_API_URL: proxy.publish('gfw', `http://127.0.0.1:${gfw.address().port}/v3/`),
    MARINE_REGIONS_URL: proxy.publish('zones', zones.url),
    PROTECTEDSEAS_URL: proxy.publish('sites', sites.url),
  };
  for (const args of [SEARCH, ['vessels', 'get', '999000110'], ['regions', 'sync']]) {
    expect(await skylight(args, outside)).toMatchObject({ code: 0 });
  }
  expect(proxy.reached).toEqual(new Set(['skylight', 'gfw', 'zones', 'sites']));
});

test('the proxy is read as people write it, and a wrong one is named without its password', async () => {
  const { proxy, skylight } = await behindProxy();
  const address = proxy.environment.HTTPS_PROXY;
  for (const written of [
    { HTTPS_PROXY: address.replace('http://', '') },
    { HTTPS_PROXY: '', https_proxy: ` ${address} ` },
    { HTTPS_PROXY: '', HTTP_PROXY: address, NO_PROXY: '.other.test' },
  ]) {
    expect(await skylight(SEARCH, written)).toMatchObject({ code: 0 });
  }
  const wrong = { HTTPS_PROXY: 'http://ana:secret@proxy:port' };
  for (const { code, stderr } of [await skylight(SEARCH, wrong), await run('shippy', ['doctor'], wrong)]) {
    expect([code > 0, stderr]).toEqual([true, expect.stringContaining('HTTPS_PROXY is not')]);
    expect(stderr).not.toMatch(/secret| {4}at /);
  }
});

test('without the extra authority the proxy is not trusted', async () => {
  const { proxy, environment } = await behindProxy();
  const { code, stdout } = await run('shippy', ['doctor', 'worker'], { ...environment, NODE_EXTRA_CA_CERTS: '' });
  expect([code, stdout]).toEqual([1, expect.stringMatching(/SKYLIGHT_API_URL.*NODE_EXTRA_CA_CERTS/)]);
  expect(proxy.reached.size).toBe(0);
});

test('the demo works on a machine that has a proxy', async () => {
  const { HTTPS_PROXY } = (await startProxy()).environment;
  const { code, stdout } = await run('shippy', ['ask', '--demo', 'fishing ghana 7d'], { HTTP_PROXY: HTTPS_PROXY });
  expect([code, stdout]).toEqual([0, expect.stringMatching(/\d+ apparent fishing events/)]);
});
