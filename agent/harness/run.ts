import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { type Harness, type Message, OVER_LIMIT_STATUS, type Question, type QuestionReport } from '../../core/task.ts';
import type { Host } from '../../skylight/host.ts';
import type { Send } from '../channel.ts';
import { endingOf } from '../loop.ts';
import { brokeredModel } from '../model.ts';
import { type AcpSession, HarnessError, openSession } from './acp.ts';
import { GATEWAY } from './address.ts';
import { startGateway } from './gateway.ts';
import { createPrograms } from './programs.ts';
import { promptOf, withSoul } from './prompt.ts';

/** Beside the bundled agent. */
const BIN = fileURLToPath(new URL('bin', import.meta.url));
const STDERR_KEPT = 500;
const LAST_WORDS_MS = 100;

/** By the stop reasons of the protocol and of the Messages API. */
const SHORTFALLS: Record<string, Exclude<QuestionReport['ending'], 'answered'>> = {
  max_tokens: 'cut_short',
  refusal: 'declined',
  max_turn_requests: 'over_limit',
  model_context_window_exceeded: 'context_full',
};

/** Gives `work` a session of a new harness process, with a home of its own. Both are gone when it settles. */
async function withSession<T>(
  harness: Harness,
  failed: Promise<never>,
  work: (session: AcpSession) => Promise<T>,
): Promise<T> {
  const home = await mkdtemp(join(tmpdir(), 'harness-'));
  const env = {
    ...process.env,
    HOME: home,
    PATH: `${BIN}:${process.env.PATH}`,
    ANTHROPIC_BASE_URL: `http://${GATEWAY.host}:${GATEWAY.port}`,
    ANTHROPIC_API_KEY: 'set-by-the-broker',
    SHIPPY_MODEL: harness.model,
  };
  const child = spawn('/bin/sh', ['-c', harness.command], { cwd: home, env, detached: true });
  const exited = once(child, 'exit');
  let stderr = '';
  child.stderr.on('data', (chunk: Buffer) => {
    stderr = (stderr + chunk.toString()).slice(-STDERR_KEPT);
  });
  // A harness that has ended is noticed on its output.
  child.stdin.on('error', () => {});
  try {
    const opening = openSession(child, home).catch(async (error: Error) => {
      await sleep(LAST_WORDS_MS);
      // It has not been given the question yet, so its words are safe to log.
      throw new HarnessError(`${error.message} ${stderr}`.trim());
    });
    return await Promise.race([failed, opening.then(work)]);
  } finally {
    killGroup(child.pid);
    await exited;
    await rm(home, { recursive: true, force: true, maxRetries: 3 });
  }
}

function killGroup(leader?: number): void {
  try {
    if (leader) process.kill(-leader, 'SIGKILL');
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ESRCH') throw error;
  }
}

/** One turn, by a program that speaks the Agent Client Protocol. It ends as a turn of the built-in loop would. */
export async function runHarness(
  send: Send,
  host: Host,
  question: Question,
  harness: Harness,
): Promise<QuestionReport> {
  const model = brokeredModel(send);
  const programs = createPrograms(send, host, question.skills);
  const soul = `${question.system}\n\n${programs.guide}`;
  const ran: string[] = [];
  let steps = 0;
  let modelStop: string | null = null;
  let fail: (error: unknown) => void = () => {};
  const failed = new Promise<never>((_, reject) => {
    fail = reject;
  });
  failed.catch(() => {});

  const closeGateway = await startGateway({
    async model(request) {
      if (++steps > question.maxSteps) throw Object.assign(new Error('Too many steps.'), { status: OVER_LIMIT_STATUS });
      const reply = await model(withSoul(soul, request));
      modelStop = reply.stop_reason;
      return reply;
    },
    async tool(call) {
      const printed = await programs.run(call);
      ran.push(JSON.stringify({ ran: [call.program, ...call.args], ...printed }));
      return printed;
    },
    onFailure: fail,
  });
  try {
    const { stopReason, prose } = await withSession(harness, failed, (session) => session.prompt(promptOf(question)));
    // A harness may report a turn as ended although the model was cut off.
    const ending = SHORTFALLS[stopReason] ?? SHORTFALLS[modelStop ?? ''];
    if (ending) return { ending };
    if (stopReason !== 'end_turn' || !prose.trim()) throw new HarnessError('It ended its turn without an answer.');
    const messages: Message[] = [
      { role: 'user', content: question.text },
      { role: 'assistant', content: [...ran, prose].map((text) => ({ type: 'text', text })) },
    ];
    return { ending: 'answered', prose, messages };
  } catch (error) {
    return error instanceof HarnessError ? { ending: 'model_failed', fault: error.message } : endingOf(error);
  } finally {
    await closeGateway();
  }
}
