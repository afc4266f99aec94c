import { PassThrough, Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readFrames, writeFrame } from './frames.ts';

async function encoded(frames) {
  const stream = new PassThrough();
  const chunks = stream.toArray();
  for (const { head, body } of frames) await writeFrame(stream, head, body);
  stream.end();
  return Buffer.concat(await chunks);
}

const decoded = (chunks, admit = (head) => head) => Readable.from(readFrames(Readable.from(chunks), admit)).toArray();

test('frames arrive whole however the bytes are split, and a cut one never arrives', async () => {
  const text = fc.string({ unit: 'grapheme' });
  const frame = fc.record({ head: fc.record({ path: text }), body: fc.oneof(text, fc.uint8Array()) });
  const property = fc.asyncProperty(fc.array(frame), fc.array(fc.nat()), async (frames, cuts) => {
    const bytes = await encoded(frames);
    const places = [0, ...cuts.map((cut) => cut % (bytes.length + 1)).sort((a, b) => a - b)];
    const expected = frames.map(({ head, body }) => ({ head, body: Buffer.from(body) }));
    expect(await decoded(places.map((from, at) => bytes.subarray(from, places[at + 1])))).toEqual(expected);
    expect(await decoded([bytes.subarray(0, -1)])).toEqual(expected.slice(0, -1));
  });
  await fc.assert(property, { seed: 1 });
});

test('rubbish, and a body that is too large, are refused before more is read', async () => {
  await expect(decoded([Buffer.from('Debugger attached.')])).rejects.toThrow('not the start of a frame');
  const opening = (await encoded([{ head: {}, body: 'x'.repeat(1000) }])).subarray(0, 10);
  const refuse = (_, bytes) => expect.unreachable(`${bytes} bytes`);
  await expect(decoded([opening], refuse)).rejects.toThrow('1000 bytes');
});
