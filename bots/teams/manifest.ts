import { readFileSync } from 'node:fs';
import { strToU8, zipSync } from 'fflate';
import { assetPath } from '../../core/assets.ts';
import { DESCRIPTION } from '../examples.ts';

const SCOPES = ['personal', 'team', 'groupChat'];
const ICONS = { color: 'color.png', outline: 'outline.png' };

/** Choosing one puts its title in the compose box. Teams shows up to twelve. */
const COMMANDS = {
  fishing: 'Fishing events: fishing panama last month',
  dark: 'Vessels seen without AIS: dark ghana 24h',
  rendezvous: 'Vessels meeting at sea: rendezvous fiji last week',
  events: 'Events in an area: events galapagos yesterday',
  brief: 'What is new since the last handover',
  vessel: 'One vessel on one screen: vessel MMSI',
  near: 'What happened near a position',
  export: 'The last result as a file: export csv',
  digest: 'Scheduled briefs: digest list',
  login: 'Sign in to Skylight',
  status: 'Your sign-in and the defaults here',
  help: 'All commands',
};

export interface TeamsApp {
  appId: string;
  publicUrl: string;
}

function teamsManifest({ appId, publicUrl }: TeamsApp): object {
  const commands = Object.entries(COMMANDS).map(([title, description]) => ({ title, description }));
  return {
    $schema: 'https://developer.microsoft.com/json-schemas/teams/v1.30/MicrosoftTeams.schema.json',
    manifestVersion: '1.30',
    version: '1.0.0',
    id: appId,
    name: { short: 'Shippy' },
    description: {
      short: DESCRIPTION,
      full: `${DESCRIPTION} Each answer gives its area, time window and sources, and links to the events in Skylight.`,
    },
    developer: { name: 'Shippy', websiteUrl: publicUrl, privacyUrl: publicUrl, termsOfUseUrl: publicUrl },
    icons: ICONS,
    accentColor: '#0B3954',
    bots: [
      {
        botId: appId,
        scopes: SCOPES,
        supportsFiles: true,
        supportsTargetedMessages: true,
        isNotificationOnly: false,
        commandLists: [{ scopes: SCOPES, triggers: ['mention', 'slash'], commands }],
      },
    ],
    supportsChannelFeatures: 'tier1',
    validDomains: [new URL(publicUrl).host],
  };
}

/** The zip file to upload to Teams: the manifest and its two icons. */
export function teamsPackage(app: TeamsApp): Uint8Array {
  const icons = Object.values(ICONS).map((name) => [name, readFileSync(assetPath(`infra/teams/${name}`))]);
  const manifest = strToU8(`${JSON.stringify(teamsManifest(app), null, 2)}\n`);
  return zipSync({ 'manifest.json': manifest, ...Object.fromEntries(icons) });
}
