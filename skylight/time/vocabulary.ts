export const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
export const WEEKDAYS = ['mon', 'tue', 'wed', 'thu', 'fri', 'sat', 'sun'];

/**
 * The word that the grammar uses, and what people write for it in English, Spanish, French, Portuguese and
 * Indonesian. `last` is the previous calendar period; `past` is a stretch that ends now. `to` always parts the ends of
 * a range; `at` may instead join a day to its time, as in "ayer a las 1200".
 */
const SPELLINGS: Record<string, string> = {
  '': 'the|of|in|on|at|during|for|over|de|del|el|la|las|los|en|le|les|du|au cours|durante|pendant|do|da|das|no|na|nos|nas|em|o|os|as|pada|dalam|selama|tanggal|pukul|yang',
  today: "hoy|aujourd'hui|aujourdhui|hoje|hari ini",
  yesterday: 'yday|ayer|hier|ontem|kemarin',
  ereyesterday: 'day before yesterday|anteayer|antier|avant-hier|anteontem|kemarin lusa',
  'last night': 'overnight|anoche|hier soir|ontem a noite|tadi malam|semalam|kemarin malam',
  'this night': 'tonight',
  'this morning': 'tadi pagi',
  'this year': 'ytd|year to date',
  'last week': 'minggu kemarin',
  'last month': 'bulan kemarin',
  now: 'ahora|maintenant|agora|sekarang',
  this: 'current|este|esta|ce|cet|cette|ces|neste|nesta|ini',
  last: 'previous|prev|pasado|pasada|dernier|derniere|passe|passee|passado|passada|lalu|anterior',
  past: 'ultimo|ultima|ultimos|ultimas|pasados|pasadas|derniers|dernieres|terakhir',
  ago: 'hace|il y a|ha|atras',
  since: 'from|desde|depuis|a partir|sejak|dari',
  between: 'entre|antara',
  to: "until|till|through|thru|hasta|jusqu'a|jusqu'au|ate|ate a|ate ao|sampai|hingga",
  at: 'a|al|au|ao',
  and: 'y|et|e|dan',
  minute: 'min|mins|minutes|minuto|minutos|menit',
  hour: 'h|hr|hrs|hours|hora|horas|heure|heures|jam',
  day: 'd|days|dia|dias|j|jour|jours|hari',
  week: 'w|wk|wks|weeks|semana|semanas|semaine|semaines|minggu|pekan',
  month: 'mo|mos|mth|mths|months|mes|meses|mois|bulan',
  year: 'yr|yrs|years|ano|anos|an|ans|annee|annees|tahun',
  night: 'noche|nuit|noite|malam',
  morning: 'manana|matin|manha|pagi',
  '2 week': 'fortnight',
  '1 day': 'sehari',
  '1 week': 'seminggu|sepekan',
  '1 month': 'sebulan',
  '1': 'one|un|una|une|um|uma|satu|1er',
  '2': 'two|dos|deux|dois|duas|dua',
  '3': 'three|tres|trois|tiga',
  '4': 'four|cuatro|quatre|quatro|empat',
  '5': 'five|cinco|cinq|lima',
  '6': 'six|seis|enam',
  '7': 'seven|siete|sete|tujuh',
  '10': 'ten|diez|dix|sepuluh',
  '12': 'twelve|doce|douze|doze',
  '00:00': 'midnight|medianoche|minuit|meia-noite',
  '12:00': 'noon|midday|mediodia|midi|meio-dia',
  jan: 'january|enero|ene|janvier|janv|janeiro|januari',
  feb: 'february|febrero|fevrier|fevr|fev|fevereiro|februari',
  mar: 'march|marzo|mars|marco|maret',
  apr: 'april|abril|abr|avril|avr',
  may: 'mayo|mai|maio|mei',
  jun: 'june|junio|juin|junho|juni',
  jul: 'july|julio|juillet|juil|julho|juli',
  aug: 'august|agosto|aout|agustus',
  sep: 'september|sept|septiembre|setiembre|septembre|setembro',
  oct: 'october|octubre|octobre|outubro|oktober|okt',
  nov: 'november|noviembre|novembre|novembro',
  dec: 'december|diciembre|dic|decembre|dezembro|dez|desember',
  mon: 'monday|lunes|lundi|segunda-feira|senin',
  tue: 'tuesday|tues|martes|mardi|terca-feira|selasa',
  wed: 'wednesday|miercoles|mercredi|quarta-feira|rabu',
  thu: 'thursday|thurs|jueves|jeudi|quinta-feira|kamis',
  fri: 'friday|viernes|vendredi|sexta-feira|jumat',
  sat: 'saturday|sabado|samedi|sabtu',
  sun: 'sunday|domingo|dimanche|hari minggu',
};

const MEANINGS = new Map(
  Object.entries(SPELLINGS).flatMap(([word, spellings]) => spellings.split('|').map((spelling) => [spelling, word])),
);
const LONGEST_FIRST = [...MEANINGS.keys()].sort((a, b) => b.length - a.length);
const ANY_SPELLING = new RegExp(`(?<![a-z])(?:${LONGEST_FIRST.join('|')})(?![a-z])`, 'g');

/** Rewrites folded text in the grammar's own words. Words that it does not know stay, and so fail the parse. */
export function toPlainWords(folded: string): string {
  return folded
    .replace(/[’`]/g, "'")
    .replace(/[–—−]/g, '-')
    .replace(/\bl'/g, '')
    .replace(/(?<=\d)(?:st|nd|rd|th)\b/g, '')
    .replace(/(?<=\d)h(?=\d\d\b)/g, ':')
    .replace(/\ban? (?=\w+ ago$)/, '1 ')
    .replace(/(?<=[a-z])\.|,(?= )/g, ' ')
    .replace(ANY_SPELLING, (spelling) => ` ${MEANINGS.get(spelling)} `)
    .replace(/\s+/g, ' ')
    .trim();
}
