import type { Sensor } from '../../../skylight/events/record.ts';

/** Words in English, Spanish, French, Portuguese and Indonesian: lower case, without accents, as regular expressions. */

export type Dimension = 'count' | 'distance' | 'duration' | 'speed' | 'percent' | 'angle' | 'area' | 'ratio';

export interface Unit {
  dimension: Dimension;
  /** In nautical miles, hours, knots or square kilometres. */
  size: number;
}

export const METRE = 1 / 1852;

/** As in "three times". */
export const TIMES = 'times|veces|fois|vezes|kali';
/** Before the size of a change. Indonesian has the verb alone: "naik 4". */
export const BY = 'by|naik|turun|bertambah|berkurang';

/** Longer spellings stand before those that they start with. */
export const UNITS: [spellings: string, Dimension, size: number][] = [
  ['km2|sq\\.? km|square kilomet\\w+|kilomet\\w+ (?:cuadrados|carres|quadrados|persegi)|km persegi', 'area', 1],
  ['nm2|mn2|sq\\.? nm|square nautical miles', 'area', 1.852 ** 2],
  ['km/h|kph|km/jam', 'speed', 1 / 1.852],
  ['kn|kts?|knots?|nudos?|n(?:oe|œ)uds?|nds?|nos(?! (?:\\w*ultim|\\d|\\w+s\\b|\\w+ dias))', 'speed', 1],
  ['kms?|(?:k|qu)ilomet(?:re|er|ro)s?', 'distance', 1000 * METRE],
  ['nmi?|mn|nq|(?:nautical[ -])?miles?|millas?|milles?|milhas?|mil', 'distance', 1],
  ['m|mts|met(?:re|er|ro)s?', 'distance', METRE],
  ['ft|feet|pies|pieds', 'distance', 0.3048 * METRE],
  ['secs?|seconds|segundos|secondes|detik', 'duration', 1 / 3600],
  ['mins?|minutes?|minutos?|menit|mnt', 'duration', 1 / 60],
  ['h|hrs?|hs|hours?|horas?|heures?|jam', 'duration', 1],
  ['d|j|days?|dias?|jours?|journees?|hari|nights?(?![ -](?:light|time))|noches?|nuits?|noites?|malam', 'duration', 24],
  ['wks?|weeks?|semanas?|semaines?|minggu|pekan', 'duration', 168],
  ['months?|mes|meses|mois|bulan', 'duration', 730.5],
  ['yrs?|years?|anos?|ans?|annees?|tahun', 'duration', 8766],
  [
    '%|per ?cent|por ciento|pour cent|por cento|persen|(?:percentage )?points?(?= de p)|percentage points?|p[ou]ntos? p[oe]rcentua\\w+|poin(?: persen\\w*)?',
    'percent',
    1,
  ],
  ['° ?t|°|deg(?:rees?|res?)?|grados?|graus?|derajat', 'angle', 1],
  [
    `×|x|fold|(?:${TIMES})(?= (?:more|as|higher|fewer|mas|menos|mayor|plus|moins|mais|maior|lipat|lebih)\\b(?! (?:de|dari) \\d))`,
    'ratio',
    1,
  ],
];

/** What is counted. */
export const NOUNS = {
  event:
    'events?|records?|regist(?:r?os?)|enregistrements?|catatan|eventos?|evenements?|kejadian|peristiwa|episod\\w+|entry|entries|entradas?|entrees?',
  meeting:
    'rendez-?vous|meetings?|encounters?|encuentros?|rencontres?|encontros?|pertemuan|trans+hipments?|transbord(?:os?|ements?)',
  detection: 'detections?|deteccion(?:es)?|detec?c(?:ao|oes)|deteksi',
  dark: 'dark ?detections?',
  darkMeeting: 'dark ?rendezvous',
  vessel:
    'vessels?|ships?|boats?|partners?|candida(?:tes?|t[oa]?s)|kandidat|(?:long)?liners?|trawlers?|tankers?|carriers?|reefers?|buques?|barcos?|embarcacion(?:es)?|naves?|pesqueros?|socios?|navires?|bateaux?|partenaires?|navios?|embarcac(?:ao|oes)|parceiros?|kapal|mitra|mmsis?',
  buoy: 'buoys?|boyas?|bouees?|boias?|pelampung',
  image:
    'images?|frames?|pass(?:es)?|looks?|scenes?|imagen(?:es|s)?|imagem|pasadas|passages?|passage[mn]s?|citra|lintasan',
  gap: 'gaps?|silences?|huecos?|vacios?|lagunas?|brechas?|silencios?|interrup\\w+|coupures?|trous?|lacun[ae]s?|cortes?|falhas?|apagon(?:es)?|outages?|dropouts?|jeda|celah|kekosongan',
  jump: 'jumps?|saltos?|sauts?|lompatan|loncatan',
  cell: 'cells?|squares?|celdas?|cuadriculas?|cuadros?|cellules?|cases|mailles?|carres?|celulas?|quadriculas?|quadrados?|sel|petak',
  flag: 'flags|banderas|pabellones|pavillons|bandeiras|bendera',
} as const;
export type Noun = keyof typeof NOUNS;

const WIDER: Partial<Record<Noun, Noun[]>> = {
  meeting: ['event'],
  darkMeeting: ['meeting', 'event'],
  detection: ['event'],
  dark: ['detection', 'event'],
};

/** A count of meetings may be called one of events, but not the other way round. */
export const namesFor = (noun: Noun): Noun[] => [noun, ...(WIDER[noun] ?? [])];

/** Before the first of two bounds. */
export const BETWEEN = /\b(?:between|entre|antara) $/;

export const UNMATCHED = 'dark|un(?:matched|identified|correlated)|oscur[ao]s?|sombres?|obscure?s?|escur[ao]s?|gelap';

export const SENSOR_WORDS: Record<Sensor | 'optical', RegExp> = {
  'night-lights':
    /night[ -]?(?:light|time|pass|imag)|viirs|nocturn|noturn|de nuit|luces|luzes|lumieres|cahaya|lampu|(?:citra|lintasan) malam/i,
  'sentinel-1': /radar|sentinel[ -]1/i,
  'sentinel-2': /sentinel[ -]2/i,
  landsat: /landsat/i,
  optical: /opti[ckq]|\botic/i,
};

export const isOptical = (sensor: unknown): boolean => sensor === 'sentinel-2' || sensor === 'landsat';

/** From Sunday. */
export const WEEKDAYS = [
  'sunday|domingo|dimanche|hari minggu',
  'monday|lunes|lundi|segunda-feira|senin',
  'tuesday|martes|mardi|terca(?:-feira)?|selasa',
  'wednesday|miercoles|mercredi|quarta-feira|rabu',
  'thursday|jueves|jeudi|quinta-feira|kamis',
  'friday|viernes|vendredi|sexta-feira|jumat',
  'saturday|sabado|samedi|sabtu',
];

export const HEDGES = {
  about:
    '~|≈|about|around|roughly|approx\\w*\\.?|some|nearly|almost|close to|un[oa]s|(?:cerca|alrededor|pres|perto|torno) de|aprox\\w*\\.?|casi|environ|quelque|presque|quase|uns|umas|sekitar|kira-kira|kurang lebih|hampir|±',
  over: '>|≥|over|above|exceed\\w*|super\\w+(?: l[oa]s| [oa]s| a)?|(?:mayor|maior)(?:es)? (?:de|a|que)|depass\\w+(?: les)?|(?:ultra)?pas+a[mn]? d[eo]s?|melebihi|more than|(?:long|old)er than|lebih (?:tua|lama) dari|(?:mas|plus|mais|acima) de|lebih dari|di atas',
  least: 'at least|al menos|au moins|pelo menos|setidaknya|sedikitnya',
  under:
    '<|≤|under|below|less than|closer than|fewer than|shorter than|inferi\\w+ a|menor(?:es)? (?:de|a|que)|abaixo de|up to|(?:menos|moins) de|hasta|jusqu.a|ate|kurang dari|di bawah|hingga|no maximo|como maximo|au plus|at most',
  within: 'within|dentro de|dalam(?: radius| jarak)?',
} as const;
export type Hedge = keyof typeof HEDGES;

/** Finds the first entry of a table that a pattern, built around each entry's spellings, matches. */
export function finder<Key extends string>(
  table: Record<Key, string>,
  around: (spellings: string) => string,
): (text: string) => Key | undefined {
  const keys = Object.keys(table) as Key[];
  const pattern = new RegExp(around(keys.map((key) => `(${table[key]})`).join('|')));
  return (text) => {
    const match = pattern.exec(text);
    return match ? keys.find((_, index) => match[index + 1] !== undefined) : undefined;
  };
}

export const nounOf = finder(NOUNS, (nouns) => `^(?:${nouns})$`);
