import { expect, test } from 'vitest';
import { formatMiles } from './format-measure.ts';

test.each([
  [12.35, '12.4 nm'],
  [0.285, '0.29 nm'],
  [1234.5, '1,235 nm'],
])('%d is rounded as it is written, to %s', (nm, text) => {
  expect(formatMiles(nm, 'en')).toBe(text);
});
