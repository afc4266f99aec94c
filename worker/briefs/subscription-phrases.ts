import type { Phrase } from '../../core/language.ts';

export const SUBSCRIPTION_PHRASES = {
  digest: { en: 'Digest', es: 'Resumen', fr: 'Synthèse', pt: 'Resumo', id: 'Ringkasan' },
  alert: { en: 'Alert', es: 'Alerta', fr: 'Alerte', pt: 'Alerta', id: 'Peringatan' },
  question: {
    en: 'the question "{text}"',
    es: 'la pregunta "{text}"',
    fr: 'la question « {text} »',
    pt: 'a pergunta "{text}"',
    id: 'pertanyaan "{text}"',
  },
  everyMinutes: {
    en: 'checked every {n} min',
    es: 'comprobación cada {n} min',
    fr: 'vérification toutes les {n} min',
    pt: 'verificação a cada {n} min',
    id: 'diperiksa tiap {n} menit',
  },
  everyDay: { en: 'every day', es: 'todos los días', fr: 'tous les jours', pt: 'todos os dias', id: 'setiap hari' },
  weekdays: {
    en: 'Monday to Friday',
    es: 'de lunes a viernes',
    fr: 'du lundi au vendredi',
    pt: 'de segunda a sexta',
    id: 'Senin sampai Jumat',
  },
  everyNamed: { en: 'every {days}', es: 'cada {days}', fr: 'chaque {days}', pt: 'cada {days}', id: 'setiap {days}' },
  daysAt: {
    en: '{days} at {times}, {zone}',
    es: '{days} a las {times}, {zone}',
    fr: '{days} à {times}, {zone}',
    pt: '{days} às {times}, {zone}',
    id: '{days} pukul {times}, {zone}',
  },
  told_audience_changed: {
    en: '{label} is paused and did not post, because someone from outside has joined. {who} can consent to the new audience with "{resume}", or a colleague with "{takeOver}".',
    es: '{label} está en pausa y no se publicó, porque se unió alguien de fuera. {who} puede aceptar la nueva audiencia con "{resume}", o un colega con "{takeOver}".',
    fr: "{label} est en pause et n'a rien publié, car une personne extérieure est arrivée. {who} peut accepter ce nouveau public avec « {resume} », ou un collègue avec « {takeOver} ».",
    pt: '{label} está em pausa e nada publicou, porque entrou alguém de fora. {who} pode aceitar a nova audiência com "{resume}", ou um colega com "{takeOver}".',
    id: '{label} dijeda dan tidak terkirim, karena ada orang luar yang bergabung. {who} dapat menyetujui pembaca baru dengan "{resume}", atau rekan dengan "{takeOver}".',
  },
  told_gone: {
    en: '{label} is paused, because its channel is gone or I am no longer in it. Invite me back, then send "{resume}" there.',
    es: '{label} está en pausa, porque su canal ya no existe o ya no estoy en él. Invíteme de nuevo y envíe allí "{resume}".',
    fr: "{label} est en pause, car son canal n'existe plus ou je n'y suis plus. Invitez-moi de nouveau, puis envoyez-y « {resume} ».",
    pt: '{label} está em pausa, porque o canal já não existe ou já não estou nele. Convide-me de novo e envie lá "{resume}".',
    id: '{label} dijeda, karena kanalnya sudah tidak ada atau saya tidak lagi di sana. Undang saya lagi, lalu kirim "{resume}" di sana.',
  },
  told_failed: {
    en: '{label} could not be posted in its channel. Its events are kept for the next post.',
    es: '{label} no se pudo publicar en su canal. Sus eventos quedan para la próxima publicación.',
    fr: '{label} : la publication dans son canal a échoué. Ses événements sont gardés pour la suivante.',
    pt: '{label}: a publicação no canal falhou. Os eventos ficam para a publicação seguinte.',
    id: '{label} tidak dapat dikirim ke kanalnya. Kejadiannya disimpan untuk kiriman berikutnya.',
  },
} satisfies Record<string, Phrase>;
