import { type App, ExpressReceiver, type ReceiverEvent } from '@slack/bolt';
import { Router } from 'express';
import { say } from '../../core/language.ts';
import type { Person } from '../../core/request.ts';
import type { Host } from '../intake.ts';
import { PHRASES } from '../phrases.ts';
import type { Adapter } from '../platform.ts';
import { createSlackApi } from './api.ts';
import { SILENT } from './client-options.ts';
import { createDirectory } from './directory.ts';
import { homeView } from './home.ts';
import { identify } from './installation.ts';
import { readPayload } from './payloads.ts';
import { createSlackPlatform } from './platform.ts';
import { openSocket } from './socket.ts';

export async function startSlack({ backbone, settings, accept }: Host): Promise<Adapter> {
  const { log } = backbone;
  const api = createSlackApi(settings);
  const installation = await identify(api, settings);
  const directory = createDirectory(api, installation);

  async function publishHome(person: Person): Promise<void> {
    const [{ language = 'en' }, isSignedIn] = await Promise.all([
      directory.profile(person),
      backbone.calls.ask('isSignedIn', person),
    ]);
    const view = homeView(language, isSignedIn);
    await api('views.publish', (client) => client.views.publish({ user_id: person.id, view }));
  }

  /** A throw gives Slack a 500, or over the socket no acknowledgement, and it delivers the event again. */
  async function processEvent({ body, ack }: ReceiverEvent): Promise<void> {
    const inbound = readPayload(body, installation);
    if (inbound.type === 'foreign') log.warn({ workspace: inbound.workspace }, 'not in SLACK_ALLOWED_WORKSPACES');
    if (inbound.type === 'home') publishHome(inbound.person).catch((err) => log.warn({ err }, 'App Home failed'));
    if (inbound.type !== 'arrival') return ack();
    const { id, person, unseen } = inbound.arrival;
    await accept(inbound.arrival).catch((err) => {
      log.warn({ err, request: id }, 'could not queue a Slack event');
      throw err;
    });
    const language = directory.knownProfile(person.id)?.language ?? 'en';
    await ack(unseen ? { response_type: 'ephemeral', text: say(PHRASES.working, language) } : undefined);
  }

  // Bolt's `App` acknowledges an event before its listeners run, so Bolt's receivers are given this in its place.
  const listener = { processEvent } as App;
  const platform = createSlackPlatform(api, directory, settings);
  const router = Router();
  if (settings.SLACK_APP_TOKEN) return { platform, router, ...(await openSocket(settings, listener, log)) };
  const signingSecret = settings.SLACK_SIGNING_SECRET ?? '';
  new ExpressReceiver({ signingSecret, router, processBeforeResponse: true, logger: SILENT }).init(listener);
  return { platform, router, isReady: () => true, async close() {} };
}
