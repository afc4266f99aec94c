import type { Phrase } from '../../../core/language.ts';

export const REFUSALS = {
  when: {
    en: 'Say which days and at what time, from 0000 to 2359, as in "digest add every day 0600", "weekdays 0730", "weekly monday 0800" or "twice a day 0600 1800". Nothing was changed.',
    es: 'Indique los días y la hora, de 0000 a 2359, como en "digest add every day 0600", "weekdays 0730", "weekly monday 0800" o "twice a day 0600 1800". No se cambió nada.',
    fr: "Indiquez les jours et l'heure, de 0000 à 2359, comme dans « digest add every day 0600 », « weekdays 0730 », « weekly monday 0800 » ou « twice a day 0600 1800 ». Rien n'a été modifié.",
    pt: 'Indique os dias e a hora, de 0000 a 2359, como em "digest add every day 0600", "weekdays 0730", "weekly monday 0800" ou "twice a day 0600 1800". Nada foi alterado.',
    id: 'Sebutkan hari dan jamnya, 0000 sampai 2359, seperti "digest add every day 0600", "weekdays 0730", "weekly monday 0800", atau "twice a day 0600 1800". Tidak ada yang diubah.',
  },
  area: {
    en: 'Which area? Name one in the command, or give this conversation a default with "set area Ghana".',
    es: '¿Qué área? Indíquela en el comando, o fije una para esta conversación con "set area Ghana".',
    fr: 'Quelle zone ? Nommez-la dans la commande, ou fixez-en une pour cette conversation avec « set area Ghana ».',
    pt: 'Que área? Indique-a no comando, ou defina uma para esta conversa com "set area Ghana".',
    id: 'Area mana? Sebutkan dalam perintah, atau tetapkan untuk percakapan ini dengan "set area Ghana".',
  },
  questionAlone: {
    en: 'A saved question names its own area and events. Put them after "ask:".',
    es: 'Una pregunta guardada nombra su propia área y eventos. Póngalos después de "ask:".',
    fr: 'Une question enregistrée nomme elle-même sa zone et ses événements. Mettez-les après « ask: ».',
    pt: 'Uma pergunta guardada indica a sua própria área e eventos. Coloque-os depois de "ask:".',
    id: 'Pertanyaan tersimpan menyebut sendiri area dan kejadiannya. Tulis setelah "ask:".',
  },
  questionLength: {
    en: 'A saved question has at most {n} characters.',
    es: 'Una pregunta guardada tiene como máximo {n} caracteres.',
    fr: 'Une question enregistrée compte au plus {n} caractères.',
    pt: 'Uma pergunta guardada tem no máximo {n} caracteres.',
    id: 'Pertanyaan tersimpan paling banyak {n} karakter.',
  },
  needsModel: {
    en: 'A saved question needs a model, and none is configured. A digest of an area needs none.',
    es: 'Una pregunta guardada necesita un modelo y no hay ninguno configurado. Un resumen de un área no lo necesita.',
    fr: "Une question enregistrée exige un modèle, et aucun n'est configuré. La synthèse d'une zone s'en passe.",
    pt: 'Uma pergunta guardada precisa de um modelo e não há nenhum configurado. O resumo de uma área não precisa.',
    id: 'Pertanyaan tersimpan memerlukan model, dan belum ada yang dikonfigurasi. Ringkasan area tidak memerlukannya.',
  },
  darkWatched: {
    en: 'A detection that is not matched to AIS has no known vessel, so it can never be a watched one.',
    es: 'Una detección sin correlación AIS no tiene buque conocido, así que nunca será uno vigilado.',
    fr: "Une détection sans correspondance AIS n'a pas de navire connu ; ce ne peut donc être un navire suivi.",
    pt: 'Uma deteção sem correspondência AIS não tem embarcação conhecida, pelo que nunca será uma vigiada.',
    id: 'Deteksi tanpa kecocokan AIS tidak memiliki kapal yang dikenal, jadi tidak mungkin kapal yang dipantau.',
  },
  tooMany: {
    en: 'A conversation has at most {n} of these. Remove one first.',
    es: 'Una conversación admite como máximo {n}. Quite uno primero.',
    fr: "Une conversation en compte au plus {n}. Retirez-en d'abord.",
    pt: 'Uma conversa admite no máximo {n}. Remova um primeiro.',
    id: 'Satu percakapan paling banyak memiliki {n}. Hapus satu dulu.',
  },
  which: {
    en: 'Give one of the numbers that "{kind} list" shows in this conversation. Nothing was changed.',
    es: 'Indique uno de los números que muestra "{kind} list" en esta conversación. No se cambió nada.',
    fr: "Donnez l'un des numéros qu'affiche « {kind} list » dans cette conversation. Rien n'a été modifié.",
    pt: 'Indique um dos números que "{kind} list" mostra nesta conversa. Nada foi alterado.',
    id: 'Sebutkan salah satu nomor dari "{kind} list" di percakapan ini. Tidak ada yang diubah.',
  },
  notOwner: {
    en: 'It runs on the sign-in and consent of {who}. Send "{takeOver}" to make it yours.',
    es: 'Funciona con la sesión y el consentimiento de {who}. Envíe "{takeOver}" para asumirlo.',
    fr: "Cela repose sur la connexion et l'accord de {who}. Envoyez « {takeOver} » pour le reprendre.",
    pt: 'Funciona com a sessão e o consentimento de {who}. Envie "{takeOver}" para o assumir.',
    id: 'Ini berjalan dengan sesi dan persetujuan {who}. Kirim "{takeOver}" untuk mengambil alih.',
  },
  foreignArea: {
    en: "That area belongs to someone else's Skylight account, so your sign-in cannot check it.",
    es: 'Esa área pertenece a la cuenta de Skylight de otra persona, así que su sesión no puede comprobarla.',
    fr: "Cette zone appartient au compte Skylight d'une autre personne ; votre connexion ne peut pas la vérifier.",
    pt: 'Essa área pertence à conta Skylight de outra pessoa, pelo que a sua sessão não a pode verificar.',
    id: 'Area itu milik akun Skylight orang lain, jadi sesi Anda tidak dapat memeriksanya.',
  },
} satisfies Record<string, Phrase>;
