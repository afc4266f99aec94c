import type { Question, QuestionReport } from '../core/task.ts';
import type { Host } from '../skylight/host.ts';
import type { Send } from './channel.ts';
import { runLoop } from './loop.ts';
import { brokeredModel } from './model.ts';
import { createTools } from './tools.ts';

export async function answerQuestion(send: Send, host: Host, question: Question): Promise<QuestionReport> {
  if (question.harness) return (await import('./harness/run.ts')).runHarness(send, host, question, question.harness);
  return runLoop(brokeredModel(send), createTools(send, host, question.skills), question);
}
