import { createHmac, randomUUID } from 'node:crypto';
import { WebSocketServer } from 'ws';
import { SLACK_SCOPES } from '../../bots/slack/manifest.ts';
import { startFakeChat } from './fake-chat.ts';
import { BOT_USER, slackMethods, TEAM } from './fake-slack-api.ts';

const TOKENS = { SLACK_BOT_TOKEN: 'xoxb-fake', SLACK_APP_TOKEN: 'xapp-fake' };
const SIGNING_SECRET = 'fake-signing-secret';

/**
 * A Slack workspace on loopback, which closes when the test ends. Give the bots `environment`, then `connect(url)`.
 * C0OPS has only members, C0GUESTS has a guest, C0CONNECT has another organisation, and C0ABSENT lacks the bot.
 * Any user id is a member unless `users` says otherwise; a user's direct conversation is `D` plus their id.
 */
export async function startFakeSlack({ socketMode = false, autoClose = true, publish, ...given } = {}) {
  const channels = {
    C0OPS: { members: ['U0ANA', 'U0BEN'] },
    C0GUESTS: { members: ['U0ANA', 'U0GUEST'] },
    C0CONNECT: { members: ['U0ANA', 'U0FOREIGN'], is_ext_shared: true, connected_team_ids: [TEAM, 'T0OTHER'] },
    C0ABSENT: { members: ['U0ANA'], is_member: false },
    ...given.channels,
  };
  const users = { U0GUEST: { is_restricted: true }, U0FOREIGN: { team_id: 'T0OTHER' }, ...given.users };
  const scopes = given.scopes ?? SLACK_SCOPES;
  const [files, attached, hooks, homes, acks] = [[], [], [], {}, {}];
  let clock = 0;
  const nextTs = () => `${Math.floor(Date.now() / 1000)}.${String(++clock).padStart(6, '0')}`;
  let botsUrl;

  function route(request, body) {
    const [, kind, name] = request.url.split('/');
    const token = request.headers.authorization?.replace('Bearer ', '');
    if (kind === 'upload') {
      const file = files.find(({ id }) => id === name);
      return { method: 'upload', run: () => ({ body: `OK - ${Object.assign(file, { bytes: body }).bytes.length}` }) };
    }
    if (kind === 'download') {
      const login = { status: 302, headers: { location: '/signin' } };
      return { method: 'download', run: () => (token === TOKENS.SLACK_BOT_TOKEN ? { body: attached[name] } : login) };
    }
    if (kind === 'respond') {
      const args = JSON.parse(body);
      const run = () => {
        const { ok, error } = api.respond(hooks[name], args);
        return { status: ok ? 200 : 404, body: error ?? 'ok' };
      };
      return { method: 'response_url', args, run };
    }
    const args = Object.fromEntries(new URLSearchParams(body.toString()));
    for (const key of ['blocks', 'files', 'view']) if (args[key]) args[key] = JSON.parse(args[key]);
    const headers = { 'x-oauth-scopes': scopes.join(',') };
    return { method: name, args, run: () => ({ headers, body: api.call(name, args, token) }) };
  }

  const chat = await startFakeChat(route, { autoClose, publish, directChannel: (user) => `D${user}` });
  const { messages } = chat;
  const state = { channels, users, messages, files, homes, scopes, nextTs, tokens: TOKENS, url: () => chat.url };
  const api = slackMethods(state);

  const sockets = [];
  new WebSocketServer({ server: chat.server, autoPong: false }).on('connection', (socket) => {
    sockets.push(socket);
    socket.on('ping', (data) => {
      if (socket.isDeaf) return;
      socket.pong(data);
      socket.pongs = (socket.pongs ?? 0) + 1;
      chat.changed();
    });
    socket.on('message', (data) => {
      const { envelope_id, payload } = JSON.parse(data);
      acks[envelope_id] = { status: 200, body: payload };
      chat.changed();
    });
    socket.send(JSON.stringify({ type: 'hello' }));
    chat.changed();
  });

  /** Sends a payload as Slack would, and returns the acknowledgement. */
  async function deliver(payload, { secret = SIGNING_SECRET, headers = {}, sentAt = Date.now() } = {}) {
    const type = payload.command ? 'slash_commands' : payload.actions ? 'interactive' : 'events_api';
    if (socketMode) {
      const envelope_id = randomUUID();
      sockets.at(-1).send(JSON.stringify({ envelope_id, type, payload }));
      return chat.until(() => acks[envelope_id]);
    }
    const form = new URLSearchParams(type === 'interactive' ? { payload: JSON.stringify(payload) } : payload);
    const body = type === 'events_api' ? JSON.stringify(payload) : form.toString();
    const timestamp = Math.floor(sentAt / 1000);
    const response = await fetch(`${botsUrl}/slack/events`, {
      method: 'POST',
      body,
      headers: {
        'content-type': type === 'events_api' ? 'application/json' : 'application/x-www-form-urlencoded',
        'x-slack-request-timestamp': String(timestamp),
        'x-slack-signature': `v0=${createHmac('sha256', secret).update(`v0:${timestamp}:${body}`).digest('hex')}`,
        ...headers,
      },
    });
    const text = await response.text();
    return { status: response.status, body: text.startsWith('{') ? JSON.parse(text) : text };
  }

  const envelope = (event, team = TEAM) => ({ type: 'event_callback', team_id: team, event_id: randomUUID(), event });
  const hook = (channel, user) => `${chat.url}/respond/${hooks.push({ channel, user, uses: 0 }) - 1}`;
  const attach = ({ name, bytes, url }) => ({
    name,
    mimetype: 'application/octet-stream',
    url_private_download: url ?? `${chat.url}/download/${attached.push(Buffer.from(bytes)) - 1}`,
  });

  /** `since` lets `answerTo` pass over what was in the conversation before. */
  async function send(payload, place, options) {
    const since = new Set(messages);
    return { ...place, since, payload, ...(await deliver(payload, options)) };
  }

  function say(fields, { user = 'U0ANA', channel, thread, files: given, team, ...options }) {
    const ts = nextTs();
    const event = { ...fields, user, channel, ts, thread_ts: thread, files: given?.map(attach) };
    return send(envelope(event, team), { user, channel, thread: thread ?? ts }, options);
  }

  return {
    ...chat,
    team: TEAM,
    channels,
    users,
    files,
    homes,
    sockets,
    deliver,
    envelope,
    environment: {
      SLACK_BOT_TOKEN: TOKENS.SLACK_BOT_TOKEN,
      SLACK_API_URL: `${chat.url}/api/`,
      ...(socketMode ? { SLACK_APP_TOKEN: TOKENS.SLACK_APP_TOKEN } : { SLACK_SIGNING_SECRET: SIGNING_SECRET }),
    },
    connect(url) {
      botsUrl = url;
    },
    /** The form that `shippy accounts link` takes. */
    userName: (user = 'U0ANA') => `slack:${TEAM}:${user}`,
    mention: (text, options) =>
      say({ type: 'app_mention', text: `<@${BOT_USER}> ${text}` }, { channel: 'C0OPS', ...options }),
    dm(text, options = {}) {
      const subtype = options.files && 'file_share';
      const channel = `D${options.user ?? 'U0ANA'}`;
      return say({ type: 'message', channel_type: 'im', subtype, text }, { channel, ...options });
    },
    slash(text, { user = 'U0ANA', channel = 'C0OPS', team = TEAM } = {}) {
      const where = { team_id: team, channel_id: channel, user_id: user, response_url: hook(channel, user) };
      return send({ command: '/shippy', text, trigger_id: randomUUID(), ...where }, { user, channel });
    },
    /** `which` is a button's action or label. */
    click(message, which, { user = 'U0ANA' } = {}) {
      const { action_id, value } = message.buttons.find(({ action, label }) => which === action || which === label);
      const { channel, id: ts, thread: thread_ts, onlyFor } = message;
      const payload = {
        type: 'block_actions',
        team: { id: TEAM },
        user: { id: user, team_id: users[user]?.team_id ?? TEAM },
        channel: { id: channel },
        container: { type: 'message', message_ts: ts, thread_ts, is_ephemeral: Boolean(onlyFor) },
        message: onlyFor ? undefined : { ts, thread_ts },
        trigger_id: randomUUID(),
        response_url: hook(channel, user),
        actions: [{ type: 'button', action_id, value, action_ts: nextTs() }],
      };
      return send(payload, { user, channel });
    },
    /** An uploaded file, once it shows in a conversation. */
    file: (matches = () => true) => chat.until(() => files.find((each) => each.channel && matches(each))),
  };
}
