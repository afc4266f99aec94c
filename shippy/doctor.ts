import type * as z from 'zod';
import { type Check, checkPlatforms } from '../bots/checks.ts';
import { botSettings } from '../bots/settings.ts';
import type { Backbone } from '../core/backbone.ts';
import { createLog } from '../core/log.ts';
import { readSettings, sharedSettings } from '../core/settings.ts';
import { checkToken } from '../skylight/api/sign-in.ts';
import { SkylightError } from '../skylight/errors.ts';
import { readRegions } from '../skylight/regions/store.ts';
import { warmUp } from '../worker/broker/warm-up.ts';
import { loadBundle } from '../worker/bundle.ts';
import { createPool } from '../worker/sandboxes/pool.ts';
import { sandboxSettings } from '../worker/sandboxes/settings.ts';
import { type WorkerSettings, workerSettings } from '../worker/settings.ts';
import { connect } from './connect.ts';
import { unlessStopped } from './lifetime.ts';
import { redisFaults, redisVersion } from './redis-faults.ts';
import { checkSettings } from './role-settings.ts';
import { openDriver, SANDBOX_MEND } from './sandbox-driver.ts';

const TIMEOUT_MS = 20_000;

const read = <Schema extends z.ZodObject>(schema: Schema): z.infer<Schema> => readSettings(schema, process.env);
const setting = <Name extends keyof WorkerSettings>(name: Name): WorkerSettings[Name] =>
  (read(workerSettings.pick({ [name]: true } as never)) as WorkerSettings)[name];

async function checkRedis({ redis }: Backbone): Promise<string> {
  const info = await redis.info();
  const faults = redisFaults(info);
  if (faults.length > 0) throw new Error(faults.join('\n'));
  return `version ${redisVersion(info)}, persistent`;
}

async function checkSandbox(): Promise<string> {
  const settings = read(sandboxSettings);
  const driver = await openDriver(settings);
  try {
    const pool = await createPool({ driver, warm: 0, maxSessions: 1, idleMs: 0, warmUp, log: createLog('silent') });
    await pool.close();
    return `${settings.SHIPPY_SANDBOX} ran a turn`;
  } catch (cause) {
    throw new Error(`SHIPPY_SANDBOX: ${(cause as Error).message.trim()} ${SANDBOX_MEND[settings.SHIPPY_SANDBOX]}`, {
      cause,
    });
  } finally {
    await driver.close();
  }
}

async function checkBoundaries(): Promise<string> {
  const regions = await readRegions(setting('SHIPPY_DATA_DIR'));
  if (regions.some(({ kind }) => kind === 'eez')) return `${regions.length} regions`;
  throw new Error(
    'The store in SHIPPY_DATA_DIR has no EEZs. Run "skylight regions sync" or "skylight regions import FILE --kind eez".',
  );
}

/** Skylight's refusal of a made-up token shows that it is Skylight, and needs nobody's credentials. */
async function checkSkylight(): Promise<string> {
  const url = setting('SKYLIGHT_API_URL');
  await checkToken(url, 'shippy-doctor').catch((cause: unknown) => {
    if (cause instanceof SkylightError && cause.failure.kind === 'not_signed_in') return;
    throw new Error(
      `SKYLIGHT_API_URL: ${(cause as Error).message} Check the address, HTTPS_PROXY and NODE_EXTRA_CA_CERTS.`,
      { cause },
    );
  });
  return `${url} answers`;
}

async function checkModel(): Promise<string> {
  const [apiKey, model] = [setting('ANTHROPIC_API_KEY'), setting('SHIPPY_MODEL')];
  if (!apiKey) return 'none, so only commands are answered; set ANTHROPIC_API_KEY for free text';
  const { default: Anthropic, APIError } = await import('@anthropic-ai/sdk');
  const client = new Anthropic({
    apiKey,
    authToken: null,
    baseURL: setting('ANTHROPIC_BASE_URL'),
    timeout: TIMEOUT_MS,
    maxRetries: 0,
  });
  try {
    await client.messages
      .stream({ model, max_tokens: 16, messages: [{ role: 'user', content: 'Say "ready".' }] })
      .done();
    return `${model} answers`;
  } catch (cause) {
    const status = cause instanceof APIError ? cause.status : undefined;
    const suspect = { 401: 'ANTHROPIC_API_KEY', 403: 'ANTHROPIC_API_KEY', 404: 'SHIPPY_MODEL and ANTHROPIC_BASE_URL' }[
      status as number
    ];
    throw new Error(
      `The model gave ${status ? `HTTP ${status}` : 'no answer'}. Check ${suspect ?? 'ANTHROPIC_BASE_URL, HTTPS_PROXY and NODE_EXTRA_CA_CERTS'}.`,
      { cause },
    );
  }
}

async function checkBundle(): Promise<string> {
  return `soul and ${Object.keys((await loadBundle(setting('SHIPPY_AGENT_DIR'))).skills).length} skills`;
}

const WORKER_CHECKS = {
  Sandbox: checkSandbox,
  Agent: checkBundle,
  Boundaries: checkBoundaries,
  Skylight: checkSkylight,
  Model: checkModel,
};

/** Checks everything that it can, even after a failure, and exits with 1 if anything is wrong. */
export function doctor(role?: 'bots' | 'worker'): Promise<void> {
  return unlessStopped(async (lifetime) => {
    const faults = new Set<string>();
    const report = ({ name, ok, detail }: Check): void => {
      const lines = detail.split('\n');
      // One wrong setting stops several checks, and is explained once.
      if (lines.every((line) => faults.has(line))) console.log(`--    ${name}: not checked, for a fault above`);
      else console.log(`${ok ? 'ok  ' : 'FAIL'}  ${name}: ${lines.join('\n        ')}`);
      if (ok) return;
      for (const line of lines) faults.add(line);
      process.exitCode = 1;
    };
    const failed = (name: string) => (error: Error) => report({ name, ok: false, detail: error.message });
    const checks: Record<string, () => Promise<string>> = {
      async Settings() {
        checkSettings(role ?? 'serve');
        return 'valid';
      },
      Redis: async () => checkRedis(await connect({ ...read(sharedSettings), LOG_LEVEL: 'silent' }, lifetime)),
      ...(role !== 'bots' && WORKER_CHECKS),
    };
    for (const [name, check] of Object.entries(checks)) {
      await check().then((detail) => report({ name, ok: true, detail }), failed(name));
    }
    const checkChat = async (): Promise<Check[]> => checkPlatforms(read(sharedSettings.extend(botSettings.shape)));
    if (role !== 'worker') await checkChat().then((results) => results.forEach(report), failed('Chat'));
  });
}
