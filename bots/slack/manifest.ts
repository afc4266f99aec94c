import type { AppsManifestCreateArguments } from '@slack/web-api';
import { DESCRIPTION, EXAMPLES } from '../examples.ts';

type Manifest = AppsManifestCreateArguments['manifest'];

/** Each with what needs it in docs/slack.md. */
export const SLACK_SCOPES = [
  'app_mentions:read',
  'assistant:write',
  'channels:read',
  'chat:write',
  'commands',
  'files:read',
  'files:write',
  'groups:read',
  'im:history',
  'im:write',
  'users:read',
] as const;

/** With a public address, Slack posts to it. Without one, the app uses Socket Mode. */
export function slackManifest(publicUrl?: string): Manifest {
  const url = publicUrl && `${publicUrl}/slack/events`;
  return {
    display_information: { name: 'Shippy', description: DESCRIPTION, background_color: '#0b3954' },
    features: {
      bot_user: { display_name: 'Shippy', always_online: true },
      app_home: { home_tab_enabled: true, messages_tab_enabled: true, messages_tab_read_only_enabled: false },
      agent_view: { agent_description: DESCRIPTION, suggested_prompts: EXAMPLES },
      slash_commands: [
        {
          command: '/shippy',
          url,
          description: 'Ask about activity at sea',
          usage_hint: 'fishing panama last month | help',
          should_escape: false,
        },
      ],
    },
    oauth_config: { scopes: { bot: [...SLACK_SCOPES] } },
    settings: {
      event_subscriptions: { request_url: url, bot_events: ['app_home_opened', 'app_mention', 'message.im'] },
      interactivity: { is_enabled: true, request_url: url },
      socket_mode_enabled: !url,
      org_deploy_enabled: false,
      token_rotation_enabled: false,
    },
  };
}
