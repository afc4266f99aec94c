import { expect, test } from 'vitest';
import { LANGUAGES } from '../../../core/language.ts';
import { readCorpus } from './corpus.ts';
import { caught, checkCase, measure } from './measure.ts';

const cases = readCorpus();
const OPTIONS = { timeout: 120_000 };

test('at most 2% of the answers that the check was tuned on raise a false alarm', OPTIONS, () => {
  expect(cases.length).toBeGreaterThanOrEqual(800);
  expect(new Set(cases.map(({ language }) => language))).toEqual(new Set(LANGUAGES));
  const alarms = cases.filter((answer) => checkCase(answer, answer.prose).length > 0);
  expect(alarms.length / cases.length).toBeLessThanOrEqual(0.02);
});

test('it meets its targets on the corruptions of every sixth answer', OPTIONS, () => {
  const measurement = measure(cases.filter((_, index) => index % 6 === 0));
  const rate = (...kinds) => {
    const [found, tried] = caught(measurement, ...kinds);
    return found / tried;
  };
  expect(rate('link', 'identifier')).toBe(1);
  expect(rate('small change', 'large change', 'number word')).toBeGreaterThanOrEqual(0.95);
});
