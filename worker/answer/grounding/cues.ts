import { NOUNS, UNMATCHED, WEEKDAYS } from './lexicon.ts';

/** How far from a figure a word may stand: in its own phrase, within a few words, or anywhere in its sentence or line. */
export type Reach = 'phrase' | 'topic' | 'near' | 'sentence' | 'line';

const OTHER_KINDS =
  'carg\\w+|kargo|\\w*tan[kq]\\w+|petrol\\w+|citernes?|passeng\\w+|pasajer\\w+|servi[cç]\\w+|other|otr[oa]s|autres|outr[oa]s|lain\\w*|unknown|descon\\w+|inconnue?s?|cell\\w*|celdas?|celulas?|sel|cuadr\\w+|quadr\\w+|maille|carre|petak|kotak|entr(?:y|ies|adas?|ees?)|speed';
const NEGATION = "no|not|without|sin|sans|non|n'\\w+|pas|aucune?|sem|nao|tanpa|tidak|tak";
const MORE_OR_LESS = 'more|fewer|less|shorter|longer|mas|menos|plus|moins|mais|lebih';
const MOVED =
  'up|down|r[io]se|f[ae]ll|drop\\w*|increas\\w+|decreas\\w+|chang\\w+|differ\\w+|higher|lower|aument\\w+|sub\\w+|baj\\w+|ca[iy]\\w+|dismin\\w+|descen\\w+|difer\\w+|cambio|varia\\w+|hausse|baiss\\w+|augment\\w+|recul\\w*|ecart|evolution|queda|desc[ei]\\w+|cres?c\\w+|creci\\w+|grew|eased|jump\\w*|gain\\w*|los[ts]|perd\\w+|chut\\w+|progress\\w+|alta|redu\\w+|diminu\\w+|naik|turun|selisih|\\w*ingkat\\w*|kenaikan|penurunan|bertambah|berkurang|perubahan';

/** Words that let a figure be of a certain sort, such as a difference, a part of a total or the radius searched. */
const CUES = {
  sum: [
    'sentence',
    'together|combined|between them|total\\w*|in all|both|account\\w*|junt[oa]s|conjunto|suman?|entre (?:l[oa]s|ell[oa]s|amb[oa]s|todos|eles)|amb[oa]s|concentr\\w+|ensemble|cumul\\w*|a eux|somam?|gabungan|bersama|keduanya|ketiganya|jumlah|menyumbang',
  ],
  result: ['phrase', 'makes?|making|or|that is|so|soit|o sea|es decir|ou seja|yaitu|atau|jadi|not|no|nao|pas|bukan'],
  rest: [
    'phrase',
    'others?|remain\\w+|rest|more|further|another|otr[oa]s?|rest[oe]|restante?s?|demas|mas|autres?|outr[oa]s?|demais|mais|lain\\w*|sisa\\w*|lagi|leav\\w+|dej\\w+|qued\\w+|laiss\\w+|deix\\w+|menyisakan|exclu\\w+',
  ],
  difference: ['phrase', `${MORE_OR_LESS}|${MOVED}`],
  change: ['sentence', `${MORE_OR_LESS}|${MOVED}|than|vs`],
  average: [
    'phrase',
    'averag\\w+|mean|per|each|a day|daily|promedio|medi[ao]|por|cada|al dia|diari[oa]s|moyenne?|par|rata|sehari',
  ],
  selection: [
    'phrase',
    'top|first|last|latest|newest|most|nearest|closest|longest|largest|busiest|main|leading|next|list\\w*|show\\w*|these|below|above|primer\\w+|ultim\\w+|mas|principa\\w+|siguientes|est[oa]s|muestr\\w+|premier\\w*|dernier\\w*|plus|suivante?s|ces|voici|primeir\\w+|mais|seguintes|estes|ter(?:atas|baru|dekat|aktif|akhir|banyak|panjang|lama)|paling|pertama|utama|berikut\\w*',
  ],
  each: [
    'sentence',
    'each|apiece|most|top|busiest|fewer|up to|cada|chacune?|(?:mas|plus|mais) a[ct]+i\\w+|o menos|ou mo?[ie]n[os]+|masing|paling|ter(?:banyak|aktif|atas)',
  ],
  age: [
    'near',
    'ago|old|latest|newest|last|recent\\w*|recien\\w+|remont\\w+|dat\\w+|aged?|since|earlier|before|later|after|for|hace|antiguedad|edad|desde|antes|despues|lleva|il y a|depuis|ancien\\w*|vie\\w+|date|avant|apres|ha|atras|idade|depois|lalu|sejak|\\w*usia|\\w*umur|sebelum\\w*|setelah|sudah',
  ],
  searched: [
    'near',
    'within|radius|around|near|buffer|box|search\\w*|check\\w*|last|past|previous|prior|window|period|threshold|than|dentro|radio|raio|rayon|alrededor|torno|cerca|autour|moins|menos|margen|franja|tampon|faixa|ultim\\w+|dernier\\w*|anterior\\w*|preceden\\w+|periodo?e?|ventana|janela|fenetre|sur|dalam|sekitar|terakhir|sebelumnya|selama|rentang|penyangga',
  ],
  fishing: ['topic', 'fish\\w*|pes[cq]\\w+|pech\\w+|\\w*angkap\\w*|ikan'],
  rendezvous: ['topic', `${NOUNS.meeting}|met|standard|estandar|padrao|standar`],
  oneSided: [
    'topic',
    `${UNMATCHED}|\\w*sided|unilater\\w+|sepihak|unseen|(?:no|sin|sans|sem|tanpa)(?! (?:ais|corr|coin))`,
  ],
  unmatched: ['topic', `${UNMATCHED}|${NEGATION}|un(?:identified|correlated)`],
  matched: ['topic', 'ais|match\\w*|correspond\\w+|coincid\\w+|cocok|correl\\w+|identifi\\w+'],
  activity: [
    'sentence',
    'fish\\w*|pes[cq]\\w+|pech\\w+|\\w*angkap\\w*|transit\\w*|under ?way|steam\\w*|naveg\\w+|navig\\w+|route|\\w*layar\\w*|anchor\\w*|fonde\\w+|funde\\w+|mouill\\w+|\\w*labuh|moor\\w*|amarr\\w+|atraca\\w+|\\w*ambat|sandar|unknown|\\w*clas+if\\w+|desconoc\\w+|desconhec\\w+|inconnue?s?|diketahui',
  ],
  kind: ['topic', `${UNMATCHED}|${OTHER_KINDS}|${NEGATION}`],
  detection: ['topic', `${NOUNS.detection}|satel\\w+`],
  foreign: [
    'line',
    'foreign|others?|rest|non|extranjer\\w+|otr[oa]s|resto|etranger\\w*|autres|estrangeir\\w+|outr[oa]s|asing|lain\\w*',
  ],
  day: [
    'sentence',
    `days?|daily|dias?|diari[oa]s?|jours?|journees?|hari\\w*|sehari|today|yesterday|hoy|ayer|hier|hoje|ontem|kemarin|${WEEKDAYS.join('|')}`,
  ],
  apiece: ['near', 'each|apiece|cada|chacune?|masing'],
  entry: ['sentence', 'entr(?:y|ies|adas?|ees?)|exits?|salidas?|sorties?|saidas?|masuk|keluar'],
  definition: [
    'near',
    'means?|is|are|when|between|within|stay\\w*|signifi\\w+|es|son|cuando|entre|est|quand|e|quando|indi\\w+|berarti|artinya|adalah|antara|ais',
  ],
  week: ['sentence', 'week\\w*|semana\\w*|semaines?|\\w*minggu\\w*|pekan'],
  rate: ['sentence', 'averag\\w+|mean|per|each|daily|promedio|medi[ao]|por|cada|diari[oa]s?|moyenne?|par|rata'],
  return: ['sentence', 'round trip|and back|return|ida y vuelta|aller-retour|ida e volta|pulang[ -]pergi|bolak-balik'],
  apart: [
    'near',
    'apart|earlier|later|before|after|between|antes|despues|separa\\w+|diferenc\\w+|interval\\w+|tot|tard|tarde|avant|apres|ecart|depois|\\w*selang|sebelum\\w*|kemudian|setelah\\w*|selisih',
  ],
  farther: [
    'phrase',
    'f[au]rther|closer|nearer|beyond|lejos|mas cerca|mas alla|loin|plus pres|longe|mais perto|lebih (?:jauh|dekat)',
  ],
  offer: [
    'sentence',
    `such as|e\\.g|example|ejemplo|exemple|exemplo|misal\\w*|contoh\\w*|i can|shall i|want|try|give me|puedo|quiere\\w*|dame|indique\\w*|je peux|voulez|donnez|posso|quer|saya (?:bisa|dapat)|ingin|sebutkan|coba`,
  ],
  law: [
    'sentence',
    'conven\\w+|konvensi|agreement|acuerdo|accord|acordo|perjanjian|plan[o]?|rencana|unclos|convemar|cnudm|fao|psma',
  ],
  accuracy: ['sentence', 'model\\w*|precis\\w+|presisi|accura\\w+|akura\\w+|acierta|acerta'],
  earlier: ['sentence', 'before|earlier|antes|avant|sebelum\\w*'],
  missing: [
    'sentence',
    'no|not|none|nothing|ningun\\w*|nenhum\\w*|unknown|sin|aucune?|pas|introuvables?|nao|sem|tidak|fail\\w*|fall\\w+|falh\\w+|echou\\w+|gagal',
  ],
  buoy: ['sentence', NOUNS.buoy],
  image: [
    'line',
    `${NOUNS.image}|radar|satel\\w+|night|light\\w*|nocturn\\w+|noturn\\w+|malam|opti\\w+|c[ou]+[bv]\\w*r\\w*|cakup\\w*|\\w*akup`,
  ],
  other: [
    'phrase',
    'zon[ae]s?|areas?|aires?|eezs?|zees?|wilayah|kawasan|sensor\\w*|capteurs?|satel\\w+|sources?|fuentes?|fontes?|sumber|posi\\w+|points?|puntos?|pontos?|titik|segment?\\w*|tramos?|transmi\\w+|emiso\\w+|emett\\w+|emiss\\w+|pemancar|cell\\w*|celdas?|celulas?|sel|types?|tipos?|categor\\w+|groups?|identi\\w+|names?|noms?|nom[bre]+s?|nama|owners?|propri?et\\w+|pemilik|records?|regist\\w+|times|veces|fois|vezes|kali',
  ],
  delay: [
    'sentence',
    'arriv\\w+|delay\\w*|late|takes?|lag\\w*|appear\\w*|incomplete|cut-?off|still|lleg\\w+|retras\\w+|demor\\w+|tard\\w+|aparec\\w+|incomplet\\w+|retard\\w*|delai\\w*|appara\\w+|encore|cheg\\w+|atras[oa]\\w*|ainda|\\w*lambat\\w*|\\w*tunda\\w*|(?:belum|baru|akan|dapat|bisa) masuk|muncul|menyusul|lengkap',
  ],
  meeting: ['line', `${NOUNS.meeting}|met|meet\\w*|trans+hip\\w+|transbord\\w+|bertemu`],
  gap: ['line', `${NOUNS.gap}|threshold|umbral|seuil|limiar|ambang`],
  sensor: [
    'sentence',
    'radar|pixel\\w*|piksel|\\w*resolu\\w+|accura\\w+|precis\\w+|akura\\w+|good to|error|marge[nm]?',
  ],
  limit: ['sentence', 'territori\\w+|teritorial|contig\\w+|limit\\w*|batas|eez|zeei?|baselines?'],
  radio: ['near', 'vhf|channel|canal|kanal|saluran|ch'],
  digits: ['sentence', 'digits?|digitos|cifras|chiffres?|algarismos|angka'],
  retention: ['sentence', 'keeps?|kept|ret\\w+|back|conserv\\w+|guarda\\w*|garde|mantem|\\w*impan\\w*|histor\\w+'],
  token: ['sentence', 'tokens?|jetons?|sign|login|sesion|sessao|session'],
} satisfies Record<string, [Reach, string]>;
/** `window` is there unless the figure is said to be the length of a gap or a stay. */
export type Cue = keyof typeof CUES | 'window';

const PATTERNS = Object.fromEntries(
  Object.entries(CUES).map(([cue, [, words]]) => [cue, new RegExp(`\\b(?:${words})\\b`, 'i')]),
) as Record<keyof typeof CUES, RegExp>;
const SIGNED = /(?<![\w%])[+-]\d/;

/** Answers, once for each cue, whether the text within its reach has it. */
export function cuesIn(texts: Record<Reach, string>): (cue: Cue) => boolean {
  const known: Partial<Record<Cue, boolean>> = {};
  return (cue) => {
    if (cue === 'window') return !PATTERNS.gap.test(texts.phrase) || PATTERNS.searched.test(texts.near);
    if (cue === 'matched' && PATTERNS.unmatched.test(texts.topic)) return false;
    const text = texts[CUES[cue][0]];
    known[cue] ??= PATTERNS[cue].test(text) || ((cue === 'change' || cue === 'difference') && SIGNED.test(text));
    return known[cue];
  };
}

const TOPICS = new RegExp(
  `\\b(?:${CUES.fishing[1]}|${NOUNS.meeting}|${NOUNS.detection}|${UNMATCHED}|${OTHER_KINDS}|ais|match\\w*|corresp\\w+|coincid\\w+|cocok|sin|sans|sem|tanpa|without)\\b`,
  'i',
);

/** True when a text names a type of event or vessel, which is then what its figures are of. */
export const namesTopic = (text: string): boolean => TOPICS.test(text);

const NEVER_WAIVED: Cue[] = ['searched', 'window', 'difference'];

/** The others only guard against coincidence, which a figure of several digits does by itself. */
export const isWaivable = (cue: Cue): boolean => !NEVER_WAIVED.includes(cue);
