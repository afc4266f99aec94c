import { type Answer, type Block, warning } from '../../core/answer.ts';
import { evidenceNotes } from './evidence.ts';
import { failureCause } from './failures.ts';
import { featuredOf } from './featured.ts';
import { describe } from './findings/describe.ts';
import { type Finding, oneLine } from './findings/finding.ts';
import { capitalise } from './format-text.ts';
import type { Reader } from './reader.ts';
import { type Result, standingOf } from './standing.ts';
import type { ToolRun } from './tool-run.ts';
import { warningsOf } from './warnings.ts';

const LOOK_BACK = ['--when', 'last 30d'];

/** The commands behind a vessel's dossier. None needs another's result. */
export function dossierCommands(mmsi: string): string[][] {
  return [
    ['vessels', 'get', mmsi],
    ['events', 'search', '--mmsi', mmsi, '--type', 'fishing,rendezvous,dark-rendezvous', ...LOOK_BACK],
    ['vessels', 'partners', mmsi, ...LOOK_BACK],
    ['tracks', 'analyze', mmsi, ...LOOK_BACK],
  ];
}

/** One screen on one vessel. A part that could not be checked is named at the top, and the others are still given. */
export function composeDossier({ runs, ...reader }: Reader & { runs: readonly ToolRun[] }): Answer {
  const { language } = reader;
  const answer = (blocks: Block[]): Answer => ({ language, blocks, buttons: [], byModel: false });
  const standing = standingOf(runs);
  const { results, failures } = standing;
  const misspelt = failures.find(({ failure }) => failure.code === 'not_an_mmsi');
  if (misspelt) return answer([warning(failureCause(misspelt.failure, language))]);

  const [identity, events, partners, track] = dossierCommands('').map(([resource, operation]) =>
    results.find(({ summary }) => summary.command === `${resource} ${operation}`),
  );
  const featured = featuredOf(results);
  const section = (result: Result | undefined): Block[] => {
    if (!result) return [];
    const whole = describe(result, reader);
    if (result === identity) return [{ type: 'paragraph', line: whole.lead }, ...(whole.details ?? [])];
    const finding = identity ? withoutSubject(whole) : whole;
    if (result !== featured) return [{ type: 'paragraph', line: oneLine(finding) }];
    return [{ type: 'paragraph', line: finding.lead }, ...(finding.listing ?? [])];
  };
  const eventsSayAll = events?.summary.complete && partners?.summary.figures.meetings === 0;
  const summaries = results.map(({ summary }) => summary);
  return answer([
    ...warningsOf(standing, reader),
    ...section(identity),
    ...section(events),
    ...(eventsSayAll ? [] : section(partners)),
    ...section(track),
    ...evidenceNotes(summaries, reader),
  ]);
}

/** The dossier's first line has named the vessel. */
function withoutSubject(finding: Finding): Finding {
  const [first, ...rest] = finding.lead.slice(finding.lead.findIndex(({ style }) => style === 'bold'));
  return first ? { ...finding, lead: [{ ...first, text: capitalise(first.text) }, ...rest] } : finding;
}
