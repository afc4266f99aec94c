import { type Phrase, say } from '../../../core/language.ts';
import { subjectOf } from '../failures.ts';
import type { Reader } from '../reader.ts';
import type { Result } from '../standing.ts';
import { describeAggregate } from './aggregate.ts';
import { describeEvents, describeLookup } from './events.ts';
import { describeExport, describeLink } from './exports.ts';
import { type Describe, type Finding, lead } from './finding.ts';
import { describeCoverage } from './frames.ts';
import { describeCandidates, describeVessel } from './identity.ts';
import { describePartners } from './partners.ts';
import { describeAreas, describeBoundaries, describeDistance, describePosition, describeWaters } from './places.ts';
import { describePositions } from './positions.ts';
import { describeAnalysis, describeTrack } from './tracks.ts';

/** By command, or by resource where its operations are alike. */
const DESCRIBERS = new Map<string, Describe>([
  ['events search', describeEvents],
  ['events get', describeLookup],
  ['events aggregate', describeAggregate],
  ['frames search', describeCoverage],
  ['frames coverage', describeCoverage],
  ['vessels get', describeVessel],
  ['vessels search', describeCandidates],
  ['vessels positions', describePositions],
  ['vessels partners', describePartners],
  ['tracks get', describeTrack],
  ['tracks analyze', describeAnalysis],
  ['regions at', describeWaters],
  ['regions search', describeAreas],
  ['regions get', describeBoundaries],
  ['export', describeExport],
  ['links', describeLink],
  ['geo position', describePosition],
  ['geo distance', describeDistance],
]);

const UNREADABLE: Phrase = {
  en: 'the result could not be summarised',
  es: 'no se pudo resumir el resultado',
  fr: "le résultat n'a pas pu être résumé",
  pt: 'não foi possível resumir o resultado',
  id: 'hasilnya tidak dapat diringkas',
};

export function describe({ args, summary }: Result, reader: Reader): Finding {
  const describer = DESCRIBERS.get(summary.command) ?? DESCRIBERS.get(summary.command.replace(/ .*/, ''));
  const finding = describer?.(summary, reader);
  return finding ?? { lead: lead(subjectOf(args, reader.language), say(UNREADABLE, reader.language)) };
}
