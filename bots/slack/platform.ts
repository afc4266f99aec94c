import type { Address, Person } from '../../core/request.ts';
import { fetchTrusted, statusFailure, trusting } from '../http.ts';
import { ASIDE, failedWith, type Message, type Platform, PlatformError } from '../platform.ts';
import type { BotSettings } from '../settings.ts';
import type { SlackApi } from './api.ts';
import { fitsSlack, renderSlack } from './blocks.ts';
import type { Directory } from './directory.ts';

const NO_UNFURLING = { unfurl_links: false, unfurl_media: false };

export function createSlackPlatform(api: SlackApi, directory: Directory, settings: BotSettings): Platform {
  const isSlack = trusting(['slack.com', 'slack-gov.com'], [settings.SLACK_API_URL]);

  async function postTo(url: string, contentType: string, body: string | Buffer): Promise<void> {
    const response = await fetchTrusted(isSlack, url, {
      method: 'POST',
      headers: { 'content-type': contentType },
      body,
    });
    await response.body?.cancel();
    if (!response.ok) throw statusFailure(response);
  }

  async function whisper(
    { conversation, thread, route = {} }: Address,
    { id }: Person,
    message: Message,
  ): Promise<void> {
    // An ephemeral message under a message that has no replies yet is never shown.
    const content = { ...renderSlack(message), thread_ts: route.unthreaded ? undefined : thread };
    const ephemeral = async (): Promise<void> => {
      await api('chat.postEphemeral', (client) =>
        client.chat.postEphemeral({ channel: conversation, user: id, ...content }),
      );
    };
    const { responseUrl } = route;
    if (!responseUrl || route[ASIDE] !== id) return ephemeral();
    const body = JSON.stringify({ response_type: 'ephemeral', replace_original: false, ...content, ...NO_UNFURLING });
    const respond = (): Promise<void> => postTo(responseUrl, 'application/json', body);
    // A response URL works where the bot is no member, but lapses after half an hour.
    const [first, second] = thread === undefined ? [respond, ephemeral] : [ephemeral, respond];
    return first().catch((error) => {
      if (!failedWith(error, 'gone', 'refused')) throw error;
      return second().catch((later) => Promise.reject(failedWith(later, 'gone') ? error : later));
    });
  }

  return {
    profile: directory.profile,
    audience: directory.audience,
    directWith: directory.directWith,
    download: ({ url }) =>
      fetchTrusted(isSlack, url, { headers: { authorization: `Bearer ${settings.SLACK_BOT_TOKEN}` } }),
    fits: fitsSlack,
    showsPicture: () => false,
    progressUpdatesPerMinute: 15,
    whisper,
    async post(address, message) {
      const { conversation: channel, thread } = address;
      const { ts } = await api(`chat.postMessage ${channel}`, (client) =>
        client.chat.postMessage({ channel, thread_ts: thread, ...renderSlack(message), ...NO_UNFURLING }),
      );
      if (!ts) throw new PlatformError('refused', 'no message id');
      const route = address.route?.direct ? { direct: address.route.direct } : undefined;
      return { id: ts, thread: { ...address, thread: thread ?? ts, route } };
    },
    async update({ id, thread }, message) {
      const content = { ...renderSlack(message), ...NO_UNFURLING };
      await api('chat.update', (client) =>
        client.chat.update({ channel: thread.conversation, ts: id, parse: 'none', ...content }),
      );
    },
    async stageFile({ name, description }, bytes) {
      const { upload_url: url = '', file_id: id = '' } = await api('files.getUploadURLExternal', (client) =>
        client.files.getUploadURLExternal({
          filename: name,
          length: bytes.length,
          alt_txt: description?.slice(0, 1000),
        }),
      );
      await postTo(url, 'application/octet-stream', bytes);
      return async ({ conversation, thread = '' }) => {
        await api('files.completeUploadExternal', (client) =>
          client.files.completeUploadExternal({
            files: [{ id, title: name }],
            channel_id: conversation,
            thread_ts: thread,
          }),
        );
      };
    },
  };
}
