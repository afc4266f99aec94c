// A process that holds one hung sandbox, says so, and waits to be killed.
import { connectBackbone } from '../../core/backbone.ts';
import { createLog } from '../../core/log.ts';
import { readSettings, sharedSettings } from '../../core/settings.ts';
import { HANG, openProbeDriver, startProbe } from './probe-driver.ts';

const { title, ...options } = JSON.parse(process.argv[2]);
const backbone = connectBackbone(readSettings(sharedSettings, options.environment), createLog('silent'));
const run = await startProbe(await openProbeDriver({ ...options, backbone }), async () => {
  setTimeout(() => process.send('hanging'), 500);
  return { status: 200, body: '' };
});
await run(HANG, title);
