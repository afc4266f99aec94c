import * as z from 'zod';

const tokens = z.number().nullish();
const reportedSchema = z.object({
  input_tokens: tokens,
  output_tokens: tokens,
  cache_creation_input_tokens: tokens,
  cache_read_input_tokens: tokens,
});
const carrierSchema = z.object({
  usage: reportedSchema.optional(),
  message: z.object({ usage: reportedSchema }).optional(),
});

export const usageSchema = z.object({
  calls: z.number(),
  input: z.number(),
  output: z.number(),
  cacheWrite: z.number(),
  cacheRead: z.number(),
});
export type Usage = z.infer<typeof usageSchema>;

export const noUsage = (): Usage => ({ calls: 0, input: 0, output: 0, cacheWrite: 0, cacheRead: 0 });

function parseCarrier(json: string): z.infer<typeof carrierSchema> | undefined {
  try {
    return carrierSchema.parse(JSON.parse(json));
  } catch {
    // A stream that was cut ends in half an event.
    return undefined;
  }
}

/** Adds what one response, streamed or not, says that it used. In a stream, later counts replace earlier ones. */
export function addUsage(total: Usage, response: string): void {
  const events = response.startsWith('{') ? [response] : (response.match(/(?<=^data:).*"usage".*$/gm) ?? []);
  const reports = events.map(parseCarrier).map((event) => event?.usage ?? event?.message?.usage);
  const last = (field: keyof z.infer<typeof reportedSchema>): number =>
    reports.map((report) => report?.[field]).findLast((value) => typeof value === 'number') ?? 0;
  total.input += last('input_tokens');
  total.output += last('output_tokens');
  total.cacheWrite += last('cache_creation_input_tokens');
  total.cacheRead += last('cache_read_input_tokens');
}

/** In dollars. Writing to the cache costs 1.25 times the input price, and reading from it a tenth. */
export function costOf(usage: Usage, perMillion: { input: number; output: number }): number {
  const input = usage.input + 1.25 * usage.cacheWrite + 0.1 * usage.cacheRead;
  return (input * perMillion.input + usage.output * perMillion.output) / 1e6;
}
