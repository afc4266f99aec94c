import { coverageSchema } from '../../../skylight/frames/figures.ts';
import { coverageLines } from '../coverage.ts';
import { describing, scopeOf } from './finding.ts';

export const describeCoverage = describing(coverageSchema, (coverage, summary, reader) => {
  const [status, ...sensors] = coverageLines(coverage, reader, summary.filters);
  const scope = scopeOf(summary, reader);
  return {
    lead: [...(scope ? [{ text: `${scope}: ` }] : []), { text: status, style: 'bold' }],
    listing: sensors.length > 0 ? [{ type: 'list', items: sensors.map((text) => [{ text }]) }] : [],
  };
});
