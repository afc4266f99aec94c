import { json, Router } from 'express';
import { z } from 'zod';
import { say } from '../../core/language.ts';
import { within } from '../deadline.ts';
import { trusting } from '../http.ts';
import type { Host } from '../intake.ts';
import { PHRASES } from '../phrases.ts';
import type { Adapter } from '../platform.ts';
import { type Activity, activitySchema, arrivalOf, conversationIdOf, tenantOf } from './activities.ts';
import { createConnector } from './connector.ts';
import { createTeamsPlatform, ratedRecord } from './platform.ts';
import { type BotToken, createBotToken, tokenFault } from './token.ts';
import type { Verify } from './verify.ts';

const CONNECTOR_DOMAINS = ['smba.trafficmanager.net', 'teams.microsoft.com', 'teams.microsoft.us'];
const FILE_DOMAINS = ['sharepoint.com', 'sharepoint.us', 'sharepoint-mil.us'];
const READ_MS = 2_000;

/** Whom the adapter believes, and whom it talks to. */
interface Trust {
  verify: Verify;
  token?: BotToken;
  serves(tenant: string): boolean;
  isConnector(url: string): boolean;
  isFileHost(url: string): boolean;
}

function isLoopback(url: string): boolean {
  return URL.canParse(url) && /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/.test(new URL(url).origin);
}

/** The demo holds no token, so there is none for a caller to send astray. */
const DEMO_TRUST: Trust = {
  verify: async ({ serviceUrl }) => isLoopback(serviceUrl),
  serves: () => true,
  isConnector: isLoopback,
  isFileHost: isLoopback,
};

async function realTrust({ settings, backbone }: Host): Promise<Trust> {
  const token = createBotToken(settings);
  const [{ createVerifier }] = await Promise.all([
    import('./verify.ts'),
    token.get().catch((error) => {
      const { fault, isRefusal } = tokenFault(error);
      if (isRefusal) throw fault;
      backbone.log.warn(fault.message);
    }),
  ]);
  const tenants = [settings.TEAMS_TENANT_ID, ...settings.TEAMS_ALLOWED_TENANTS].map((id) => id?.toLowerCase());
  return {
    verify: createVerifier(settings),
    token,
    serves: (tenant) => tenants.includes(tenant.toLowerCase()),
    isConnector: trusting(CONNECTOR_DOMAINS, settings.TEAMS_EXTRA_ORIGINS),
    isFileHost: trusting(FILE_DOMAINS, settings.TEAMS_EXTRA_ORIGINS),
  };
}

export async function startTeams(host: Host, isDemo: boolean): Promise<Adapter> {
  const { store, log } = host.backbone;
  const trust = isDemo ? DEMO_TRUST : await realTrust(host);

  async function ratedReply(activity: Activity): Promise<string | undefined> {
    if (activity.name !== 'message/submitAction') return undefined;
    return within(READ_MS, store.get(ratedRecord(conversationIdOf(activity), activity.replyToId ?? ''), z.string()));
  }

  const router = Router().post('/api/messages', json({ limit: '1mb' }), async (request, response) => {
    const { authorization = '' } = request.headers;
    const activity = activitySchema.safeParse(request.body).data;
    if (!activity) return void response.sendStatus(authorization || isDemo ? 400 : 401);
    if (!(await trust.verify(activity, authorization))) return void response.sendStatus(401);
    const tenant = tenantOf(activity);
    if (!trust.serves(tenant) || !trust.isConnector(activity.serviceUrl)) {
      log.warn({ tenant, serviceUrl: activity.serviceUrl }, 'not in TEAMS_ALLOWED_TENANTS or TEAMS_EXTRA_ORIGINS');
      return void response.sendStatus(403);
    }
    const arrival = arrivalOf(activity, await ratedReply(activity));
    if (arrival) await host.accept(arrival);
    if (activity.name !== 'adaptiveCard/action' || !arrival) return void response.json({});
    const value = say(PHRASES.received, arrival.language ?? 'en');
    response.json({ statusCode: 200, type: 'application/vnd.microsoft.activity.message', value });
  });

  const connector = createConnector(trust.isConnector, trust.token);
  const platform = createTeamsPlatform({ ...trust, connector, store, publicUrl: host.publicUrl });
  return { platform, router, isReady: () => true, async close() {} };
}
