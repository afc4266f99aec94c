import { setImmediate } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { createResultText } from './result-text.ts';

it('writes each record on a line of its own, whichever were prepared', async () => {
  const record = fc.dictionary(fc.string(), fc.jsonValue({ maxDepth: 2, stringUnit: 'binary' }), { maxKeys: 3 });
  const entries = fc.array(fc.tuple(record, fc.boolean()), { maxLength: 250, size: 'max' });
  const property = fc.asyncProperty(entries, async (all) => {
    const records = all.map(([each]) => each);
    const lines = records.map((each) => JSON.stringify(each));
    const text = createResultText();
    for (const [each, isPrepared] of all) if (isPrepared) text.prepare(each);
    await setImmediate();
    text.stop();
    const expected = `{"count":1,"records":[${lines.map((line) => `\n${line}`).join(',')}\n]}\n`;
    expect([...text.parts({ count: 1 }, records)].join('')).toBe(expected);
  });
  await fc.assert(property, { seed: 3, numRuns: 40 });
});
