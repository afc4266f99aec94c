import { pipeline } from 'node:stream/promises';
import { DOWNLOAD_HOURS } from '../bots/web/downloads.ts';
import { readSettings, SetupError, sharedSettings } from '../core/settings.ts';
import type { Store } from '../core/store.ts';
import { SkylightError } from '../skylight/errors.ts';
import { parseBound } from '../skylight/time/when.ts';
import { readAudit } from '../worker/audit.ts';
import { connect } from './connect.ts';
import { unlessStopped } from './lifetime.ts';

function withStore(use: (store: Store) => Promise<void>): Promise<void> {
  return unlessStopped(async (lifetime) =>
    use((await connect(readSettings(sharedSettings, process.env), lifetime)).store),
  );
}

function boundOf(side: 'from' | 'to', text: string | undefined): Date | undefined {
  try {
    return text === undefined ? undefined : parseBound(text, side, new Date(), 'UTC');
  } catch (cause) {
    throw cause instanceof SkylightError ? new SetupError(`--${side}: ${cause.message}`, { cause }) : cause;
  }
}

export function exportAudit(range: { from?: string; to?: string }): Promise<void> {
  const [from, to] = [boundOf('from', range.from), boundOf('to', range.to)];
  if (from && to && from >= to) throw new SetupError('--from must be earlier than --to, the first time left out.');
  async function* lines(store: Store): AsyncGenerator<string> {
    for await (const record of readAudit(store, from, to)) yield `${JSON.stringify(record)}\n`;
  }
  return withStore((store) =>
    pipeline(lines(store), process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
      // A reader such as `head` has had all that it wants.
      if (error.code !== 'EPIPE') throw error;
    }),
  );
}

export function rotateKey(): Promise<void> {
  return withStore(async (store) => {
    const names = await store.names('');
    for (const name of names) await store.reseal(name);
    console.log(
      `${names.length} records are sealed with SHIPPY_SECRET_KEY. Remove SHIPPY_PREVIOUS_SECRET_KEYS after ${DOWNLOAD_HOURS} hours, when the download links made with it have expired.`,
    );
  });
}
