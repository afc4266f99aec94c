import { writeFile } from 'node:fs/promises';
import * as z from 'zod';
import { botSettings, publicUrlOf, settingFault } from '../bots/settings.ts';
import { slackManifest } from '../bots/slack/manifest.ts';
import { teamsPackage } from '../bots/teams/manifest.ts';
import { readSettings, SetupError, sharedSettings } from '../core/settings.ts';

const manifestSettings = botSettings.extend({ PUBLIC_URL: sharedSettings.shape.PUBLIC_URL });

export function printSlackManifest(socketMode = false): void {
  const { PUBLIC_URL, SLACK_APP_TOKEN } = readSettings(manifestSettings, process.env);
  console.log(JSON.stringify(slackManifest(socketMode || SLACK_APP_TOKEN ? undefined : PUBLIC_URL), undefined, 2));
}

export async function writeTeamsPackage(path: string): Promise<void> {
  const settings = readSettings(manifestSettings, process.env);
  if (!settings.TEAMS_APP_ID) throw settingFault('TEAMS_APP_ID', 'is not set');
  if (!z.guid().safeParse(settings.TEAMS_APP_ID).success) throw settingFault('TEAMS_APP_ID', 'is not a GUID');
  const zip = teamsPackage({ appId: settings.TEAMS_APP_ID, publicUrl: publicUrlOf(settings) });
  await writeFile(path, zip).catch((cause: NodeJS.ErrnoException) => {
    throw new SetupError(`${path} cannot be written (${cause.code}). Name another file with --out.`, { cause });
  });
  console.log(`Wrote ${path}. Upload it in the Teams admin centre, under Manage apps.`);
}
