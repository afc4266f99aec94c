import { writeFile } from 'node:fs/promises';
import { botSettings, publicUrlOf, settingFault } from '../bots/settings.ts';
import { slackManifest } from '../bots/slack/manifest.ts';
import { teamsPackage } from '../bots/teams/manifest.ts';
import { readSettings, sharedSettings } from '../core/settings.ts';

const manifestSettings = botSettings.extend({ PUBLIC_URL: sharedSettings.shape.PUBLIC_URL });

export function printSlackManifest(socketMode = false): void {
  const { PUBLIC_URL, SLACK_APP_TOKEN } = readSettings(manifestSettings, process.env);
  console.log(JSON.stringify(slackManifest(socketMode || SLACK_APP_TOKEN ? undefined : PUBLIC_URL), undefined, 2));
}

export async function writeTeamsPackage(path: string): Promise<void> {
  const settings = readSettings(manifestSettings, process.env);
  if (!settings.TEAMS_APP_ID) throw settingFault('TEAMS_APP_ID', 'is not set');
  await writeFile(path, teamsPackage({ appId: settings.TEAMS_APP_ID, publicUrl: publicUrlOf(settings) }));
  console.log(`Wrote ${path}. Upload it in Teams under Apps, Manage your apps.`);
}
