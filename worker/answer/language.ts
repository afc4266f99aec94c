import { LANGUAGES, type Language } from '../../core/language.ts';
import { fold } from '../../skylight/fold.ts';

/**
 * Common words, without accents. A word in several lists counts for each, and so decides nothing between them.
 * The chat commands (`fishing`, `last month`) are left out of English: speakers of every language type them.
 */
const WORDS: Record<Language, string> = {
  en: `the is are was were any anything what whats who where wheres when which how many much did does do show me tell
    give there of in on and with for that it its our we you please pls have has been a to from about why can need no`,
  es: `el la los las de del en que cual cuales cuantos cuantas donde cuando quien hay hubo esta este estan un una y con
    por para muestrame muestra dame dime barco barcos buque buques pesca pescaron pesqueros semana mes ayer hoy anoche
    pasado pasada ultimo ultimos ultimas dias horas actividad nuestra al se es fue mas como algun alguna encuentros a no
    me desde cerca aguas embarcaciones oscuros gracias hola`,
  fr: `le la les de des du en que qui quel quels quelle quelles combien ou quand est sont il y a un une et avec pour dans
    montre montrez moi donne navire navires bateau bateaux peche semaine mois hier aujourd hui nuit dernier derniere
    derniers dernieres jours heures activite notre ce cette ces ca au aux sur pas rencontres depuis pres eaux demande
    merci bonjour ont ete`,
  pt: `o os a as de do da dos das em no na nos nas que qual quais quantos quantas onde quando quem ha houve esta este
    estao um uma e com por para mostre mostra me barco barcos navio navios embarcacao embarcacoes pesca pescaram semana
    mes ontem hoje noite passado passada ultimo ultimos ultimas dias horas atividade nossa ao se foi mais como algum
    alguma encontros nao relatorio desde perto aguas obrigado ola`,
  id: `ada apa apakah berapa siapa mana dimana kapan bagaimana di ke dari yang dan dengan untuk ini itu tidak kapal ikan
    gelap tadi malam kemarin hari minggu bulan lalu terakhir tampilkan tunjukkan tolong saya kami kita aktivitas
    penangkapan perairan sekitar dekat selama sejak pertemuan terima kasih sudah bisa`,
};
const VOCABULARIES = LANGUAGES.map((language) => ({ language, words: new Set(WORDS[language].split(/\s+/)) }));
const LETTERS: Partial<Record<Language, RegExp>> = { es: /[¿¡]/, pt: /ção|ções|não/i };
const FEWEST_SIGNS = 2;
const LONGEST_SAMPLE = 2000;

/** The language of a message. Undefined when it could as well be another, as with a name or a bare command. */
export function detectLanguage(text: string): Language | undefined {
  const sample = text.slice(0, LONGEST_SAMPLE).replace(/https?:\/\/\S+/g, ' ');
  // In a message with lower case, capitals after the first word mark names: LA PERLA DEL MAR, Isla del Coco.
  const prose = /\p{Ll}/u.test(sample) ? sample.replace(/(?<=\p{L},? )\p{Lu}\p{L}*|^\p{Lu}{2,}/gu, ' ') : sample;
  const words = [...new Set(fold(prose).split(/[^a-z\d]+/))];
  const [best, next] = VOCABULARIES.map(({ language, words: known }) => ({
    language,
    signs: words.filter((word) => known.has(word)).length + (LETTERS[language]?.test(sample) ? FEWEST_SIGNS : 0),
  })).sort((a, b) => b.signs - a.signs);
  return best && next && best.signs >= FEWEST_SIGNS && best.signs > next.signs ? best.language : undefined;
}
