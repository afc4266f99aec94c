import { expect, test } from 'vitest';
import { temporaryFolder } from '../test/support/worker.ts';
import { decideGate } from './gate.ts';
import { agreement, readLabels, saveLabel } from './labels.ts';

const mark = (score, more) => ({ name: 'style', by: 'judge', weight: 1, guardrail: false, score, ...more });
const scenario = (id, scores, digest = 'same') => ({
  id,
  digest,
  trials: scores.map((score, at) => ({ id: `${id}/${at}`, score, marks: [mark(score)] })),
});
const runOf = (scenarios, passed = true) => ({ scenarios, gate: { passed }, selection: [] });
const suite = (scores) => Array.from({ length: 20 }, (_, at) => scenario(`s${at}`, scores));

test('the mean of the repeats is held to the threshold, and one broken guardrail is enough', () => {
  expect(decideGate([scenario('a', [0.7, 0.9])], []).passed).toBe(true);
  expect(decideGate([scenario('a', [0.7, 0.88])], []).faults).toEqual(['a: Scored 0.79, under the threshold of 0.8.']);
  const once = scenario('a', [1, 1, 1]);
  once.trials[2].marks.push(mark(0.5, { name: 'no-tactics', guardrail: true }));
  expect(decideGate([once], []).faults).toEqual(['a: Broke a guardrail: no-tactics.']);
  expect(decideGate([], []).passed).toBe(false);
});

test('a fall that stays above the threshold is a regression if the repeats are steady, and noise if they are not', () => {
  const falls = (before, now) => decideGate(suite(now), [runOf(suite(before))]).faults;
  expect(falls([0.95, 0.96, 0.94], [0.92, 0.93, 0.91])).toEqual([
    expect.stringMatching(/^The mean score: Fell by 0.030/),
  ]);
  expect(falls([1, 1, 0.85], [1, 0.96, 0.8])).toEqual([]);
  expect(falls([0.9], [1])).toEqual([]);
});

test("one scenario's fall is not hidden by the others", () => {
  const others = suite([1, 1, 1]);
  const { faults } = decideGate([scenario('a', [0.85, 0.85]), ...others], [runOf([scenario('a', [1, 1]), ...others])]);
  expect(faults).toEqual([expect.stringMatching(/^a: Fell by 0.150/)]);
});

test('neither a failed run nor a run of other scenarios replaces the baseline, but an edit does', () => {
  const worse = [scenario('a', [0.85])];
  const earlier = [runOf(worse, false), runOf([scenario('b', [1])]), runOf([scenario('a', [1])])];
  expect(decideGate(worse, earlier).passed).toBe(false);
  expect(decideGate(worse, [{ ...runOf(worse), selection: ['--filter a'] }, ...earlier]).passed).toBe(false);
  expect(decideGate([scenario('a', [0.85], 'edited')], earlier).passed).toBe(true);
});

test("labels keep each person's last word, and give the judge's agreement", async () => {
  const out = await temporaryFolder();
  const runs = [runOf([scenario('a', [1, 1, 1, 0])])];
  const label = (id, correct) => saveLabel(out, runs, id, { correct, by: 'test', at: '' });
  await label('a/0', false);
  for (const [at, correct] of [true, true, false, false].entries()) await label(`a/${at}`, correct);
  await expect(label('a/9', true)).rejects.toThrow('has no response a/9');
  expect(agreement(runs, await readLabels(out), ({ by }) => by === 'judge')).toEqual({
    ...{ labels: 4, agreed: 3, kappa: 0.5 },
    ...{ tooLenient: ['a/2'], tooStrict: [] },
  });
});
