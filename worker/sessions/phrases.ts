import type { Phrase } from '../../core/language.ts';

export const PHRASES = {
  distress: {
    en: 'If life or a vessel is in danger, contact the rescue coordination centre (MRCC/JRCC) now, on VHF channel 16, by DSC or on its emergency number. I am a bot and have alerted nobody.',
    es: 'Si hay vidas o una embarcación en peligro, contacte ahora al centro de coordinación de salvamento (MRCC/JRCC) por VHF canal 16, LSD o su número de emergencia. Soy un bot y no he alertado a nadie.',
    fr: "Si des vies ou un navire sont en danger, contactez tout de suite le centre de coordination de sauvetage (MRCC/CROSS) sur le canal VHF 16, par ASN ou à son numéro d'urgence. Je suis un robot et je n'ai alerté personne.",
    pt: 'Se há vidas ou uma embarcação em perigo, contacte já o centro de coordenação de salvamento (MRCC/JRCC) pelo canal 16 VHF, DSC ou pelo número de emergência. Sou um bot e não alertei ninguém.',
    id: 'Jika nyawa atau kapal dalam bahaya, segera hubungi pusat koordinasi penyelamatan (MRCC/Basarnas) lewat VHF kanal 16, DSC, atau nomor daruratnya. Saya bot dan tidak memberi tahu siapa pun.',
  },
  stopped: {
    en: 'Stopped. This question was not answered.',
    es: 'Detenido. Esta pregunta no se respondió.',
    fr: "Arrêté. Cette question n'a pas reçu de réponse.",
    pt: 'Interrompido. Esta pergunta não foi respondida.',
    id: 'Dihentikan. Pertanyaan ini tidak dijawab.',
  },
  outOfTime: {
    en: 'I ran out of time and could not check everything. Try a smaller area or a shorter period.',
    es: 'Se agotó el tiempo y no pude comprobarlo todo. Pruebe con un área menor o un periodo más corto.',
    fr: "Le temps a manqué et je n'ai pas pu tout vérifier. Essayez une zone plus petite ou une période plus courte.",
    pt: 'O tempo esgotou-se e não consegui verificar tudo. Tente uma área menor ou um período mais curto.',
    id: 'Waktu habis dan saya tidak dapat memeriksa semuanya. Coba area yang lebih kecil atau periode yang lebih singkat.',
  },
  sandboxFailed: {
    en: 'My work on this question was cut off, so I could not check everything. Ask again; if it recurs, try a smaller area or a shorter period.',
    es: 'Mi trabajo en esta pregunta se interrumpió y no pude comprobarlo todo. Pregunte de nuevo; si se repite, pruebe con un área menor o un periodo más corto.',
    fr: "Mon travail sur cette question a été interrompu et je n'ai pas pu tout vérifier. Redemandez ; si cela se répète, essayez une zone plus petite ou une période plus courte.",
    pt: 'O meu trabalho nesta pergunta foi interrompido e não consegui verificar tudo. Pergunte de novo; se voltar a acontecer, tente uma área menor ou um período mais curto.',
    id: 'Pekerjaan saya terputus sehingga saya tidak dapat memeriksa semuanya. Tanyakan lagi; jika terulang, coba area yang lebih kecil atau periode yang lebih singkat.',
  },
  fault: {
    en: 'Something failed on my side, so I could not check this. Ask again, and tell your operator if it recurs.',
    es: 'Algo falló de mi lado y no pude comprobarlo. Pregunte de nuevo y avise a su operador si se repite.',
    fr: "Une erreur de mon côté m'a empêché de vérifier. Redemandez, et prévenez votre opérateur si cela se répète.",
    pt: 'Algo falhou do meu lado e não consegui verificar. Pergunte de novo e avise o seu operador se voltar a acontecer.',
    id: 'Terjadi kegagalan di sisi saya sehingga saya tidak dapat memeriksanya. Tanyakan lagi, dan beri tahu operator jika terulang.',
  },
  proseDropped: {
    en: "The model's wording could not be verified against the records, so it is not shown.",
    es: 'El texto del modelo no se pudo verificar con los registros, por lo que no se muestra.',
    fr: "Le texte du modèle n'a pas pu être vérifié dans les données ; il n'est donc pas affiché.",
    pt: 'O texto do modelo não pôde ser confirmado nos registos, por isso não é mostrado.',
    id: 'Teks dari model tidak dapat diverifikasi dengan data, jadi tidak ditampilkan.',
  },
  nothingChecked: {
    en: 'Nothing was checked in Skylight. This says nothing about what is at sea.',
    es: 'No se comprobó nada en Skylight. Esto no dice nada sobre lo que hay en el mar.',
    fr: "Rien n'a été vérifié dans Skylight. Cela ne dit rien de la situation en mer.",
    pt: 'Nada foi verificado no Skylight. Isto nada diz sobre o que há no mar.',
    id: 'Tidak ada yang diperiksa di Skylight. Ini tidak menyatakan apa pun tentang keadaan di laut.',
  },
  tooLong: {
    en: 'That message is longer than the {limit} characters that I read, so I did nothing with it. Send it in parts.',
    es: 'Ese mensaje supera los {limit} caracteres que leo, así que no hice nada con él. Envíelo por partes.',
    fr: "Ce message dépasse les {limit} caractères que je lis ; je n'en ai rien fait. Envoyez-le en plusieurs fois.",
    pt: 'Essa mensagem excede os {limit} caracteres que leio, por isso nada fiz com ela. Envie-a por partes.',
    id: 'Pesan itu melebihi {limit} karakter yang saya baca, jadi tidak saya proses. Kirim dalam beberapa bagian.',
  },
  userRate: {
    en: 'You have sent more than {limit} questions in a minute, so this one was not checked. Ask it again in a minute.',
    es: 'Ha enviado más de {limit} preguntas en un minuto, así que esta no se comprobó. Repítala en un minuto.',
    fr: "Vous avez envoyé plus de {limit} questions en une minute ; celle-ci n'a pas été vérifiée. Reposez-la dans une minute.",
    pt: 'Enviou mais de {limit} perguntas num minuto, por isso esta não foi verificada. Repita-a daqui a um minuto.',
    id: 'Anda mengirim lebih dari {limit} pertanyaan dalam semenit, jadi yang ini tidak diperiksa. Tanyakan lagi semenit lagi.',
  },
  tenantRate: {
    en: 'Your organisation has sent more than {limit} questions in a minute, so this one was not checked. Ask it again in a minute.',
    es: 'Su organización ha enviado más de {limit} preguntas en un minuto, así que esta no se comprobó. Repítala en un minuto.',
    fr: "Votre organisation a envoyé plus de {limit} questions en une minute ; celle-ci n'a pas été vérifiée. Reposez-la dans une minute.",
    pt: 'A sua organização enviou mais de {limit} perguntas num minuto, por isso esta não foi verificada. Repita-a daqui a um minuto.',
    id: 'Organisasi Anda mengirim lebih dari {limit} pertanyaan dalam semenit, jadi yang ini tidak diperiksa. Tanyakan lagi semenit lagi.',
  },
  mentionMe: {
    en: 'I do not read this channel. To follow up, mention me in this thread.',
    es: 'No leo este canal. Para continuar, mencióneme en este hilo.',
    fr: 'Je ne lis pas ce canal. Pour poursuivre, mentionnez-moi dans ce fil.',
    pt: 'Não leio este canal. Para continuar, mencione-me nesta conversa.',
    id: 'Saya tidak membaca kanal ini. Untuk melanjutkan, sebut saya di utas ini.',
  },
  askedBy: {
    en: 'Asked by {who}.',
    es: 'Consulta de {who}.',
    fr: 'Demandé par {who}.',
    pt: 'Pedido por {who}.',
    id: 'Ditanyakan oleh {who}.',
  },
  waiting: {
    en: 'Many people are asking. Your question is in line…',
    es: 'Hay muchas consultas. Su pregunta está en cola…',
    fr: 'Il y a beaucoup de demandes. Votre question est en attente…',
    pt: 'Há muitos pedidos. A sua pergunta está na fila…',
    id: 'Banyak yang bertanya. Pertanyaan Anda sedang antre…',
  },
  shareButton: {
    en: 'Share with the channel',
    es: 'Compartir en el canal',
    fr: 'Partager dans le canal',
    pt: 'Partilhar no canal',
    id: 'Bagikan ke kanal',
  },
  explainButton: {
    en: 'How I got this',
    es: 'Cómo lo obtuve',
    fr: "Comment j'ai trouvé",
    pt: 'Como obtive isto',
    id: 'Cara saya mendapatkannya',
  },
  helpfulButton: { en: 'Helpful', es: 'Útil', fr: 'Utile', pt: 'Útil', id: 'Membantu' },
  unhelpfulButton: { en: 'Not helpful', es: 'No es útil', fr: 'Pas utile', pt: 'Não é útil', id: 'Tidak membantu' },
} satisfies Record<string, Phrase>;

const WORKING: Phrase = {
  en: 'Working on it…',
  es: 'Trabajando…',
  fr: 'En cours…',
  pt: 'A trabalhar…',
  id: 'Sedang dikerjakan…',
};

const PROGRESS = new Map<string | undefined, Phrase>([
  [
    'events',
    {
      en: 'Searching events…',
      es: 'Buscando eventos…',
      fr: 'Recherche des événements…',
      pt: 'A pesquisar eventos…',
      id: 'Mencari kejadian…',
    },
  ],
  [
    'vessels',
    {
      en: 'Looking up vessels…',
      es: 'Consultando embarcaciones…',
      fr: 'Recherche des navires…',
      pt: 'A consultar embarcações…',
      id: 'Mencari kapal…',
    },
  ],
  [
    'tracks',
    {
      en: 'Reading a track…',
      es: 'Leyendo una derrota…',
      fr: "Lecture d'une trajectoire…",
      pt: 'A ler um trajeto…',
      id: 'Membaca lintasan…',
    },
  ],
  [
    'frames',
    {
      en: 'Checking satellite coverage…',
      es: 'Comprobando la cobertura satelital…',
      fr: 'Vérification de la couverture satellite…',
      pt: 'A verificar a cobertura de satélite…',
      id: 'Memeriksa cakupan satelit…',
    },
  ],
  [
    'regions',
    {
      en: 'Looking up boundaries…',
      es: 'Consultando límites…',
      fr: 'Recherche des limites…',
      pt: 'A consultar limites…',
      id: 'Mencari batas wilayah…',
    },
  ],
]);

/** A progress line comes from the command's first word alone, so it can name no area or vessel. */
export function progressOf([resource]: string[]): Phrase {
  return PROGRESS.get(resource) ?? WORKING;
}
