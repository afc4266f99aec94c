import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';
import { startSimulator } from '../../simulator/server.ts';
import { hostAddress } from './engines.ts';
import { lastResult, runs, says, startFakeModel } from './fake-model.ts';
import { startFakeSlack } from './fake-slack.ts';

const SEARCH = ['events', 'search', '--region', 'Panama EEZ', '--type', 'fishing', '--when', 'last month'];
const finding = ({ count }) => `There were ${count} apparent fishing events.`;

/** Serves a loopback stand-in at the address that containers can reach, and returns its address there. */
async function exposed(url) {
  const { origin, pathname } = new URL(url);
  const relay = createServer(async (incoming, response) => {
    try {
      const forwarded = request(origin + incoming.url, { method: incoming.method, headers: incoming.headers });
      const [reply] = await once(incoming.pipe(forwarded), 'response');
      const { 'content-length': _, ...headers } = reply.headers;
      // Slack names its own upload addresses.
      response.writeHead(reply.statusCode, headers).end((await buffer(reply)).toString().replaceAll(origin, outside));
    } catch {
      response.destroy();
    }
  });
  await once(relay.listen(0, hostAddress), 'listening');
  onTestFinished(() => relay.close().closeAllConnections());
  const outside = `http://${hostAddress}:${relay.address().port}`;
  return outside + pathname;
}

/** Slack, Skylight and the model for a deployment in containers, with the settings that point it at them. */
export async function startSurroundings() {
  const [slack, simulator] = await Promise.all([startFakeSlack(), startSimulator()]);
  const model = await startFakeModel((asked) =>
    lastResult(asked) ? says(finding(lastResult(asked))) : runs(...SEARCH),
  );
  onTestFinished(() => Promise.all([simulator.close(), model.close()]));
  const people = ['U0ANA', 'U0BEN'].map((user, at) => ({
    user,
    name: slack.userName(user),
    ...simulator.accounts[at],
  }));

  /** Sends a signed question as that person, and expects the model's checked answer, found with their own token. */
  async function expectAnswer({ user, username }) {
    const before = simulator.requests.length;
    const sent = await slack.mention('how busy was Panama last month?', { user });
    expect(sent.status).toBe(200);
    const { text } = await slack.answerTo(sent);
    const summary = lastResult(model.requests.items.at(-1));
    expect(summary.count).toBeGreaterThan(0);
    expect(text).toContain(finding(summary));
    expect(new Set(simulator.requests.slice(before).map((each) => each.username))).toEqual(new Set([username]));
  }

  return {
    slack,
    people,
    expectAnswer,
    botsSecrets: { ...slack.environment, SLACK_API_URL: await exposed(slack.environment.SLACK_API_URL) },
    workerSecrets: { ...model.environment, ANTHROPIC_BASE_URL: await exposed(model.environment.ANTHROPIC_BASE_URL) },
    // With no warm pool, each sandbox that exists is a session's.
    settings: { SKYLIGHT_API_URL: await exposed(simulator.url), SHIPPY_WARM_SANDBOXES: '0' },
  };
}
