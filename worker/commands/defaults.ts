import { note } from '../../core/answer.ts';
import { LANGUAGES, type Language, type Phrase, say } from '../../core/language.ts';
import { badInput } from '../../skylight/errors.ts';
import { fold } from '../../skylight/fold.ts';
import { parseTimeZone } from '../../skylight/time/zone.ts';
import { type Channel, changeChannel } from '../channels/channel.ts';
import type { Response, Turn } from '../sessions/turn.ts';
import { announce, nameArea } from './change.ts';
import { type Command, defineCommand, unquoted } from './command.ts';

const PHRASES = {
  summary: {
    en: 'A default for this conversation; "none" removes it.',
    es: 'Un valor por defecto para esta conversación; "none" lo quita.',
    fr: 'Un réglage par défaut pour cette conversation ; « none » le retire.',
    pt: 'Uma predefinição para esta conversa; "none" remove-a.',
    id: 'Nilai bawaan untuk percakapan ini; "none" menghapusnya.',
  },
  area: {
    en: "{who} set this conversation's area to {value}.",
    es: '{who} fijó el área de esta conversación: {value}.',
    fr: '{who} a fixé la zone de cette conversation : {value}.',
    pt: '{who} definiu a área desta conversa: {value}.',
    id: '{who} menetapkan area percakapan ini: {value}.',
  },
  timezone: {
    en: "{who} set this conversation's time zone to {value}.",
    es: '{who} fijó la zona horaria de esta conversación: {value}.',
    fr: '{who} a fixé le fuseau horaire de cette conversation : {value}.',
    pt: '{who} definiu o fuso horário desta conversa: {value}.',
    id: '{who} menetapkan zona waktu percakapan ini: {value}.',
  },
  language: {
    en: "{who} set this conversation's language to {value}.",
    es: '{who} fijó el idioma de esta conversación: {value}.',
    fr: '{who} a fixé la langue de cette conversation : {value}.',
    pt: '{who} definiu o idioma desta conversa: {value}.',
    id: '{who} menetapkan bahasa percakapan ini: {value}.',
  },
  consent: {
    en: "This area belongs to that person's Skylight account. Answers about it will be posted here, until someone from outside joins.",
    es: 'Esta área pertenece a la cuenta de Skylight de esa persona. Las respuestas sobre ella se publicarán aquí hasta que se una alguien externo.',
    fr: "Cette zone appartient au compte Skylight de cette personne. Les réponses qui la concernent seront publiées ici, jusqu'à l'arrivée d'une personne extérieure.",
    pt: 'Esta área pertence à conta Skylight dessa pessoa. As respostas sobre ela serão publicadas aqui até entrar alguém de fora.',
    id: 'Area ini milik akun Skylight orang tersebut. Jawaban tentangnya akan dikirim di sini sampai ada pihak luar yang bergabung.',
  },
} satisfies Record<string, Phrase>;

type Setting = 'area' | 'timezone' | 'language';

const nameIn = (speaker: Language, language: Language): string =>
  new Intl.DisplayNames(speaker, { type: 'language' }).of(language) ?? language;

function parseLanguage(text: string): Language {
  const typed = fold(text).replace(/^bahasa /, '');
  const found = LANGUAGES.find(
    (language) =>
      typed.split(/[-_]/)[0] === language || LANGUAGES.some((speaker) => fold(nameIn(speaker, language)) === typed),
  );
  if (found) return found;
  throw badInput(
    'unknown_language',
    `"${text}" is not one of ${LANGUAGES.map((each) => nameIn(each, each)).join(', ')}.`,
    text,
  );
}

async function resolve(
  setting: Setting,
  text: string,
  turn: Turn,
): Promise<{ change: Partial<Channel>; value: string }> {
  if (/^(none|off)$/i.test(text)) {
    return { change: { [setting === 'timezone' ? 'timeZone' : setting]: undefined }, value: '—' };
  }
  if (setting === 'area') {
    const area = await nameArea(turn.workbench, text);
    const { audience, receivedAt } = turn.request;
    return { change: { area: { ...area, outsiders: audience.outsiders, setAt: receivedAt } }, value: area.name };
  }
  if (setting === 'timezone') {
    const timeZone = parseTimeZone(text);
    return { change: { timeZone }, value: timeZone };
  }
  const language = parseLanguage(text);
  turn.language = language;
  turn.session.language = undefined;
  return { change: { language }, value: nameIn(language, language) };
}

export const set: Command = defineCommand({
  usage: 'set area|timezone|language VALUE',
  summary: PHRASES.summary,
  access: 'member',
  parse(text) {
    const [, first, last, value] =
      /^(?:set (area|time ?zone|tz|language)|(area|time ?zone|language) set)(?: to\b|\s*[:=])?\s+(.{1,200})$/i.exec(
        text,
      ) ?? [];
    const word = (first ?? last)?.toLowerCase();
    if (!word || !value) return undefined;
    return { setting: (word.startsWith('t') ? 'timezone' : word) as Setting, text: unquoted(value) };
  },
  async run({ setting, text }, turn): Promise<Response> {
    const { change, value } = await resolve(setting, text, turn);
    await changeChannel(turn.services.backbone, turn.request.address, (channel) => ({ ...channel, ...change }));
    return announce(
      turn,
      PHRASES[setting],
      { value },
      change.area?.private ? [note(say(PHRASES.consent, turn.language))] : [],
    );
  },
});
