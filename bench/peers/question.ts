import assert from 'node:assert/strict';
import { within } from '../../bots/deadline.ts';
import type { Environment } from '../../core/settings.ts';
import { eventRecord, listWorld } from '../../simulator/list-world.ts';
import { type Deployment, withDeployment } from '../rig/deployment.ts';
import { type Script, searching } from '../rig/model.ts';
import type { Sent } from '../rig/support.ts';

const EVENTS = 20;
export const PATIENCE_MS = 60_000;

export const QUESTION = "Show me fishing activity in Panama's EEZ last month";
/** Only the model writes this, and only from the tool's output. */
export const ANSWER = `I count ${EVENTS} events.`;

function fishingLastMonth() {
  const today = new Date();
  return Array.from({ length: EVENTS }, (_, index) =>
    eventRecord({
      eventId: `event-${index}`,
      time: new Date(Date.UTC(today.getUTCFullYear(), today.getUTCMonth() - 1, 2 + index)).toISOString(),
      lat: 6.2 + index / 50,
      lon: -82 + index / 20,
      vessel: { mmsi: 999_000_001 + (index % 5), name: `VESSEL ${index % 5}`, countryCode: ['PAN'] },
    }),
  );
}

/** A deployment in which every question is one search that finds the same few events. */
export function withPanama<T>(
  { think, settings }: { think?: Script['think']; settings?: Environment },
  work: (deployment: Deployment) => Promise<T>,
): Promise<T> {
  const script = { ...searching(['--region', 'Panama EEZ', '--type', 'fishing', '--when', 'last month']), think };
  return withDeployment({ script, world: listWorld(fishingLastMonth()), settings }, work);
}

export async function signInPeople({ slack, signIn }: Deployment, count: number): Promise<string[]> {
  const users = Array.from({ length: count }, (_, index) => `U0PERSON${index}`);
  await Promise.all(users.map((user) => signIn(slack.userName(user))));
  return users;
}

export async function answered({ slack }: Deployment, sent: Sent): Promise<void> {
  const { text } = await within(PATIENCE_MS, slack.answerTo(sent));
  assert(text.includes(ANSWER), `No tool output in: ${text}`);
}

/** Resolves once that many maps have been uploaded. Each answer has one, after its text. */
export async function mapped({ slack }: Deployment, count: number): Promise<void> {
  const uploaded = slack.until(() => slack.files?.[count - 1]?.thread);
  await within(PATIENCE_MS, uploaded);
}
