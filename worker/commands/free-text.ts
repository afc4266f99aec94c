import { note, paragraph, warning } from '../../core/answer.ts';
import { type Phrase, say } from '../../core/language.ts';
import { badInput } from '../../skylight/errors.ts';
import { detectLanguage } from '../answer/language.ts';
import { consultModel, type Shortfall } from '../sessions/consult.ts';
import { isOverBudget } from '../sessions/limits.ts';
import { PHRASES as SESSION_PHRASES } from '../sessions/phrases.ts';
import { withoutProse } from '../sessions/report.ts';
import type { Session } from '../sessions/session.ts';
import { hasModel, type Response, type Turn } from '../sessions/turn.ts';
import { tidy } from './command.ts';
import { DESCRIPTIONS, matchCommand } from './grammar.ts';
import { helpAnswer } from './help.ts';
import { type LooseSearch, searchIfPlain, searchLoosely } from './search.ts';

const WHY: Record<Shortfall | 'no_model' | 'over_budget', Phrase> = {
  no_model: {
    en: 'No model is configured.',
    es: 'No hay un modelo configurado.',
    fr: "Aucun modèle n'est configuré.",
    pt: 'Não há um modelo configurado.',
    id: 'Tidak ada model yang dikonfigurasi.',
  },
  model_failed: {
    en: 'The model is unavailable.',
    es: 'El modelo no está disponible.',
    fr: 'Le modèle est indisponible.',
    pt: 'O modelo está indisponível.',
    id: 'Model tidak tersedia.',
  },
  over_budget: {
    en: "Today's allowance for the model is used up; it renews at 00:00 UTC.",
    es: 'Se agotó la cuota de hoy del modelo; se renueva a las 00:00 UTC.',
    fr: 'Le quota du jour pour le modèle est épuisé ; il se renouvelle à 00:00 UTC.',
    pt: 'A quota de hoje do modelo esgotou-se; renova-se às 00:00 UTC.',
    id: 'Jatah model hari ini sudah habis; diperbarui pukul 00:00 UTC.',
  },
  declined: {
    en: 'The model declined to answer this.',
    es: 'El modelo se negó a responder.',
    fr: 'Le modèle a refusé de répondre.',
    pt: 'O modelo recusou-se a responder.',
    id: 'Model menolak menjawab ini.',
  },
  cut_short: {
    en: "The model's answer was cut short, so it is not shown. Try a narrower question.",
    es: 'La respuesta del modelo quedó cortada y no se muestra. Pruebe con una pregunta más acotada.',
    fr: "La réponse du modèle a été coupée et n'est pas affichée. Essayez une question plus précise.",
    pt: 'A resposta do modelo foi cortada e não é mostrada. Tente uma pergunta mais restrita.',
    id: 'Jawaban model terpotong sehingga tidak ditampilkan. Coba pertanyaan yang lebih sempit.',
  },
  over_limit: {
    en: 'This question needed more steps than I may take, so I could not check everything. Ask it in parts.',
    es: 'Esta pregunta requería más pasos de los permitidos y no pude comprobarlo todo. Hágala por partes.',
    fr: "Cette question demandait plus d'étapes que permis ; je n'ai pas pu tout vérifier. Posez-la en plusieurs fois.",
    pt: 'Esta pergunta exigia mais passos do que os permitidos e não consegui verificar tudo. Faça-a por partes.',
    id: 'Pertanyaan ini butuh lebih banyak langkah daripada yang diizinkan, jadi tidak semuanya diperiksa. Tanyakan per bagian.',
  },
  context_full: {
    en: 'This question is too large for the model. Ask it in parts.',
    es: 'Esta pregunta es demasiado grande para el modelo. Hágala por partes.',
    fr: 'Cette question est trop volumineuse pour le modèle. Posez-la en plusieurs fois.',
    pt: 'Esta pergunta é demasiado grande para o modelo. Faça-a por partes.',
    id: 'Pertanyaan ini terlalu besar untuk model. Tanyakan per bagian.',
  },
};

const PHRASES = {
  didNotLook: {
    en: 'The model answered without looking, so its words are not shown.',
    es: 'El modelo respondió sin consultar, por lo que su texto no se muestra.',
    fr: "Le modèle a répondu sans rien consulter ; son texte n'est donc pas affiché.",
    pt: 'O modelo respondeu sem consultar, por isso o seu texto não é mostrado.',
    id: 'Model menjawab tanpa memeriksa, sehingga teksnya tidak ditampilkan.',
  },
  readAs: {
    en: 'I read your message as the command "{command}".',
    es: 'Interpreté su mensaje como el comando "{command}".',
    fr: "J'ai lu votre message comme la commande « {command} ».",
    pt: 'Interpretei a sua mensagem como o comando "{command}".',
    id: 'Saya membaca pesan Anda sebagai perintah "{command}".',
  },
  notACommand: {
    en: 'I could not read your message as a command, so I checked nothing.',
    es: 'No pude interpretar su mensaje como un comando, así que no comprobé nada.',
    fr: "Je n'ai pas pu lire votre message comme une commande ; je n'ai donc rien vérifié.",
    pt: 'Não consegui interpretar a sua mensagem como um comando, por isso nada verifiquei.',
    id: 'Saya tidak dapat membaca pesan Anda sebagai perintah, jadi tidak ada yang diperiksa.',
  },
  proposed: {
    en: 'Proposed, and not yet done: {preview}',
    es: 'Propuesto, aún sin aplicar: {preview}',
    fr: 'Proposé, pas encore appliqué : {preview}',
    pt: 'Proposto, ainda não aplicado: {preview}',
    id: 'Diusulkan, belum diterapkan: {preview}',
  },
  confirm: { en: 'Confirm', es: 'Confirmar', fr: 'Confirmer', pt: 'Confirmar', id: 'Konfirmasi' },
} satisfies Record<string, Phrase>;

/** The agent may propose one command. Code reads it back, and only the asker's click runs it. */
async function askAgent(turn: Turn, text: string): Promise<Response | Shortfall> {
  const previews: string[] = [];
  let proposal: string | undefined;
  async function propose(command: string): Promise<string> {
    const preview = await matchCommand(tidy(command), turn)?.preview?.(turn);
    if (preview === undefined)
      throw badInput('not_proposable', 'Only "digest add", "alert add" and "watch add" can be proposed.');
    proposal = tidy(command);
    previews.push(preview);
    return `The person will see this with a confirm button, in place of any earlier proposal: ${preview}`;
  }
  const response = await consultModel(turn, text, propose, previews);
  const preview = previews.at(-1);
  if (typeof response === 'string' || preview === undefined) return response;
  const { answer } = response;
  const blocks = [...answer.blocks, paragraph(say(PHRASES.proposed, turn.language, { preview }))];
  const buttons = [{ action: 'confirm' as const, label: say(PHRASES.confirm, turn.language) }];
  return { ...response, proposal, answer: { ...answer, blocks, buttons } };
}

function readAsCommand({ language }: Turn, { response, command }: LooseSearch, why: string): Response {
  const blocks = [...response.answer.blocks, note(`${why} ${say(PHRASES.readAs, language, { command })}`)];
  return { ...response, answer: { ...response.answer, blocks } };
}

async function answerWithoutModel(turn: Turn, text: string, why: string): Promise<Response> {
  const { language } = turn;
  const found = await searchLoosely(turn, text);
  if (!found) {
    const unread = warning(why, say(PHRASES.notACommand, language));
    return { answer: helpAnswer(DESCRIPTIONS, language, [unread]), readers: 'anyone', passing: true };
  }
  return readAsCommand(turn, found, why);
}

/** Words that rest on no query give way to the search that was plainly asked for. Any that are shown say so first. */
async function withoutFalseComfort(
  turn: Turn,
  text: string,
  response: Response,
  transcript: Session['transcript'],
): Promise<Response> {
  const { language } = turn;
  const found = await searchIfPlain(turn, text);
  if (found) {
    turn.session.transcript = transcript;
    return { ...readAsCommand(turn, found, say(PHRASES.didNotLook, language)), grounding: 'dropped' };
  }
  if (!response.answer.byModel) return response;
  const blocks = [warning(say(SESSION_PHRASES.nothingChecked, language)), ...response.answer.blocks];
  return { ...response, answer: { ...response.answer, blocks } };
}

export async function answerFreeText(turn: Turn, text: string): Promise<Response> {
  turn.session.language = detectLanguage(text) ?? turn.session.language;
  turn.language = turn.session.language ?? turn.language;
  const why = (reason: keyof typeof WHY): string => say(WHY[reason], turn.language);
  if (!hasModel(turn)) return answerWithoutModel(turn, text, why('no_model'));
  if (await isOverBudget(turn)) return answerWithoutModel(turn, text, why('over_budget'));
  const { transcript } = turn.session;
  const response = await askAgent(turn, text);
  if (typeof response !== 'string') {
    return response.isUnfounded ? withoutFalseComfort(turn, text, response, transcript) : response;
  }
  const isUntouched = response === 'model_failed' && turn.workbench.runs.length === 0;
  return isUntouched ? answerWithoutModel(turn, text, why(response)) : withoutProse(turn, why(response));
}
