import { messageFault, readMessage } from './fake-slack-limits.ts';

export const TEAM = 'T0HOME';
export const BOT_USER = 'U0SHIPPY';

const SCOPES = {
  'chat.postMessage': 'chat:write',
  'chat.update': 'chat:write',
  'chat.postEphemeral': 'chat:write',
  'conversations.info': 'channels:read',
  'conversations.members': 'channels:read',
  'conversations.open': 'im:write',
  'users.info': 'users:read',
  'users.list': 'users:read',
  'files.getUploadURLExternal': 'files:write',
  'files.completeUploadExternal': 'files:write',
};

class Refusal extends Error {}
function refuse(code) {
  if (code) throw new Refusal(code);
}

function paged(items, { cursor = 0, limit = 100 }) {
  const end = Number(cursor) + Math.min(Number(limit), 200);
  const next_cursor = end < items.length ? String(end) : '';
  return { members: items.slice(Number(cursor), end), response_metadata: { next_cursor } };
}

/** The Web API methods that Shippy uses, over the workspace's state. */
export function slackMethods(workspace) {
  const { channels, users, messages, files, homes, nextTs } = workspace;
  const userOf = (id) => ({ id, team_id: TEAM, name: id, real_name: `User ${id}`, tz: 'UTC', ...users[id] });
  const channelOf = (id) => channels[id] ?? (id.startsWith('D') ? { is_im: true } : refuse('channel_not_found'));

  function joined(id) {
    const channel = channelOf(id);
    refuse(channel.is_archived && 'is_archived');
    refuse(channel.is_member === false && 'not_in_channel');
  }

  function add({ channel, thread_ts, ...content }, more) {
    refuse(messageFault(content));
    const shown = readMessage(content);
    const place = { id: nextTs(), channel, thread: thread_ts };
    messages.push({ ...place, ...shown, raw: content, versions: [shown.text], ...more });
    return place.id;
  }

  const methods = {
    'auth.test': () => ({ team: 'Coast Guard', team_id: TEAM, user_id: BOT_USER, bot_id: 'B0SHIPPY' }),
    'apps.connections.open': () => ({ url: workspace.url().replace('http', 'ws') }),
    'chat.postMessage'(args) {
      joined(args.channel);
      return { channel: args.channel, ts: add(args) };
    },
    'chat.postEphemeral'({ user, ...args }) {
      joined(args.channel);
      return { message_ts: add(args, { onlyFor: user }) };
    },
    'chat.update'({ channel, ts, ...content }) {
      joined(channel);
      const message = messages.find((each) => each.id === ts && each.channel === channel && !each.onlyFor);
      refuse(!message && 'message_not_found');
      refuse(messageFault(content, 4000));
      message.raw = { ...message.raw, ...content };
      Object.assign(message, readMessage(message.raw));
      message.versions.push(message.text);
      return { channel, ts };
    },
    'conversations.info'({ channel }) {
      const { members, ...info } = channelOf(channel);
      return { channel: { id: channel, is_member: true, is_ext_shared: false, ...info } };
    },
    'conversations.members': (args) => paged([BOT_USER, ...(channelOf(args.channel).members ?? [])], args),
    'conversations.open': ({ users: user }) => ({ channel: { id: `D${user}` } }),
    'users.info'({ user, include_locale }) {
      const { locale = 'en-US', ...rest } = userOf(user);
      return { user: { ...rest, ...(include_locale === 'true' && { locale }) } };
    },
    'users.list'(args) {
      const everyone = new Set(Object.values(channels).flatMap(({ members = [] }) => members));
      const own = [...everyone].map(userOf).filter(({ team_id }) => team_id === TEAM);
      return paged(own, args);
    },
    'files.getUploadURLExternal'({ filename, length, alt_txt }) {
      refuse(!(Number(length) > 0) && 'invalid_arguments');
      const id = `F${files.length}`;
      files.push({ id, name: filename, length: Number(length), description: alt_txt });
      return { file_id: id, upload_url: `${workspace.url()}/upload/${id}` };
    },
    'files.completeUploadExternal'({ files: [{ id }], channel_id, thread_ts }) {
      joined(channel_id);
      const file = files.find((each) => each.id === id);
      refuse((file?.bytes?.length !== file?.length || file.channel) && 'file_not_found');
      Object.assign(file, { channel: channel_id, thread: thread_ts });
      return {};
    },
    'views.publish'({ user_id, view }) {
      refuse(messageFault(view));
      homes[user_id] = readMessage(view);
      return {};
    },
  };

  function outcome(work) {
    try {
      return { ok: true, ...work() };
    } catch (error) {
      if (error instanceof Refusal) return { ok: false, error: error.message };
      throw error;
    }
  }

  return {
    call: (method, args, token) =>
      outcome(() => {
        const { SLACK_BOT_TOKEN, SLACK_APP_TOKEN } = workspace.tokens;
        refuse(!methods[method] && 'unknown_method');
        refuse(token !== (method.startsWith('apps.') ? SLACK_APP_TOKEN : SLACK_BOT_TOKEN) && 'invalid_auth');
        refuse(SCOPES[method] && !workspace.scopes.includes(SCOPES[method]) && 'missing_scope');
        return methods[method](args);
      }),
    respond: (hook, content) =>
      outcome(() => {
        refuse(hook.uses++ >= 5 && 'used_url');
        add(
          { channel: hook.channel, ...content },
          content.response_type === 'in_channel' ? {} : { onlyFor: hook.user },
        );
      }),
  };
}
