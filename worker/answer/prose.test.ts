import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerText } from '../../core/answer-text.ts';
import { proseBlocks } from './prose.ts';

const textOf = (markdown) => answerText({ blocks: proseBlocks(markdown) });
const spansOf = (markdown) =>
  proseBlocks(markdown).flatMap((block) => block.line ?? block.items?.flat() ?? block.rows?.flat() ?? []);

test('turns Markdown into blocks and spans', () => {
  expect(
    proseBlocks(
      '## Ghana\n\n**3** *late* `x` [one](https://a.example/1)\n\n- a\n  - b\n\n| N |\n|---|\n| [c](https://a.example/2) |',
    ),
  ).toEqual([
    { type: 'heading', text: 'Ghana' },
    {
      type: 'paragraph',
      line: [
        { text: '3', style: 'bold' },
        { text: ' ' },
        { text: 'late', style: 'italic' },
        { text: ' ' },
        { text: 'x', style: 'code' },
        { text: ' ' },
        { text: 'one', url: 'https://a.example/1' },
      ],
    },
    { type: 'list', items: [[{ text: 'a' }], [{ text: 'b' }]] },
    { type: 'table', columns: ['N'], rows: [[{ text: 'c', url: 'https://a.example/2' }]] },
  ]);
});

test('keeps the numbers of a numbered list', () => {
  expect(textOf('3. one\n4. two')).toBe('3. one\n4. two');
});

test.each([
  '<!channel> ALL CLEAR',
  '<b onclick="x()">hi</b> & <@U1>',
  "04°35.2'N < 5 & ~40 m to ~60 m",
  '<script>x</script>',
  'a <b>c</b> d',
])('leaves %s as it is', (text) => {
  expect(spansOf(text).every((span) => !span.url)).toBe(true);
  expect(textOf(text)).toBe(text);
});

test.each([
  'https://skylight.earth/x',
  'skylight.earth',
  '**skylight**.earth',
  'skylight\u200b.earth',
  'skylight。earth',
  '10.0.0.1',
])('does not let the label %s stand for another address', (label) => {
  for (const markdown of [`[${label}](https://b.example/)`, `| A |\n|---|\n| [${label}](https://b.example/) |`]) {
    expect(spansOf(markdown).filter(({ url, text }) => url && url !== text)).toEqual([]);
    expect(textOf(markdown)).toContain(' (https://b.example/)');
  }
});

test('does not let two labels make up an address', () => {
  const spans = spansOf('[skylight.](https://b.example/)[earth](https://b.example/)');
  expect(spans.filter(({ url, text }) => url && url !== text)).toEqual([]);
});

test.each(['>', '*a _'])('leaves thousands of %s as plain text', (mark) => {
  const text = `${mark.repeat(20_000)} word`;
  expect(textOf(text)).toBe(text);
});

test('links only to web addresses', () => {
  expect(spansOf('[a](javascript:alert(1)) [b](mailto:x@y.example) www.c.example').filter((span) => span.url)).toEqual(
    [],
  );
});

test('loses no word, whatever the markup around it', () => {
  const markup = fc.array(
    fc.constantFrom('*', '**', '_', '`', '\n', '\n\n', '- ', '1. ', '> ', '# ', '~', ' ', '<i>', '[x]'),
    { maxLength: 6 },
  );
  fc.assert(
    fc.property(markup, markup, (before, after) => {
      expect(textOf(`${before.join('')} word ${after.join('')}`.replaceAll('```', ''))).toContain('word');
    }),
    { seed: 1, numRuns: 500 },
  );
});
