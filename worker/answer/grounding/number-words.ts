import type { Language } from '../../../core/language.ts';
import { sum } from '../../../core/sum.ts';

/** From zero up in ones, then from twenty up in tens, then the others. `|` divides spellings. */
const SPELLINGS: Record<Language, [ones: string, tens: string, others: Record<string, number>]> = {
  en: [
    'zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen',
    'twenty thirty forty fifty sixty seventy eighty ninety',
    { hundred: 100, thousand: 1000 },
  ],
  es: [
    'cero un|uno|una dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciseis diecisiete dieciocho diecinueve veinte veintiun|veintiuno|veintiuna veintidos veintitres veinticuatro veinticinco veintiseis veintisiete veintiocho veintinueve',
    'veinte treinta cuarenta cincuenta sesenta setenta ochenta noventa',
    { 'cien|ciento': 100, 'doscientos|doscientas': 200, 'trescientos|trescientas': 300, quinientos: 500, mil: 1000 },
  ],
  fr: [
    'zero un|une deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize',
    'vingt|vingts trente quarante cinquante soixante',
    { 'cent|cents': 100 },
  ],
  pt: [
    'zero um|uma dois|duas tres quatro cinco seis sete oito nove dez onze doze treze catorze|quatorze quinze dezesseis|dezasseis dezessete|dezassete dezoito dezenove|dezanove',
    'vinte trinta quarenta cinquenta sessenta setenta oitenta noventa',
    { 'cem|cento': 100, 'duzentos|duzentas': 200, 'trezentos|trezentas': 300, quinhentos: 500, mil: 1000 },
  ],
  id: [
    'nol satu dua tiga empat lima enam tujuh delapan sembilan sepuluh sebelas',
    '',
    { belas: 10, puluh: 10, seratus: 100, ratus: 100, seribu: 1000, ribu: 1000 },
  ],
};
const JOINERS: Record<Language, string> = {
  en: '(?<=hundred|thousand) and ',
  es: '(?<=nta) y ',
  fr: '[ -]et[ -](?=un|onze)',
  pt: '(?<=nt[aeo]s?) e ',
  id: ' ',
};

function numeralsOf(language: Language): { pattern: string; values: Map<string, number> } {
  const [ones, tens, others] = SPELLINGS[language];
  const entries: [string, number][] = [
    ...ones.split(' ').map((word, index): [string, number] => [word, index]),
    ...(tens.match(/\S+/g) ?? []).map((word, index): [string, number] => [word, 20 + 10 * index]),
    ...Object.entries(others),
  ];
  const values = new Map(entries.flatMap(([words, value]) => words.split('|').map((word) => [word, value])));
  const word = `(?:${[...values.keys()].join('|')})\\b`;
  return { pattern: `\\b${word}(?:(?:${JOINERS[language]}|[ -])(?!mil laut)${word}){0,6}`, values };
}

export const NUMERALS = {
  en: numeralsOf('en'),
  es: numeralsOf('es'),
  fr: numeralsOf('fr'),
  pt: numeralsOf('pt'),
  id: numeralsOf('id'),
};

/** The value of words that match the language's pattern. */
export function spelledValue(words: string, language: Language): number {
  const parts: number[] = [];
  for (const word of words.split(/[ -]/)) {
    const value = NUMERALS[language].values.get(word);
    if (value === undefined) continue;
    const last = parts.at(-1) ?? 0;
    const multiplies = /^(?:puluh|hundred|cents?|ratus)$/.test(word) || (value === 20 && last === 4);
    if (value === 1000) parts.splice(0, parts.length, (sum(parts) || 1) * value);
    else if (multiplies && last > 0 && last < value) parts[parts.length - 1] = last * value;
    else parts.push(value);
  }
  return sum(parts);
}
