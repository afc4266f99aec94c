import { type Button, note, notice, warning } from '../../core/answer.ts';
import { type Language, type Phrase, say } from '../../core/language.ts';
import { composeAnswer } from '../answer/compose.ts';
import { featuredOf } from '../answer/featured.ts';
import type { Recalled } from '../answer/recalled.ts';
import { standingOf } from '../answer/standing.ts';
import type { ToolRun } from '../answer/tool-run.ts';
import { PHRASES } from './phrases.ts';
import type { Response, Turn } from './turn.ts';

/** The answer that the turn's tool runs make, led by the model's prose if it has passed the check. */
export function answerFromRuns(
  { workbench, language, timeZone, now }: Turn,
  prose?: string,
  recalled?: Recalled,
): Response {
  return { answer: composeAnswer({ runs: workbench.runs, prose, recalled, language, timeZone, now }), recalled };
}

/** The code-written summary of whatever has been found, under a warning that says why there is no more. */
export function withoutProse(turn: Turn, reason: string): Response {
  const found = turn.workbench.runs.some((run) => run.tool === 'skylight' && run.outcome.type !== 'help');
  const response = found ? answerFromRuns(turn) : undefined;
  const blocks = response?.answer.blocks ?? [note(say(PHRASES.nothingChecked, turn.language))];
  const answer = { language: turn.language, buttons: [], byModel: false, ...response?.answer };
  return { ...response, answer: { ...answer, blocks: [warning(reason), ...blocks] } };
}

/** A passing remark that names no question, area or vessel. */
export function remark(
  { language }: Pick<Turn, 'language'>,
  phrase: Phrase,
  values?: Parameters<typeof say>[2],
): Response {
  return { answer: notice(language, say(phrase, language, values)), readers: 'anyone', passing: true };
}

/** The run whose records an export should hold: the one that the answer's table shows, unless that is a look-up of names. */
export function exportableRun(runs: ToolRun[]): { file: string; stored: string } | undefined {
  // A brief keeps only its news, and none of the runs beside it.
  const found = standingOf(runs).results.filter(
    ({ run, summary }) => run.stored && /^(events|vessels|tracks|frames) /.test(summary.command),
  );
  const featured = featuredOf(found);
  return featured?.run.stored ? { file: featured.summary.file, stored: featured.run.stored } : undefined;
}

export function buttonsFor(runs: ToolRun[], byModel: boolean, language: Language): Button[] {
  const exports = exportableRun(runs) ? ['csv', 'kml'] : [];
  const button = (action: Button['action'], phrase: Phrase): Button => ({ action, label: say(phrase, language) });
  return [
    ...exports.map((value): Button => ({ action: 'export', label: value.toUpperCase(), value })),
    ...(runs.length > 0 || byModel
      ? [
          button('explain', PHRASES.explainButton),
          button('helpful', PHRASES.helpfulButton),
          button('unhelpful', PHRASES.unhelpfulButton),
        ]
      : []),
  ];
}
