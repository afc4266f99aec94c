import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MODEL, type Peer, type Place } from './peer.ts';

const TOKEN = 'made-up-gateway-token';
const POLL_MS = 50;
const OFF = { enabled: false };

const ENVIRONMENT = {
  OPENCLAW_DISABLE_BONJOUR: '1',
  OPENCLAW_NO_AUTO_UPDATE: '1',
  OPENCLAW_OFFLINE: '1',
  OPENCLAW_NO_RESPAWN: '1',
  OPENCLAW_SKIP_CHANNELS: '1',
  OPENCLAW_EXEC_SHELL_SNAPSHOT: '0',
};

/** The fastest and smallest configuration found: one provider, two tools, and no call to the model but the turn's. */
function tunedSettings({ home, port, modelUrl }: Place): object {
  const models = [{ id: MODEL, name: MODEL, contextWindow: 200_000, maxTokens: 8192 }];
  return {
    update: { checkOnStart: false, auto: OFF },
    telemetry: OFF,
    discovery: { mdns: { mode: 'off' } },
    memory: { search: OFF },
    cron: OFF,
    browser: OFF,
    logging: { file: join(home, 'openclaw.log') },
    gateway: {
      ...{ mode: 'local', bind: 'loopback', port, auth: { mode: 'token', token: TOKEN } },
      http: { endpoints: { chatCompletions: { enabled: true } } },
      controlUi: { enabled: false, sessionObserver: false },
    },
    models: {
      catalogRefresh: OFF,
      providers: { anthropic: { baseUrl: modelUrl, api: 'anthropic-messages', apiKey: 'bench', models } },
    },
    agents: {
      defaults: {
        model: { primary: `anthropic/${MODEL}` },
        ...{ heartbeat: { every: '0m' }, skills: [], skipBootstrap: true, utilityModel: '' },
      },
    },
    plugins: { allow: ['anthropic'], slots: { memory: 'none' } },
    tools: { allow: ['exec', 'read'], toolSearch: false },
  };
}

export const openclaw: Peer = {
  installScript: 'scripts/postinstall-bundled-plugins.mjs',
  async configure(place) {
    const { home, packageDir, port, spawn } = place;
    await mkdir(join(home, '.openclaw'));
    await writeFile(join(home, '.openclaw/openclaw.json'), JSON.stringify(tunedSettings(place)));
    const url = `http://127.0.0.1:${port}`;

    async function ask(content: string): Promise<string> {
      const response = await fetch(`${url}/v1/chat/completions`, {
        method: 'POST',
        headers: { authorization: `Bearer ${TOKEN}`, 'content-type': 'application/json' },
        body: JSON.stringify({ model: 'openclaw', user: 'bench', messages: [{ role: 'user', content }] }),
      });
      return response.text();
    }

    return () => {
      const child = spawn([join(packageDir, 'openclaw.mjs'), 'gateway'], ENVIRONMENT);
      child.stdout.resume();
      async function untilReady(): Promise<void> {
        while (!(await fetch(`${url}/readyz`).catch(() => undefined))?.ok) {
          if (child.exitCode !== null) throw new Error('OpenClaw ended.');
          await sleep(POLL_MS);
        }
      }
      return { child, ready: untilReady(), ask };
    };
  },
};
