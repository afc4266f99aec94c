import { randomUUID } from 'node:crypto';
import { digest } from '../../core/digest.ts';
import { type Message, type QuestionReport, questionReportSchema, type Task, type ToolEvent } from '../../core/task.ts';
import { badInput } from '../../skylight/errors.ts';
import type { Files, UpstreamCall } from '../../skylight/host.ts';
import { type Outcome, outcomeSchema } from '../../skylight/result.ts';
import type { ToolRun } from '../answer/tool-run.ts';
import { createBroker, type Powers } from '../broker/broker.ts';
import { modelBroker } from '../broker/model.ts';
import { noUsage, type Usage } from '../broker/usage.ts';
import { type Sector, withSectors } from '../channels/sectors.ts';
import { SandboxError } from '../sandboxes/agent-link.ts';
import type { Services } from '../services.ts';
import { keepingOf, loadResult, saveResult } from './results.ts';

const MAX_RUNS = 200;
const MAX_EVENT_CHARACTERS = 200_000;
/** Beyond `SHIPPY_MAX_STEPS`: for retries, and for mending an answer that failed the grounding check. */
const SPARE_MODEL_CALLS = 8;

/** The turn used up `SHIPPY_TURN_SECONDS`. */
export class OutOfTime extends Error {}

export interface WorkbenchOptions {
  /** Whose Skylight token is used, and who owns the results. */
  user: string;
  /** Names the sandbox, among that user's. */
  session: string;
  timeZone: string;
  sectors: Sector[];
  /** The session's files, from name to stored id. The workbench adds to it. */
  files: Map<string, string>;
  signal: AbortSignal;
  onWait?(): void;
  onStart?(args: string[]): void;
}

/**
 * One turn's use of its session's sandbox. `run` and `ask` reject with the signal's reason, `OutOfTime` or a
 * `SandboxError`; `runs` then still holds what had finished.
 */
export interface Workbench {
  runs: ToolRun[];
  usage: Usage;
  /** One outcome for each command. */
  run(commands: string[][]): Promise<Outcome[]>;
  ask(text: string, history: Message[], propose?: Powers['propose']): Promise<QuestionReport>;
  read: Files['read'];
  /** The same upstreams that the sandbox has, for a look-up too small to need one. */
  call: UpstreamCall;
  /** Gives an earlier result of this user's a name in this session. */
  adopt(name: string, stored: string): void;
  /** Resolves once every file is in Redis. Saving goes on while the model thinks. */
  saved(): Promise<void>;
}

export function createWorkbench(services: Services, options: WorkbenchOptions): Workbench {
  const { backbone, settings } = services;
  const { user, timeZone, files } = options;
  const runs: ToolRun[] = [];
  const usage = noUsage();
  const written = new Map<string, Uint8Array>();
  const saving: Promise<unknown>[] = [];
  const surroundings = { now: services.now().toISOString(), timeZone, appUrl: settings.SKYLIGHT_APP_URL };
  let timeLeftMs = settings.SHIPPY_TURN_SECONDS * 1000;

  const powers: Powers = {
    call: withSectors(services.accounts.upstreamsFor(user), backbone.store, options.sectors),
    files: {
      async read(name) {
        const id = files.get(name);
        const bytes = id && (written.get(id) ?? (await loadResult(backbone.store, id)));
        if (bytes) return bytes;
        throw badInput(
          'no_such_file',
          'This conversation has no such file. Run the command that makes it again.',
          name,
        );
      },
      async write(name, content) {
        if (written.size >= MAX_RUNS || name.length > 200) throw badInput('refused', 'That file cannot be kept.');
        const [id, bytes] = [randomUUID(), typeof content === 'string' ? Buffer.from(content) : content];
        files.delete(name);
        files.set(name, id);
        written.set(id, bytes);
        saving.push(saveResult(backbone.store, id, bytes, keepingOf(settings, user)).catch((error: unknown) => error));
        return name;
      },
    },
    onTool(event: ToolEvent) {
      if (runs.length >= MAX_RUNS || JSON.stringify(event).length > MAX_EVENT_CHARACTERS) {
        throw new SandboxError('The sandbox reported too much.');
      }
      if (event.type === 'started') return options.onStart?.(event.args);
      if (event.type === 'computed') {
        return void runs.push({ tool: 'compute', script: event.script, files: event.files, output: event.output });
      }
      const outcome = outcomeSchema.parse(event.outcome);
      const stored = outcome.type === 'result' ? files.get(outcome.summary.file) : undefined;
      runs.push({ tool: 'skylight', args: event.args, outcome, stored });
    },
  };

  function perform(task: Task, more: Partial<Powers> = {}): Promise<unknown> {
    const sandbox = `${digest(user)}:${options.session}`;
    return services.pool.use(sandbox, options.signal, options.onWait ?? (() => {}), async (agent) => {
      const clock = new AbortController();
      const startedAt = Date.now();
      const timer = setTimeout(() => clock.abort(new OutOfTime()), timeLeftMs);
      try {
        return await agent.run(
          task,
          createBroker({ ...powers, ...more }),
          AbortSignal.any([options.signal, clock.signal]),
        );
      } finally {
        clearTimeout(timer);
        timeLeftMs -= Date.now() - startedAt;
      }
    });
  }

  return {
    runs,
    usage,
    read: powers.files.read,
    call: powers.call,
    adopt: (name, stored) => void files.set(name, stored),
    async run(commands) {
      const before = runs.length;
      await perform({ type: 'commands', commands, ...surroundings });
      const outcomes = runs.slice(before).flatMap((run) => (run.tool === 'skylight' ? [run.outcome] : []));
      if (outcomes.length !== commands.length) throw new SandboxError('The sandbox skipped a command.');
      return outcomes;
    },
    async ask(text, history, propose) {
      if (settings.ANTHROPIC_API_KEY === undefined) return { ending: 'model_failed' };
      const access = {
        baseUrl: settings.ANTHROPIC_BASE_URL,
        apiKey: settings.ANTHROPIC_API_KEY,
        id: settings.SHIPPY_MODEL,
        effort: settings.SHIPPY_MODEL_EFFORT,
        maxOutputTokens: settings.SHIPPY_MAX_OUTPUT_TOKENS,
        maxCalls: settings.SHIPPY_MAX_STEPS + SPARE_MODEL_CALLS,
        maxTokens: settings.SHIPPY_MAX_TURN_TOKENS,
      };
      const { system, skills } = services.bundle;
      const command = settings.SHIPPY_HARNESS;
      const harness = command ? { command, model: settings.SHIPPY_MODEL, history } : undefined;
      const question = { system, skills, text, maxSteps: settings.SHIPPY_MAX_STEPS, harness };
      const model = modelBroker(access, usage, backbone.log, harness ? [] : history);
      const report = await perform({ type: 'question', question, ...surroundings }, { model, propose });
      const checked = questionReportSchema.safeParse(report).data ?? { ending: 'model_failed' };
      if ('fault' in checked) backbone.log.error({ fault: checked.fault }, 'SHIPPY_HARNESS failed');
      return checked;
    },
    async saved() {
      for (const error of await Promise.all(saving)) if (error) throw error;
    },
  };
}
