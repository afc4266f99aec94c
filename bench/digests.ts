// Usage: npx tsx bench/digests.ts [DIGESTS] [OWNERS], after a build. Exits 1 unless every digest goes out exactly once.
// One worker process, with real sandboxes and job schedulers. This process is Skylight, and takes the place of the bots.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { answerText } from '../core/answer-text.ts';
import { assetPath } from '../core/assets.ts';
import type { Backbone } from '../core/backbone.ts';
import { digest } from '../core/digest.ts';
import { type Request, sessionOf } from '../core/request.ts';
import { readSettings } from '../core/settings.ts';
import { type Lifetime, withLifetime } from '../shippy/lifetime.ts';
import { privateBackbone, syntheticSea } from '../shippy/private-run.ts';
import { obtainProgram } from '../shippy/programs.ts';
import { accountsOf } from '../worker/accounts/accounts.ts';
import { workerSettings } from '../worker/settings.ts';
import { deferred } from '../worker/waiting.ts';

const [DIGESTS, OWNERS] = [Number(process.argv[2] ?? 1000), Number(process.argv[3] ?? process.argv[2] ?? 1000)];
const AREAS = ['ghana', 'fiji', 'panama', 'galapagos'];
const QUESTION_GAP_MS = 1000;
const CALM_QUESTIONS = 20;
const GIVE_UP_MS = 30 * 60_000;

function percentile(times: number[], share: number): number {
  return times.toSorted((a, b) => a - b)[Math.ceil(times.length * share) - 1] ?? Number.NaN;
}

function spread(times: number[]): string {
  const [median, high, most] = [0.5, 0.95, 1].map((share) => (percentile(times, share) / 1000).toFixed(2));
  return `median ${median} s, 95th percentile ${high} s, slowest ${most} s (${times.length})`;
}

/** Answers replies as the bots would, and notes when each digest and map came. */
function standInForBots(backbone: Backbone) {
  const waiting = new Map<string, (text: string) => void>();
  const posts: { conversation: string; at: number; text: string }[] = [];
  const maps: number[] = [];
  const consumer = backbone.replies.consume(50, async ({ id, address, step }, claim) => {
    if (step.type === 'files' && !waiting.has(id)) maps.push(Date.now());
    if (step.type !== 'answer') return;
    const text = answerText(step.answer);
    if (!step.consent) return waiting.get(id)?.(text);
    posts.push({ conversation: address.conversation, at: Date.now(), text });
    await claim.commit({ handovers: [backbone.receipts.handover(id, { reply: id, outcome: 'delivered' })] });
  });

  /** Each message begins a session, as a new question in a channel does. */
  async function ask(user: string, conversation: string, text: string): Promise<{ text: string; ms: number }> {
    const id = digest(String(waiting.size));
    const answer = deferred<string>();
    waiting.set(id, answer.resolve);
    const request: Request = {
      ...{ id, threadKey: id, receivedAt: Date.now(), guest: false, unseen: false },
      person: { platform: 'slack', tenant: 'T', id: user },
      address: { platform: 'slack', tenant: 'T', conversation },
      audience: { kind: 'internal', outsiders: [] },
      content: { type: 'text', text, attachments: [] },
    };
    await backbone.requests.push(sessionOf(request), request);
    return { text: await answer.promise, ms: Date.now() - request.receivedAt };
  }
  return { ask, posts, maps, close: () => consumer.close() };
}

async function measure(lifetime: Lifetime, ended: { resolve(): void }): Promise<void> {
  await obtainProgram('bubblewrap');
  const sea = await syntheticSea(lifetime);
  const given = {
    ...sea.environment,
    PORT: '0',
    PUBLIC_URL: 'http://127.0.0.1',
    ANTHROPIC_API_KEY: '',
    SHIPPY_USER_QUESTIONS_PER_MINUTE: '10000',
  };
  const { backbone, environment } = await privateBackbone(given, lifetime);
  const program = assetPath('dist/shippy.js');
  const worker = spawn(process.execPath, [program, 'worker'], { env: environment, stdio: ['ignore', 2, 2] });
  const exited = once(worker, 'exit');
  lifetime.defer(() => worker.kill() && exited);
  void exited.then(() => ended.resolve());
  const { ask, posts, maps, close } = standInForBots(backbone);
  lifetime.defer(close);
  const accounts = accountsOf({ backbone, settings: readSettings(workerSettings, environment) });
  for (const user of ['asker', ...Array.from({ length: OWNERS }, (_, n) => `U${n}`)]) {
    await accounts.link(`slack:T:${user}`, { type: 'token', token: sea.token });
  }

  async function question(): Promise<number> {
    const { text, ms } = await ask('asker', 'questions', 'fishing panama 7d');
    if (!text.includes('apparent fishing events')) throw new Error(`A question was not answered: ${text}`);
    await sleep(QUESTION_GAP_MS);
    return ms;
  }

  await question();
  const calm: number[] = [];
  while (calm.length < CALM_QUESTIONS) calm.push(await question());

  const dueAt = Math.ceil((Date.now() + 5000 + DIGESTS * 50) / 60_000) * 60_000;
  const time = new Date(dueAt).toISOString().slice(11, 16);
  await Promise.all(
    Array.from({ length: DIGESTS }, (_, n) =>
      ask(`U${n % OWNERS}`, `C${n}`, `digest add daily ${time}Z, ${AREAS[n % AREAS.length]}`),
    ),
  );
  if (Date.now() > dueAt) throw new Error('Adding the digests took until after they were due.');
  await sleep(dueAt - Date.now());
  const busy: number[] = [];
  while (posts.length < DIGESTS && Date.now() < dueAt + GIVE_UP_MS) busy.push(await question());

  const whole = posts.filter(({ text }) => text.includes('· complete'));
  const reached = new Set(whole.map(({ conversation }) => conversation)).size;
  if (posts.length === DIGESTS && reached === DIGESTS) process.exitCode = 0;
  console.log(`${DIGESTS} digests of ${OWNERS} owners: ${posts.length} posts, complete in ${reached} conversations`);
  console.log(`From the due time to a digest: ${spread(posts.map(({ at }) => at - dueAt))}`);
  console.log(`Their maps drawn by then:      ${maps.length}`);
  console.log(`A question, with none due:     ${spread(calm)}`);
  console.log(`A question, meanwhile:         ${spread(busy)}`);
  console.log(`Ratio of the medians:          ${(percentile(busy, 0.5) / percentile(calm, 0.5)).toFixed(1)}`);
}

process.exitCode = 1;
await withLifetime((lifetime) => {
  const ended = deferred<void>();
  return Promise.race([measure(lifetime, ended), ended.promise, lifetime.stopped]);
});
process.exit();
