import { botSettings, publicUrlOf } from '../bots/settings.ts';
import { readSettings, sharedSettings } from '../core/settings.ts';
import { sandboxSettings } from '../worker/sandboxes/settings.ts';
import { workerSettings } from '../worker/settings.ts';

/** Reads together all that a service needs, or both do, so that one error names every wrong setting. */
export function checkSettings(role: 'bots' | 'worker' | 'serve'): void {
  const shape = {
    ...(role !== 'worker' && botSettings.shape),
    ...(role !== 'bots' && { ...workerSettings.shape, ...sandboxSettings.shape }),
  };
  readSettings(sharedSettings.extend(shape), process.env);
  publicUrlOf(readSettings(sharedSettings, process.env));
}
