import type { Trial } from './results.ts';
import { passes } from './score.ts';

const WIDTH = 30;

/** A bar on a terminal, and a line for each trial in a log. */
export function showProgress(total: number, stream: NodeJS.WriteStream): (name: string, trial: Trial) => void {
  let [done, lost] = [0, 0];
  function draw(): void {
    const bar = '█'.repeat(Math.round((WIDTH * done) / total)).padEnd(WIDTH, '░');
    stream.write(`\r${bar} ${done}/${total} trials, ${lost} not passed${done === total ? '\n' : ''}`);
  }
  if (stream.isTTY && total > 0) draw();
  return (name, { score, marks }) => {
    const outcome = score === undefined ? 'error' : `${score.toFixed(2)} ${passes(marks) ? 'passed' : 'failed'}`;
    done++;
    if (!outcome.endsWith('passed')) lost++;
    if (stream.isTTY) draw();
    else stream.write(`[${done}/${total}] ${name}: ${outcome}\n`);
  };
}
