import fc from 'fast-check';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { failureOf } from '../../test/support/store-host.ts';
import { SkylightError } from '../errors.ts';
import { parseWhen } from './when.ts';
import { resolveWindow } from './window.ts';
import { parseTimeZone } from './zone.ts';

const NOW = new Date('2026-03-11T06:00Z');
const brief = ({ from, to }) =>
  [from, to]
    .map((time) =>
      time
        .toISOString()
        .slice(0, 16)
        .replace(/^2026-|T00:00/g, ''),
    )
    .join(' ');
const host = { now: () => NOW, timeZone: 'UTC' };

test.each(
  Object.entries({
    '03-10T06:00 03-11T06:00': '24h|in the last 24 hours|past day|últimas 24 horas|24 jam terakhir|since 0600Z',
    '03-04T06:00 03-11T06:00':
      'last 7d|past wk|7 days|últimos 7 días|les 7 derniers jours|nos últimos 7 dias|seminggu terakhir',
    '03-11 03-11T06:00':
      'last 6 hrs|today|hoy|aujourd’hui|hari ini|since midnight|this morning|today until noon|11 march until noon',
    '02-01 03-01': 'Last Month|el mes pasado|le mois dernier|mês passado|bulan lalu|february|feb 2026|2026-02',
    '03-10 03-11': 'yesterday|ayer|hier|ontem|kemarin|tuesday|10 Mar|March 10th, 2026|2026-03-10|10-Mar-26|20260310',
    '03-10T18:00 03-11T06:00':
      'last night|overnight|anoche|la nuit dernière|ontem à noite|tadi malam|since 6pm|since yesterday 18h00',
    '03-09 03-11T06:00': 'this week|esta semana|cette semaine|minggu ini|since monday',
    '03-02 03-09': 'last week|la semana pasada|semana passada|minggu lalu',
    '03-03 03-06':
      '3-5 march|3–5 Mar 2026|march 3-5|del 3 al 5 de marzo|du 3 au 5 mars|3 a 5 de março|3 sampai 5 Maret|between 3 and 5 march|2026-03-03 to 2026-03-05',
    '03-09T22:00 03-11T06:00':
      'since 092200Z MAR 26|092200ZMAR26|092200Z|since 101000M MAR 26|2026-03-09T22:00Z|since 2026-03-10T10:00+12:00|since 2026-03-09 22:00 UTC|since 10 march 0500 WIB',
    '03-01 03-11T06:00': 'this month|march|1-15 march',
    '2025-12-28 01-04': '28 dec - 3 jan|from 28/12/2025 to 3 jan',
    '2025-12-11T06:00 03-11T06:00': 'los últimos 3 meses',
    '02-13 02-14': '13/02|02/13/2026|13.02.2026',
    '03-03T06:00 03-03T18:00': '3 march 0600 to 1800|030600Z-031800Z',
    '03-10T22:00 03-11T02:00': '2200-0200Z|from 22:00 to 02:00',
    '03-09T12:00 03-10T12:00': 'yesterday fiji time|yesterday UTC+12|yesterday Pacific/Fiji',
    '03-10 03-10T12:00':
      "yesterday until noon|yesterday to 1200|ayer hasta las 1200|hier jusqu'à midi|ontem até ao meio-dia|kemarin sampai pukul 12:00",
    '03-10T12:00 03-11T06:00': 'yesterday at noon|ayer a las 1200|desde ayer al mediodía|hier à midi',
    '03-09 03-09T18:00': 'monday until 6pm|9 march until 1800|2026-03-09 to 18:00',
    '03-09 03-10': 'monday until midnight',
    '03-10T06:00 03-10T18:00': 'ayer de 0600 a 1800|de ayer a las 0600 a las 1800',
    '01-01 03-11T06:00': 'this year|since january',
  }).flatMap(([window, texts]) => texts.split('|').map((text) => [text, window])),
)('%s is %s', (text, window) => {
  expect(brief(parseWhen(text, NOW, 'UTC'))).toBe(window);
});

test('days and months are those of the zone, and Z is always UTC', () => {
  expect(brief(parseWhen('last month', NOW, 'Pacific/Fiji'))).toBe('01-31T12:00 02-28T12:00');
  expect(brief(parseWhen('tadi malam', NOW, 'Asia/Jakarta'))).toBe('03-10T11:00 03-10T23:00');
  expect(brief(parseWhen('since 092200Z MAR 26', NOW, 'Pacific/Fiji'))).toBe('03-09T22:00 03-11T06:00');
  expect(brief(parseWhen('8 march', NOW, 'America/New_York'))).toBe('03-08T05:00 03-09T04:00');
  expect(brief(parseWhen('last month', new Date('2026-03-31T13:00Z'), 'Pacific/Fiji'))).toBe('02-28T12:00 03-31T12:00');
});

test.each([
  ...[
    'panama',
    'yesterday fiji',
    'fiji yesterday',
    '7d tankers',
    'last',
    '7',
    '0600',
    'de',
    '',
    '999000101',
    '20nm',
  ].map((text) => [text, 'not_a_time']),
  ...['03/04', '03/04/2026', 'since 03/04', '3m'].map((text) => [text, 'ambiguous_time']),
  ...['31 feb', '2026-13-01', '092500Z MAR 26', '2026-04-01', '5-3 march', '0h', '999999 years'].map((text) => [
    text,
    'impossible_time',
  ]),
])('%s fails as %s', async (text, code) => {
  expect((await failureOf(() => parseWhen(text, NOW, 'UTC'))).code).toBe(code);
});

test('any run of time words gives a window that is over, or a coded failure', () => {
  const words =
    'since last this to - and between 3 31 0600 2026 092200Z march may night week 7d ago monday utc fiji time 03/04 2026-03-01 now'.split(
      ' ',
    );
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...words), { maxLength: 6 }), (parts) => {
      try {
        const { from, to } = parseWhen(parts.join(' '), NOW, 'America/Santiago');
        return from < to && to <= NOW;
      } catch (error) {
        return error instanceof SkylightError;
      }
    }),
    { seed: 5, numRuns: 2000 },
  );
});

test('a date-time group reads back as the minute that it was made from', () => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 700_000 }), (minutesAgo) => {
      const time = DateTime.fromJSDate(NOW).toUTC().minus({ minutes: minutesAgo });
      const group = time.toFormat("ddHHmm'Z' MMM yy", { locale: 'en' });
      expect(parseWhen(`since ${group}`, NOW, 'Asia/Jakarta').from).toEqual(time.toJSDate());
    }),
    { seed: 6, numRuns: 200 },
  );
});

test('flags', async () => {
  expect(brief(resolveWindow({}, host))).toBe('03-10T06:00 03-11T06:00');
  expect(brief(resolveWindow({ from: '2026-02-01', to: '2026-03-01' }, host))).toBe('02-01 03-01');
  expect(brief(resolveWindow({ from: '3 march', to: '5 march', tz: 'wib' }, host))).toBe('03-02T17:00 03-05T17:00');
  expect(brief(resolveWindow({ from: '2026-03-01', to: '2026-04-01' }, host))).toBe('03-01 03-11T06:00');
  expect(resolveWindow({ from: '2026-02-01T01:02:03.456+00:00' }, host).from.toISOString()).toBe(
    '2026-02-01T01:02:03.456Z',
  );
  for (const input of [
    { when: '24h', from: '2026-02-01' },
    { to: '2026-02-01' },
    { from: '2026-02-01', to: '2026-02-01' },
  ]) {
    expect((await failureOf(() => resolveWindow(input, host))).kind).toBe('bad_input');
  }
});

test('time zones', async () => {
  const zones = {
    'fiji time': 'Pacific/Fiji',
    WIB: 'Asia/Jakarta',
    'utc+12': 'UTC+12',
    'GMT -03:30': 'UTC-3:30',
    'america/PANAMA': 'America/Panama',
    'heure du Sénégal': 'Africa/Dakar',
    Z: 'UTC',
  };
  expect(Object.keys(zones).map(parseTimeZone)).toEqual(Object.values(zones));
  expect((await failureOf(() => parseTimeZone('ecuador time'))).candidates).toHaveLength(2);
  for (const text of ['IST', 'utc+15', 'Mars/Olympus', ''])
    expect((await failureOf(() => parseTimeZone(text))).code).toBe('unknown_time_zone');
});
