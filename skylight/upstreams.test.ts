import { describe, expect, it } from 'vitest';
import { startCli } from '../test/support/cli.ts';
import { checkToken, getToken } from './api/sign-in.ts';

const listAois = (host) => host.call('skylight', 'searchAOIs', { input: { limit: 1 } });

describe('upstreams', () => {
  it.each([
    ['skylight', 'getToken', { username: 'a', password: 'b' }],
    ['skylight', 'constructor', {}],
    ['skylight', '{ searchAOIs { records { id } } }', {}],
    ['skylight', 'searchAOIs', { input: {}, query: '{ x }' }],
    ['skylight', 'searchEventsV2', { input: { intersectsAoiId: 'unchecked' } }],
    ['skylight', 'searchEventsV2', { input: { limit: 1e6 } }],
    ['boundaries', '__proto__', {}],
    ['gfw', 'searchVessels', { query: 'a', path: '../other' }],
    ['constructor', 'searchAOIs', { input: {} }],
  ])('refuses %s %s %o', async (upstream, operation, input) => {
    const { host, simulator } = await startCli();
    await expect(host.call(upstream, operation, input)).rejects.toMatchObject({ failure: { code: 'refused' } });
    expect(simulator.requests).toEqual([]);
  });

  it('has 8 requests in flight and no more', async () => {
    const { host, simulator } = await startCli();
    const held = [];
    let answered = 0;
    simulator.intercept(async () => {
      expect(simulator.requests.length - answered).toBeLessThanOrEqual(8);
      await new Promise((release) => {
        if (held.push(release) < 8) return;
        answered += 8;
        for (const each of held.splice(0)) each();
      });
    });
    await Promise.all(Array.from({ length: 24 }, () => listAois(host)));
    expect(simulator.requests).toHaveLength(24);
  });

  it('waits as long as a 429 asks, then goes on', async () => {
    const { host, simulator } = await startCli();
    const times = [];
    simulator.intercept(() =>
      times.push(Date.now()) === 1 ? { kind: 'status', status: 429, retryAfterSeconds: 1 } : undefined,
    );
    expect((await listAois(host)).records).toHaveLength(1);
    expect(times[1] - times[0]).toBeGreaterThanOrEqual(1000);
  });

  it('keeps the token out of an error that quotes it', async () => {
    const { host, simulator } = await startCli();
    simulator.intercept(() => ({ kind: 'error', message: `Bad header: ${simulator.accounts[0].token}` }));
    await expect(listAois(host)).rejects.toThrow('Bad header: [token]');
  });
});

describe('signing in', () => {
  it('gets a token that works, and knows a revoked token and a wrong password', async () => {
    const { url, accounts } = (await startCli()).simulator;
    const [{ username, password, token: old }] = accounts;
    const { token, expiresInSeconds } = await getToken(url, username, password);
    expect(expiresInSeconds).toBe(86_400);
    await checkToken(url, token);
    const signedOut = { failure: { kind: 'not_signed_in' } };
    await expect(checkToken(url, old)).rejects.toMatchObject(signedOut);
    await expect(checkToken(url, 'two\nlines')).rejects.toMatchObject(signedOut);
    await expect(getToken(url, username, 'wrong')).rejects.toMatchObject(signedOut);
  });
});
