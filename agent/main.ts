import { compileEarly } from '../core/compile-early.ts';
import { ROUTES, type Task } from '../core/task.ts';
import { openChannel, postJson } from './channel.ts';
import { brokeredHost, runCommand } from './host.ts';

compileEarly();
const send = openChannel(process.stdin, process.stdout, () => process.exit());

async function perform(task: Task): Promise<unknown> {
  const host = brokeredHost(send, task);
  if (task.type === 'commands') {
    for (const args of task.commands) await runCommand(send, host, args);
    return null;
  }
  const { answerQuestion } = await import('./question.ts');
  return answerQuestion(send, host, task.question);
}

for (;;) {
  const task: Task = JSON.parse((await send('GET', ROUTES.task)).body.toString());
  await postJson(send, ROUTES.report, await perform(task));
}
