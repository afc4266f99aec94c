import { botSettings, platformsOf, publicUrlOf } from '../bots/settings.ts';
import { readSettings, SetupError, sharedSettings } from '../core/settings.ts';
import { sandboxSettings } from '../worker/sandboxes/settings.ts';
import { workerSettings } from '../worker/settings.ts';

/** Reads together all that a service needs, or both do, so that one error names every wrong setting. */
export function checkSettings(role: 'bots' | 'worker' | 'serve'): void {
  const shape = {
    ...(role !== 'worker' && botSettings.shape),
    ...(role !== 'bots' && { ...workerSettings.shape, ...sandboxSettings.shape }),
  };
  const checks = [
    () => readSettings(sharedSettings.extend(shape), process.env),
    () => publicUrlOf(readSettings(sharedSettings.pick({ PUBLIC_URL: true }), process.env)),
    ...(role === 'worker'
      ? []
      : [() => platformsOf(readSettings(sharedSettings.extend(botSettings.shape), process.env))]),
  ];
  const faults = new Set<string>();
  for (const check of checks) {
    try {
      check();
    } catch (error) {
      for (const line of (error as Error).message.split('\n')) faults.add(line);
    }
  }
  if (faults.size > 0) throw new SetupError([...faults].join('\n'));
}
