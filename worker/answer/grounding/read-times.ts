import { anyCase, dateOf, MONTH, monthOf, NUMBER_START, readDates, weekdayBefore } from './read-dates.ts';
import { inOrder, type Sheet } from './sheet.ts';
import type { Stamp, Time } from './stamps.ts';

const ZONE = '(?: ?\\(?(z|utc|gmt|tu|wita|wib|wit|lt|(?:hora |heure )?locale?|waktu setempat)\\b(?![+-]\\d\\b))?';
const ZONES: Record<string, number> = { z: 0, utc: 0, gmt: 0, tu: 0, wib: 420, wita: 480, wit: 540 };

const ISO = anyCase(String.raw`\b(\d{4})-(\d\d)-(\d\d)(?:T(\d\d):(\d\d)(?::[\d.]*\d)?(Z|[+-]\d\d:\d\d)?)?`);
const DATE_TIME_GROUP = anyCase(`\\b(\\d\\d)(\\d\\d)(\\d\\d)Z(?: ?(${MONTH})(?: (?:20)?(\\d\\d)\\b)?)?`);
const OFFSET = anyCase(String.raw`\b(?:UTC|GMT) ?([+-]\d\d?(?::\d\d)?)(?![\d:])`);
const CLOCKS = [
  String.raw`([01]?\d|2[0-4]):([0-5]\d)(?::[0-5]\d)?(?!\d)(?: ?([ap])\.?m\b)?(?: ?h(?:rs|oras)?\b)?`,
  String.raw`([01]\d|2[0-4])([0-5]\d)()(?=(?:-\d{4})? ?(?:z|utc|lt|local|wib|wita?|hrs)\b)`,
  String.raw`([01]?\d|2[0-4]) ?h ?([0-5]\d)()(?!\d| ?min| ?men)m?`,
  String.raw`(1[0-2]|0?[1-9])() ?([ap])\.?m\b`,
  String.raw`([01]?\d|2[0-4])()() ?h(?=(?: (?:et|a|e|as|y) \d\d? ?h)? (?:utc|tu|locale?|heure locale)\b)`,
  String.raw`(?<=\()([01]?\d|2[0-4])()() ?h(?= (?:em|en|a|in) )`,
].map((clock) => anyCase(NUMBER_START + clock + ZONE));
/** Indonesian writes 14.30, which elsewhere is a decimal. */
const DOTTED_CLOCK = anyCase(
  `${NUMBER_START}([01]\\d|2[0-4])\\.([0-5]\\d)()(?![\\d%°]| ?(?:mil|nm|kn|km|jam)\\b)${ZONE}`,
);
/** Its label makes it a time in an answer too short to tell the language of. */
const LABELLED_CLOCK = anyCase(`(?:(?<=pukul )|(?=\\d\\d\\.\\d\\d (?:utc|wib|wita?)\\b))${DOTTED_CLOCK.source}`);
const JOINS_DATE_AND_CLOCK =
  /^[ ,(]*(?:(?:at|on|the|a las?|a|as|de|del|el|le|du|do dia|dia|em|pukul|pada|tanggal|vers)\b ?){0,2}$/;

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
  const clocks = [...CLOCKS, hasDottedClocks ? DOTTED_CLOCK : LABELLED_CLOCK].flatMap((clock) =>
    sheet.take(clock, ([text, hours, minutes, half, zone]) => ({
      readings: [{ minutes: minutesOf(hours, minutes, half), zone: zoneOf(zone) }],
      hours: /^\d+ ?h ?\d*m?$/.test(text) ? Number(hours) + Number(minutes) / 60 : undefined,
    })),
  );
  const offsets = sheet.take(OFFSET, ([, offset]) => ({ readings: [{ zone: zoneOf(offset) }] }));
  const malformed = sheet.take(/(?<!\d)\d+:\d+/g, () => ({ readings: [] }));
  const times = inOrder<Time>([...whole, ...clocks, ...readDates(sheet)]);
  for (const { start, readings } of times) {
    const weekday = weekdayBefore(sheet.before(start, 20));
    for (const stamp of readings) if (weekday && stamp.day) stamp.weekday = Number(weekday);
  }
  return [...joinNeighbours(times, sheet), ...offsets, ...malformed];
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
