import { once } from 'node:events';
import express from 'express';
import { onTestFinished, vi } from 'vitest';
import { startBots } from '../../bots/service.ts';
import { testBackbone } from './backbone.ts';
import { readBotSettings } from './bots-rig.ts';
import { startFakeSlack } from './fake-slack.ts';
import { startFakeTeams } from './fake-teams.ts';
import { addWorker, NOW, testWorld } from './worker.ts';

/**
 * Workers, the real bots and both platforms' stand-ins, on a clock that the test moves. Ana and Ben are signed in on both
 * platforms, to the simulator's first two accounts.
 */
export async function startDigestsRig({ start = NOW, workers: count = 1, ...options } = {}) {
  let time = new Date(start);
  const world = await testWorld({ ...options, now: () => time });
  const [slack, teams] = [await startFakeSlack(), await startFakeTeams()];
  const server = express()
    .use((request, response, next) => bots.router(request, response, next))
    .listen(0, '127.0.0.1');
  await once(server, 'listening');
  const url = `http://127.0.0.1:${server.address().port}`;
  for (const chat of [slack, teams]) chat.connect(url);
  const environment = { ...world.environment, ...slack.environment, ...teams.environment, PUBLIC_URL: url };
  const backbone = testBackbone(environment);
  await backbone.redis.ping();
  const bots = await startBots({ backbone, settings: readBotSettings(environment) });
  onTestFinished(async () => {
    await bots.close(0);
    server.close().closeAllConnections();
  });
  const workers = await Promise.all(Array.from({ length: count }, () => addWorker(world)));
  const { accounts } = workers[0].services;
  for (const [at, names] of [
    ['U0ANA', 'ana'],
    ['U0BEN', 'ben'],
  ].entries()) {
    const credentials = { type: 'token', token: world.simulator.accounts[at].token };
    await accounts.link(slack.userName(names[0]), credentials);
    await accounts.link(teams.userName(names[1]), credentials);
  }

  /** Resolves once every run has been posted and every receipt dealt with. Maps may still be on their way. */
  function settled() {
    const { runs } = workers[0].services.timetable;
    const queues = [backbone.requests, runs.digest, runs.alert, backbone.replies, backbone.receipts];
    // Sent together, so that Redis answers them with nothing in between.
    const check = async () => {
      if ((await Promise.all(queues.map((queue) => queue.backlog()))).some(Boolean)) throw new Error('Still at work.');
    };
    return vi.waitFor(check, { timeout: 45_000, interval: 10 });
  }

  async function fireAt(instant) {
    time = new Date(instant);
    await Promise.all(workers.map(({ services }) => services.timetable.fireDue()));
  }

  /** Moves the clock, and returns what was posted as a result. */
  async function at(instant) {
    const before = new Set([...slack.messages, ...teams.messages]);
    await fireAt(instant);
    await settled();
    return [...slack.messages, ...teams.messages].filter((message) => !before.has(message));
  }

  /** Mentions the bot and returns its answer. `privately` expects that in the direct conversation. */
  async function say(text, { chat = slack, privately, ...from } = {}) {
    const sent = await chat.mention(text, from);
    const answer = await (privately ? chat.privateAnswerTo(sent) : chat.answerTo(sent));
    await settled();
    return answer;
  }

  /** The text of a file that came with a message, uploaded in Slack and linked in Teams. */
  async function attachment(message, name) {
    const uploaded = slack.files.find((file) => file.name === name && file.thread === (message.thread ?? message.id));
    const link = message.links.find((each) => each.startsWith(url) && each.includes(name));
    return uploaded ? uploaded.bytes.toString() : link && (await fetch(link)).text();
  }

  /** The ids of the events that a message carries as new, in its table or its attached list. */
  async function eventsIn(message) {
    const list = await attachment(message, 'new-events.csv');
    const tabled = message.links.filter((link) => link.includes('/event_id/'));
    const rows = message.text.match(/^\d \| /gm)?.length ?? 0;
    const links = list?.match(/http[^,"\s]*\/event_id\/[^,"\s]*/g) ?? tabled.slice(0, rows);
    return links.map((link) => decodeURIComponent(/event_id\/([^?]+)/.exec(link)[1]));
  }

  async function restart(which) {
    await workers[which].close();
    workers[which] = await addWorker(world);
  }

  return {
    ...world,
    slack,
    teams,
    backbone,
    workers,
    accounts,
    settled,
    fireAt,
    at,
    say,
    attachment,
    eventsIn,
    restart,
  };
}
