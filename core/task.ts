import * as z from 'zod';

/**
 * A sandbox's one channel is its standard input and output, on which it sends requests and gets replies. Everything
 * but `task` is answered only while a task is in progress, and with the authority of that task's user.
 */
export const ROUTES = {
  /** Waits for the next `Task`. */
  task: '/task',
  /** Ends the task, with its report. */
  report: '/report',
  /** `{upstream, operation, input}`. A status other than 200 carries a failure. */
  call: '/call',
  /** GET or PUT, followed by the file's name. */
  files: '/files/',
  /** A `ToolEvent`. */
  tool: '/tool',
  /** A chat command for the person to confirm. Returns what to tell the model. */
  propose: '/propose',
  model: '/v1/messages',
} as const;

export const requestHeadSchema = z.object({ id: z.number(), method: z.enum(['GET', 'POST', 'PUT']), path: z.string() });
export type RequestHead = z.infer<typeof requestHeadSchema>;

/** `id` is the request's, since replies come in any order. */
export interface ReplyHead {
  id: number;
  status: number;
}

const cacheControl = z.object({ type: z.literal('ephemeral') }).nullish();
export const textBlockSchema = z.object({ type: z.literal('text'), text: z.string(), cache_control: cacheControl });

/** No block here can make the model's service fetch anything, as an image or a document could. */
const contentBlockSchema = z.discriminatedUnion('type', [
  textBlockSchema,
  z.object({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
  z.object({ type: z.literal('redacted_thinking'), data: z.string() }),
  z.object({ type: z.literal('tool_use'), id: z.string(), name: z.string(), input: z.unknown() }),
  z.object({
    type: z.literal('tool_result'),
    tool_use_id: z.string(),
    content: z.union([z.string(), z.array(textBlockSchema)]).optional(),
    is_error: z.boolean().optional(),
    cache_control: cacheControl,
  }),
]);

export const messageSchema = z.object({
  role: z.enum(['user', 'assistant']),
  content: z.union([z.string(), z.array(contentBlockSchema)]),
});
export type Message = z.infer<typeof messageSchema>;

export interface Surroundings {
  /** ISO 8601. The worker's clock, so that a whole turn sees one time. */
  now: string;
  timeZone: string;
  appUrl: string;
}

/** A program that speaks the Agent Client Protocol, in place of the built-in loop. */
export interface Harness {
  /** For the sandbox's shell. */
  command: string;
  /** The id that the broker will use, whichever the harness asks for. */
  model: string;
  /** The built-in loop is given none, since the broker puts it before each of that loop's calls. */
  history: Message[];
}

export interface Question {
  system: string;
  /** The text of each skill that can be loaded, by name. */
  skills: Record<string, string>;
  text: string;
  maxSteps: number;
  harness?: Harness;
}

export type Task = Surroundings &
  ({ type: 'commands'; commands: string[][] } | { type: 'question'; question: Question });

export const questionReportSchema = z.discriminatedUnion('ending', [
  /** `messages` are those to append to the history. */
  z.object({ ending: z.literal('answered'), prose: z.string().max(50_000), messages: z.array(messageSchema) }),
  z.object({
    ending: z.enum(['declined', 'cut_short', 'over_limit', 'context_full', 'model_failed']),
    /** What was wrong with a harness, for the operator's log. */
    fault: z.string().max(1000).optional(),
  }),
]);
export type QuestionReport = z.infer<typeof questionReportSchema>;

/** Told as it happens, so that the worker has the results even if the model or the sandbox then fails. */
export const toolEventSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('started'), args: z.array(z.string()) }),
  z.object({ type: z.literal('ran'), args: z.array(z.string()), outcome: z.unknown() }),
  z.object({ type: z.literal('computed'), script: z.string(), files: z.array(z.string()), output: z.string() }),
]);
export type ToolEvent = z.infer<typeof toolEventSchema>;

/** The broker's answer to a model request once the turn has used up its calls or tokens. The SDK does not retry it. */
export const OVER_LIMIT_STATUS = 402;
