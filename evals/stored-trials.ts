import { join } from 'node:path';
import { type Recording, recordingSchema } from './recording.ts';
import { readJson, writeJson } from './results.ts';
import { trajectoryOf } from './trajectory.ts';

export async function saveRecording(folder: string, recording: Recording, sessionId: string): Promise<void> {
  await writeJson(join(folder, 'recording.json'), recording);
  await writeJson(join(folder, 'trajectory.json'), trajectoryOf(recording, sessionId));
}

export function loadRecording(folder: string): Promise<Recording | undefined> {
  return readJson(join(folder, 'recording.json'), recordingSchema);
}
