import type { Readable, Writable } from 'node:stream';

// A frame is two 32-bit lengths, a JSON head and a body. Node's HTTP/2 would do the same job, but over a stream that is
// not a socket it fails an internal assertion, and so ends the worker, when its peer dies with a reply on the way.
const LENGTHS_BYTES = 8;
const MAX_HEAD_BYTES = 64 << 10;

export interface Frame<Head> {
  head: Head;
  body: Buffer;
}

/** Resolves once the frame has been handed on, or has failed to be. The stream itself reports a failure. */
export function writeFrame(stream: Writable, head: object, body: Uint8Array | string = ''): Promise<void> {
  const text = JSON.stringify(head);
  const opening = Buffer.allocUnsafe(LENGTHS_BYTES + Buffer.byteLength(text));
  opening.writeUInt32BE(opening.write(text, LENGTHS_BYTES), 0);
  opening.writeUInt32BE(Buffer.byteLength(body), 4);
  const frame = Buffer.concat([opening, typeof body === 'string' ? Buffer.from(body) : body]);
  return new Promise((resolve) => stream.write(frame, () => resolve()));
}

/** Ends with the stream, dropping half a frame. `admit` checks a head, and can throw before its body is held. */
export async function* readFrames<Head>(
  stream: Readable,
  admit: (head: unknown, bodyBytes: number) => Head,
): AsyncGenerator<Frame<Head>> {
  const chunks: AsyncIterator<Buffer> = stream[Symbol.asyncIterator]();
  let held: Buffer = Buffer.alloc(0);

  async function take(bytes: number): Promise<Buffer | undefined> {
    const parts = held.length > 0 ? [held] : [];
    for (let size = held.length; size < bytes; ) {
      const { done, value } = await chunks.next();
      if (done) return undefined;
      parts.push(value);
      size += value.length;
    }
    const whole = parts.length === 1 ? (parts[0] as Buffer) : Buffer.concat(parts);
    held = whole.subarray(bytes);
    return whole.subarray(0, bytes);
  }

  for (let lengths = await take(LENGTHS_BYTES); lengths; lengths = await take(LENGTHS_BYTES)) {
    const [headBytes, bodyBytes] = [lengths.readUInt32BE(0), lengths.readUInt32BE(4)];
    if (headBytes > MAX_HEAD_BYTES) throw new RangeError('This is not the start of a frame.');
    const text = await take(headBytes);
    if (!text) return;
    const head = admit(JSON.parse(text.toString()), bodyBytes);
    const body = await take(bodyBytes);
    if (!body) return;
    yield { head, body };
  }
}
