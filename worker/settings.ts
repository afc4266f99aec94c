import * as z from 'zod';
import { assetPath } from '../core/assets.ts';
import { count, httpUrl, positiveCount } from '../core/settings.ts';
import { DEFAULTS } from '../skylight/defaults.ts';

const dollars = z.coerce.number({ error: 'is not a number' }).min(0, 'is negative');

export const workerSettings = z.object({
  SKYLIGHT_API_URL: httpUrl.default(DEFAULTS.SKYLIGHT_API_URL).describe("Skylight's GraphQL endpoint."),
  SKYLIGHT_APP_URL: httpUrl.default(DEFAULTS.SKYLIGHT_APP_URL).describe('The host of deep links into Skylight.'),
  SHIPPY_DATA_DIR: z.string().default(DEFAULTS.SHIPPY_DATA_DIR).describe('The folder of the boundary store.'),
  GFW_API_TOKEN: z.string().optional().describe('A Global Fishing Watch token, for names, owners and IUU listings.'),
  GFW_API_URL: z.url('is not an address').default(DEFAULTS.GFW_API_URL).describe("Global Fishing Watch's API."),

  ANTHROPIC_API_KEY: z
    .string()
    .regex(/^[!-~]+$/, 'holds a space or an unusual character')
    .optional()
    .describe("The model's key. Without it, only commands are answered."),
  ANTHROPIC_BASE_URL: httpUrl.default('https://api.anthropic.com').describe('Any server of the Messages API.'),
  SHIPPY_MODEL: z.string().default('claude-opus-4-6').describe("The model's id."),
  SHIPPY_MODEL_EFFORT: z
    .enum(['low', 'medium', 'high', 'xhigh', 'max'])
    .optional()
    .describe(
      "Asks for adaptive thinking at `low`, `medium`, `high`, `xhigh` or `max`. Unset, the model's own default.",
    ),
  SHIPPY_AGENT_DIR: z.string().default(assetPath('')).describe('A folder with your own `soul/` and `skills/`.'),
  SHIPPY_HARNESS: z
    .string()
    .optional()
    .describe('A command, run in the sandbox, that speaks the Agent Client Protocol. Unset, the built-in loop.'),
  SHIPPY_MAX_STEPS: positiveCount
    .default(12)
    .describe('Model calls to reach an answer. Retries and mending may take a question up to 8 beyond it.'),
  SHIPPY_MAX_OUTPUT_TOKENS: positiveCount
    .default(8192)
    .describe('Tokens in one reply of the model, thinking included.'),
  SHIPPY_MAX_TURN_TOKENS: positiveCount.default(300_000).describe('Tokens for one question, cache reads aside.'),
  SHIPPY_TURN_SECONDS: positiveCount.default(240).describe('Time for one question, once it has a sandbox.'),
  SHIPPY_HISTORY_DAYS: positiveCount.default(30).describe('How long transcripts and results are kept.'),
  SHIPPY_AUDIT_DAYS: positiveCount.default(365).describe('How long audit records are kept.'),

  SHIPPY_MAX_QUESTION_CHARACTERS: positiveCount.default(20_000).describe('The longest message that is read.'),
  SHIPPY_USER_QUESTIONS_PER_MINUTE: positiveCount.default(60).describe('Questions from one person in a minute.'),
  SHIPPY_TENANT_QUESTIONS_PER_MINUTE: positiveCount.default(2000).describe('Questions from one workspace or tenant.'),
  SHIPPY_USER_DOLLARS_PER_DAY: dollars.default(25).describe("One person's model spend in a UTC day."),
  SHIPPY_TENANT_DOLLARS_PER_DAY: dollars.default(500).describe("One workspace's or tenant's model spend in a UTC day."),
  SHIPPY_INPUT_DOLLARS_PER_MILLION: dollars.default(5).describe("The model's price for input tokens, to count spend."),
  SHIPPY_OUTPUT_DOLLARS_PER_MILLION: dollars.default(25).describe("The model's price for output tokens."),

  SHIPPY_WARM_SANDBOXES: count.default(3).describe('Sandboxes that each worker keeps started for new sessions.'),
  SHIPPY_MAX_SESSIONS: positiveCount.default(50).describe('Sessions that have a sandbox at once, on each worker.'),
  SHIPPY_IDLE_SECONDS: positiveCount.default(600).describe('How long an idle session keeps its sandbox.'),
});
export type WorkerSettings = z.infer<typeof workerSettings>;
