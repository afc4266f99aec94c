import { Router } from 'express';
import type { Backbone } from '../core/backbone.ts';
import { approving } from './audience.ts';
import { consumeReplies } from './delivery/consumer.ts';
import { linkPolicy } from './delivery/safe-text.ts';
import { createIntake, type Platforms } from './intake.ts';
import type { Adapter } from './platform.ts';
import { type BotSettings, platformsOf, publicUrlOf } from './settings.ts';
import { startChatPage } from './web/chat.ts';
import { createDownloads } from './web/downloads.ts';
import { needsRedis, plainErrors } from './web/pages.ts';
import { signInPage } from './web/sign-in.ts';

export interface Bots {
  /** Mount it at the root, with no body parser before it: Slack signs the raw body. */
  router: Router;
  isReady(): boolean;
  close(deadlineMs: number): Promise<void>;
}

export interface BotOptions {
  backbone: Backbone;
  settings: BotSettings;
  /** Serves the chat page, and takes unsigned Teams activities from loopback. */
  demo?: { examples: string[] };
}

export async function startBots({ backbone, settings, demo }: BotOptions): Promise<Bots> {
  // Whatever is in its environment, the demo must never answer a real question from invented data.
  const { slack, teams } = demo ? { slack: false, teams: false } : platformsOf(settings);
  const publicUrl = demo ? (settings.PUBLIC_URL ?? `http://127.0.0.1:${settings.PORT}`) : publicUrlOf(settings);
  const intake = createIntake(backbone);
  const host = { backbone, settings, publicUrl, accept: intake.accept };

  // Each chat SDK takes about half a second and 40 MB to load. Slack starts last, because it may open a socket.
  const adapters: Partial<Record<keyof Platforms, Adapter>> = {};
  try {
    if (demo) adapters.web = startChatPage(intake.accept, demo.examples);
    if (teams || demo) adapters.teams = await (await import('./teams/adapter.ts')).startTeams(host, Boolean(demo));
    if (slack) adapters.slack = await (await import('./slack/adapter.ts')).startSlack(host);
  } catch (error) {
    await intake.close();
    throw error;
  }

  const running = Object.values(adapters);
  const platforms: Platforms = Object.fromEntries(
    Object.entries(adapters).map(([name, { platform }]) => [
      name,
      approving(settings.SHIPPY_APPROVED_CHANNELS, platform),
    ]),
  );
  const downloads = createDownloads(backbone, publicUrl);
  const consumers = [
    intake.consume(platforms),
    consumeReplies({ backbone, downloads, mayLink: linkPolicy(settings, publicUrl) }, platforms),
  ];
  const routers = [...running.map(({ router }) => router), downloads.router, signInPage(backbone)];
  return {
    router: Router().use(['/login', '/files'], needsRedis(backbone)).use(routers).use(plainErrors(backbone.log)),
    isReady: () => backbone.redis.status === 'ready' && running.every((adapter) => adapter.isReady()),
    async close(deadlineMs) {
      await Promise.all([...running.map((each) => each.close()), ...consumers.map((each) => each.close(deadlineMs))]);
      await intake.close();
    },
  };
}
