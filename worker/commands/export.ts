import type { Phrase } from '../../core/language.ts';
import { EXPORT_FORMATS } from '../../skylight/exports/figures.ts';
import { type Exchange, threadIds, visibleExchanges } from '../sessions/exchanges.ts';
import { answerFromRuns, exportableRun, remark } from '../sessions/report.ts';
import type { Response, Turn } from '../sessions/turn.ts';
import { after, type Command, defineCommand } from './command.ts';

const PHRASES = {
  summary: {
    en: 'The whole of your last result in this thread, as a file.',
    es: 'Todo su último resultado en este hilo, como archivo.',
    fr: 'Tout votre dernier résultat dans ce fil, sous forme de fichier.',
    pt: 'Todo o seu último resultado nesta conversa, em ficheiro.',
    id: 'Seluruh hasil terakhir Anda di utas ini, sebagai berkas.',
  },
  nothing: {
    en: 'You have no result here to export. Ask a question, then send "export csv" in its thread or use its buttons.',
    es: 'No tiene aquí ningún resultado que exportar. Haga una pregunta y envíe "export csv" en su hilo, o use sus botones.',
    fr: "Vous n'avez ici aucun résultat à exporter. Posez une question, puis envoyez « export csv » dans son fil ou utilisez ses boutons.",
    pt: 'Não tem aqui nenhum resultado para exportar. Faça uma pergunta e envie "export csv" nessa conversa, ou use os botões.',
    id: 'Tidak ada hasil Anda di sini untuk diekspor. Ajukan pertanyaan, lalu kirim "export csv" di utasnya atau gunakan tombolnya.',
  },
} satisfies Record<string, Phrase>;

/** `exchange` must be the asker's own. */
export async function exportExchange(turn: Turn, exchange: Exchange | undefined, formats: string[]): Promise<Response> {
  const result = exchange && exportableRun(exchange.runs);
  if (!exchange || !result) return remark(turn, PHRASES.nothing);
  turn.workbench.adopt(result.file, result.stored);
  await turn.workbench.run(formats.map((format) => ['export', format, result.file]));
  // An export is as private as the answer that it comes from.
  turn.session.private ||= !exchange.shared;
  return answerFromRuns(turn);
}

export const exportCommand: Command = defineCommand({
  usage: `export ${EXPORT_FORMATS.join('|')}`,
  summary: PHRASES.summary,
  access: 'signed-in',
  parse(text) {
    const rest = after('export(?: as| to)?')(text.toLowerCase());
    const formats = rest?.split(/[\s,+&.]+/).filter((word) => word !== '' && word !== 'and');
    if (!formats?.every((format) => EXPORT_FORMATS.some((known) => known === format))) return undefined;
    return formats.length > 0 ? [...new Set(formats)] : ['csv'];
  },
  async run(formats, turn) {
    const { backbone } = turn.services;
    const exchanges = await visibleExchanges(backbone, await threadIds(backbone, turn.request.threadKey), turn.user);
    return exportExchange(
      turn,
      exchanges.findLast(({ runs }) => exportableRun(runs)),
      formats,
    );
  },
});
