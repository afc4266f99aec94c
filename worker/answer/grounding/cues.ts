import { NOUNS, TIMES, UNMATCHED, WEEKDAYS } from './lexicon.ts';

/** How far from a figure a word may stand: in its own phrase, within a few words, or anywhere in its sentence, its line or the passage up to it. */
export type Reach = 'phrase' | 'topic' | 'near' | 'sentence' | 'line' | 'passage';

export const FISHING = 'fish\\w*|pes[cq]\\w+|pech\\w+|\\w*angkap\\w*|ikan';
export const CARGO = 'carg\\w+|kargo|reefers?|carriers?|frigorifi\\w+|mercantes?|freighters?';
export const TANKER = '\\w*tan[kq]\\w+|petrol\\w+|citernes?';
export const OTHER_KINDS =
  'passeng\\w+|pasajer\\w+|servi[cç]\\w+|other|otr[oa]s|autres|outr[oa]s|lain\\w*|unknown|descon\\w+|inconnue?s?|cell\\w*|celdas?|celulas?|sel|cuadr\\w+|quadr\\w+|maille|carre|petak|kotak|entr(?:y|ies|adas?|ees?)|speed';
export const NEGATION = "no|not|without|sin|sans|non|n'\\w+|\\w+n't|lack\\w*|pas|aucune?|sem|nao|tanpa|tidak|tak";
const TOGETHER =
  'together|combined|between them|total\\w*|in all|both|account\\w*|junt[oa]s|conjunto|suman?|entre (?:l[oa]s|ell[oa]s|amb[oa]s|todos|eles)|amb[oa]s|concentr\\w+|ensemble|cumul\\w*|a eux|somam?|gabungan|bersama|keduanya|kedua|ketiga|ketiganya|jumlah|menyumbang';
const TODAY = 'today|yesterday|hoy|ayer|aujourd|hier|hoje|ontem|kemarin|hari ini';
const MORE_OR_LESS = 'more|fewer|less|shorter|longer|mas|menos|plus|moins|mais|lebih';
export const MOVED =
  'up|down|r[io]se|f[ae]ll|drop\\w*|increas\\w+|decreas\\w+|chang\\w+|differ\\w*|higher|lower|aument\\w+|sub\\w+|baj\\w+|ca[iy]\\w+|dismin\\w+|descen\\w+|difer\\w+|cambio|varia\\w+|hausse|baiss\\w+|augment\\w+|recul\\w*|ecart|evolution|queda|desc[ei]\\w+|cres?c\\w+|creci\\w+|grew|eased|jump\\w*|gain\\w*|los[ts]|perd\\w+|chut\\w+|progress\\w+|alta|redu\\w+|diminu\\w+|naik|turun|selisih|\\w*ingkat\\w*|kenaikan|penurunan|bertambah|berkurang|perubahan';

/** Words that let a figure be of a certain sort, such as a difference, a part of a total or the radius searched. */
const CUES = {
  sum: ['sentence', TOGETHER],
  leaders: [
    'sentence',
    `${TOGETHER}|top|only|just|solo|seulement|apenas|hanya|first|busiest|leading|primer[oa]s|principa\\w+|premier\\w*s|primeir[oa]s|teratas|pertama`,
  ],
  result: ['phrase', 'makes?|making|or|that is|so|soit|o sea|es decir|ou seja|yaitu|atau|jadi|not|no|nao|pas|bukan'],
  rest: [
    'phrase',
    'others?|remain\\w+|rest|more|further|another|otr[oa]s?|rest[oe]|restante?s?|demas|mas|autres?|outr[oa]s?|demais|mais|lain\\w*|sisa\\w*|lagi|leav\\w+|dej\\w+|qued\\w+|laiss\\w+|deix\\w+|menyisakan|exclu\\w+',
  ],
  another: ['phrase', '(?:an)?others?|remaining|otr[oa]s?|restante?s?|demas|autres?|outr[oa]s?|demais|lain|sisa'],
  sole: ['phrase', 'only|none|nothing|unic[oa]s?|ningun\\w*|seule?s?|aucune?|nenhum\\w*|nada|rien|satu-satunya'],
  people: ['near', 'people|persons?|crew|pob|person[an]+e?s|pessoas|tripula\\w+|marins|pescadores|orang|abk|awak'],
  one: ['phrase', 'an?|one|single|un[aeo]?|uma?|satu|sebuah'],
  difference: ['phrase', `${MORE_OR_LESS}|${MOVED}|below|above|behind|ahead|margin|lead|ventaja|avance|vantagem`],
  change: ['sentence', `${MORE_OR_LESS}|${MOVED}|than|vs`],
  average: [
    'phrase',
    'averag\\w+|mean|per|each|a day|daily|promedio|medi[ao]|por|cada|al dia|diari[oa]s|moyenne?|par|rata|sehari',
  ],
  selection: [
    'phrase',
    'top|first|last|latest|newest|most|nearest|closest|longest|largest|busiest|main|leading|next|list\\w*|named|nombrad\\w+|nomme\\w*|nomead\\w+|identifi\\w+|show\\w*|these|below|above|primer\\w+|ultim\\w+|mas|principa\\w+|siguientes|est[oa]s|muestr\\w+|premier\\w*|dernier\\w*|plus|suivante?s|ces|voici|primeir\\w+|mais|seguintes|estes|ter(?:atas|baru|dekat|aktif|akhir|banyak|panjang|lama|padat|besar|jauh)|paling|pertama|utama|berikut\\w*',
  ],
  each: [
    'sentence',
    'each|apiece|most|top|busiest|fewer|up to|tied?|empat[ae]\\w*|egalite|least|lowest|highest|none|no (?:vessel|other)|ningun\\w*|nenhum\\w*|aucune?|maxim\\w+|between|entre|antara|cada|chacune?|(?:mas|plus|mais) a[ct]+i\\w+|o menos|ou mo?[ie]n[os]+|masing|paling|ter(?:banyak|aktif|atas)',
  ],
  age: [
    'near',
    'ago|old|latest|newest|last|recent\\w*|recien\\w+|remont\\w+|dat\\w+|aged?|since|earlier|before|later|after|for|hace|antiguedad|edad|desde|antes|despues|lleva|il y a|depuis|ancien\\w*|vie\\w+|date|avant|apres|ha|atras|idade|depois|lalu|sejak|\\w*usia|\\w*umur|sebelum\\w*|setelah|sudah',
  ],
  searched: [
    'near',
    'within|radius|around|near|buffer|box|search\\w*|check\\w*|last|past|previous|prior|window|period|threshold|than|dentro|radio|raio|rayon|alrededor|torno|cerca|autour|moins|menos|margen|franja|tampon|faixa|ultim\\w+|dernier\\w*|anterior\\w*|preceden\\w+|periodo?e?|ventana|janela|fenetre|sur|dalam|sekitar|terakhir|sebelumnya|selama|rentang|penyangga',
  ],
  fishing: ['topic', FISHING],
  rendezvous: ['topic', `${NOUNS.meeting}|met|standard|estandar|padrao|standar`],
  oneSided: ['topic', `${UNMATCHED}|\\w*sided|unilater\\w+|sepihak|unseen|no|sin|sans|sem|tanpa|without`],
  unmatched: ['topic', `${UNMATCHED}|${NEGATION}`],
  matched: ['topic', 'ais|match\\w*|correspond\\w+|coincid\\w+|cocok|correl\\w+|identifi\\w+'],
  activity: [
    'sentence',
    'fish\\w*|pes[cq]\\w+|pech\\w+|\\w*angkap\\w*|transit\\w*|under ?way|steam\\w*|naveg\\w+|navig\\w+|route|\\w*layar\\w*|anchor\\w*|fonde\\w+|funde\\w+|mouill\\w+|\\w*labuh|moor\\w*|amarr\\w+|atraca\\w+|\\w*ambat|sandar|unknown|\\w*clas+if\\w+|desconoc\\w+|desconhec\\w+|inconnue?s?|diketahui',
  ],
  kind: ['topic', `${UNMATCHED}|${OTHER_KINDS}|${NEGATION}`],
  cargo: ['topic', CARGO],
  tanker: ['topic', TANKER],
  moment: [
    'sentence',
    `${NOUNS.image}|\\w*night|noches?|anoche|nuits?|noites?|\\w*malam|morning|madrugada|matin|manh?an?a|pagi|${TODAY}|same|mism[oa]|meme|mesm[oa]|sama|newest|latest|recie?n?\\w+|terbaru|pukul`,
  ],
  lastPass: [
    'sentence',
    '(?:last|latest|newest|ultim[oa]|derniere?) (?:[\\w-]+ ){0,2}(?:pass|image|imagen|imagem|pasada|passage|passagem)|(?:lintasan|citra)(?: \\w+){0,2} ter(?:akhir|baru)',
  ],
  detection: ['topic', `${NOUNS.detection}|satel\\w+`],
  foreign: [
    'sentence',
    'foreign|others?|rest|non|extranjer\\w+|otr[oa]s|resto|etranger\\w*|autres|estrangeir\\w+|outr[oa]s|asing|lain\\w*',
  ],
  day: ['sentence', `days?|daily|dias?|diari[oa]s?|jours?|journees?|hari\\w*|sehari|${TODAY}|${WEEKDAYS.join('|')}`],
  series: [
    'sentence',
    `daily|weekly|${TODAY}|(?:per|a|each|por|cada|al|par|chaque|setiap) (?:day|week|dia|semana|jour|semaine|hari|pekan|minggu)|peak\\w*|busiest|quietest|plus (?:charge|acti|calme|haut|bas)\\w*|(?:mas|mais) (?:ac?tiv|alt|baj|baix|moviment)\\w+|ter(?:tinggi|rendah|ramai)|pico?|puncak\\w*`,
  ],
  entry: ['sentence', 'entr(?:y|ies|adas?|ees?)|exits?|salidas?|sorties?|saidas?|masuk|keluar'],
  definition: [
    'near',
    'means?|is|are|when|between|within|stay\\w*|signifi\\w+|es|son|cuando|entre|est|quand|e|quando|indi\\w+|berarti|artinya|adalah|antara|ais',
  ],
  week: ['sentence', 'week\\w*|semana\\w*|semaines?|\\w*minggu\\w*|pekan'],
  month: ['sentence', 'month\\w*|mes|mensua\\w+|mensa\\w+|mois|\\w*bulan'],
  rate: ['sentence', 'averag\\w+|mean|per|each|daily|promedio|medi[ao]|por|cada|diari[oa]s?|moyenne?|par|rata'],
  return: ['line', 'round trip|and back|return|ida y vuelta|aller-retour|ida e volta|pulang[ -]pergi|bolak-balik'],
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
  declared: ['near', 'declar\\w+|claim\\w*|admit\\w*|annonc\\w+|\\w*lapor\\w*|\\w*nyatakan|mengaku\\w*|deklar\\w+'],
  accuracy: ['sentence', 'model\\w*|precis\\w+|presisi|accura\\w+|akura\\w+|acierta|acerta'],
  earlier: ['sentence', 'before|earlier|antes|avant|sebelum\\w*'],
  missing: [
    'sentence',
    'no|not|none|nothing|ningun\\w*|nenhum\\w*|unknown|sin|aucune?|pas|introuvables?|nao|sem|tidak|missed|unseen|belum|fail\\w*|fall\\w+|falh\\w+|echou\\w+|gagal',
  ],
  fixes: ['sentence', 'posi\\w+|reports?|points?|puntos?|pontos?|titik'],
  buoy: ['near', NOUNS.buoy],
  image: [
    'line',
    `${NOUNS.image}|radar|satel\\w+|night|light\\w*|nocturn\\w+|noturn\\w+|malam|opti\\w+|c[ou]+[bv]\\w*r\\w*|cakup\\w*|\\w*akup`,
  ],
  other: [
    'phrase',
    `zon[ae]s?|areas?|aires?|eezs?|zees?|wilayah|kawasan|sensor\\w*|capteurs?|satel\\w+|sources?|fuentes?|fontes?|sumber|posi\\w+|points?|puntos?|pontos?|titik|segment?\\w*|tramos?|transmi\\w+|emiso\\w+|emett\\w+|emiss\\w+|pemancar|cell\\w*|celdas?|celulas?|sel|types?|tipos?|categor\\w+|groups?|identi\\w+|names?|noms?|nom[bre]+s?|nama|owners?|propri?et\\w+|pemilik|records?|regist\\w+|${TIMES}`,
  ],
  delay: [
    'sentence',
    'missing|falt\\w+|manqu\\w+|arriv\\w+|delay\\w*|late|takes?|lag\\w*|appear\\w*|incomplete|cut-?off|still|yet|todavia|aun|masih|belum|lleg\\w+|retras\\w+|demor\\w+|tard\\w+|aparec\\w+|incomplet\\w+|retard\\w*|delai\\w*|appara\\w+|encore|cheg\\w+|atras[oa]\\w*|ainda|\\w*lambat\\w*|\\w*tunda\\w*|(?:baru|akan|dapat|bisa) masuk|muncul|menyusul|lengkap',
  ],
  untracked: [
    'sentence',
    'track\\w*|data|cover\\w*|\\w*known?|nothing|missing|tra[yj]e[ct]\\w+|tra[cz][ae]\\w*|derrota|rastro|recorrido|percurso|piste|da[dt]os|donnees|informa\\w+|segment?\\w*|cubr\\w+|co[bu]v?[er]\\w+|sabe\\w*|sait|\\w*conoc\\w+|\\w*conhec\\w+|\\w*connue?s?|falta\\w*|manqu\\w+|lintasan|jejak|\\w*cakup|diketahui|\\w*clas+if\\w+|\\w*klasifikasi\\w*',
  ],
  unseen: [
    'phrase',
    "(?:not|\\w+n't|no|ne|nao|tidak|tak)(?: \\w+){0,2} (?:show|seen?|visi\\w+|ver(?:r?[ai]\\w*)?|voit|appara\\w+|aparec\\w+|terlihat|tampak)",
  ],
  meeting: ['sentence', `${NOUNS.meeting}|met|meet\\w*|trans+hip\\w+|transbord\\w+|bertemu`],
  partner: ['phrase', 'partners?|met|soci[oa]s?|contrapartes?|partenaires?|parceir[oa]s?|mitra|bertemu'],
  gap: ['line', `${NOUNS.gap}|threshold|umbral|seuil|limiar|ambang`],
  threshold: ['sentence', `${NOUNS.gap}|threshold|umbral|seuil|limiar|limite?|ambang|batas`],
  sensor: [
    'sentence',
    'radar|pixel\\w*|piksel|\\w*resolu\\w+|accura\\w+|precis\\w+|akura\\w+|good to|error|marge[nm]?',
  ],
  limit: ['sentence', 'territori\\w+|teritorial|contig\\w+|tambahan|baselines?|coast|costa|cotes?|pantai'],
  radio: ['near', 'vhf|channel|canal|kanal|saluran|ch'],
  digits: ['sentence', 'digits?|digitos?|cifras|chiffres?|algarismos?|angka'],
  retention: ['sentence', 'keeps?|kept|ret\\w+|back|conserv\\w+|guarda\\w*|garde|mantem|\\w*impan\\w*|histor\\w+'],
  token: ['sentence', 'tokens?|jetons?|sign|login|sesion|sessao|session'],
} satisfies Record<string, [Reach, string]>;
/** `window` is there unless the figure is said to be the length of a gap or a stay. */
export type Cue = keyof typeof CUES | 'window';

/** Indonesian adds -nya to any noun. */
export const CUE_PATTERNS = Object.fromEntries(
  Object.entries(CUES).map(([cue, [, words]]) => [cue, new RegExp(`\\b(?:${words})(?:nya)?\\b`, 'i')]),
) as Record<keyof typeof CUES, RegExp>;
/** The cues that name a period, with its hours. */
export const PERIODS = [
  ['day', 24],
  ['week', 168],
  ['month', 730],
] as const;
const SIGNED = /(?<![\w%])[+-]\d/;

/** Answers, once for each cue, whether the text within its usual reach, or within another, has it. */
export function cuesIn(texts: Record<Reach, string>): (cue: Cue, reach?: Reach) => boolean {
  const known = new Map<string, boolean>();
  const test = (cue: Cue, reach?: Reach): boolean => {
    if (cue === 'window') return !CUE_PATTERNS.gap.test(texts.phrase) || CUE_PATTERNS.searched.test(texts.near);
    const text = texts[reach ?? CUES[cue][0]];
    if (cue === 'matched' && !reach && CUE_PATTERNS.unmatched.test(text)) return false;
    return CUE_PATTERNS[cue].test(text) || ((cue === 'change' || cue === 'difference') && SIGNED.test(text));
  };
  return (cue, reach) => {
    const key = reach ? cue + reach : cue;
    const has = known.get(key) ?? test(cue, reach);
    known.set(key, has);
    return has;
  };
}

const NEVER_WAIVED: Cue[] = ['searched', 'window', 'difference', 'return', 'farther', 'apart', 'age', 'buoy'];

/** The others only guard against coincidence, so a figure that fits well otherwise may go without them. */
export const isWaivable = (cue: Cue): boolean => !NEVER_WAIVED.includes(cue);
