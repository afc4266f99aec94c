import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';
import { recorder } from './recorder.ts';

/** What the bots post while an answer is still to come. */
export function isPlaceholder({ text, buttons }) {
  return buttons.some(({ action }) => action === 'stop') || /Shippy…$|^Working on it…$/.test(text);
}

/**
 * What the Slack and Teams stand-ins share: a loopback server, a record of calls and messages, and faults.
 * `route(request, body)` returns `{ method, args, run }`, and `run()` returns `{ status, headers, body }`.
 * `publish` turns the loopback address into the one by which the stand-in names itself.
 */
export async function startFakeChat(route, { autoClose, directChannel, publish = (url) => url }) {
  const changes = recorder();
  const calls = [];
  const messages = [];
  const faults = [];

  const server = createServer(async (request, response) => {
    const body = await request.toArray().then(Buffer.concat, () => undefined);
    if (!body) return;
    const { method, args, run } = route(request, body);
    const call = { method, args, at: Date.now() };
    calls.push(call);
    const fault = faults.find((each) => each.method === method && each.times > 0 && (each.when?.(args) ?? true));
    if (fault) fault.times -= 1;
    if (fault?.until) await fault.until;
    const refusal = fault?.status && { status: fault.status, headers: fault.headers, body: fault.body };
    const result = fault?.drop === 'request' ? {} : refusal || (await run());
    call.result = result;
    if (fault?.drop) response.destroy();
    else {
      const isJson = typeof result.body === 'object' && !Buffer.isBuffer(result.body);
      response.writeHead(result.status ?? 200, {
        ...(isJson && { 'content-type': 'application/json' }),
        ...result.headers,
      });
      response.end(isJson ? JSON.stringify(result.body) : result.body);
    }
    changes.add(call);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => void server.close().closeAllConnections();
  if (autoClose) onTestFinished(close);

  /** Waits until `check` returns something truthy, and returns that. */
  async function until(check) {
    let found;
    await changes.until(() => {
      found = check();
      return found;
    });
    return found;
  }

  /** The first message since `sent`, in its thread if it has one, that is no longer a placeholder. */
  function answerTo({ channel, thread, since }, matches = () => true) {
    const isThere = (each) => each.channel === channel && (thread === undefined || each.thread === thread);
    return until(() =>
      messages.find((each) => isThere(each) && !since.has(each) && !isPlaceholder(each) && matches(each)),
    );
  }

  return {
    url: publish(`http://127.0.0.1:${server.address().port}`),
    server,
    close,
    calls,
    /** Each in its present state. `versions` holds every text that it has had. */
    messages,
    until,
    answerTo,
    directChannel,
    privateAnswerTo: ({ user, since }, matches) => answerTo({ channel: directChannel(user), since }, matches),
    changed: () => changes.add(null),
    message: (matches) => until(() => messages.find(matches)),
    /**
     * The next `times` calls of `method` that match `when`: wait for `until`; get `status`, `headers` and `body`; or
     * have their `request` or, after taking effect, their `response` dropped.
     */
    fail: (method, fault) => void faults.push({ method, times: 1, ...fault }),
  };
}
