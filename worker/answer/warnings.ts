import { asGrounds, type Block, warning } from '../../core/answer.ts';
import { type Phrase, say } from '../../core/language.ts';
import { coverageSchema } from '../../skylight/frames/figures.ts';
import type { Summary } from '../../skylight/result.ts';
import { coverageLines, searchedImages } from './coverage.ts';
import { failureBlocks, subjectOf } from './failures.ts';
import { areaLabel } from './format-area.ts';
import { capitalise } from './format-text.ts';
import type { Reader } from './reader.ts';
import type { Failed, Result } from './standing.ts';

const PHRASES = {
  unmeasured: {
    en: '{count} {count|record has|records have} no known length, and {count|was|were} left out by the filter on length. Night lights never give one.',
    es: '{count} {count|registro no tiene|registros no tienen} eslora conocida y el filtro de eslora {count|lo|los} excluyó. Las luces nocturnas nunca la dan.',
    fr: "{count} {count|enregistrement n'a|enregistrements n'ont} pas de longueur connue ; le filtre de longueur {count|l'a écarté|les a écartés}. Les lumières nocturnes n'en donnent jamais.",
    pt: '{count} {count|registro não tem|registros não têm} comprimento conhecido e o filtro de comprimento {count|o|os} excluiu. As luzes noturnas nunca o indicam.',
    id: '{count} catatan tidak diketahui panjangnya dan tersaring oleh filter panjang. Cahaya malam tidak pernah memberi panjang.',
  },
  partial: {
    en: 'Incomplete: {subject}. Some records could not be fetched, so counts are minimums.',
    es: 'Incompleto: {subject}. No se pudieron obtener algunos registros, así que las cifras son mínimos.',
    fr: "Incomplet : {subject}. Des données n'ont pas pu être récupérées ; les nombres sont donc des minimums.",
    pt: 'Incompleto: {subject}. Não foi possível obter alguns registros, portanto os números são mínimos.',
    id: 'Tidak lengkap: {subject}. Sebagian catatan tidak dapat diambil, sehingga angkanya adalah jumlah minimum.',
  },
  notSetUp: {
    en: 'Coverage unknown: entry and speed events exist only where your Skylight account has set them up, so a lack of them shows nothing.',
    es: 'Cobertura desconocida: los eventos de entrada y velocidad solo existen donde su cuenta de Skylight los configuró; su ausencia no demuestra nada.',
    fr: "Couverture inconnue : les événements d'entrée et de vitesse n'existent que là où votre compte Skylight les a configurés ; leur absence ne prouve rien.",
    pt: 'Cobertura desconhecida: eventos de entrada e velocidade só existem onde a sua conta do Skylight os configurou; a falta deles não prova nada.',
    id: 'Cakupan tidak diketahui: kejadian masuk area dan kecepatan hanya ada jika diatur di akun Skylight Anda, sehingga ketiadaannya tidak membuktikan apa pun.',
  },
} satisfies Record<string, Phrase>;

export const NOT_SET_UP: Phrase = PHRASES.notSetUp;

type Asked = Pick<Result, 'args' | 'summary'>;

/** What goes above the answer, whatever the prose says: failed queries, partial results, and missing coverage. */
export function warningsOf({ results, failures }: { results: Asked[]; failures: Failed[] }, reader: Reader): Block[] {
  const { language } = reader;
  const partial = results.filter(({ summary }) => !summary.complete).map(({ args }) => subjectOf(args, language));
  const areas = new Set(results.flatMap(({ summary }) => (summary.area ? areaLabel(summary.area, language) : [])));
  const isOneOfSeveral = areas.size > 1 || results.filter(({ summary }) => searchedImages(summary)).length > 1;
  const texts = [
    ...(partial.length > 0 ? [say(PHRASES.partial, language, { subject: [...new Set(partial)].join('; ') })] : []),
    ...results.flatMap(({ args, summary }) => {
      const which = isOneOfSeveral ? `${subjectOf(args, language)}: ` : '';
      return blindSpots(summary, reader).map((text) => capitalise(which + text));
    }),
  ];
  return [...failureBlocks(failures, language), ...[...new Set(texts)].map((text) => warning(text))].map(asGrounds);
}

function blindSpots({ notes, figures, filters }: Summary, reader: Reader): string[] {
  const unknown = notes.filter(({ code }) => code === 'coverage_unknown').map(({ subject }) => subject);
  const isAccountEvent = (subject: unknown) => subject === 'entry' || subject === 'speed';
  const noted = notes.some(({ code }) => code === 'no_coverage')
    ? 'did_not_look'
    : unknown.every(isAccountEvent)
      ? undefined
      : 'unknown';
  const status = noted ?? coverageSchema.safeParse(figures.coverage).data?.status ?? 'looked';
  return [
    ...(status === 'looked' ? [] : coverageLines({ status, sensors: [] }, reader, filters)),
    ...notes.flatMap(({ code, count }) =>
      code === 'unknown_length' ? say(PHRASES.unmeasured, reader.language, { count: Number(count) }) : [],
    ),
    ...(unknown.some(isAccountEvent) ? [say(PHRASES.notSetUp, reader.language)] : []),
  ];
}
