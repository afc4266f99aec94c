import * as z from 'zod';
import { answerSchema } from '../../core/answer.ts';
import type { Backbone } from '../../core/backbone.ts';
import { addressSchema, fileRefSchema } from '../../core/request.ts';
import type { Keeping, Write } from '../../core/store.ts';
import { recalledSchema } from '../answer/recalled.ts';
import { isQuery } from '../answer/standing.ts';
import { toolRunSchema } from '../answer/tool-run.ts';
import type { Services } from '../services.ts';
import { keepingOf } from './results.ts';

/** How many of a thread's exchanges a newcomer, or a new transcript, is told of. */
const THREAD_MEMORY = 12;

/** One answer as it was posted, with what lies behind it. Buttons and later turns refer to it by its reply's id. */
const exchangeSchema = z.object({
  id: z.string(),
  /** Who asked. Only they may see `runs` and `recalled`, or an exchange that is not `shared`. */
  user: z.string(),
  address: addressSchema,
  threadKey: z.string(),
  question: z.string(),
  /** Whether others in the conversation could read the question, and the answer. */
  questionShared: z.boolean(),
  shared: z.boolean(),
  /** A post that may yet be withheld from its conversation is `shared` only once its receipt says that it got there. */
  sharedOnDelivery: z.boolean().default(false),
  /** See `isAside`. */
  aside: z.boolean().default(false),
  answer: answerSchema,
  files: z.array(fileRefSchema).default([]),
  runs: z.array(toolRunSchema),
  recalled: recalledSchema.optional(),
  versions: z.record(z.string(), z.string()),
  /** A chat command that the agent has proposed, and the asker may confirm. */
  proposal: z.string().optional(),
});
export type Exchange = z.infer<typeof exchangeSchema>;

/** An exchange as one person may see it. Whether its turn ran a query or a script shows even where its runs do not. */
export type VisibleExchange = Exchange & { queried: boolean; computed: boolean };

const threadKeyOf = ({ prefix }: Backbone, threadKey: string): string => `${prefix}:thread:${threadKey}`;

export function loadExchange({ store }: Backbone, id: string): Promise<Exchange | undefined> {
  return store.get(`exchange:${id}`, exchangeSchema);
}

export function exchangeWrites(backbone: Backbone, exchange: Exchange, keeping: Keeping): Write[] {
  const thread = threadKeyOf(backbone, exchange.threadKey);
  return [
    ...backbone.store.writes(`exchange:${exchange.id}`, exchange, keeping),
    ['LREM', thread, 0, exchange.id],
    ['RPUSH', thread, exchange.id],
    ['LTRIM', thread, -THREAD_MEMORY, -1],
    ['EXPIRE', thread, keeping.ttlSeconds ?? 0],
  ];
}

export async function deliveredWrites({ backbone, settings }: Services, id: string): Promise<Write[]> {
  const exchange = await loadExchange(backbone, id);
  if (!exchange?.sharedOnDelivery) return [];
  return backbone.store.writes(`exchange:${id}`, { ...exchange, shared: true }, keepingOf(settings, exchange.user));
}

/** The ids of the thread's latest exchanges, whoever's they are, oldest first. */
export function threadIds(backbone: Backbone, threadKey: string): Promise<string[]> {
  return backbone.redis.lrange(threadKeyOf(backbone, threadKey), 0, -1);
}

/** Those exchanges that `user` may know of: their own, and of a colleague's only what was posted for all to see. */
export async function visibleExchanges(backbone: Backbone, ids: string[], user: string): Promise<VisibleExchange[]> {
  const exchanges = await Promise.all(ids.map((id) => loadExchange(backbone, id)));
  return exchanges.flatMap((exchange) => {
    if (!exchange) return [];
    const { runs, question, questionShared, shared } = exchange;
    const whole = { ...exchange, queried: runs.some(isQuery), computed: runs.some(({ tool }) => tool === 'compute') };
    if (exchange.user === user) return [whole];
    if (!shared) return [];
    return [{ ...whole, question: questionShared ? question : '', runs: [], recalled: undefined, proposal: undefined }];
  });
}
