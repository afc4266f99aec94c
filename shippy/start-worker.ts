import type { Backbone } from '../core/backbone.ts';
import { type Environment, readSettings, SetupError, sharedSettings } from '../core/settings.ts';
import { SandboxError } from '../worker/sandboxes/agent-link.ts';
import { plainProcessDriver } from '../worker/sandboxes/child.ts';
import { sandboxSettings } from '../worker/sandboxes/settings.ts';
import { type RunningWorker, startWorker } from '../worker/service.ts';
import { workerSettings } from '../worker/settings.ts';
import { AGENT_DIR, openDriver, SANDBOX_MEND } from './sandbox-driver.ts';

export const allWorkerSettings = sharedSettings.extend(workerSettings.shape).extend(sandboxSettings.shape);

/** `local` is a run in somebody's terminal, with one token for everyone. Only on `synthetic` data may it lack a sandbox. */
export async function startConfiguredWorker(
  backbone: Backbone,
  environment: Environment,
  local?: { token: string; synthetic: boolean },
): Promise<RunningWorker> {
  const settings = readSettings(allWorkerSettings, environment);
  const options = { backbone, settings, everyonesToken: local?.token };
  try {
    return await startWorker({ ...options, driver: await openDriver(settings, local !== undefined, backbone) });
  } catch (error) {
    const driver = settings.SHIPPY_SANDBOX;
    const fault =
      error instanceof SandboxError
        ? new SetupError(
            `SHIPPY_SANDBOX is ${driver}, which does not work here. ${SANDBOX_MEND[driver]}\n${error.message}`,
          )
        : error;
    // A harness gives the model a shell, which must never be this machine's.
    if (!local?.synthetic || settings.SHIPPY_HARNESS || !(fault instanceof SetupError)) throw fault;
    const worker = await startWorker({ ...options, driver: plainProcessDriver(AGENT_DIR) });
    console.error(`${fault.message}\nThe demo goes on with plain child processes, which isolate nothing.`);
    return worker;
  }
}
