import * as z from 'zod';
import { messageSchema, textBlockSchema } from '../../core/task.ts';

const cacheControl = textBlockSchema.shape.cache_control;

/** A tool that the caller runs itself. Any other `type` is a server-side tool, which could reach the network. */
const clientToolSchema = z.object({
  type: z.literal('custom').nullish(),
  name: z.string(),
  description: z.string().optional(),
  input_schema: z.record(z.string(), z.unknown()),
  cache_control: cacheControl,
});

/**
 * What a sandbox may ask of the model. Fields that are not named here are dropped, at every level, so one that the API
 * gains later cannot get through. Those that ask the service to fetch or run something are refused outright.
 * Compiled, because each call of a harness holds the whole transcript.
 */
export const modelRequestSchema = z.compile(
  z.object({
    messages: z.array(messageSchema),
    system: z.union([z.string(), z.array(textBlockSchema)]).optional(),
    tools: z.array(clientToolSchema).optional(),
    cache_control: cacheControl,
    stream: z.boolean().optional(),
    mcp_servers: z.never().optional(),
    container: z.never().optional(),
  }),
);
