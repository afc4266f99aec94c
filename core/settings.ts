import * as z from 'zod';

/** A fault in the set-up, whose message names the setting or program and the mend. Shown without a stack trace. */
export class SetupError extends Error {}

export const httpUrl = z
  .url({ protocol: /^https?$/, error: 'is not an http or https address' })
  .transform((url) => url.replace(/\/+$/, ''));

export const count = z.coerce.number({ error: 'is not a number' }).int('is not a whole number').min(0, 'is negative');
export const positiveCount = count.min(1, 'is zero');
const port = count.max(65_535, 'is not a port');

export const commaList = z.string().transform((list) => list.split(/[\s,]+/).filter(Boolean));

const secretKey = z
  .base64('is not base64')
  .transform((text) => Buffer.from(text, 'base64'))
  .refine((key) => key.length === 32, 'is not 32 bytes long');

/** A setting's description doubles as the mend in a start-up error and as its row in the reference. */
export const sharedSettings = z.object({
  REDIS_URL: z
    .string()
    .regex(/^(rediss?:\/\/|\/)/, 'is not a Redis address')
    .describe('Redis 6.2 or newer, as `redis://host:6379`, `rediss://…` for TLS, or the path of a socket.'),
  SHIPPY_SECRET_KEY: secretKey.describe('Encrypts what is stored. Make one with `openssl rand -base64 32`.'),
  SHIPPY_PREVIOUS_SECRET_KEYS: commaList
    .pipe(z.array(secretKey))
    .default([])
    .describe('Earlier keys, separated by commas, that may still have to open stored records.'),
  SHIPPY_NAMESPACE: z
    .string()
    .regex(/^[\w-]+$/, 'may hold only letters, digits, _ and -')
    .default('shippy')
    .describe('Keeps deployments on one Redis apart.'),
  PORT: port.default(3000).describe('Where the service listens.'),
  METRICS_PORT: port.optional().describe('Where Prometheus metrics are served. Unset, they are not served.'),
  PUBLIC_URL: httpUrl
    .optional()
    .describe('The https address where users reach `bots`, for sign-in and download links.'),
  SHIPPY_SHUTDOWN_SECONDS: count
    .default(20)
    .describe('After SIGTERM, how long work may go on before it is handed back.'),
  LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info')
    .describe('`debug`, `info`, `warn`, `error` or `silent`.'),
});
export type SharedSettings = z.infer<typeof sharedSettings>;

export type Environment = Record<string, string | undefined>;

/** Reports every wrong setting at once, and never its value, which may be a secret. An empty value counts as unset. */
export function readSettings<Schema extends z.ZodObject>(schema: Schema, environment: Environment): z.infer<Schema> {
  const given = Object.fromEntries(
    Object.keys(schema.shape).map((name) => [name, environment[name]?.trim() || undefined]),
  );
  const parsed = schema.safeParse(given);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.map(({ path, message, code }) => {
    const name = String(path[0]);
    const stated = code === 'invalid_value' ? 'has an unknown value' : message;
    const fault = given[name] === undefined && code !== 'custom' ? 'is not set' : stated;
    return `${name} ${fault}. ${schema.shape[name]?.description ?? ''}`.trim();
  });
  throw new SetupError([...new Set(faults)].join('\n'));
}
