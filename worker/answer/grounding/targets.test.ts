import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../core/language.ts';
import { readCorpus } from './corpus.ts';
import { caught, measure } from './measure.ts';

test('the check meets its targets on the answers that it was tuned on', { timeout: 120_000 }, () => {
  const cases = readCorpus();
  expect(cases.length).toBeGreaterThanOrEqual(200);
  expect(new Set(cases.map(({ language }) => language))).toEqual(new Set(LANGUAGES));
  const measurement = measure(cases);
  const rate = (...kinds) => {
    const [found, tried] = caught(measurement, ...kinds);
    return found / tried;
  };
  expect(rate('link', 'identifier')).toBe(1);
  expect(rate('small change', 'large change', 'number word')).toBeGreaterThanOrEqual(0.95);
  expect(measurement.falseAlarms.length / cases.length).toBeLessThanOrEqual(0.02);
});
