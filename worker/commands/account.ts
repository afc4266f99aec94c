import { type Block, notice, paragraph } from '../../core/answer.ts';
import { type Phrase, say } from '../../core/language.ts';
import { SIGN_IN_MINUTES, signInUrl } from '../../core/sign-in.ts';
import { CODE_PATTERN } from '../accounts/sign-in.ts';
import { openAreaOf } from '../channels/channel.ts';
import { remark } from '../sessions/report.ts';
import { hasModel, type Response, type Turn } from '../sessions/turn.ts';
import { after, type Command, defineCommand, only } from './command.ts';

const PHRASES = {
  login: {
    en: 'Connect your Skylight account.',
    es: 'Conecta su cuenta de Skylight.',
    fr: 'Connecte votre compte Skylight.',
    pt: 'Liga a sua conta Skylight.',
    id: 'Menghubungkan akun Skylight Anda.',
  },
  status: {
    en: "Your sign-in, and this conversation's defaults.",
    es: 'Su sesión y los valores de esta conversación.',
    fr: 'Votre connexion et les réglages de cette conversation.',
    pt: 'A sua sessão e as predefinições desta conversa.',
    id: 'Status masuk Anda dan pengaturan percakapan ini.',
  },
  signInFirst: {
    en: 'You are not signed in to Skylight, so I checked nothing. Sign in, then ask again.',
    es: 'No ha iniciado sesión en Skylight, así que no comprobé nada. Inicie sesión y vuelva a preguntar.',
    fr: "Vous n'êtes pas connecté à Skylight ; je n'ai donc rien vérifié. Connectez-vous, puis redemandez.",
    pt: 'Não tem sessão iniciada no Skylight, por isso nada verifiquei. Inicie sessão e pergunte de novo.',
    id: 'Anda belum masuk ke Skylight, jadi saya tidak memeriksa apa pun. Masuk, lalu tanyakan lagi.',
  },
  link: {
    en: 'Sign in to Skylight',
    es: 'Iniciar sesión en Skylight',
    fr: 'Se connecter à Skylight',
    pt: 'Iniciar sessão no Skylight',
    id: 'Masuk ke Skylight',
  },
  linkTerms: {
    en: 'The link is for you alone and works once, for {minutes} minutes. The page gives you a code to send me here.',
    es: 'El enlace es solo para usted y sirve una vez, durante {minutes} minutos. La página le da un código para enviármelo aquí.',
    fr: "Ce lien vous est réservé et ne sert qu'une fois, pendant {minutes} minutes. La page vous donne un code à m'envoyer ici.",
    pt: 'A ligação é só para si e funciona uma vez, durante {minutes} minutos. A página dá-lhe um código para me enviar aqui.',
    id: 'Tautan ini hanya untuk Anda dan berlaku sekali, selama {minutes} menit. Halamannya memberi kode untuk dikirim ke saya di sini.',
  },
  linked: {
    en: 'You are signed in to Skylight. Ask me a question, or send "help".',
    es: 'Ha iniciado sesión en Skylight. Hágame una pregunta o envíe "help".',
    fr: 'Vous êtes connecté à Skylight. Posez-moi une question ou envoyez « help ».',
    pt: 'Tem sessão iniciada no Skylight. Faça-me uma pergunta ou envie "help".',
    id: 'Anda sudah masuk ke Skylight. Ajukan pertanyaan, atau kirim "help".',
  },
  wrongCode: {
    en: 'That is not your current sign-in code. Send "login" for a new link. Never put a password or token in chat.',
    es: 'Ese no es su código vigente. Envíe "login" para recibir otro enlace. Nunca escriba una contraseña o un token en el chat.',
    fr: "Ce n'est pas votre code actuel. Envoyez « login » pour un nouveau lien. N'écrivez jamais de mot de passe ni de jeton dans le chat.",
    pt: 'Esse não é o seu código atual. Envie "login" para obter outra ligação. Nunca escreva uma palavra-passe ou token no chat.',
    id: 'Itu bukan kode masuk Anda yang berlaku. Kirim "login" untuk tautan baru. Jangan pernah menulis kata sandi atau token di obrolan.',
  },
  password: {
    en: 'Signed in to Skylight with a password, which renews itself.',
    es: 'Sesión de Skylight iniciada con contraseña; se renueva sola.',
    fr: 'Connecté à Skylight par mot de passe ; la connexion se renouvelle seule.',
    pt: 'Sessão no Skylight iniciada com palavra-passe; renova-se sozinha.',
    id: 'Masuk ke Skylight dengan kata sandi, yang diperbarui otomatis.',
  },
  token: {
    en: 'Signed in to Skylight with a token, which cannot renew itself.',
    es: 'Sesión de Skylight iniciada con un token, que no se renueva solo.',
    fr: 'Connecté à Skylight avec un jeton, qui ne se renouvelle pas seul.',
    pt: 'Sessão no Skylight iniciada com um token, que não se renova sozinho.',
    id: 'Masuk ke Skylight dengan token, yang tidak dapat diperbarui otomatis.',
  },
  signedOut: {
    en: 'Not signed in to Skylight. Send "login".',
    es: 'Sin sesión en Skylight. Envíe "login".',
    fr: 'Non connecté à Skylight. Envoyez « login ».',
    pt: 'Sem sessão no Skylight. Envie "login".',
    id: 'Belum masuk ke Skylight. Kirim "login".',
  },
  defaults: {
    en: 'Area: {area}. Time zone: {zone}. Language: {language}. Model: {model}.',
    es: 'Área: {area}. Zona horaria: {zone}. Idioma: {language}. Modelo: {model}.',
    fr: 'Zone : {area}. Fuseau horaire : {zone}. Langue : {language}. Modèle : {model}.',
    pt: 'Área: {area}. Fuso horário: {zone}. Idioma: {language}. Modelo: {model}.',
    id: 'Area: {area}. Zona waktu: {zone}. Bahasa: {language}. Model: {model}.',
  },
  none: { en: 'none', es: 'sin definir', fr: 'non défini', pt: 'por definir', id: 'tidak ada' },
} satisfies Record<string, Phrase>;

/** A new sign-in link, for the asker's eyes alone. */
async function signInLink({ services, request, language }: Turn, lead?: Phrase): Promise<Response> {
  const secret = await services.signIn.begin({ person: request.person, language });
  const url = signInUrl(services.settings.PUBLIC_URL ?? '', secret);
  const blocks: Block[] = [
    ...(lead ? [paragraph(say(lead, language))] : []),
    { type: 'paragraph', line: [{ text: say(PHRASES.link, language), url }] },
    paragraph(say(PHRASES.linkTerms, language, { minutes: SIGN_IN_MINUTES })),
  ];
  return { answer: { ...notice(language), blocks }, readers: 'asker', passing: true };
}

export const signInFirst = (turn: Turn): Promise<Response> => signInLink(turn, PHRASES.signInFirst);

export const login: Command = defineCommand({
  usage: 'login',
  summary: PHRASES.login,
  access: 'anyone',
  parse(text) {
    if (CODE_PATTERN.test(text)) return { code: text, isBare: true };
    // Whatever follows "login" may be a password, so it never becomes free text for the model.
    const code = after('(?:log|sign)[ -]?in')(text);
    return code === undefined ? undefined : { code, isBare: false };
  },
  async run({ code, isBare }, turn) {
    if (code === '') return signInLink(turn);
    if (await turn.services.signIn.finish(turn.user, code)) return remark(turn, PHRASES.linked);
    return isBare && /^\d+$/.test(code) ? undefined : remark(turn, PHRASES.wrongCode);
  },
});

export const status: Command = defineCommand({
  usage: 'status',
  summary: PHRASES.status,
  access: 'anyone',
  parse: only('status'),
  async run(_, { services, request, user, channel, language, timeZone }) {
    const kind = await services.accounts.kindOf(user);
    const none = say(PHRASES.none, language);
    const model = hasModel({ services }) ? services.settings.SHIPPY_MODEL : none;
    const area = (kind && openAreaOf(channel, request.audience)?.name) ?? none;
    const defaults = say(PHRASES.defaults, language, { area, zone: timeZone, language, model });
    return { answer: notice(language, say(PHRASES[kind ?? 'signedOut'], language), defaults), passing: true };
  },
});
