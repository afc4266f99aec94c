import { type Answer, type Block, notice, paragraph } from '../../core/answer.ts';
import { type Language, type Phrase, say } from '../../core/language.ts';
import type { Command } from './command.ts';

export const HELP: Pick<Command, 'usage' | 'summary'> = {
  usage: 'help',
  summary: { en: 'This list.', es: 'Esta lista.', fr: 'Cette liste.', pt: 'Esta lista.', id: 'Daftar ini.' },
};

const WELCOME: Phrase = {
  en: 'I answer questions about activity at sea from Skylight. Try "fishing panama last month", or one of these:',
  es: 'Respondo preguntas sobre la actividad en el mar con datos de Skylight. Pruebe "fishing panamá el mes pasado" o uno de estos:',
  fr: "Je réponds aux questions sur l'activité en mer à partir de Skylight. Essayez « fishing panama le mois dernier » ou l'une de ces commandes :",
  pt: 'Respondo a perguntas sobre a atividade no mar com dados do Skylight. Experimente "fishing panamá mês passado" ou um destes:',
  id: 'Saya menjawab pertanyaan tentang aktivitas di laut dari Skylight. Coba "fishing panama bulan lalu", atau salah satu ini:',
};

export function helpAnswer(
  commands: Pick<Command, 'usage' | 'summary'>[],
  language: Language,
  lead: Block[] = [],
): Answer {
  const items = commands.map(({ usage, summary }) => [
    { text: usage, style: 'code' as const },
    { text: ` – ${say(summary, language)}` },
  ]);
  return { ...notice(language), blocks: [...lead, paragraph(say(WELCOME, language)), { type: 'list', items }] };
}
