import { expect, test } from 'vitest';
import { readTicket } from '../../core/sign-in.ts';
import { addWorker, NOW, testWorker } from '../../test/support/worker.ts';
import { readAudit } from '../audit.ts';

const FISHING = 'fishing panama 7d';

async function setUp(options) {
  const world = await testWorker(options);
  const { username, password } = world.simulator.accounts[2];
  const login = { type: 'password', username, password };
  const begin = async (user) => /\/login\/([\w-]+)/.exec((await world.ask('login', { user })).text)[1];
  const submit = (ticket, credentials = login) => world.backbone.calls.ask('signIn', { ticket, credentials });
  const signIn = async (user) => world.ask(`login ${(await submit(await begin(user))).code}`, { user });
  const renewals = () => world.simulator.requests.filter(({ operation }) => operation === 'getToken').length;
  return { ...world, login, begin, submit, signIn, renewals };
}

test('a link works once, and binds only when its own person sends the code', async () => {
  const { ask, begin, submit, login, backbone } = await setUp();
  const ticket = await begin('cy');
  expect(await submit(ticket, { ...login, password: 'wrong' })).toEqual({ type: 'rejected' });
  expect(await submit(ticket, { type: 'token', token: 'wrong' })).toEqual({ type: 'rejected' });
  expect((await readTicket(backbone.store, ticket)).person.id).toBe('cy');
  const { code } = await submit(ticket);
  expect(await submit(ticket)).toEqual({ type: 'expired' });

  expect((await ask(`login ${code}`, { user: 'dee' })).text).toContain('not your current sign-in code');
  for (const user of ['cy', 'dee']) expect((await ask(FISHING, { user })).text).toContain('not signed in');
  expect((await ask(code.toLowerCase(), { user: 'cy' })).text).toContain('You are signed in');
  expect((await ask(FISHING, { user: 'cy' })).text).toContain('apparent fishing');

  await ask('log out', { user: 'cy' });
  expect((await ask(FISHING, { user: 'cy' })).text).toContain('not signed in');
});

test('a code cannot be guessed at leisure, and what follows "login" is not kept', async () => {
  const { ask, begin, submit, backbone } = await setUp();
  const { code } = await submit(await begin('cy'));
  for (let guess = 0; guess < 5; guess++) await ask('login my-password', { user: 'cy' });
  expect((await ask(`login ${code}`, { user: 'cy' })).text).toContain('not your current');
  for await (const record of readAudit(backbone.store)) expect(record).toMatchObject({ question: 'login', answer: '' });
});

test('a Skylight outage does not use the link up', async () => {
  const { begin, submit, simulator } = await setUp();
  const ticket = await begin('cy');
  simulator.intercept(() => ({ kind: 'error' }));
  expect(await submit(ticket)).toEqual({ type: 'skylight_failed' });
  simulator.intercept(undefined);
  expect((await submit(ticket)).type).toBe('accepted');
});

test('chat identities and workers share one token, and one renewal, per Skylight username', async () => {
  let now = NOW;
  const world = await setUp({ now: () => now });
  const { ask, signIn, renewals, login, simulator } = world;
  await addWorker(world);
  for (const user of ['cy', 'dee']) await signIn(user);
  async function everyoneIsAnswered() {
    const answers = await Promise.all(
      ['cy', 'dee'].flatMap((user) => ['a', 'b'].map((thread) => ask(FISHING, { user, thread }))),
    );
    for (const { text } of answers) expect(text).toMatch(/^[^⚠]+: \d+ apparent fishing/);
  }

  await everyoneIsAnswered();
  expect(renewals()).toBe(2);
  now = new Date(NOW.getTime() + 25 * 3600_000);
  await everyoneIsAnswered();
  expect(renewals()).toBe(3);

  const { getToken } = await import('../../skylight/api/sign-in.ts');
  await getToken(simulator.url, login.username, login.password);
  await everyoneIsAnswered();
  expect(renewals()).toBe(5);
});

test('someone who knows only an older password cannot use the shared token, and is signed out', async () => {
  const { ask, signIn, worker, login } = await setUp();
  await signIn('cy');
  await worker.services.accounts.link('slack:T1:dee', { ...login, password: 'the-old-one' });
  expect((await ask(FISHING, { user: 'dee' })).text).toMatch(/Could not check.*login/s);
  expect((await ask('status', { user: 'dee' })).text).toContain('Not signed in');
  expect((await ask(FISHING, { user: 'cy' })).text).toMatch(/^[^⚠]+: \d+ apparent fishing/);
});

test('a revoked token is "could not check", never zero', async () => {
  const { ask, worker } = await setUp();
  await worker.services.accounts.link('slack:T1:cy', { type: 'token', token: 'revoked' });
  expect((await ask(FISHING, { user: 'cy' })).text).toMatch(/Could not check.*login/s);
});
