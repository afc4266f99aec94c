import { setTimeout as sleep } from 'node:timers/promises';
import { type App, SocketModeReceiver } from '@slack/bolt';
import type { Logger } from 'pino';
import { getGlobalDispatcher } from 'undici';
import { within } from '../deadline.ts';
import { CALL_TIMEOUT_MS } from '../http.ts';
import type { Adapter } from '../platform.ts';
import type { BotSettings } from '../settings.ts';
import { asPlatformError } from './api.ts';
import { clientOptions, SILENT } from './client-options.ts';
import { slackFault } from './installation.ts';

const LONGEST_WAIT_MS = 60_000;

/**
 * Keeps a Socket Mode connection open. The SDK pings, and closes a socket that has gone deaf. Reopening is done here,
 * because the SDK's own attempts end in an unhandled rejection when Slack stays out of reach.
 */
export async function openSocket(
  settings: BotSettings,
  listener: App,
  log: Logger,
): Promise<Pick<Adapter, 'isReady' | 'close'>> {
  const receiver = new SocketModeReceiver({
    appToken: settings.SLACK_APP_TOKEN ?? '',
    autoReconnectEnabled: false,
    logger: SILENT,
    installerOptions: { clientOptions: clientOptions(settings) },
    // The SDK's own dispatcher goes round a proxy.
    dispatcher: process.env.https_proxy ? getGlobalDispatcher() : undefined,
  });
  receiver.init(listener);
  const { client } = receiver;
  const closing = new AbortController();
  let state: 'open' | 'opening' = 'opening';

  async function open(): Promise<void> {
    await within(CALL_TIMEOUT_MS, client.start());
    state = 'open';
  }

  async function reopen(): Promise<void> {
    for (let waitMs = 1000; !closing.signal.aborted; waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS)) {
      try {
        return await open();
      } catch (error) {
        const err = asPlatformError(error as Error);
        log.warn({ err }, 'could not reopen the Slack socket');
        await sleep(Math.max(waitMs, err.retryAfterMs), undefined, { signal: closing.signal }).catch(() => {});
      }
    }
  }

  client.on('disconnected', () => {
    if (state !== 'open') return;
    state = 'opening';
    void reopen();
  });
  await open().catch(async (error) => {
    await client.disconnect();
    throw slackFault('SLACK_APP_TOKEN', asPlatformError(error));
  });
  return {
    isReady: () => state === 'open',
    close() {
      closing.abort();
      return client.disconnect();
    },
  };
}
