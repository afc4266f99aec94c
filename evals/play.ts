import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import { answerText } from '../core/answer-text.ts';
import type { Backbone } from '../core/backbone.ts';
import { loadFile } from '../core/files.ts';
import { userOf } from '../core/request.ts';
import { type Environment, readSettings, SetupError } from '../core/settings.ts';
import { VERSION } from '../core/version.ts';
import { closingAfter, type Lifetime } from '../shippy/lifetime.ts';
import { privateBackbone } from '../shippy/private-run.ts';
import { openDriver, SANDBOX_MEND } from '../shippy/sandbox-driver.ts';
import { allWorkerSettings } from '../shippy/start-worker.ts';
import { readAudit } from '../worker/audit.ts';
import { noUsage } from '../worker/broker/usage.ts';
import { loadChannel } from '../worker/channels/channel.ts';
import { SandboxError } from '../worker/sandboxes/agent-link.ts';
import { startWorker } from '../worker/service.ts';
import { loadExchange } from '../worker/sessions/exchanges.ts';
import { loadResult } from '../worker/sessions/results.ts';
import { type AnswerStep, CHANNEL, type Conversation, converse, personOf } from './conversation.ts';
import { tapModel } from './model-tap.ts';
import { linkedEvents, type RecordedTurn, type Recording, recordedEventsSchema } from './recording.ts';
import type { SetUp } from './scenario.ts';
import type { Sea } from './sea.ts';

/** Beyond the worker's own limit on a turn, for queueing and start-up. */
const SPARE_SECONDS = 60;
/** The code under test may hang as it closes, and the gate must still decide. */
const CLOSING_MS = 30_000;

const eventFileSchema = z.object({ records: recordedEventsSchema });

function linksIn({ answer }: AnswerStep): string[] {
  const spans = answer.blocks.flatMap((block) => {
    if (block.type === 'list') return block.items.flat();
    if (block.type === 'table') return block.rows.flat();
    return 'line' in block ? block.line : [];
  });
  return spans.flatMap(({ url }) => url ?? []);
}

/** What the worker stored about one answer. */
async function storedFacts(backbone: Backbone, id: string, step: AnswerStep) {
  const { store } = backbone;
  const runs = (await loadExchange(backbone, id))?.runs ?? [];
  const records: RecordedTurn['records'] = {};
  for (const run of runs) {
    if (run.tool !== 'skylight' || run.outcome.type !== 'result' || !run.stored) continue;
    const file = eventFileSchema.safeParse(JSON.parse(String(await loadResult(store, run.stored))));
    if (file.success) records[run.outcome.summary.file] = file.data.records;
  }
  const files = await Promise.all(
    step.files.map(async (file) => ({ name: file.name, eventIds: linkedEvents(String(await loadFile(store, file))) })),
  );
  let spent: Pick<RecordedTurn, 'grounding' | 'usage' | 'dollars'> = { usage: noUsage(), dollars: 0 };
  for await (const { grounding, usage, dollars, ...record } of readAudit(store)) {
    if (record.id === id) spent = { grounding, usage, dollars };
  }
  return { runs, records, files, ...spent };
}

async function setUpChannel(backbone: Backbone, conversation: Conversation, { channel }: SetUp): Promise<void> {
  for (const [setting, stored] of [
    ['area', 'area'],
    ['timezone', 'timeZone'],
    ['language', 'language'],
  ] as const) {
    if (!channel[setting]) continue;
    const say = `set ${setting} ${channel[setting]}`;
    const { step } = await conversation.say({ say, user: 'panama', in: 'channel', thread: `set-up ${setting}` });
    if (!(await loadChannel(backbone, CHANNEL))[stored]) throw new Error(`"${say}": ${answerText(step.answer)}`);
  }
}

async function playIn(lifetime: Lifetime, setUp: SetUp, sea: Sea, given: Environment): Promise<Recording> {
  const { backbone, environment } = await privateBackbone(
    { ...given, ...sea.environment, SHIPPY_WARM_SANDBOXES: '0', LOG_LEVEL: given.LOG_LEVEL ?? 'error' },
    lifetime,
  );
  const settings = readSettings(allWorkerSettings, environment);
  const tap = await tapModel(settings.ANTHROPIC_BASE_URL);
  lifetime.defer(() => tap.close());
  const worker = await startWorker({
    backbone,
    settings: { ...settings, ANTHROPIC_BASE_URL: tap.url },
    driver: await openDriver(settings, true, backbone),
    now: () => new Date(setUp.clock),
  }).catch((error: unknown) => {
    if (!(error instanceof SandboxError)) throw error;
    throw new SetupError(`${error.message}\n${SANDBOX_MEND[settings.SHIPPY_SANDBOX]}`);
  });
  lifetime.defer(() => worker.close(0));
  // Nothing scores the map, and drawing it would take longer than the rest of a trial.
  await worker.services.maps.close(0);
  for (const user of new Set(['panama', ...setUp.turns.map((turn) => turn.user)])) {
    const token = sea.tokenOf(user);
    if (token) await worker.services.accounts.link(userOf(personOf(user)), { type: 'token', token });
  }

  const ending = new AbortController();
  const seconds = (settings.SHIPPY_TURN_SECONDS + SPARE_SECONDS) * setUp.turns.length;
  const timer = setTimeout(() => ending.abort(new Error(`No answer came in ${seconds} seconds.`)), seconds * 1000);
  lifetime.defer(() => clearTimeout(timer));
  void lifetime.stopped.then(() => ending.abort(new Error('The run was stopped.')));
  const conversation = converse(backbone, setUp.channel.guests, ending.signal);
  lifetime.defer(() => conversation.close());
  await setUpChannel(backbone, conversation, setUp);
  sea.simulated?.takeCallers();
  sea.simulated?.startOutage();

  const turns: RecordedTurn[] = [];
  for (const turn of setUp.turns) {
    const { id, step, before } = await conversation.say(turn).catch((error: unknown) => {
      throw ending.signal.reason ?? error;
    });
    const { failure, ...traffic } = tap.take();
    // Shippy answers even so, but that answer would say nothing about the model under test.
    if (failure) throw new Error(`The model failed: ${failure}.`);
    turns.push({
      ...{ user: turn.user, in: turn.in, said: turn.say, ...traffic },
      posted: [...before, step].map(({ answer }) => answerText(answer)).join('\n\n'),
      links: [...before, step].flatMap(linksIn),
      language: step.answer.language,
      visibility: step.visibility,
      callers: sea.simulated?.takeCallers() ?? [],
      ...(await storedFacts(backbone, id, step)),
    });
  }
  // A server may answer to any model's id, so the id alone does not say what was scored.
  const model = { model: settings.SHIPPY_MODEL, 'model-server': new URL(settings.ANTHROPIC_BASE_URL).host };
  const agent = settings.ANTHROPIC_API_KEY && { ...model, ...worker.services.bundle.versions };
  const { SHIPPY_MODEL_EFFORT: effort, SHIPPY_HARNESS: harness } = settings;
  const versions = {
    shippy: VERSION,
    sandbox: settings.SHIPPY_SANDBOX,
    ...agent,
    ...(effort && { effort }),
    ...(harness && { harness }),
  };
  return { versions, appUrl: settings.SKYLIGHT_APP_URL, turns };
}

/** Holds the conversation with a deployment of its own: queue, worker, broker and real sandboxes. */
export function play(setUp: SetUp, sea: Sea, given: Environment, stopped: Promise<void>): Promise<Recording> {
  const briefly = (close: () => unknown) => () => Promise.race([close(), sleep(CLOSING_MS, undefined, { ref: false })]);
  return closingAfter(stopped, ({ defer }) =>
    playIn({ defer: (close) => defer(briefly(close)), stopped }, setUp, sea, given),
  );
}
