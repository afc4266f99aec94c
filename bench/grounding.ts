import { parseArgs } from 'node:util';
import { checkProse } from '../worker/answer/grounding/check.ts';
import { type Case, readCorpus } from '../worker/answer/grounding/corpus.ts';
import { caught, checkCase, measure } from '../worker/answer/grounding/measure.ts';

const { values: options } = parseArgs({ options: { only: { type: 'string' }, failures: { type: 'boolean' } } });

function printRate(label: string, [part, whole]: [number, number]): void {
  console.log(`  ${label.padEnd(40)}${((100 * part) / whole).toFixed(1).padStart(6)}%  ${part} of ${whole}`);
}

function printRates(name: string, cases: Case[]): void {
  const measurement = measure(cases);
  console.log(name);
  printRate('invented links and identifiers caught', caught(measurement, 'link', 'identifier'));
  printRate('changed figures caught', caught(measurement, 'small change', 'large change', 'number word'));
  printRate('  small changes', caught(measurement, 'small change'));
  printRate('  large changes', caught(measurement, 'large change'));
  printRate('  numbers in words', caught(measurement, 'number word'));
  printRate('invented vessel names caught', caught(measurement, 'vessel'));
  printRate('false alarms', [measurement.falseAlarms.length, measurement.answers]);
  if (!options.failures) return;
  for (const { id, problems } of measurement.falseAlarms) console.log('false alarm', id, JSON.stringify(problems));
  for (const { id, kind, was, is, isCaught } of measurement.trials)
    if (!isCaught) console.log('missed', id, kind, was, '→', is);
}

function milliseconds(work: () => void): number {
  work();
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Each time is also given as a multiple of the one for a tenth of the input: 10 is linear. */
function printTimes(cases: Case[]): void {
  const each = milliseconds(() => cases.map((answer) => checkCase(answer, answer.prose))) / cases.length;
  console.log(`time\n  ${'a routine answer'.padEnd(40)}${each.toFixed(1).padStart(6)} ms`);
  const runs = cases.flatMap((answer) => answer.runs);
  const check = (prose: string, count: number) =>
    milliseconds(() =>
      checkProse(prose, {
        runs: runs.slice(0, count),
        words: [],
        posted: [],
        now: new Date(),
        timeZone: 'Pacific/Fiji',
      }),
    );
  const print = (label: string, time: (scale: number) => number) => {
    const [small, large] = [time(0.1), time(1)];
    console.log(`  ${label.padEnd(40)}${large.toFixed(1).padStart(6)} ms  ×${(large / small).toFixed(1)}`);
  };
  const answer = `${cases[0]?.prose} `;
  print('200 runs', (scale) => check(answer, 200 * scale));
  for (const piece of [answer, '1 ', '1.', '9', 'AB ', '06:00 ', "1°2'N ", 'dos ', '**a* ', 'a.']) {
    print(`50,000 characters of ${JSON.stringify(piece.slice(0, 12))}`, (scale) =>
      check(piece.repeat((50_000 * scale) / piece.length), 5),
    );
  }
}

for (const set of ['unseen', 'tuned'] as const) if ((options.only ?? set) === set) printRates(set, readCorpus(set));
if (options.only === 'session') {
  // Each unseen answer as the last of a session, after the runs of the ten answers before it.
  const cases = readCorpus('unseen');
  const earlier = (index: number) => cases.slice(Math.max(0, index - 10), index).flatMap(({ runs }) => runs);
  printRates(
    'session',
    cases.map((answer, index) => ({ ...answer, earlierRuns: earlier(index) })),
  );
}
if ((options.only ?? 'time') === 'time') printTimes(readCorpus());
