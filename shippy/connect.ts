import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { type Backbone, connectBackbone } from '../core/backbone.ts';
import { createLog } from '../core/log.ts';
import { SetupError, type SharedSettings } from '../core/settings.ts';
import type { Lifetime } from './lifetime.ts';

const CONNECT_MS = 5_000;
const KEY_CHECK = 'key-check';

async function reach({ redis }: Backbone): Promise<void> {
  let cause = 'no answer';
  redis.on('error', (error: NodeJS.ErrnoException) => {
    cause = error.code ?? error.message;
  });
  const reached = await Promise.race([
    redis.ping().catch(() => undefined),
    sleep(CONNECT_MS, undefined, { ref: false }),
  ]);
  if (!reached) throw new SetupError(`REDIS_URL cannot be reached (${cause}). Start Redis, or correct the address.`);
}

/** With another key than the rest of the deployment, a process would take items that it cannot read. */
async function checkKey({ store }: Backbone): Promise<void> {
  const known = await store.get(KEY_CHECK, z.boolean()).catch((cause: unknown) => {
    throw new SetupError(
      'SHIPPY_SECRET_KEY is not the key of what this Redis holds. Use that key, or list it in SHIPPY_PREVIOUS_SECRET_KEYS.',
      { cause },
    );
  });
  if (!known) await store.set(KEY_CHECK, true);
}

export async function connect(settings: SharedSettings, lifetime: Lifetime): Promise<Backbone> {
  const backbone = connectBackbone(settings, createLog(settings.LOG_LEVEL));
  lifetime.defer(() => backbone.close());
  await reach(backbone);
  await checkKey(backbone);
  return backbone;
}
