import { randomUUID } from 'node:crypto';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { startFakeChat } from './fake-chat.ts';
import { activityFault, readActivity } from './fake-teams-cards.ts';

const APP_ID = '11111111-2222-4333-8444-555555555555';
const TENANT = 'aaaaaaaa-bbbb-4ccc-8ddd-eeeeeeeeeeee';
const PASSWORD = 'fake-client-secret';
const BOT = { id: `28:${APP_ID}`, name: 'Shippy' };
const OPS = '19:ops@thread.tacv2';

const refusal = (status, code) => ({ status, body: { error: { code } } });

/**
 * Teams on loopback: the key server, the token endpoint and the Bot Connector. It closes when the test ends. Give the
 * bots `environment`, then `connect(url)`. With `unsigned`, it neither sends nor wants a token, as for the demo.
 * Any user is a member of the tenant unless `users` says otherwise; a user's personal chat is `a:` plus their id.
 */
export async function startFakeTeams({ unsigned = false, autoClose = true, publish, ...given } = {}) {
  const issuer = given.issuer ?? 'https://api.botframework.com';
  const channels = {
    [OPS]: { members: ['ana', 'ben'] },
    '19:guests@thread.tacv2': { members: ['ana', 'guest'] },
    '19:shared@thread.tacv2': { members: ['ana'], type: 'shared' },
    '19:group@thread.v2': { members: ['ana', 'ben'], kind: 'groupChat' },
    ...given.channels,
  };
  const users = { guest: { userRole: 'guest' }, foreign: { tenantId: 'other-tenant' }, ...given.users };
  const { privateKey, publicKey } = await generateKeyPair('RS256');
  const key = { ...(await exportJWK(publicKey)), kid: randomUUID(), endorsements: ['msteams'] };
  const state = { token: randomUUID() };
  const attached = [];
  let clock = Date.now();
  let botsUrl;

  const userOf = (id) => id.replace(/^29:/, '');
  const member = (user) => ({
    id: `29:${user}`,
    aadObjectId: user,
    name: `User ${user}`,
    tenantId: TENANT,
    userRole: 'user',
    ...users[user],
  });

  function grant(tenant, form) {
    const faults = {
      invalid_request: tenant !== TENANT || form.get('grant_type') !== 'client_credentials',
      unauthorized_client: form.get('client_id') !== APP_ID,
      invalid_client: form.get('client_secret') !== PASSWORD,
      invalid_scope: form.get('scope') !== `${issuer}/.default`,
    };
    const error = Object.keys(faults).find((code) => faults[code]);
    return error ? { status: 400, body: { error } } : { body: { access_token: state.token, expires_in: 3599 } };
  }

  function write({ conversation, item, targeted }, activity) {
    const fault = activityFault(activity) ?? (targeted && !activity.recipient?.id && [400, 'BadArgument']);
    if (fault) return refusal(...fault);
    const [channel, root] = conversation.split(';messageid=');
    const shown = { ...readActivity(activity), raw: activity };
    if (item) {
      const message = chat.messages.find((each) => each.id === item && each.channel === channel);
      if (!message || Boolean(message.onlyFor) !== targeted) return refusal(404, 'ActivityNotFoundInConversation');
      Object.assign(message, shown).versions.push(shown.text);
      return { body: { id: item } };
    }
    const id = String(++clock);
    const onlyFor = targeted ? userOf(activity.recipient.id) : undefined;
    chat.messages.push({ id, channel, thread: root, onlyFor, ...shown, versions: [shown.text] });
    return { status: 201, body: activity.text && activity.attachments ? {} : { id } };
  }

  function connector(method, where, args) {
    if (method === 'conversations') {
      const user = userOf(args.members[0].id);
      return users[user]?.blocksBot ? refusal(403, 'ForbiddenOperationException') : { body: { id: `a:${user}` } };
    }
    const [id] = where.conversation.split(';');
    const channel = id.startsWith('a:') ? { members: [id.slice(2)] } : channels[id];
    if (!channel) return refusal(404, 'ConversationNotFound');
    if (channel.hasBot === false) return refusal(403, 'BotNotInConversationRoster');
    if (method === 'members') return { body: member(userOf(where.item)) };
    if (method !== 'pagedmembers') return write(where, args);
    const from = Number(where.query.get('continuationToken'));
    const to = from + Math.min(500, Number(where.query.get('pageSize') ?? 200));
    const continuationToken = to < channel.members.length ? String(to) : null;
    return { body: { members: channel.members.slice(from, to).map(member), continuationToken } };
  }

  function route(request, body) {
    const { pathname, searchParams: query } = new URL(request.url, chat.url);
    const [, area, name, , conversation, resource = 'conversations', item] = pathname
      .split('/')
      .map(decodeURIComponent);
    if (area === 'openid') return { method: area, run: () => ({ body: { issuer, jwks_uri: `${chat.url}/keys` } }) };
    if (area === 'keys') return { method: area, run: () => ({ body: { keys: [key] } }) };
    if (area === 'login') return { method: 'token', run: () => grant(name, new URLSearchParams(body.toString())) };
    if (area === 'download') return { method: area, run: () => ({ body: attached[name] }) };
    const method = resource === 'activities' ? { POST: 'post', PUT: 'update' }[request.method] : resource;
    const args = body.length > 0 ? JSON.parse(body) : {};
    const where = { conversation, item, query, targeted: query.get('isTargetedActivity') === 'true' };
    const isAuthorised = request.headers.authorization === (unsigned ? undefined : `Bearer ${state.token}`);
    return { method, args, run: () => (isAuthorised ? connector(method, where, args) : refusal(401, 'Unauthorized')) };
  }

  const chat = await startFakeChat(route, { autoClose, publish, directChannel: (user) => `a:${user}` });
  const serviceUrl = `${chat.url}/connector/`;

  /** Sends an activity as the Bot Connector would. `claims`, `signingKey` and `authorization` spoil its token. */
  async function deliver(activity, { claims, signingKey = privateKey, authorization } = {}) {
    const exp = Math.floor(Date.now() / 1000) + 3600;
    const jwt = new SignJWT({ iss: issuer, aud: APP_ID, serviceurl: activity.serviceUrl, exp, ...claims });
    const signed = unsigned
      ? ''
      : `Bearer ${await jwt.setProtectedHeader({ alg: 'RS256', kid: key.kid }).sign(signingKey)}`;
    const response = await fetch(`${botsUrl}/api/messages`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: authorization ?? signed },
      body: JSON.stringify(activity),
    });
    const text = await response.text();
    return { status: response.status, body: text.startsWith('{') ? JSON.parse(text) : text };
  }

  async function send(fields, { user = 'ana', channel = OPS, thread, tenant = TENANT, activity, ...options }) {
    const id = String(++clock);
    const kind = channel.startsWith('a:') ? 'personal' : (channels[channel]?.kind ?? 'channel');
    const root = kind === 'channel' ? (thread ?? id) : undefined;
    const payload = {
      id,
      channelId: 'msteams',
      serviceUrl,
      locale: 'en-US',
      localTimezone: 'UTC',
      from: { id: `29:${user}`, aadObjectId: user, name: `User ${user}` },
      recipient: BOT,
      conversation: { id: root ? `${channel};messageid=${root}` : channel, conversationType: kind, tenantId: tenant },
      channelData: { tenant: { id: tenant }, channel: root && { id: channel, type: channels[channel]?.type } },
      ...fields,
      ...activity,
    };
    const since = new Set(chat.messages);
    return { user, channel, thread: root, since, payload, ...(await deliver(payload, options)) };
  }

  const attach = ({ name, bytes, url }) => ({
    name,
    contentType: 'application/vnd.microsoft.teams.file.download.info',
    content: { downloadUrl: url ?? `${chat.url}/download/${attached.push(Buffer.from(bytes)) - 1}` },
  });
  const invoke = ({ id, channel, thread }, name, value, options) =>
    send({ type: 'invoke', name, value, replyToId: id }, { channel, thread: thread ?? id, ...options });

  return {
    ...chat,
    tenant: TENANT,
    channels,
    users,
    deliver,
    revokeToken: () => Object.assign(state, { token: randomUUID() }),
    environment: {
      TEAMS_APP_ID: APP_ID,
      TEAMS_APP_PASSWORD: PASSWORD,
      TEAMS_TENANT_ID: TENANT,
      TEAMS_LOGIN_URL: `${chat.url}/login`,
      TEAMS_OPENID_URL: `${chat.url}/openid`,
      TEAMS_TOKEN_ISSUER: issuer,
      TEAMS_EXTRA_ORIGINS: chat.url,
    },
    connect(url) {
      botsUrl = url;
    },
    /** The form that `shippy accounts link` takes. */
    userName: (user = 'ana') => `teams:${TENANT}:${user}`,
    mention(text, options = {}) {
      const entities = [{ type: 'mention', text: '<at>Shippy</at>', mentioned: BOT }];
      return send({ type: 'message', text: `<at>Shippy</at> ${text}`, entities }, options);
    },
    dm: (text, { files, ...options } = {}) =>
      send(
        { type: 'message', text, attachments: files?.map(attach) },
        { channel: `a:${options.user ?? 'ana'}`, ...options },
      ),
    slash: (text, options = {}) => send({ type: 'message', text, recipient: { ...BOT, isTargeted: true } }, options),
    /** `which` is a button's action or label. */
    click(message, which, options) {
      const { type, verb, data } = message.buttons.find(({ action, label }) => which === action || which === label);
      return invoke(message, 'adaptiveCard/action', { action: { type, verb, data } }, options);
    },
    rate: (message, reaction, options) =>
      invoke(message, 'message/submitAction', { actionName: 'feedback', actionValue: { reaction } }, options),
  };
}
