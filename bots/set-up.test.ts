import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import Ajv from 'ajv-draft-04';
import addFormats from 'ajv-formats';
import { strFromU8, unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { assetPath } from '../core/assets.ts';
import { SetupError } from '../core/settings.ts';
import { testBackbone, testEnvironment } from '../test/support/backbone.ts';
import { readBotSettings } from '../test/support/bots-rig.ts';
import { startFakeSlack } from '../test/support/fake-slack.ts';
import { startFakeTeams } from '../test/support/fake-teams.ts';
import { checkPlatforms } from './checks.ts';
import { trusting } from './http.ts';
import { startBots } from './service.ts';
import { SLACK_SCOPES, slackManifest } from './slack/manifest.ts';
import { teamsPackage } from './teams/manifest.ts';

async function bothPlatforms(slackOptions) {
  const [slack, teams] = [await startFakeSlack({ socketMode: true, ...slackOptions }), await startFakeTeams()];
  return testEnvironment({ ...slack.environment, ...teams.environment });
}

test.each([
  [{ SLACK_BOT_TOKEN: 'xoxb-wrong' }, /^SLACK_BOT_TOKEN was refused by Slack \(invalid_auth\)/],
  [{ SLACK_APP_TOKEN: 'xapp-wrong' }, /^SLACK_APP_TOKEN was refused/],
  [{ SLACK_APP_TOKEN: '' }, /^SLACK_SIGNING_SECRET is not set/],
  [{ SLACK_BOT_TOKEN: '' }, /^SLACK_BOT_TOKEN is not set/],
  [{ TEAMS_APP_PASSWORD: 'wrong' }, /^TEAMS_APP_PASSWORD was refused/],
  [{ TEAMS_TENANT_ID: 'wrong' }, /^TEAMS_TENANT_ID was refused/],
  [{ TEAMS_APP_ID: '' }, /^TEAMS_APP_ID is not set/],
  [{ PUBLIC_URL: '' }, /^PUBLIC_URL is not set/],
  [{ PUBLIC_URL: 'http://shippy.example' }, /^PUBLIC_URL is plain http/],
  [
    { SLACK_BOT_TOKEN: '', SLACK_APP_TOKEN: '', TEAMS_APP_ID: '', TEAMS_APP_PASSWORD: '', TEAMS_TENANT_ID: '' },
    /^No chat/,
  ],
])('%o stops start-up and fails the check, by name', async (change, message) => {
  const environment = { ...(await bothPlatforms()), ...change };
  const settings = readBotSettings(environment);
  const backbone = testBackbone(environment);
  await backbone.redis.ping();
  const error = await startBots({ backbone, settings }).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SetupError);
  expect(error.message).toMatch(message);
  expect((await checkPlatforms(settings)).filter(({ ok }) => !ok)).toMatchObject([{ detail: error.message }]);
});

test.each([{ drop: 'response' }, { status: 503 }, { status: 429, headers: { 'retry-after': '1' } }])(
  'start-up outlasts %o from Slack',
  async (fault) => {
    const slack = await startFakeSlack();
    slack.fail('auth.test', fault);
    const environment = testEnvironment(slack.environment);
    const backbone = testBackbone(environment);
    await backbone.redis.ping();
    const bots = await startBots({ backbone, settings: readBotSettings(environment) });
    onTestFinished(() => bots.close(0));
    expect(bots.isReady()).toBe(true);
  },
);

test('the check passes a right set-up, and names a missing scope', async () => {
  const right = await checkPlatforms(readBotSettings(await bothPlatforms()));
  expect(right.map(({ name, ok }) => ok && name)).toEqual(['Slack', 'Teams', 'Public address']);
  const scopes = SLACK_SCOPES.filter((scope) => scope !== 'files:write');
  const [slack] = await checkPlatforms(readBotSettings(await bothPlatforms({ scopes })));
  expect(slack).toMatchObject({ ok: false, detail: expect.stringContaining('lacks files:write.') });
});

test.each([
  ['https://slack.com/a', true],
  ['https://files.SLACK.com/a', true],
  ['http://127.0.0.1:8000/a', true],
  ['http://slack.com/a', false],
  ['https://slack.com:8443/a', false],
  ['https://notslack.com/a', false],
  ['https://slack.com.example/a', false],
  ['https://slack.com@other.example/a', false],
  ['http://127.0.0.1:8001/a', false],
  ['blob:http://127.0.0.1:8000/a', false],
  ['', false],
])('%s is trusted: %s', (url, isTrusted) => {
  expect(trusting(['slack.com'], ['http://127.0.0.1:8000/api'])(url)).toBe(isTrusted);
});

test('the Slack manifest sends everything to one address, or uses the socket, as the committed copy does', () => {
  const urls = JSON.stringify(slackManifest('https://shippy.example')).match(/https:[^"]+/g);
  expect(urls).toEqual(Array(3).fill('https://shippy.example/slack/events'));
  expect(slackManifest().settings.socket_mode_enabled).toBe(true);
  expect(JSON.parse(readFileSync(assetPath('infra/slack/manifest.json'), 'utf8'))).toEqual(slackManifest());
});

test("the Teams package is valid against Microsoft's schema, and has icons of the required sizes", () => {
  const files = unzipSync(teamsPackage({ appId: crypto.randomUUID(), publicUrl: 'https://shippy.example' }));
  const manifest = JSON.parse(strFromU8(files['manifest.json']));
  const schemas = '@microsoft/app-manifest/build/json-schemas/teams';
  const schema = createRequire(import.meta.url)(`${schemas}/v${manifest.manifestVersion}/MicrosoftTeams.schema.json`);
  const validate = addFormats(new Ajv({ strict: false, unicodeRegExp: false })).compile(schema);
  expect(validate(manifest) || validate.errors).toBe(true);
  expect(validate({ ...manifest, id: 'not a GUID' })).toBe(false);
  const sizeOf = (name) => [16, 20].map((at) => Buffer.from(files[name]).readUInt32BE(at)).join('x');
  expect([sizeOf(manifest.icons.color), sizeOf(manifest.icons.outline)]).toEqual(['192x192', '32x32']);
});
