import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { readSettings } from '../core/settings.ts';
import { startLocalRedis } from '../shippy/local-redis.ts';
import { listWorld } from '../simulator/list-world.ts';
import { accountsOf } from '../worker/accounts/accounts.ts';
import { workerSettings } from '../worker/settings.ts';
import { testBackbone } from './support/backbone.ts';
import { isPlaceholder } from './support/fake-chat.ts';
import { lastText, runs, says } from './support/fake-model.ts';
import { startFakeSlack } from './support/fake-slack.ts';
import { startFakeTeams } from './support/fake-teams.ts';
import { descendantsOf, isRunning, launchService } from './support/processes.ts';
import { temporaryFolder, testWorld } from './support/worker.ts';

// `npm test` makes the short run, and `npm run chaos` the long one. The seed fixes the schedule, not the races.
const QUESTIONS = Number(process.env.CHAOS_QUESTIONS ?? 80);
const SEED = Number(process.env.CHAOS_SEED ?? 1);
const USERS = Math.max(2, Math.round(QUESTIONS / 10));
const THREADS_EACH = 2;
const ROUNDS_OF_FAULTS = Math.ceil(QUESTIONS / 250);
const FAULT_RATE = 0.04;
const PAST_THE_LOCK_MS = 15_000;

function randomSource(seed) {
  const numbers = fc.sample(fc.noBias(fc.nat(999_999)), { seed, numRuns: 50_021 });
  let next = 0;
  const random = () => numbers[next++ % numbers.length] / 1e6;
  return { random, pick: (list) => list[Math.floor(random() * list.length)], strikes: () => random() < FAULT_RATE };
}

const mmsiOf = (user) => String(999_500_000 + user);

/** Searches for the MMSI in the question, so that Skylight can tell whose question a request serves. */
function scriptedModel({ strikes, pick }) {
  return async (request) => {
    const question = request.messages.findLast(({ content }) => typeof content === 'string').content;
    const [, number, mmsi] = /question (\d+) about (\d+)$/.exec(question);
    await sleep(pick([0, 50, 400]));
    const reply =
      lastText(request) === question
        ? runs('events', 'search', '--type', 'fishing', '--mmsi', mmsi)
        : says(`This answers question ${number}.`);
    return strikes()
      ? pick([{ status: 429 }, { status: 529 }, { ...reply, fault: 'cut' }, { ...reply, fault: 'error' }])
      : reply;
  };
}

/** Stands before the bots, and answers 502 when the one that it picks is dead. */
async function startBalancer(bots, pick) {
  const server = createServer((incoming, response) => {
    const { method, headers } = incoming;
    const onward = forward(pick(bots).url + incoming.url, { method, headers, agent: false }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode)),
    );
    incoming.pipe(onward).on('error', () => (response.headersSent ? response : response.writeHead(502)).end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

function makeUnreliable(chat, methods, { strikes }) {
  const faults = [
    { status: 429, headers: { 'retry-after': '1' } },
    { status: 503 },
    { drop: 'request' },
    { drop: 'response' },
  ];
  for (const method of methods)
    for (const fault of faults) chat.fail(method, { ...fault, times: Infinity, when: () => strikes() });
}

test(`${QUESTIONS} questions under faults: none lost, doubled, misplaced or asked with another's token`, {
  timeout: 200_000 + QUESTIONS * 1000,
}, async () => {
  const [schedule, faults] = [randomSource(SEED), randomSource(SEED + 1)];
  const redisFolder = await temporaryFolder();
  let redis = await startLocalRedis(redisFolder);
  onTestFinished(() => redis.stop());
  const [slack, teams] = [await startFakeSlack(), await startFakeTeams()];
  const accounts = Array.from({ length: USERS }, (_, user) => ({
    username: mmsiOf(user),
    password: '-',
    token: `token-${user}`,
    aois: [],
  }));
  const settings = { ...slack.environment, ...teams.environment, REDIS_URL: redis.url, SHIPPY_MAX_SESSIONS: '15' };
  const { simulator, model, environment } = await testWorld({
    script: scriptedModel(faults),
    now: () => new Date(),
    world: listWorld([]),
    accounts,
    settings,
  });

  const people = accounts.map((_, user) => ({
    user,
    chat: user % 2 ? teams : slack,
    id: user % 2 ? `person${user}` : `U${user}`,
  }));
  const store = accountsOf({
    backbone: testBackbone(environment),
    settings: readSettings(workerSettings, environment),
  });
  for (const { user, chat, id } of people)
    await store.link(chat.userName(id), { type: 'token', token: accounts[user].token });

  const sandboxes = new Set();
  const noteSandboxes = (worker) => descendantsOf(worker.child.pid).filter((pid) => sandboxes.add(pid));
  const start = (role, count) => Promise.all(Array.from({ length: count }, () => launchService(role, environment)));
  const [bots, workers] = [await start('bots', 2), await start('worker', 3)];
  onTestFinished(() => Promise.all([...bots, ...workers].map((service) => service.stop('SIGKILL'))));
  const url = await startBalancer(bots, faults.pick);
  for (const chat of [slack, teams]) chat.connect(url);

  makeUnreliable(slack, ['chat.postMessage', 'chat.update'], faults);
  makeUnreliable(teams, ['post', 'update'], faults);
  const crossings = [];
  simulator.intercept(({ username, variables }) => {
    if (!JSON.stringify(variables).includes(username)) crossings.push({ username, variables });
    return faults.strikes()
      ? faults.pick([{ kind: 'status', status: 429 }, { kind: 'status', status: 500 }, { kind: 'drop' }])
      : undefined;
  });

  async function killOneOf(services, role) {
    const at = services.indexOf(schedule.pick(services));
    noteSandboxes(services[at]);
    await services[at].stop('SIGKILL');
    services[at] = await launchService(role, environment);
  }
  const disasters = [
    () => killOneOf(workers, 'worker'),
    () => killOneOf(bots, 'bots'),
    async function killSandboxes() {
      const agents = workers.flatMap(noteSandboxes).filter((pid) => isRunning(pid) && schedule.random() < 0.2);
      for (const pid of agents) {
        try {
          process.kill(pid, 'SIGKILL');
        } catch (error) {
          // It has ended by itself meanwhile.
          if (error.code !== 'ESRCH') throw error;
        }
      }
    },
    async function restartRedis() {
      await redis.stop();
      await sleep(1000);
      redis = await startLocalRedis(redisFolder);
    },
    async function freezeWorker() {
      const { child } = schedule.pick(workers);
      child.kill('SIGSTOP');
      await sleep(PAST_THE_LOCK_MS);
      child.kill('SIGCONT');
    },
  ];
  const runMs = ROUNDS_OF_FAULTS * 30_000;
  async function wreakHavoc() {
    for (let round = 0; round < ROUNDS_OF_FAULTS; round++) {
      for (const disaster of disasters) {
        // Each strikes while a turn is with the model, if one gets there soon.
        const seen = model.requests.items.length;
        await sleep(1000 + schedule.random() * 2000);
        await Promise.race([model.requests.until((all) => all.length > seen), sleep(2000)]);
        await disaster();
      }
    }
  }

  const threads = people.flatMap((person) =>
    Array.from({ length: THREADS_EACH }, () => ({ ...person, numbers: [], pauses: [], answers: [] })),
  );
  for (let number = 0; number < QUESTIONS; number++) {
    const thread = threads[number % threads.length];
    thread.numbers.push(1000 + number);
    thread.pauses.push((schedule.random() * 2 * runMs * threads.length) / QUESTIONS);
  }
  async function converse(thread) {
    const { chat, id, user, numbers, pauses } = thread;
    for (const [at, number] of numbers.entries()) {
      await sleep(at % 3 === 2 ? 0 : pauses[at]);
      const sent = await chat.mention(`question ${number} about ${mmsiOf(user)}`, { user: id, thread: thread.root });
      thread.root = sent.thread;
      // As the platforms do: again until acknowledged, and now and then once more.
      for (let { status } = sent; status !== 200 || faults.strikes(); { status } = await chat.deliver(sent.payload))
        await sleep(300);
    }
  }

  /** Files each message under its thread at the moment that it becomes an answer. */
  const filed = new Set();
  function fileAnswers(chat) {
    for (const message of chat.messages.filter((each) => !filed.has(each) && !isPlaceholder(each))) {
      const thread = threads.find((each) => each.chat === chat && each.root === message.thread);
      if (thread) filed.add(message) && thread.answers.push(message);
    }
    return threads.every((thread) => thread.chat !== chat || thread.answers.length >= thread.numbers.length);
  }
  const answered = Promise.all([slack, teams].map((chat) => chat.until(() => fileAnswers(chat))));
  await Promise.all([wreakHavoc(), ...threads.map(converse)]);
  await Promise.race([answered, sleep(120_000, undefined, { ref: false })]);
  const backbone = testBackbone(environment);
  await expect
    .poll(async () => (await backbone.requests.backlog()) + (await backbone.replies.backlog()), { timeout: 60_000 })
    .toBe(0);
  workers.forEach(noteSandboxes);
  const exits = await Promise.all([...bots, ...workers].map((service) => service.stop()));
  for (const chat of [slack, teams]) fileAnswers(chat);

  const numberIn = (text) => Number(/This answers question (\d+)/.exec(text)?.[1]);
  const answers = threads.flatMap(({ answers, numbers }) =>
    answers.map((message, at) => ({ message, expected: numbers[at] })),
  );
  const byModel = answers.filter(({ message }) => numberIn(message.text));
  const sum = (count) => threads.reduce((total, thread) => total + Math.max(0, count(thread)), 0);
  const tally = {
    lost: sum(({ numbers, answers }) => numbers.length - answers.length),
    answeredTwice: sum(({ numbers, answers }) => answers.length - numbers.length),
    overwritten: answers.filter(({ message }) => isPlaceholder(message)).length,
    wrongThread: [...slack.messages, ...teams.messages].filter(
      (message) => !filed.has(message) && !isPlaceholder(message),
    ).length,
    outOfOrder: byModel.filter(({ message, expected }) => numberIn(message.text) !== expected).length,
    withAnothersToken: crossings.length,
    sandboxesLeft: [...sandboxes].filter(isRunning).length,
    invalidHistories: model.rejected.length,
    uncleanExits: exits.filter(({ code }) => code !== 0).length,
  };
  for (const { code, stderr } of exits) if (code !== 0) console.log(`Exit ${code}: ${stderr.slice(-1500)}`);
  const strays = [...slack.messages, ...teams.messages].filter((each) => !filed.has(each) && !isPlaceholder(each));
  for (const { channel, text } of strays.slice(0, 5)) console.log(`Astray in ${channel}: ${text.slice(0, 100)}`);
  for (const { stderr } of strays.length > 0 ? exits : []) console.log(stderr.match(/.*could not look up.*/)?.[0]);
  const doubledPlaceholders = [...slack.messages, ...teams.messages].filter(isPlaceholder).length;
  console.log({
    seed: SEED,
    questions: QUESTIONS,
    byModel: byModel.length,
    withAFailureNotice: answers.length - byModel.length,
    doubledPlaceholders,
    ...tally,
  });
  expect(Object.entries(tally).filter(([, count]) => count !== 0)).toEqual([]);
  expect(byModel.length).toBeGreaterThan(QUESTIONS * 0.8);
});
