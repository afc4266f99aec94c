import type { Readable, Writable } from 'node:stream';
import { readFrames, writeFrame } from '../core/frames.ts';
import type { ReplyHead, RequestHead } from '../core/task.ts';

export interface BrokerReply {
  status: number;
  body: Buffer;
}

/** Sends one request to the broker, the only thing outside the sandbox that can be reached. */
export type Send = (method: RequestHead['method'], path: string, body?: Uint8Array | string) => Promise<BrokerReply>;

export function openChannel(input: Readable, output: Writable, onClose: () => void): Send {
  const waiting = new Map<number, (reply: BrokerReply) => void>();
  let lastId = 0;
  async function listen(): Promise<void> {
    for await (const { head, body } of readFrames(input, (head) => head as ReplyHead)) {
      waiting.get(head.id)?.({ status: head.status, body });
      waiting.delete(head.id);
    }
  }
  listen().then(onClose, onClose);
  output.on('error', onClose);
  return (method, path, body) =>
    new Promise((resolve) => {
      const head: RequestHead = { id: ++lastId, method, path };
      waiting.set(head.id, resolve);
      void writeFrame(output, head, body);
    });
}

export function postJson(send: Send, path: string, value: unknown): Promise<BrokerReply> {
  return send('POST', path, JSON.stringify(value));
}
