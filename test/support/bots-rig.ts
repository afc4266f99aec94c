import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import express from 'express';
import { onTestFinished } from 'vitest';
import { startBots } from '../../bots/service.ts';
import { botSettings } from '../../bots/settings.ts';
import { notice } from '../../core/answer.ts';
import { saveFile } from '../../core/files.ts';
import { sessionOf, userOf } from '../../core/request.ts';
import { readSettings, sharedSettings } from '../../core/settings.ts';
import { testBackbone, testEnvironment } from './backbone.ts';
import { recorder } from './recorder.ts';

export const readBotSettings = (environment) => readSettings(sharedSettings.extend(botSettings.shape), environment);

/** A way to the test run's Redis that a test can `cut`, `freeze` and `mend`. */
async function startRedisRelay(redisUrl) {
  const sockets = new Set();
  const target = redisUrl.startsWith('/') ? { path: redisUrl } : { host: '127.0.0.1', port: new URL(redisUrl).port };
  let isCut = false;
  const server = createServer((near) => {
    if (isCut) return near.destroy();
    const far = connect(target);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => socket.destroy()));
    near.pipe(far).pipe(near);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return {
    url: `redis://127.0.0.1:${server.address().port}`,
    cut() {
      isCut = true;
      for (const socket of sockets) socket.destroy();
    },
    freeze() {
      for (const socket of sockets) socket.pause();
    },
    mend() {
      isCut = false;
      for (const socket of sockets) socket.resume();
    },
  };
}

/** The bots behind a real HTTP server, with the test itself in the worker's place. */
export async function startBotsRig(chat, { environment: given, demo, relayed } = {}) {
  let bots;
  const server = express()
    .use((request, response, next) => bots.router(request, response, next))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  chat?.connect(url);
  const environment = testEnvironment({ PUBLIC_URL: url, ...chat?.environment, ...given });
  const relay = relayed && (await startRedisRelay(environment.REDIS_URL));
  const backbone = testBackbone(environment);
  const botsBackbone = testBackbone({ ...environment, ...(relay && { REDIS_URL: relay.url }) });
  const [requests, receipts] = [recorder(), recorder()];
  const consumers = [
    backbone.requests.consume(10, async (request) => requests.add(request)),
    backbone.urgent.consume(10, async (request) => requests.add({ ...request, isUrgent: true })),
    backbone.receipts.consume(10, async (receipt) => receipts.add(receipt)),
  ];
  onTestFinished(async () => {
    await Promise.all([bots?.close(0), ...consumers.map((each) => each.close())]);
    server.close().closeAllConnections();
  });
  await botsBackbone.redis.ping();

  async function start() {
    bots = await startBots({ backbone: botsBackbone, settings: readBotSettings(environment), demo });
  }
  await start();

  let taken = 0;
  function step(request, content, id = request.id) {
    const { address, person, threadKey } = request;
    return backbone.replies.push(sessionOf(request), { id, address, person, threadKey, step: content });
  }

  return {
    url,
    backbone,
    botsBackbone,
    relay,
    requests,
    receipts,
    step,
    start,
    stop: () => bots.close(0),
    isReady: () => bots.isReady(),
    /** The next request to reach the worker. */
    async next() {
      const at = taken++;
      return (await requests.until((all) => all.length > at))[at];
    },
    /** `answer` is a text, or parts of an `Answer`. */
    answer(request, answer, { id, ...more } = {}) {
      const whole = typeof answer === 'string' ? notice('en', answer) : { language: 'en', ...answer };
      return step(request, { type: 'answer', answer: whole, visibility: 'conversation', ...more }, id);
    },
    file: ({ person }, name, bytes, mediaType = 'text/csv') =>
      saveFile(backbone.store, userOf(person), { name, mediaType, description: 'A map' }, Buffer.from(bytes)),
    /** Resolves once every reply queued so far in the request's session has been dealt with. */
    async settled(request) {
      const id = `settled-${taken}-${receipts.items.length}`;
      const address = { ...request.address, conversation: 'nowhere', thread: undefined };
      const marker = {
        type: 'answer',
        answer: notice('en', ''),
        visibility: 'conversation',
        consent: { outsiders: [] },
      };
      await step({ ...request, address }, marker, id);
      await receipts.find(({ reply }) => reply === id);
    },
  };
}
