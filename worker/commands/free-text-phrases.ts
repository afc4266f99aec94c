import type { Phrase } from '../../core/language.ts';
import type { Shortfall } from '../sessions/consult.ts';

/** Why an answer has no prose. */
export const WHY: Record<Shortfall | 'no_model' | 'over_budget', Phrase> = {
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

export const FREE_TEXT_PHRASES = {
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
