import { type Answer, asGrounds, type Block, note, warning } from '../../core/answer.ts';
import { type Phrase, say } from '../../core/language.ts';
import { evidenceNotes } from './evidence.ts';
import { featuredOf } from './featured.ts';
import { describe } from './findings/describe.ts';
import { oneLine } from './findings/finding.ts';
import { proseBlocks } from './prose.ts';
import type { Reader } from './reader.ts';
import { NOTHING_RECALLED, type Recalled } from './recalled.ts';
import { isDataQuery, type Result, type Standing, standingOf } from './standing.ts';
import type { ToolRun } from './tool-run.ts';
import { warningsOf } from './warnings.ts';

const MOST_FINDINGS = 5;
const PHRASES = {
  computed: {
    en: "Some figures were computed by the assistant's own script from these results.",
    es: 'Algunas cifras se calcularon con un script del asistente a partir de estos resultados.',
    fr: "Certains chiffres ont été calculés par un script de l'assistant à partir de ces résultats.",
    pt: 'Alguns números foram calculados por um script do assistente a partir destes resultados.',
    id: 'Sebagian angka dihitung dengan skrip asisten dari hasil ini.',
  },
  more: {
    en: '{n} more {n|result is|results are} not shown.',
    es: '{n|No se muestra|No se muestran} {n} {n|resultado|resultados} más.',
    fr: "{n} {n|autre résultat n'est pas affiché|autres résultats ne sont pas affichés}.",
    pt: 'Mais {n} {n|resultado não é mostrado|resultados não são mostrados}.',
    id: '{n} hasil lainnya tidak ditampilkan.',
  },
  nothing: {
    en: 'Nothing was looked up, so there is no answer. Try asking in other words.',
    es: 'No se consultó nada, así que no hay respuesta. Pruebe a preguntar con otras palabras.',
    fr: "Rien n'a été consulté, il n'y a donc pas de réponse. Essayez de reformuler.",
    pt: 'Nada foi consultado, portanto não há resposta. Tente perguntar com outras palavras.',
    id: 'Tidak ada yang dicari, sehingga tidak ada jawaban. Coba tanyakan dengan kata lain.',
  },
} satisfies Record<string, Phrase>;

export interface Composition extends Reader {
  runs: readonly ToolRun[];
  /** The model's Markdown, already checked against the runs. Without it, code writes the finding. */
  prose?: string;
  /** What the prose rests on besides `runs`. */
  recalled?: Recalled;
}

/** Warnings, then the finding, one table and the small print. */
export function composeAnswer({ runs, prose, recalled = NOTHING_RECALLED, ...reader }: Composition): Answer {
  const { language } = reader;
  const own = standingOf(runs);
  const { results, failures } = own;
  const answer = (blocks: Block[], byModel = false): Answer => ({ language, blocks, buttons: [], byModel });
  const evidenceOf = (standing: Standing): Block[] =>
    evidenceNotes(
      standing.results.map(({ summary }) => summary),
      reader,
    );

  // A boundary that was looked up on the way to a query is no finding, and no excuse for a query that failed.
  const asked = [...results, ...failures].some(isDataQuery) ? results.filter(isDataQuery) : results;
  if (asked.length === 0 && failures.length > 0) return answer(warningsOf(own, reader));

  const written = proseBlocks(prose ?? '');
  if (written.length === 0) return answer([...warningsOf(own, reader), ...findings(asked, reader), ...evidenceOf(own)]);

  const standings = [...recalled.turns.map(standingOf), own];
  const basis = {
    results: standings.flatMap((each) => each.results),
    failures: standings.flatMap((each) => each.failures),
  };
  const isComputed = [...recalled.turns.flat(), ...runs].some(({ tool }) => tool === 'compute');
  const blocks = [
    ...recalled.posted.filter(({ type }) => type !== 'note'),
    ...warningsOf(basis, reader),
    ...written,
    ...listingUnderProse(asked, reader),
    ...(isComputed ? [asGrounds(note(say(PHRASES.computed, language)))] : []),
    ...recalled.posted.filter(({ type }) => type === 'note'),
    ...evidenceOf(basis),
  ];
  return answer(blocks, true);
}

function findings(results: Result[], reader: Reader): Block[] {
  const featured = featuredOf(results);
  if (!featured) return [warning(say(PHRASES.nothing, reader.language))];
  const others = results.filter((result) => result !== featured);
  const { lead, details = [], listing = [] } = describe(featured, reader);
  const items = others.slice(0, MOST_FINDINGS - 1).map((result) => oneLine(describe(result, reader)));
  const n = others.length - items.length;
  return [
    { type: 'paragraph', line: lead },
    ...(others.length === 0 ? details : []),
    ...listing,
    ...items.map((line): Block => ({ type: 'paragraph', line })),
    ...(n > 0 ? [note(say(PHRASES.more, reader.language, { n }))] : []),
  ];
}

/** Code's own finding stands under the prose, so that the table says what it lists, and a zero is worded by code too. */
function listingUnderProse(results: Result[], reader: Reader): Block[] {
  const featured = featuredOf(results);
  if (!featured) return [];
  const { lead, listing = [] } = describe(featured, reader);
  return isDataQuery(featured) ? [{ type: 'note', line: lead }, ...listing] : listing;
}
