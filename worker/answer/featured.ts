import type { Summary } from '../../skylight/result.ts';
import { isDataQuery, type Result } from './standing.ts';

/** The more particular a command, the likelier that it is what was asked, and the others are background to it. */
const BY_PRECEDENCE = [
  'vessels partners',
  'events get',
  'tracks analyze',
  'tracks get',
  'events aggregate',
  'events search',
  'vessels positions',
  'vessels get',
  'vessels search',
];

/** The one result whose table and map an answer has room for. Of equals, the last is the most refined. */
export function featuredOf(results: readonly Result[]): Result | undefined {
  const identified = results
    .filter(({ summary }) => summary.command === 'vessels get')
    .map(({ summary }) => vesselOf(summary));
  const rank = (result: Result) => {
    const { summary } = result;
    // Beside a vessel's identity, its own events say the most: they take in its meetings too.
    if (summary.command === 'events search' && summary.count > 0 && identified.includes(vesselOf(summary))) return -1;
    // Near a point, who is there now comes before what has happened there.
    if (summary.command === 'vessels positions' && summary.count > 0 && summary.area?.centre) return -1;
    const place = BY_PRECEDENCE.indexOf(result.summary.command);
    if (place < 0) return isDataQuery(result) ? 2 * BY_PRECEDENCE.length : 3 * BY_PRECEDENCE.length;
    return result.summary.count > 0 ? place : BY_PRECEDENCE.length + place;
  };
  return results.toReversed().sort((a, b) => rank(a) - rank(b))[0];
}

/** The MMSIs that a result is about, as one text. Empty when it is about no vessel in particular. */
export function vesselOf({ filters, figures }: Summary): string {
  return [filters?.mmsi ?? figures.mmsi]
    .flat()
    .filter((mmsi) => typeof mmsi === 'string')
    .join();
}
