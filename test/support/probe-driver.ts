import { readSettings } from '../../core/settings.ts';
import { obtainProgram } from '../../shippy/programs.ts';
import { openEngine } from '../../shippy/sandbox-driver.ts';
import { linkTo } from '../../worker/sandboxes/agent-link.ts';
import { bubblewrapDriver } from '../../worker/sandboxes/bubblewrap.ts';
import { containerDriver } from '../../worker/sandboxes/containers.ts';
import { sandboxSettings } from '../../worker/sandboxes/settings.ts';

export const LIMITS = { memoryMb: 256, processes: 40, tmpMb: 8 };

/** A driver whose agent is `probe-agent.ts`: from `agentDir` under bubblewrap, otherwise from the image. */
export async function openProbeDriver({ environment, agentDir, backbone, sweepMs }) {
  const settings = readSettings(sandboxSettings, environment);
  if (settings.SHIPPY_SANDBOX === 'bubblewrap') {
    return bubblewrapDriver({ bwrap: (await obtainProgram('bubblewrap')).path, agentDir, limits: LIMITS });
  }
  return containerDriver({ engine: await openEngine(settings, LIMITS), limits: LIMITS, backbone, sweepMs });
}

/** Starts a sandbox, and returns a function that runs a script in it. */
export async function startProbe(driver, broker = async () => ({ status: 403, body: '' })) {
  const agent = linkTo(await driver.start());
  await agent.ready;
  return (script, input, signal = new AbortController().signal) => agent.run({ script, input }, broker, signal);
}

/** Tells the broker that it has begun, then never yields again, so it cannot notice that its input has closed. */
export const HANG = `process.title = input; await send('POST', '/hanging'); for (;;) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0)`;
