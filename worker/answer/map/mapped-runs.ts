import type { Summary } from '../../../skylight/result.ts';
import { featuredOf, vesselOf } from '../featured.ts';
import { standingOf } from '../standing.ts';
import type { CommandRun, ToolRun } from '../tool-run.ts';

const MOST_FILES = 4;

function hasPlace({ command, count, figures }: Summary): boolean {
  if (command === 'events aggregate') return figures.by === 'cell' && count > 0;
  if (command === 'vessels get') return figures.lastPosition !== undefined;
  if (command === 'regions at') return true;
  return /^(events (search|get)|tracks |vessels (positions|partners)|regions get)/.test(command) && count > 0;
}

/** The same area and window, or the same vessel. Anything else on the map would be taken for part of the answer. */
function goTogether(a: Summary, b: Summary): boolean {
  if (a.area || b.area) return a.area?.name === b.area?.name && hoursOf(a) === hoursOf(b);
  return vesselOf(a) !== '' && vesselOf(a) === vesselOf(b);
}

/** Two queries for "the last 24 hours" differ by the moments between them. */
function hoursOf({ window }: Summary): string {
  return `${window?.from.slice(0, 13)} ${window?.to.slice(0, 13)}`;
}

/**
 * The runs whose result files make the map, led by the one whose table the answer shows. Empty when there is nothing
 * to place: an empty chart would read as an all-clear, and only the text can say whether it is one.
 */
export function mappedRuns(runs: readonly ToolRun[]): CommandRun[] {
  const { results } = standingOf(runs);
  const featured = featuredOf(results);
  if (!featured || !hasPlace(featured.summary)) return [];
  const others = results.filter(
    (other) => other !== featured && hasPlace(other.summary) && goTogether(featured.summary, other.summary),
  );
  return [featured, ...others].slice(0, MOST_FILES).map(({ run }) => run);
}
