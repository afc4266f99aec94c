// Stands in for the agent inside a real sandbox, and runs whatever script a test sends as its task.
import { createRequire } from 'node:module';
import { openChannel, postJson } from '../../agent/channel.ts';
import { ROUTES } from '../../core/task.ts';

const send = openChannel(process.stdin, process.stdout, () => process.exit());
const AsyncFunction = (async () => {}).constructor;

for (;;) {
  const { script, input } = JSON.parse((await send('GET', ROUTES.task)).body.toString());
  const outcome = await AsyncFunction(
    'require',
    'send',
    'input',
    script,
  )(createRequire('/'), send, input).catch((error) => ({ error: error.code ?? error.message }));
  await postJson(send, ROUTES.report, outcome ?? null);
}
