import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { type Consumer, createLanes, type LaneHost } from './lanes.ts';
import { personSchema } from './request.ts';
import { credentialsSchema } from './sign-in.ts';

const WAIT_SECONDS = 40;
const CONCURRENCY = 20;

/** What a page served by `bots` may ask of a worker while its visitor waits. */
const CALLS = {
  signIn: {
    input: z.object({ ticket: z.string(), credentials: credentialsSchema }),
    output: z.discriminatedUnion('type', [
      /** Linking ends when the ticket's person sends `login CODE` in chat. */
      z.object({ type: z.literal('accepted'), code: z.string() }),
      z.object({ type: z.enum(['rejected', 'expired', 'skylight_failed']) }),
    ]),
  },
  isSignedIn: { input: personSchema, output: z.boolean() },
};
type Name = keyof typeof CALLS;
export type CallInput<N extends Name> = z.infer<(typeof CALLS)[N]['input']>;
export type CallOutput<N extends Name> = z.infer<(typeof CALLS)[N]['output']>;

export interface Calls {
  /** Undefined if no worker answered in time. */
  ask<N extends Name>(name: N, input: CallInput<N>): Promise<CallOutput<N> | undefined>;
  serve(handlers: { [N in Name]: (input: CallInput<N>) => Promise<CallOutput<N>> }): Consumer;
  close(): Promise<void>;
}

const callSchema = z.object({
  id: z.string(),
  name: z.keyof(z.object(CALLS)),
  input: z.unknown(),
  expiresAt: z.number(),
});

export function createCalls(host: LaneHost): Calls {
  const lanes = createLanes(host, 'calls', callSchema);
  const outputKey = (id: string): string => `${host.prefix}:call:${id}`;
  return {
    async ask(name, input) {
      const id = randomUUID();
      await lanes.push(id, { id, name, input, expiresAt: Date.now() + WAIT_SECONDS * 1000 });
      const waiting = host.redis.duplicate().on('error', () => waiting.disconnect());
      const popped = await waiting.blpopBuffer(outputKey(id), WAIT_SECONDS).finally(() => waiting.disconnect());
      if (!popped) return undefined;
      return CALLS[name].output.parse(JSON.parse(host.vault.open(popped[1], id).toString())) as CallOutput<typeof name>;
    },
    serve: (handlers) =>
      lanes.consume(CONCURRENCY, async ({ id, name, input, expiresAt }, claim) => {
        // Nobody waits for it any more, and a late password sign-in would still revoke the account's token.
        if (Date.now() > expiresAt) return;
        const output = await handlers[name](CALLS[name].input.parse(input) as never);
        await claim.commit({
          writes: [
            ['RPUSH', outputKey(id), host.vault.seal(JSON.stringify(output), id)],
            ['EXPIRE', outputKey(id), WAIT_SECONDS],
          ],
        });
      }),
    close: () => lanes.close(),
  };
}
