import { finder, WEEKDAYS } from './lexicon.ts';
import type { Place, Sheet } from './sheet.ts';

/** As much of a date and a time of day as was written. */
export interface Stamp {
  year?: number;
  month?: number;
  day?: number;
  /** From 0, Sunday. */
  weekday?: number;
  /** Since midnight. */
  minutes?: number;
  /** `local` is the reader's zone; a number is minutes ahead of UTC. */
  zone?: 'local' | number;
}

export interface Time extends Place {
  /** Several when, as in `03/04`, the order is ambiguous. */
  readings: Stamp[];
  /** French writes 14 h 30 both for a time of day and for a duration. */
  hours?: number;
  /** It is out of order in its range or list of days, as the second is in "9 to 8 March". */
  isDisordered?: boolean;
}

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
const MONTH = `(?:${Object.values(MONTHS).join('|')})\\b`;
/** The full stop of a shortened month, and not that of a sentence. */
const ABBREVIATING = String.raw`(?:(?<=\b\w{3,4})(?<!may|mai|mei|mars|juin|june|july|mayo|maio|juni|juli|aout)\.(?= [a-z\d]))`;
const ORDINAL = '(?:st|nd|rd|th|er|\\.?°)';
const DAY = `(?:3[01]|[12]\\d|0?[1-9])${ORDINAL}?(?![\\d:]|[.,]\\d)`;
const AND =
  '(?: ?[-/→] ?|, (?=(?:\\d\\d?, ){0,5}\\d\\d?,? (?:and|y|et|e|dan) )|,? (?:to|and|or|through|al?|y|y el|ou?|atau|au|et|et le|e|ate|hingga|sampai|dan|s\\.?d\\.?) )';
const YEAR = '(?:,? (?:de )?((?:19|20)\\d\\d)(?![\\dz]| ?utc))?';
const ZONE = '(?: ?\\(?(z|utc|gmt|tu|wita|wib|wit|lt|(?:hora |heure )?locale?|waktu setempat)\\b(?![+-]\\d\\b))?';
const ZONES: Record<string, number> = { z: 0, utc: 0, gmt: 0, tu: 0, wib: 420, wita: 480, wit: 540 };
const START = '(?<![\\w:]|\\d[.,])';

const pattern = (source: string): RegExp => new RegExp(source, 'gi');
const ISO = pattern(String.raw`\b(\d{4})-(\d\d)-(\d\d)(?:T(\d\d):(\d\d)(?::[\d.]*\d)?(Z|[+-]\d\d:\d\d)?)?`);
const DATE_TIME_GROUP = pattern(`\\b(\\d\\d)(\\d\\d)(\\d\\d)Z(?: ?(${MONTH})(?: (?:20)?(\\d\\d)\\b)?)?`);
const OFFSET = pattern(String.raw`\b(?:UTC|GMT) ?([+-]\d\d?(?::\d\d)?)(?![\d:])`);
const CLOCKS = [
  String.raw`([01]?\d|2[0-4]):([0-5]\d)(?::[0-5]\d)?(?!\d)(?: ?([ap])\.?m\b)?(?: ?h(?:rs|oras)?\b)?`,
  String.raw`([01]\d|2[0-4])([0-5]\d)()(?=(?:-\d{4})? ?(?:z|utc|lt|local|wib|wita?|hrs)\b)`,
  String.raw`([01]?\d|2[0-4]) ?h ?([0-5]\d)()(?!\d| ?min| ?men)m?`,
  String.raw`(1[0-2]|0?[1-9])() ?([ap])\.?m\b`,
  String.raw`([01]?\d|2[0-4])()() ?h(?=(?: (?:et|a|e|as|y) \d\d? ?h)? (?:utc|tu|locale?|heure locale)\b)`,
].map((clock) => pattern(START + clock + ZONE));
/** Indonesian writes 14.30, which elsewhere is a decimal. */
const DOTTED_CLOCK = pattern(`${START}([01]\\d|2[0-4])\\.([0-5]\\d)()(?![\\d%°]| ?(?:mil|nm|kn|km|jam)\\b)${ZONE}`);
const DAYS_FIRST = pattern(`${START}((?:${DAY}${AND}){0,6}${DAY})(?: de | of |[ -])?(${MONTH})${ABBREVIATING}?${YEAR}`);
const NO_DAY = pattern(`${START}\\d{2,3} (?:de )?(?=\\w{4})${MONTH}`);
const MONTH_FIRST = pattern(`\\b(${MONTH})${ABBREVIATING}? (${DAY}(?:(?: ?- ?| to | and )${DAY})?)(?! ?\\d)${YEAR}`);
const MONTH_AND_YEAR = pattern(`\\b(${MONTH})\\.? (?:de )?((?:19|20)\\d\\d)\\b`);
const NUMERIC_DATE = pattern(
  String.raw`${START}(?:(\d\d?)/(\d\d?)/(\d{4}|\d\d)|(\d\d?)/(0\d|1[0-2]|\d\d?(?=:| \(| as? ░)|(?<=\b(?:tanggal|tgl|pada|el|del|al|le|du|au|on|dia|em|desde|ate) \d\d?/)\d\d?))(?![\d/])`,
);
const WEEKDAY = `(?:${WEEKDAYS.join('|')})`;
/** In a run such as "lunes 8, martes 7" the numbers are more often counts than dates. */
const NEXT_WEEKDAY = `(?:[,;]|,? (?:and|y|et|e|dan)) ${WEEKDAY} `;
const DAY_ALONE = pattern(
  `(?<=\\b(?:(?:el|los|[dn]?os?) dias?|tanggal|tgl) )(?:${DAY}${AND}){0,6}${DAY}|(?<=\\b(?:el|del|al|le|du|au|dias?|tanggal|tgl|${WEEKDAY}) )(?<!${WEEKDAY} \\d+${NEXT_WEEKDAY})(?!\\d+${NEXT_WEEKDAY}\\d)(?:${DAY}${AND}){0,6}${DAY}(?= ?[,.;:)(░]| (?:a|y|et|e|al|au|dan|con|avec|com|pukul)\\b|$)|(?<=\\b(?:on|from|to|since|until|by|and|of) the )\\d\\d?(?:st|nd|rd|th)\\b`,
);
const JOINS_DATE_AND_CLOCK =
  /^[ ,(]*(?:(?:at|on|the|a las?|a|as|de|del|el|le|du|do dia|dia|em|pukul|pada|tanggal|vers)\b ?){0,2}$/;

const DAY_AND_MONTH = new RegExp(`\\d (?:de )?${MONTH}`, 'i');

export const namesMonth = (text: string): boolean => DAY_AND_MONTH.test(text);

const numberOf = (digits: string | undefined): number | undefined => (digits ? Number(digits) : undefined);
const monthOf = (name = ''): number | undefined =>
  numberOf(monthNamed(`${name.toLowerCase()}${name.length === 3 ? ' 2000' : ''}`));
const fullYear = (digits?: string): number | undefined => numberOf(digits?.padStart(4, '20'));

function zoneOf(label: string | undefined): Stamp['zone'] {
  if (!label) return undefined;
  const [, sign, hours, minutes = 0] = /^([+-])(\d+)(?::(\d+))?$/.exec(label) ?? [];
  return sign ? Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) : (ZONES[label.toLowerCase()] ?? 'local');
}

function minutesOf(hours: string | undefined, minutes = '', half = ''): number | undefined {
  if (!hours) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  return hour * 60 + Number(minutes);
}

/** Reads dates and times of day, and joins those that stand together. */
export function readTimes(sheet: Sheet, hasDottedClocks: boolean): Time[] {
  const whole = [
    ...sheet.take(ISO, ([, year, month, day, hours, minutes, zone]) => ({
      readings: [{ ...dateOf(day, Number(month), year), minutes: minutesOf(hours, minutes), zone: zoneOf(zone) }],
    })),
    ...sheet.take(DATE_TIME_GROUP, ([, day, hours, minutes, month, year]) => ({
      readings: [{ ...dateOf(day, monthOf(month), year), minutes: minutesOf(hours, minutes), zone: 0 }],
    })),
  ];
  const clocks = [...CLOCKS, ...(hasDottedClocks ? [DOTTED_CLOCK] : [])].flatMap((clock) =>
    sheet.take(clock, ([text, hours, minutes, half, zone]) => ({
      readings: [{ minutes: minutesOf(hours, minutes, half), zone: zoneOf(zone) }],
      hours: /^\d+ ?h ?\d+m?$/.test(text) ? Number(hours) + Number(minutes) / 60 : undefined,
    })),
  );
  const offsets = sheet.take(OFFSET, ([, offset]) => ({ readings: [{ zone: zoneOf(offset) }] }));
  const malformed = sheet.take(/(?<!\d)\d+:\d+/g, () => ({ readings: [] }));
  const times: Time[] = [...whole, ...clocks, ...readDates(sheet)].sort((a, b) => a.start - b.start);
  for (const { start, readings } of times) {
    const weekday = weekdayBefore(sheet.before(start, 20));
    for (const stamp of readings) if (weekday && stamp.day) stamp.weekday = Number(weekday);
  }
  return [...joinNeighbours(times, sheet), ...offsets, ...malformed];
}

function dateOf(day: string | undefined, month: number | undefined, year?: string): Stamp {
  return { day: numberOf(day), month, year: fullYear(year) };
}

/** A range runs forwards, and a list either way. */
function isInOrder(written: string): boolean {
  const days = (written.match(/\d+/g) ?? []).map(Number);
  const steps = days.slice(1).map((day, index) => day - (days[index] ?? 0));
  const isList = /,|\b(?:and|or|y|et|e|dan|ou?|atau)\b/.test(written);
  return steps.every((step) => step > 0) || (isList && steps.every((step) => step < 0));
}

function readDates(sheet: Sheet): Time[] {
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

function joinNeighbours(times: Time[], sheet: Sheet): Time[] {
  const has = ({ readings }: Time, part: keyof Stamp): boolean => readings[0]?.[part] !== undefined;
  const joined: Time[] = [];
  for (const time of times) {
    const last = joined.at(-1);
    const between = last ? sheet.rest.slice(last.end, time.start).toLowerCase() : '';
    const [date, clock] = last && has(last, 'day') ? [last, time] : [time, last];
    const fit = clock && has(date, 'day') && !has(date, 'minutes') && has(clock, 'minutes') && !has(clock, 'day');
    // In "18:00 UTC (12 Mar 06:00)" the bracket starts another time.
    // In "01:47 local time on 7 August (13:47 UTC)" the date has its time already.
    const earlier = joined.at(-2);
    const isTaken =
      date === last &&
      earlier &&
      has(earlier, 'minutes') &&
      !has(earlier, 'day') &&
      /^[\w ]{0,24}$/.test(sheet.rest.slice(earlier.end, date.start)) &&
      between.includes('(');
    if (last && fit && !isTaken && JOINS_DATE_AND_CLOCK.test(between) && !(clock === last && /[(,]/.test(between))) {
      const { minutes, zone } = clock.readings[0] ?? {};
      const readings = date.readings.map((reading) => ({ ...reading, minutes, zone }));
      joined[joined.length - 1] = { ...sheet.place(last.start, time.end), readings };
    } else joined.push(time);
  }
  return joined;
}
