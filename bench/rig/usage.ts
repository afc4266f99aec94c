import { readFileSync } from 'node:fs';
import { sum } from '../../core/sum.ts';
import { descendantsOf } from './support.ts';

/** Linux reports times to programs in hundredths of a second, whatever its own tick. */
const MS_PER_TICK = 10;

/** Empty for a process that has just ended. */
function readProc(pid: number, file: string): string {
  try {
    return readFileSync(`/proc/${pid}/${file}`, 'utf8');
  } catch {
    return '';
  }
}

/** From the third field on, so that a name with spaces moves nothing. */
const statOf = (pid: number): number[] => (readProc(pid, 'stat').split(') ').at(-1) ?? '').split(' ').map(Number);

function overTree(root: number, read: (pid: number) => number): number {
  return sum([root, ...descendantsOf(root)].map(read));
}

/** User and system time of a process and all below it, those that have ended included. */
export function cpuMs(root: number): number {
  return overTree(root, (pid) => sum(statOf(pid).slice(11, 15))) * MS_PER_TICK;
}

export function pssMib(root: number): number {
  return overTree(root, (pid) => Number(/^Pss:\s+(\d+)/m.exec(readProc(pid, 'smaps_rollup'))?.[1] ?? 0)) / 1024;
}

/** Oldest first. */
export function childrenOf(parent: number): number[] {
  const startOf = (pid: number): number => statOf(pid)[19] ?? 0;
  return descendantsOf(parent)
    .filter((pid) => statOf(pid)[1] === parent)
    .sort((a, b) => startOf(a) - startOf(b));
}
