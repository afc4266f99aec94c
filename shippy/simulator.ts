import { readSettings, SetupError, sharedSettings } from '../core/settings.ts';
import { startSimulator } from '../simulator/server.ts';
import { withLifetime } from './lifetime.ts';

export function runSimulator(): Promise<void> {
  return withLifetime(async (lifetime) => {
    const { PORT } = readSettings(sharedSettings.pick({ PORT: true }), process.env);
    const simulator = await startSimulator({ port: PORT }).catch((cause: NodeJS.ErrnoException) => {
      throw new SetupError(`PORT ${PORT} cannot be used (${cause.code}). Set PORT to a free port.`, { cause });
    });
    lifetime.defer(() => simulator.close());
    const accounts = simulator.accounts.map(({ username, password, token, aois }) => ({
      ...{ username, password, token },
      aois: aois.map(({ id, name }) => ({ id, name })),
    }));
    console.log(JSON.stringify({ url: simulator.url, accounts }, undefined, 2));
    await lifetime.stopped;
  });
}
