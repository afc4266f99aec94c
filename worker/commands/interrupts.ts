import type { Claim } from '../../core/lanes.ts';
import type { Phrase } from '../../core/language.ts';
import { type Request, sessionOf, userOf } from '../../core/request.ts';
import { type Interrupt, interruptOf } from '../../core/urgency.ts';
import { detectLanguage } from '../answer/language.ts';
import { pauseOwnedBy } from '../briefs/subscriptions.ts';
import { loadChannel } from '../channels/channel.ts';
import type { Services } from '../services.ts';
import { concludeWithRemark } from '../sessions/conclude.ts';
import { pointToRescue } from '../sessions/distress.ts';
import { threadIds } from '../sessions/exchanges.ts';
import { EVERYTHING } from '../sessions/halts.ts';

/** These three are recognised before the queue, by `interruptOf`, so the grammar has only their descriptions. */
export const INTERRUPTS: Record<Interrupt, { summary: Phrase; done: Phrase }> = {
  stop: {
    summary: {
      en: 'End your question in this thread; elsewhere, all your questions in progress.',
      es: 'Detiene su pregunta en este hilo; fuera de él, todas las que estén en curso.',
      fr: 'Arrête votre question dans ce fil ; ailleurs, toutes vos questions en cours.',
      pt: 'Interrompe a sua pergunta nesta conversa; fora dela, todas as que estiverem em curso.',
      id: 'Menghentikan pertanyaan Anda di utas ini; di luar utas, semua yang sedang berjalan.',
    },
    done: {
      en: 'Stopping. This ends only questions that you asked.',
      es: 'Deteniendo. Solo se detienen las preguntas que hizo usted.',
      fr: 'Arrêt en cours. Seules vos propres questions sont concernées.',
      pt: 'A interromper. Só são interrompidas as perguntas que fez.',
      id: 'Menghentikan. Ini hanya mengakhiri pertanyaan yang Anda ajukan.',
    },
  },
  logout: {
    summary: {
      en: 'Remove your Skylight credentials.',
      es: 'Elimina sus credenciales de Skylight.',
      fr: 'Supprime vos identifiants Skylight.',
      pt: 'Remove as suas credenciais do Skylight.',
      id: 'Menghapus kredensial Skylight Anda.',
    },
    done: {
      en: 'You are signed out, and your Skylight credentials are removed.',
      es: 'Cerró la sesión y sus credenciales de Skylight se eliminaron.',
      fr: 'Vous êtes déconnecté et vos identifiants Skylight sont supprimés.',
      pt: 'Terminou a sessão e as suas credenciais do Skylight foram removidas.',
      id: 'Anda sudah keluar, dan kredensial Skylight Anda telah dihapus.',
    },
  },
  forget: {
    summary: {
      en: 'Erase your history, results, credentials and download links, and pause your digests and alerts.',
      es: 'Borra su historial, resultados, credenciales y enlaces de descarga, y pausa sus resúmenes y alertas.',
      fr: 'Efface votre historique, vos résultats, identifiants et liens de téléchargement, et suspend vos synthèses et alertes.',
      pt: 'Apaga o seu histórico, resultados, credenciais e ligações de transferência, e suspende os seus resumos e alertas.',
      id: 'Menghapus riwayat, hasil, kredensial, dan tautan unduhan Anda, serta menjeda ringkasan dan peringatan Anda.',
    },
    done: {
      en: 'Your history, results, credentials and download links are erased, and your digests and alerts are paused. Audit records remain, as do messages already posted.',
      es: 'Se borraron su historial, resultados, credenciales y enlaces de descarga, y se pausaron sus resúmenes y alertas. Se conservan los registros de auditoría y los mensajes ya publicados.',
      fr: "Votre historique, vos résultats, identifiants et liens de téléchargement sont effacés, et vos synthèses et alertes suspendues. Les journaux d'audit et les messages déjà publiés sont conservés.",
      pt: 'O seu histórico, resultados, credenciais e ligações de transferência foram apagados, e os seus resumos e alertas suspensos. Mantêm-se os registos de auditoria e as mensagens já publicadas.',
      id: 'Riwayat, hasil, kredensial, dan tautan unduhan Anda telah dihapus, dan ringkasan serta peringatan Anda dijeda. Catatan audit dan pesan yang sudah terkirim tetap ada.',
    },
  },
};

async function scopeOfStop({ backbone }: Services, request: Request): Promise<string> {
  if (request.content.type === 'click') return request.content.reply;
  const session = sessionOf(request);
  const isInThread =
    (await backbone.requests.holds(session)) || (await threadIds(backbone, request.threadKey)).length > 0;
  return isInThread ? session : EVERYTHING;
}

/** Handles the urgent queue, on which nothing needs a sandbox, a sign-in or a place under the rate limits. */
export async function handleUrgent(services: Services, request: Request, claim: Claim): Promise<void> {
  const { backbone, halts, accounts } = services;
  const { address, person, content } = request;
  const language = (await loadChannel(backbone, address)).language ?? request.language ?? 'en';
  const interrupt = interruptOf(request);
  if (!interrupt) {
    return pointToRescue(backbone, request, (content.type === 'text' && detectLanguage(content.text)) || language);
  }
  if (interrupt === 'forget') await halts.forget(request);
  else await halts.halt(request, interrupt === 'stop' ? await scopeOfStop(services, request) : EVERYTHING);
  if (interrupt === 'forget') await pauseOwnedBy(services, userOf(person));
  if (interrupt !== 'stop') await accounts.unlink(userOf(person));
  if (interrupt === 'forget') await backbone.store.eraseOwnedBy(userOf(person));
  await concludeWithRemark(services, request, claim, {
    question: interrupt,
    phrase: INTERRUPTS[interrupt].done,
    language,
  });
}
