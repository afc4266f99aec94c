import type { HomeView } from '@slack/types';
import { type Answer, note, notice } from '../../core/answer.ts';
import { type Language, type Phrase, say } from '../../core/language.ts';
import { EXAMPLES } from '../examples.ts';
import { renderSlack } from './blocks.ts';

const HOME = {
  about: {
    en: "I answer questions about activity at sea from Skylight's data. Write to me in the Messages tab, mention me in a channel, or use /shippy.",
    es: 'Respondo preguntas sobre la actividad en el mar con datos de Skylight. Escríbame en la pestaña Mensajes, mencióneme en un canal o use /shippy.',
    fr: 'Je réponds aux questions sur l’activité en mer à partir des données de Skylight. Écrivez-moi dans l’onglet Messages, mentionnez-moi dans un canal ou utilisez /shippy.',
    pt: 'Respondo a perguntas sobre a atividade no mar com dados do Skylight. Escreva-me no separador Mensagens, mencione-me num canal ou use /shippy.',
    id: 'Saya menjawab pertanyaan tentang aktivitas di laut dari data Skylight. Tulis di tab Pesan, sebut saya di saluran, atau gunakan /shippy.',
  },
  signedIn: {
    en: '✅ You are signed in to Skylight. To sign out, send me: logout',
    es: '✅ Ha iniciado sesión en Skylight. Para cerrarla, envíeme: logout',
    fr: '✅ Votre session Skylight est ouverte. Pour la fermer, envoyez-moi : logout',
    pt: '✅ Tem sessão iniciada no Skylight. Para sair, envie-me: logout',
    id: '✅ Anda sudah masuk ke Skylight. Untuk keluar, kirim: logout',
  },
  signedOut: {
    en: '🔑 You are not signed in to Skylight. To sign in, send me: login',
    es: '🔑 No ha iniciado sesión en Skylight. Para iniciarla, envíeme: login',
    fr: '🔑 Vous n’avez pas de session Skylight. Pour vous connecter, envoyez-moi : login',
    pt: '🔑 Não tem sessão iniciada no Skylight. Para entrar, envie-me: login',
    id: '🔑 Anda belum masuk ke Skylight. Untuk masuk, kirim: login',
  },
  unknown: {
    en: 'I could not check whether you are signed in. To find out, send me: status',
    es: 'No pude comprobar si ha iniciado sesión. Para saberlo, envíeme: status',
    fr: 'Je n’ai pas pu vérifier votre connexion. Pour le savoir, envoyez-moi : status',
    pt: 'Não consegui verificar se tem sessão iniciada. Para saber, envie-me: status',
    id: 'Saya tidak dapat memeriksa apakah Anda sudah masuk. Untuk mengetahuinya, kirim: status',
  },
  examples: { en: 'Try', es: 'Pruebe', fr: 'Essayez', pt: 'Experimente', id: 'Coba' },
  notForDistress: {
    en: 'Shippy is not a distress service. In an emergency, contact your rescue coordination centre.',
    es: 'Shippy no es un servicio de socorro. En una emergencia, contacte con su centro coordinador de salvamento.',
    fr: 'Shippy n’est pas un service de détresse. En cas d’urgence, contactez votre centre de coordination de sauvetage.',
    pt: 'O Shippy não é um serviço de socorro. Numa emergência, contacte o seu centro de coordenação de salvamento.',
    id: 'Shippy bukan layanan marabahaya. Dalam keadaan darurat, hubungi pusat koordinasi penyelamatan Anda.',
  },
} satisfies Record<string, Phrase>;

export function homeView(language: Language, isSignedIn: boolean | undefined): HomeView {
  const known = isSignedIn ? HOME.signedIn : HOME.signedOut;
  const state = isSignedIn === undefined ? HOME.unknown : known;
  const answer: Answer = notice(language, say(HOME.about, language), say(state, language));
  answer.blocks.push(
    { type: 'heading', text: say(HOME.examples, language) },
    { type: 'list', items: EXAMPLES.map(({ message }) => [{ text: `/shippy ${message}`, style: 'code' }]) },
    note(say(HOME.notForDistress, language)),
  );
  return { type: 'home', blocks: renderSlack({ reply: '', answer }).blocks };
}
