import type { Figure } from './figure.ts';
import { finder, WEEKDAYS } from './lexicon.ts';
import type { Sheet } from './sheet.ts';
import type { Stamp, Time } from './stamps.ts';

const MONTHS = {
  1: 'jan(?:uary|vier|v|eiro|uari)?|ene(?:ro)?',
  2: 'feb(?:ruary|rero|ruari)?|fev(?:rier|r|ereiro)?',
  3: 'mar(?:ch|zo|s|co|et)?',
  4: 'a[pbv]r(?:il)?',
  5: 'mayo?|maio?|mei',
  6: 'jun(?:e|io|ho|i)?|juin',
  7: 'jul(?:y|io|ho|i)?|juil(?:let)?',
  8: 'aug(?:ust)?|agosto|aout|agu(?:stus)?|agt|ago(?= \\d{4}|\\.)',
  9: 'sep(?:t|tember|tiembre|tembre)?|set(?:embro|iembre)?',
  10: 'o[ck]t(?:ober|ubre|obre)?|outubro|out(?= \\d{4}|\\.)',
  11: 'nov(?:ember|iembre|embre|embro)?',
  12: 'de[cs](?:ember|embre)|dec|dic(?:iembre)?|dez(?:embro)?|des(?= \\d{4})',
};

const monthNamed = finder(MONTHS, (months) => `^(?:${months})`);

export const weekdayBefore = finder(Object.fromEntries(WEEKDAYS.entries()), (days) => `(?:${days}),? $`);

export const MONTH = `(?:${Object.values(MONTHS).join('|')})\\b`;
/** The full stop of a shortened month, and not that of a sentence. */
const ABBREVIATING = String.raw`(?:(?<=\b\w{3,4})(?<!may|mai|mei|mars|juin|june|july|mayo|maio|juni|juli|aout)\.(?= [a-z\d]))`;
const ORDINAL = '(?:st|nd|rd|th|er|\\.?°)';
const DAY = `(?:3[01]|[12]\\d|0?[1-9])${ORDINAL}?(?![\\d:]|[.,]\\d)`;
const DAY_JOINER =
  '(?: ?[-/→] ?|, (?=(?:\\d\\d?, ){0,5}\\d\\d?,? (?:and|y|et|e|dan) )|,? (?:and|or|y|y el|ou?|atau|et|et le|e|dan) | (?:to|through|al?|au|ate|hingga|sampai|s\\.?d\\.?) )';
const YEAR = '(?:,? (?:de )?((?:19|20)\\d\\d)(?![\\dz]| ?utc))?';
export const NUMBER_START = '(?<![\\w:]|\\d[.,])';

export const anyCase = (source: string): RegExp => new RegExp(source, 'gi');

const DAYS_FIRST = anyCase(
  `${NUMBER_START}((?:${DAY}${DAY_JOINER}){0,6}${DAY})(?: de | of |[ -])?(${MONTH})${ABBREVIATING}?${YEAR}`,
);
/** What stands as a date does, with a day that no month has. "Los 63 de junio" is June's count. */
const NO_DAY = anyCase(`(?<=\\b(?:on|to|el|le|du|au|dia|pada|tanggal) )\\d{2,3} (?:de )?${MONTH}`);
const MONTH_FIRST = anyCase(`\\b(${MONTH})${ABBREVIATING}? (${DAY}(?:(?: ?- ?| to | and )${DAY})?)(?! ?\\d)${YEAR}`);
const MONTH_AND_YEAR = anyCase(`\\b(${MONTH})\\.? (?:de )?((?:19|20)\\d\\d)\\b`);
const NUMERIC_DATE = anyCase(
  String.raw`${NUMBER_START}(?:(\d\d?)/(\d\d?)/(\d{4}|\d\d)|(\d\d?)/(0\d|1[0-2]|\d\d?(?=:| \(| as? ░)|(?<=\b(?:tanggal|tgl|pada|el|del|al|le|du|au|on|dia|em|desde|ate) \d\d?/)\d\d?))(?![\d/])`,
);

const WEEKDAY = `(?:${WEEKDAYS.join('|')})`;
/** In a run such as "lunes 8, martes 7" the numbers are more often counts than dates. */
const NEXT_WEEKDAY = `(?:[,;]|,? (?:and|y|et|e|dan)) ${WEEKDAY} `;
const DAY_ALONE = anyCase(
  `(?<=\\b(?:el|[dn]?o) dia )${DAY}|(?<=\\b(?:(?:los|[dn]?os) dias|tanggal|tgl) )(?:${DAY}${DAY_JOINER}){0,6}${DAY}|(?<=\\b(?:el|del|al|le|du|au|dias?|tanggal|tgl|${WEEKDAY}) )(?<!${WEEKDAY} \\d+${NEXT_WEEKDAY})(?!\\d+${NEXT_WEEKDAY}\\d)(?:${DAY}${DAY_JOINER}){0,6}${DAY}(?= ?[,.;:)(░]| (?:a|y|et|e|al|au|dan|con|avec|com|pukul)\\b|$)|(?<=\\b(?:on|from|to|since|until|by|and|of) the )\\d(?:st|nd|rd|th)\\b|\\b\\d\\d(?:st|nd|rd|th)\\b`,
);

const BEFORE_DAY = /\b(?:el|del|al|le|du|au|[dn]?a de|semana de|dia|tanggal|week of) $/;

/** `#` is the number: "a 25 de janeiro e a 28", "los días 15 (2 eventos) y 22 (1)", and "2 to 8:" as a row's label. */
const LIKE_A_DAY =
  /(?<!\d )\b(?:a|on|em|pada) #|░ \([^()]*\)(?:,|,? (?:and|y|et|e|dan)) # \(|\n(?:#(?: \w+ |-)\d\d?|\d\d?(?: \w+ |-)#)(?::| \()/;

const BEFORE_YEAR = /\b(?:in|since|until|to|en|desde|hasta|depuis|em|ate|a|pada|sejak|hingga|sampai|tahun) $/;

const numberOf = (digits: string | undefined): number | undefined => (digits ? Number(digits) : undefined);

export const monthOf = (name = ''): number | undefined =>
  numberOf(monthNamed(`${name.toLowerCase()}${name.length === 3 ? ' 2000' : ''}`));

const fullYear = (digits?: string): number | undefined => numberOf(digits?.padStart(4, '20'));

export function dateOf(day: string | undefined, month: number | undefined, year?: string): Stamp {
  return { day: numberOf(day), month, year: fullYear(year) };
}

/** A range runs forwards, and a list either way. */
function isInOrder(written: string): boolean {
  const days = (written.match(/\d+/g) ?? []).map(Number);
  const steps = days.slice(1).map((day, index) => day - (days[index] ?? 0));
  const isList = /,|\b(?:and|or|y|et|e|dan|ou?|atau)\b/.test(written);
  return steps.every((step) => step > 0) || (isList && steps.every((step) => step < 0));
}

export function readDates(sheet: Sheet): Time[] {
  const listed = (days = '', month?: string, year?: string) => ({
    dates: (days.match(/\d+/g) ?? []).map((day) => dateOf(day, monthOf(month), year)),
    isDisordered: month !== undefined && !isInOrder(days),
  });
  const lists = [
    ...sheet.take(DAYS_FIRST, ([, days, month, year]) => listed(days, month, year)),
    ...sheet.take(MONTH_FIRST, ([, month = '', days, year]) =>
      /^[A-Z]/.test(month) ? listed(days, month, year) : undefined,
    ),
  ];
  const others = [
    ...sheet.take(MONTH_AND_YEAR, ([, month, year]) => ({ readings: [dateOf(undefined, monthOf(month), year)] })),
    ...sheet.take(NUMERIC_DATE, (match) => {
      const [first, second] = [match[1] ?? match[4], match[2] ?? match[5]];
      return { readings: [dateOf(first, Number(second), match[3]), dateOf(second, Number(first), match[3])] };
    }),
  ];
  const impossible = sheet.take(NO_DAY, () => ({ readings: [] }));
  lists.push(...sheet.take(DAY_ALONE, ([days]) => listed(days)));
  return [
    ...others,
    ...impossible,
    // Only a date that stands alone can take the time of day beside it, so those of a list have no extent.
    ...lists.flatMap(({ dates, ...place }) =>
      dates.map((date) => ({
        ...place,
        ...(dates.length > 1 && { start: place.start + 1, end: place.start + 1 }),
        readings: [date],
      })),
    ),
  ];
}

/** A bare number may be a year, or a day without its month: "el 15 hubo más". */
export function asDate(
  { unit, noun, text, start, end }: Figure,
  sheet: Sheet,
  isAmongDates: boolean,
): Stamp | undefined {
  const before = sheet.before(start, 20);
  // A noun may follow a year without being counted: "hingga 2016 kapal ini bernama…".
  if (/^(?:19|20)\d\d$/.test(text) && (!unit || (noun && BEFORE_YEAR.test(before)))) return { year: Number(text) };
  if (unit || !/^\d\d?$/.test(text)) return undefined;
  const [day, weekday] = [Number(text), weekdayBefore(before)];
  if (weekday) return { day, weekday: Number(weekday) };
  const around = `${sheet.before(start, 60)}#${sheet.after(end, 12)}`;
  return BEFORE_DAY.test(before) || (isAmongDates && LIKE_A_DAY.test(around)) ? { day } : undefined;
}
