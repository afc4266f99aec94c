import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { aggregateFiguresSchema, eventFiguresSchema } from '../../../skylight/events/figures.ts';
import { formatPosition } from '../../../skylight/geo/position.ts';
import { trackAnalysisSchema } from '../../../skylight/tracks/figures.ts';
import { positionFiguresSchema } from '../../../skylight/vessels/figures.ts';
import { toolRunSchema } from '../tool-run.ts';
import { checkProse } from './check.ts';

const NOW = '2026-03-11T06:00:00.000Z';
const APP = 'https://sc-production.skylight.earth';
const EVENT_ID = '5d1c7a52-3b0e-4c57-9a41-0c6f1e2a5029';
const EVENT_LINK = `${APP}/event_id/${EVENT_ID}?notification_type=event-history`;
const vessel = (mmsi, name, flag) => ({ mmsi, name, flag, link: `${APP}/vesselsearch?mmsi=${mmsi}` });
const HARVEST = vessel('999000103', 'OCEAN HARVEST 8', 'PAN');
const INES = vessel('999000102', 'DOÑA INÉS, SEGUNDA', 'COL');
const YUAN = vessel('999000177', 'YUAN XING 66', 'CHN');
const FEBRUARY = { from: '2026-02-01T00:00:00.000Z', to: '2026-03-01T00:00:00.000Z', timeZone: 'UTC' };
const WEEK = { from: '2026-03-04T06:00:00.000Z', to: NOW, timeZone: 'UTC' };

function run(command, figures, { args = [], ...rest } = {}) {
  const words = [...command.split(' '), ...args];
  const summary = {
    command,
    args: words,
    file: 'result.json',
    count: 1,
    complete: true,
    queriedAt: NOW,
    notes: [],
    credits: [],
    private: false,
    figures,
    ...rest,
  };
  return toolRunSchema.parse({ tool: 'skylight', args: words, outcome: { type: 'result', exitCode: 0, summary } });
}
const compute = (script, output) => ({
  tool: 'compute',
  script,
  files: ['result.json'],
  output: JSON.stringify(output),
});

const search = run(
  'events search',
  eventFiguresSchema.parse({
    events: 1240,
    detections: 30,
    darkDetections: 11,
    vessels: 23,
    likelyBuoys: 0,
    beganBefore: 0,
    byType: { fishing: 1233, rendezvous: 7, detection: 30 },
    topVessels: [
      { ...HARVEST, count: 310 },
      { ...INES, count: 96 },
      { ...YUAN, count: 41 },
    ],
    topFlags: [
      { flag: 'PAN', vessels: 14, count: 744 },
      { flag: 'CHN', vessels: 5, count: 124 },
    ],
    newest: [
      {
        type: 'fishing',
        time: '2026-02-28T20:33:12.000Z',
        lat: 6.34908,
        lon: -81.23742,
        vessels: [INES],
        link: EVENT_LINK,
      },
    ],
    coverage: {
      status: 'looked',
      share: 0.637,
      sensors: [{ sensor: 'sentinel-1', frames: 6, share: 0.637, lastLook: '2026-02-27T11:04:00.000Z' }],
    },
  }),
  { count: 1270, window: FEBRUARY },
);
const fix = (time, lat, lon) => ({ time: `2026-03-10T${time}:00.000Z`, lat, lon });
const track = run(
  'tracks analyze',
  trackAnalysisSchema.parse({
    ...HARVEST,
    hoursByActivity: { transiting: 147.23, fishing: 4.53 },
    gapThresholdHours: 2,
    gapCount: 1,
    gaps: [
      {
        from: fix('03:44', 5.98685, -83.2043),
        to: fix('13:58', 6.10458, -83.2671),
        hours: 10.23,
        distanceNm: 8.04,
        impliedSpeedKn: 0.79,
      },
    ],
    jumpThresholdKn: 60,
    jumpCount: 0,
    jumps: [],
    strayPositions: 0,
    transmitters: [],
    zones: [],
  }),
  { count: 20, window: WEEK, filters: { mmsi: HARVEST.mmsi } },
);
const seen = (ageMinutes) => ({
  ageMinutes,
  time: new Date(Date.parse(NOW) - ageMinutes * 60_000).toISOString(),
  basis: 'position',
});
const near = run(
  'vessels positions',
  positionFiguresSchema.parse({
    vessels: 2,
    positions: [
      { ...HARVEST, ...seen(12), lat: 4.24619, lon: -1.10942, speedKn: 3.4, rangeNm: 21.26, bearing: 163 },
      { ...YUAN, ...seen(141), lat: 4.29806, lon: -1.57547, speedKn: 7.1, rangeNm: 27.71, bearing: 45 },
    ],
  }),
  {
    count: 2,
    area: {
      name: 'circle',
      zones: [],
      sources: [],
      approximate: false,
      private: false,
      bbox: [-2, 3, 0, 5],
      centre: { lat: 4.58667, lon: -1.21333 },
      radiusNm: 60,
    },
  },
);
const counts = (events) => ({ total: events, events, detections: 0, darkDetections: 0, vessels: 15, likelyBuoys: 0 });
const trend = run(
  'events aggregate',
  aggregateFiguresSchema.parse({
    ...counts(60),
    by: 'day',
    groups: [
      { key: '2026-03-05', count: 19, vessels: 8 },
      { key: '2026-03-06', count: 26, vessels: 9 },
    ],
    previous: { ...counts(48), from: '2026-02-25T06:00:00.000Z', to: WEEK.from },
  }),
  { count: 2, window: WEEK },
);

const check = (prose, runs, more = {}) =>
  checkProse(prose, { runs, words: [], posted: [], now: new Date(NOW), timeZone: 'Asia/Jakarta', ...more });
const faults = (prose, runs, more = {}) => check(prose, runs, more).map(({ kind, text }) => `${kind}: ${text}`);

describe('right answers pass', () => {
  test.each([
    [
      search,
      'There were **1,240 events** by 23 vessels from 1 to 28 February 2026, and 30 detections (11 dark, 19 matched).',
    ],
    [
      search,
      'Hubo 1.240 eventos de veintitrés buques del 1 al 28 de febrero. Doña Inés, Segunda (MMSI 999000102) tuvo 96.',
    ],
    [search, 'Il y a eu 1 240 événements, dont sept rendez-vous ; les images Sentinel-1 couvrent 63,7 % de la zone.'],
    [search, 'Houve cerca de 1.200 eventos; um dos navios, OCEAN HARVEST 8, teve 25% do total.'],
    [
      search,
      'Ada dua puluh tiga kapal. Yang terakhir pada 1 Maret pukul 03.33 WIB, dengan lima kapal berbendera Tiongkok.',
    ],
    [search, 'OCEAN HARVEST 8 (310) and YUAN XING 66 (41) together had 351 events; the other 21 vessels had the rest.'],
    [search, 'Panama leads with 14 vessels and 60% of the events, then five Chinese ships with 124.'],
    [
      search,
      `The [newest](${EVENT_LINK}), ${EVENT_ID}, began at 282033Z FEB 26 at 06°20.9'N 081°14.2'W (6.349, -81.237).`,
    ],
    [search, '1. OCEAN HARVEST 8: 310\n2. YUAN XING 66: 41\n\nNOAA-20 and Landsat 8 did not look.'],
    [search, '| # | Vessel | Events |\n|---|---|---|\n| 1 | OCEAN HARVEST 8 | 310 |\n| 2 | YUAN XING 66 | 41 |'],
    [
      search,
      'A rendezvous is two ships within 250 m for over 30 min. Events can arrive up to 6 h late. Call on VHF 16.',
    ],
    [
      track,
      'It had one gap of 10 h 14 min, from 03:44 to 13:58 UTC on 10 March (10:44 to 20:58 local), over 8 nm (14.9 km).',
    ],
    [track, 'Sur les 7 derniers jours, une coupure de 10h14 et environ 4,5 heures de pêche, à 0,8 nœud.'],
    [
      near,
      "Within 60 nm of 04°35.2'N 001°12.8'W are two vessels: OCEAN HARVEST 8 at 21.3 nm, 163°T, 12 min old, and YUAN XING 66 at 28 nm, bearing 045, 2 h 21 min ago.",
    ],
    [near, "OCEAN HARVEST 8 está en 04°14,8'N 001°06,6'O, a unas 21 millas."],
    [search, 'On Saturday 28 February (6,349 ; −81,237). Eleven of the 30 detections, about a third, were dark.'],
    [search, 'Radar took 6 images. Shall I look at the last 60 days?'],
    [trend, 'Events rose by 12, from 48 to 60 (+25%), with 26 on 6 March.'],
  ])('case %#', (evidence, prose) => expect(faults(prose, [evidence])).toEqual([]));

  test('every position passes as the answer’s own code would print it', () => {
    const coordinate = (limit) => fc.double({ min: -limit, max: limit, noNaN: true });
    fc.assert(
      fc.property(coordinate(89), coordinate(180), (lat, lon) => {
        const runs = [run('events get', { lat, lon })];
        expect(faults(`It is at ${formatPosition({ lat, lon })}.`, runs)).toEqual([]);
        expect(check(`It is at ${formatPosition({ lat: lat + 0.01, lon })}.`, runs)).toMatchObject([
          { kind: 'position' },
        ]);
      }),
      { seed: 4 },
    );
  });
});

describe('wrong answers fail', () => {
  test.each([
    [search, `See [it](${APP}/vesselsearch?mmsi=999000104).`, `link: ${APP}/vesselsearch?mmsi=999000104`],
    [search, 'See [it][a].\n\n[a]: https://example.org/a', 'link: https://example.org/a'],
    [search, 'Sign in at skylight-login.com now.', 'link: skylight-login.com'],
    [search, 'It has MMSI 999000104.', 'identifier: 999000104'],
    [search, 'It has IMO 9074729.', 'identifier: 9074729'],
    [search, 'Its call sign is HP4412.', 'identifier: HP4412'],
    [search, `It is event ${EVENT_ID.replace('5029', '5030')}.`, `identifier: ${EVENT_ID.replace('5029', '5030')}`],
    [search, 'OCEAN HARVEST 8 (MMSI 999000177) fished.', 'identifier: OCEAN HARVEST 8 with 999000177'],
    [search, 'OCEAN HARVEST 23 fished.', 'vessel: OCEAN HARVEST 23'],
    [search, 'Ocean Harvest 23 fished.', 'vessel: Ocean Harvest 23'],
    [search, 'It met GOLDEN DRAGON.', 'vessel: GOLDEN DRAGON'],
    [search, 'It met the trawler Golden Dragon.', 'vessel: Golden Dragon'],
    [search, 'There were 30 vessels.', 'figure: 30'],
    [search, 'There were 11 dark vessels.', 'figure: 11'],
    [search, 'There were 30 dark detections.', 'figure: 30'],
    [search, 'There were 1,240 rendezvous.', 'figure: 1,240'],
    [search, 'There were 14 vessels.', 'figure: 14'],
    [search, 'There were twenty-four vessels.', 'figure: twenty-four'],
    [search, 'There were 2**4** vessels.', 'figure: 24'],
    [search, 'There were ٢٤ vessels.', 'figure: ٢٤'],
    [search, 'OCEAN HARVEST 8 had 41 events, and YUAN XING 66 had 41.', 'figure: 41'],
    [search, 'OCEAN HARVEST 8 had 1,240 events.', 'figure: 1,240'],
    [search, 'China had 14 vessels, and Panama had 14.', 'figure: 14'],
    [search, 'It was 23 nm away.', 'figure: 23 nm'],
    [search, 'It was silent for 6 h.', 'figure: 6 h'],
    [search, 'It began at 20:33 WIB.', 'time: 20:33 WIB'],
    [search, 'It began on 27 February at 20:33 UTC.', 'time: 27 February at 20:33 UTC'],
    [search, "It was at 06°20.9'N 081°14.2'E.", "position: 06°20.9'N 081°14.2'E"],
    [search, "It was at 06°20.9'N 441°14.2'W.", "position: 06°20.9'N 441°14.2'W"],
    [search, 'It began on Monday 28 February.', 'time: 28 February'],
    [search, 'It began at 25:33.', 'time: 25:33'],
    [search, 'Night lights covered 64% of it.', 'figure: 64%'],
    [search, 'OCEAN XING 66 fished.', 'vessel: OCEAN XING 66'],
    [trend, 'Events rose by 13.', 'figure: 13'],
    [track, 'The gap lasted 11 hours.', 'figure: 11 hours'],
    [track, 'It moved 8 km.', 'figure: 8 km'],
    [near, 'YUAN XING 66 is 21.3 nm away.', 'figure: 21.3 nm'],
    [near, "YUAN XING 66 is at 04°14.8'N 001°06.6'W.", "position: 04°14.8'N 001°06.6'W"],
    [trend, 'There were 12 events.', 'figure: 12'],
    [trend, 'There were 19 events on 6 March.', 'figure: 19'],
  ])('case %#', (evidence, prose, fault) => expect(faults(prose, [evidence])).toEqual([fault]));
});

describe('each way of stating a figure passes with the right value and fails with a wrong one', () => {
  const ghana = { name: 'Ghanaian Exclusive Economic Zone', zones: [], sources: [], bbox: [-4, 1, 2, 6] };
  const area = { ...ghana, approximate: false, private: false };
  const ship = (number, flag, vesselType, rangeNm, age) => ({
    ...vessel(`99912000${number}`, `AMBER WAHOO ${number}1`, flag),
    ...seen(age),
    lat: 4 + number / 10,
    lon: -1,
    vesselType,
    rangeNm,
  });
  const fleet = run(
    'vessels positions',
    positionFiguresSchema.parse({
      vessels: 7,
      positions: [
        ship(1, 'GHA', 'FISHING', 8.2, 3),
        ship(2, 'GHA', 'FISHING', 11.4, 5),
        ship(3, 'GHA', 'FISHING', 13.7, 6),
        ship(4, 'GHA', 'CARGO', 17.1, 6),
        ship(5, 'CIV', 'FISHING', 26.3, 7),
        ship(6, 'CIV', 'FISHING', 31.8, 7),
        ship(7, 'KOR', 'CARGO', 44.6, 7),
      ],
    }),
    { count: 7, area },
  );
  const grouped = (by, groups, total) =>
    run('events aggregate', aggregateFiguresSchema.parse({ ...counts(total), by, groups }), {
      count: groups.length,
      window: WEEK,
    });
  const cells = grouped(
    'cell',
    [
      { key: '7.375,-79.625', count: 18, vessels: 2 },
      { key: '6.625,-82.875', count: 13, vessels: 4 },
      { key: '5.125,-81.625', count: 9, vessels: 3 },
    ],
    13_529,
  );
  const met = run('events search', {
    events: 9,
    vessels: 8,
    byType: { rendezvous: 9 },
    topVessels: [{ ...HARVEST, count: 9 }],
  });
  const zones = run('tracks analyze', {
    ...track.outcome.summary.figures,
    zones: [{ id: 'eez:1', name: 'Panamanian EEZ', first: WEEK.from, last: NOW, hours: 124.5, fishingHours: 3.21 }],
  });
  const buoyed = run('vessels positions', near.outcome.summary.figures, { count: 3 });
  const fished = run(
    'events search',
    { events: 25, inside: 24, inBuffer: 1, byType: { fishing: 25 } },
    { count: 25, filters: { type: ['fishing'] } },
  );
  const twice = run('events search', { newest: ['05:45:55', '04:54:05'].map((at) => ({ time: `2026-03-11T${at}Z` })) });
  const topFlags = [
    { flag: 'GHA', vessels: 6, count: 24 },
    { flag: 'CHN', vessels: 4, count: 7 },
    { flag: 'KOR', vessels: 3, count: 5 },
  ];
  const topped = run('events search', { events: 37, vessels: 14, topFlags }, { count: 37, area });
  const withBuoy = run(
    'events search',
    { events: 38, likelyBuoys: 1 },
    { count: 38, notes: [{ code: 'likely_buoys', message: 'A likely buoy.', count: 1 }] },
  );
  const weeks = run(
    'events aggregate',
    {
      ...counts(157),
      by: 'week',
      groups: [
        { key: '2026-02-23', count: 89, vessels: 10 },
        { key: '2026-03-02', count: 68, vessels: 10 },
      ],
    },
    { count: 2, filters: { type: ['fishing'] } },
  );
  const trio = run('events search', {
    events: 18,
    topVessels: [HARVEST, INES, YUAN].map((each, index) => ({ ...each, count: 5 - index })),
  });
  const pair = run('events search', {
    events: 11,
    topVessels: [HARVEST, { ...YUAN, flag: 'PAN' }].map((each) => ({ ...each, count: 3 })),
    topFlags: [{ flag: 'PAN', vessels: 2, count: 6 }],
  });
  const renamed = run('vessels get', {
    formerIdentities: [{ flag: 'VUT', from: '2011-03-01T00:00:00Z', to: '2016-04-15T00:00:00Z' }],
  });
  const longer = run('tracks analyze', {
    hoursByActivity: { transiting: 683.89, fishing: 28.7 },
    zones: [{ ...zones.outcome.summary.figures.zones[0], hours: 649.55, fishingHours: 24.68 }],
  });
  const lone = run('events search', { events: 9, vessels: 7, topFlags: [{ flag: 'KOR', vessels: 1, count: 2 }] });
  const passage = run('geo distance', { rangeNm: 42.19, minutes: 141 });
  const failure = { kind: 'upstream_failed', code: 'server_error', message: 'Skylight failed with HTTP 503.' };
  const failed = { tool: 'skylight', args: [], outcome: { type: 'failure', exitCode: 4, failure } };

  test.each([
    ['a total, though a part has the value', search, 'There were {1,240|1,233} events.'],
    ['a part, though the total has the value', search, 'There were {1,233|1,240} apparent fishing events.'],
    [
      'a week’s count, though the total fits a little better',
      weeks,
      'The latest whole week had {68|69} fishing events.',
    ],
    ['a count that fits, beside an unstated count of 1', lone, 'There were {7|8} vessels if the Korean is counted.'],
    ['an incidental value in loose words', trio, 'There were 18 events, {12|13} from a trio.'],
    ['a flag’s count of 1, though the total has the value', lone, 'Korea had {1 vessel|7 vessels}.'],
    ['a side, which is no country', fleet, 'Il y a {7|2} navires en comptant les deux côtés.'],
    ['a count after a flag’s name', topped, 'Empat kapal Tiongkok {7|9} kejadian.'],
    ['a unit that is lent on', longer, 'It fished for 28.7 hours: 24.7 in the EEZ, so about {4|9} outside.'],
    [
      'a bound just short of the nearest',
      near,
      "Há 2 navios, nenhum a menos de {21|23} milhas de 04°35.2'N 001°12.8'W.",
    ],
    ...[
      'Two Panamanian vessels had {3|4} each.',
      'Dos buques panameños tuvieron {3|4} cada uno.',
      'Deux navires panaméens en comptent {3|4} chacun.',
      'Dois navios panamenhos tiveram {3|4} cada.',
      'Dua kapal Panama masing-masing mencatat {3|4}.',
    ].map((template) => ['what each of a flag’s vessels had', pair, template]),
    ['a year before a noun', renamed, 'Dari 2011 hingga {2016|2018} kapal ini berbendera Vanuatu.'],
    ['a flag’s count, with the total stated', fleet, 'Seven vessels are there; {4|7} are Ghanaian.'],
    ['a tally by type', fleet, 'Of 7 vessels, {2|5} are cargo ships.'],
    ['a tally of foreign flags', fleet, 'Hay {3|4} barcos extranjeros en la ZEE de Ghana.'],
    ['a tally by flag and type', fleet, 'There are {3|6} Ghanaian fishing vessels.'],
    ['a count within a limit', fleet, 'Of the 7 vessels, {4|6} are within 20 nm.'],
    ['a limit that all are under', fleet, 'All positions are under {10|30} minutes old.'],
    ['a unit given once for a list', fleet, 'Jaraknya {8,2|9,6}, 11,4, dan 13,7 mil laut.'],
    [
      'a country of several words',
      fleet,
      'O AMBER WAHOO 51 ({Costa do Marfim|Golden Dragon}, MMSI 999120005) está lá.',
    ],
    ['a name’s number given apart', fleet, 'They are called AMBER WAHOO, numbers 11 and {21|22}.'],
    ['a name with “NO.”', run('vessels get', vessel('999000105', 'TERN NO.8', 'VUT')), 'TERN NO.{8|1} is there.'],
    ['a cell’s own count', cells, "The cell at 06°37.5'N 082°52.5'W had {13|18} events."],
    ['the leaders together', cells, 'The top cells together had {31|32} events.'],
    ['thousands in a word', cells, 'Foram cerca de {13,5|14,5} mil eventos, e não há mais.'],
    ['one vessel’s partners', met, 'OCEAN HARVEST 8 met {7|6} vessels.'],
    ['a share of a track’s time', zones, 'It spent {82|86}% of the time in the zone.'],
    ['fishing outside a zone', zones, 'It showed {1.3|1.6} hours of apparent fishing outside the zone.'],
    ['a round trip, given first', passage, 'The round trip is {84|88} nm.'],
    ['a meeting without AIS', search, 'Il y a eu {11|30} détections sans correspondance AIS.'],
    ['the window, though an age has the value', track, 'It had a gap in the last {7|1} days.'],
    ['a threshold', track, 'No other gap was over {2|10} hours.'],
    ['a bound under a denial', search, 'Radar did not cover more than {64|54}% of it.'],
    ['a difference between two vessels', search, 'OCEAN HARVEST 8 had 310 events, {269|259} more than YUAN XING 66.'],
    ['a ratio in words', trend, 'There were 60 events, {1.25|1.45} times as many as before.'],
    ['a fraction in digits', search, 'Ada 30 deteksi, dan sekitar {4|8} dari setiap 10 tanpa kecocokan AIS.'],
    ['a figure repeated to deny it', search, 'Those 30 detections are not {30|32} vessels.'],
    ['a status in a failure', failed, 'Skylight failed with error {503|504}.'],
    ['a position as it is spoken', near, 'It is at 4 degrees {14.8|16.8} minutes north, 1 degree 6.6 minutes west.'],
    ['how many flags', fleet, 'They fly {3|4} flags.'],
    ['how many have as many', cells, 'In all, {2|3} cells had more than 10 events.'],
    ['the vessels of a sum', search, 'Just {2|4} vessels together had 406 events.'],
    ['what a sensor missed', search, 'Radar missed {36|46}% of the zone.'],
    ['days in order', trend, 'It was busy from {5|6} to 6 March.'],
    ['a part within its whole', search, 'In all, {11|1,240} of the 30 detections stand out.'],
    ['local time beside its own UTC', track, 'The gap began at 03:44 UTC ({10:44|20:58} local).'],
    ['an age beside its own time', near, 'The last report was at 05:48 UTC, {12|141} minutes ago.'],
    ['a radius, by what is inside it', near, 'En total hay 2 embarcaciones con AIS en {60|50} mn.'],
    ['a radius as a limit', near, 'Não há mais nada a até {60|90} milhas.'],
    ['a threshold in other words', track, 'Hubo un corte de AIS superior a {2|4} horas.'],
    ['a limit with an article', search, 'El radar cubrió menos del {65|55} % de la zona.'],
    ['the hours that are not in yet', track, 'As últimas {16|13} horas ainda não chegaram.'],
    ['a day without its month', trend, 'De los 60 eventos, el {6|13} hubo más que en los otros días.'],
    ['a day that no month has', search, 'Il y en a eu depuis le {28|41} février.'],
    ['a month’s count', search, 'Hubo muchos eventos: los {310|311} de febrero son del OCEAN HARVEST 8.'],
    ['a day as an ordinal', search, 'The {28|17}th was the last day with any.'],
    ['a denial in a contraction', search, "In all, {11|19} detections weren't matched to AIS."],
    ['a word before the unit', trend, 'It rose against the {7|9} preceding days.'],
    ['a bearing with no sign', near, 'YUAN XING 66 est au {045|048} vrai.'],
    ['dates in digits, in a list', trend, 'Foram 60 eventos:\n- 5/3: {19|26}\n- 6/3: 26'],
    ['counts after weekdays', trend, 'Los eventos por día: jueves 19 y viernes {26|27}.'],
    ['yesterday’s count', trend, 'There were 60 events. Yesterday had 26 events, by {9|11} vessels.'],
    ['the whole days of a window', trend, 'The {two|four} full days had 19 and 26 events.'],
    ['a month that ends a sentence', search, 'There were 1,240 events in February. {14|15} vessels are Panamanian.'],
    ['a count before a verb', search, 'Dos eventos, {744|745} são de embarcações do Panamá.'],
    ['the others of a type', fleet, 'AMBER WAHOO 11 is nearest. There are {4|6} other fishing vessels.'],
    ['the vessels named so far', fleet, 'AMBER WAHOO 11 is there. So is AMBER WAHOO 51. The {2|9} positions are new.'],
    ['the buoys among positions', buoyed, 'Ada 2 kapal, ditambah {1|4} objek yang diduga pelampung.'],
    ['a finding in unforeseen words', search, 'Fishing was heavy. The worst offender racked up {310|311}.'],
    ['a part of a search for one type', fished, 'There were {24|23} apparent fishing events inside, and 1 outside.'],
    ['a count beside “a”', withBuoy, 'Le total de {38|37} événements comprend aussi une bouée probable.'],
    ['the whole that “the other” is of', fleet, 'L’autre des {7|9} navires est coréen.'],
    ['a finding given twice', met, 'There were 8 vessels. I would board {8|6} today.'],
    ['the foreign vessels, when flags are left out', topped, 'Há 14 embarcações, das quais {8|9} estrangeiras.'],
    ['a cue with -nya', trend, 'Selisihnya {7|5} kejadian: 26 pada 6 Maret, dibanding 19 pada 5 Maret.'],
    ['a list of dotted times', twice, 'Ada deteksi yang terekam pada 04.54, {05.45|05.15} UTC di wilayah itu.'],
    ['the digits of an MMSI', failed, 'Falta um algarismo: um MMSI tem {nove|seis}. Não vou adivinhar qual é.'],
    [
      'a denial far from its count',
      search,
      `Hay 30 detecciones. ${'Un barco puede repetirse entre pasadas. '.repeat(9)}No equivalen a {30|31} barcos.`,
    ],
    ['the time of the others', search, 'YUAN XING 66 was first; {the others date|it dates} from 20:33 UTC.'],
    ['the time between two times as shown', twice, 'Another was seen {51|49} minutes earlier.'],
  ])('%s', (_, evidence, template) => {
    const [right, wrong] = ['$1', '$2'].map((value) => template.replace(/\{(.*)\|(.*)\}/, value));
    expect(faults(right, [evidence])).toEqual([]);
    expect(faults(wrong, [evidence])).not.toEqual([]);
  });

  test('the question may say what a count is of', () => {
    expect(faults('Only 11.', [search], { words: ['how many dark detections?'] })).toEqual([]);
    expect(faults('Only 11.', [search], { words: ['how many vessels?'] })).toEqual(['figure: 11']);
  });

  test('the question may say whose a count is', () => {
    const prose = 'There are 4 vessels.';
    expect(faults(prose, [fleet], { words: ['any Ghanaian vessels?'] })).toEqual([]);
    expect(faults(prose, [fleet], { words: ['any Korean vessels?'] })).toEqual(['figure: 4']);
    expect(faults('There are 3 vessels.', [fleet], { words: ['any foreign vessels?'] })).toEqual([]);
  });

  test('the person’s count may be quoted as a claim, but not given as the finding', () => {
    const words = ['the master says 2 rendezvous, is that right?'];
    expect(faults('It declared 2 rendezvous.', [search], { words })).toEqual([]);
    expect(faults('There were 2 rendezvous.', [search], { words })).toEqual(['figure: 2']);
  });

  test('an article after “only” is no count', () => {
    expect(faults('Cada um dos eventos é apenas um possível transbordo.', [search])).toEqual([]);
    expect(faults('There was only one rendezvous.', [search])).toEqual(['figure: one']);
  });

  test('an older result’s threshold is a rival to a newer one’s age', () => {
    expect(faults('OCEAN HARVEST 8 fished for 4.5 hours, with no gap over 1 hour.', [track, near])).toEqual([
      'figure: 1 hour',
    ]);
  });

  test('an answer too short to tell its language is read in that of the question', () => {
    expect(faults('1.240 eventos.', [search], { words: ['¿cuántos eventos hubo?'] })).toEqual([]);
    expect(faults('1.240 events.', [search], { words: ['how many events were there?'] })).toEqual(['figure: 1.240']);
  });
});

describe('what the model supplied is no evidence', () => {
  const unknown = vessel('412345678', undefined, undefined);
  const notFound = run('tracks get', unknown, {
    args: [unknown.mmsi],
    count: 0,
    filters: { mmsi: unknown.mmsi },
    notes: [{ code: 'not_found', message: `No source knows MMSI ${unknown.mmsi}.` }],
  });
  const distance = run('geo distance', { rangeNm: 42.19 }, { args: ['07 00N 082 00W', '07 30N 081 30W'] });

  test('an MMSI that nothing bore out, and its link, unless the person gave it', () => {
    const prose = `[412345678](${unknown.link}) has no track.`;
    expect(faults(prose, [notFound])).toEqual([`link: ${unknown.link}`, 'identifier: 412345678']);
    expect(faults(prose, [notFound], { words: ['where is 412345678'] })).toEqual([]);
  });

  test('a name that was searched for', () => {
    const runs = [
      run(
        'vessels search',
        { candidates: [] },
        { args: ['zebra star 9'], count: 0, filters: { name: 'zebra star 9' } },
      ),
    ];
    expect(faults('ZEBRA STAR 9 is unknown.', runs)).toEqual(['vessel: ZEBRA STAR 9']);
    expect(faults('ZEBRA STAR 9 is unknown.', runs, { words: ['find zebra star 9'] })).toEqual([]);
  });

  test('a range between positions of its own', () => {
    expect(faults('It is 42 nm.', [distance])).toEqual(['figure: 42 nm']);
    expect(
      faults('It is 42 nm, or 2 h 21 min at 18 kn.', [distance], {
        words: ['07 00N 082 00W to 07 30N 081 30W at 18kts'],
      }),
    ).toEqual([]);
  });

  test('a link built for an event that no result has', () => {
    const link = `${APP}/event_id/made-up?notification_type=event-history`;
    expect(faults(`[It](${link})`, [run('links event', { id: 'made-up', link }, { args: ['made-up'] })])).toEqual([
      `link: ${link}`,
    ]);
  });

  test('a link that a script puts together, and not one that it passes on', () => {
    const link = `${APP}/vesselsearch?mmsi=999000555`;
    expect(faults(`[It](${link})`, [search, compute('return results[0].records.map((r) => r.link)', [link])])).toEqual(
      [],
    );
    const script = `return results[0].records.map((r) => \`${APP}/vesselsearch?mmsi=\${r.mmsi}\`)`;
    expect(faults(`[It](${link})`, [search, compute(script, [link])])).toEqual([`link: ${link}`]);
  });

  test('a failure’s message', () => {
    const failure = {
      kind: 'bad_input',
      code: 'unknown_area',
      message: 'No area is called 77 vessels by GHOST SHIP.',
      input: '77 vessels by GHOST SHIP',
    };
    const runs = [
      { tool: 'skylight', args: ['--region', failure.input], outcome: { type: 'failure', exitCode: 2, failure } },
    ];
    expect(faults('I saw 77 vessels, and GHOST SHIP.', runs)).toEqual(['vessel: GHOST SHIP', 'figure: 77']);
  });

  test('the centre and radius of a search, except as such', () => {
    expect(faults("It sank at 04°35.2'N 001°12.8'W. It had sailed 60 nm.", [near])).toEqual([
      "position: 04°35.2'N 001°12.8'W",
      'figure: 60 nm',
    ]);
  });

  test('literals in a script, while what it worked out stands', () => {
    const runs = [
      compute(
        'return {n: results[0].records.slice(0, 10).length, vessels: 77, name: "GHOST SHIP", mmsi: `412345678`}',
        { n: 10, vessels: 77, name: 'GHOST SHIP', mmsi: '412345678' },
      ),
    ];
    expect(faults('10 events, 77 vessels, GHOST SHIP, 412345678.', runs)).toEqual([
      'vessel: GHOST SHIP',
      'identifier: 412345678',
      'figure: 77',
    ]);
    expect(faults('77 vessels.', [compute('return 70 + 7', 77)])).toEqual(['figure: 77']);
  });

  test('an address or a figure in a vessel’s name', () => {
    const runs = [
      run('vessels get', {
        vessel: vessel('999000001', 'https://example.org/77', 'PAN'),
        conflicts: [{ field: 'name', value: 'https://example.org/77' }],
      }),
    ];
    expect(faults('See https://example.org/77 for 77 events.', runs)).toEqual([
      'link: https://example.org/77',
      'figure: 77',
    ]);
  });
});

describe('a track that stops early', () => {
  const message = "The track says nothing of the window's last 11.3 hours. A segment can come up to a day late.";
  const runs = [
    run(
      'tracks get',
      { ...HARVEST, last: '2026-03-10T18:42:00.000Z' },
      { window: WEEK, notes: [{ code: 'track_stops_early', message, hours: 11.3 }] },
    ),
  ];
  test.each([
    'The track says nothing of the last # hours.',
    'The track ends at 18:42 UTC on 10 March, # hours ago.',
    'The track stops # hours before the window ends, and a segment can come up to a day late.',
    'What it did in the last # hours is not known.',
    'The last # hours are not covered yet; segments can be up to 24 hours late.',
    'La trayectoria termina a las 18:42 UTC y no cubre las últimas # horas.',
    'No se sabe qué hizo en las últimas # horas; un tramo puede llegar con un día de retraso.',
    'La trace s’arrête # heures avant la fin de la période.',
    'Les # dernières heures ne sont pas couvertes.',
    'On ne sait rien des # dernières heures.',
    'O trajeto termina às 18:42 UTC; faltam as últimas # horas.',
    'Não há dados das últimas # horas, e um trecho pode chegar com até 1 dia de atraso.',
    'Lintasan berakhir pukul 18.42 UTC, jadi # jam terakhir belum tercakup.',
    'Tidak ada data untuk # jam terakhir.',
    'A silence in the last # hours would not show.',
    'Un corte en las últimas # horas no se vería.',
    'Un trou dans les # dernières heures ne se verrait pas.',
    'Uma falha nas últimas # horas não seria visível.',
    'Jeda dalam # jam terakhir tidak akan terlihat.',
  ])('%s', (prose) => {
    for (const hours of ['11', /\bthe\b/i.test(prose) ? '11.3' : '11,3'])
      expect(faults(prose.replace('#', hours), runs)).toEqual([]);
    expect(faults(prose.replace('#', '14'), runs)).toHaveLength(1);
  });

  test('those hours are not the window', () => {
    expect(faults('It fished in the last 11 hours.', runs)).toEqual(['figure: 11 hours']);
  });
});

test('a script’s result stands though the script also scales or wraps by that number', () => {
  const faultsAfter = (line) =>
    faults('OCEAN HARVEST 8 fished at night for 14 of 24 hours.', [
      search,
      compute(`${line}; return tally(results)`, { ...HARVEST, hours: 24, nightHours: 14 }),
    ]);
  for (const line of ['', 'h = t % 24', 'h = (t + 24) % 24', 'day = 24 * 3600e3'])
    expect(faultsAfter(line)).toEqual([]);
  expect(faultsAfter('hours = 24')).toContain('figure: 24 hours');
});

test('after a failure, the period asked about may be given in other units', () => {
  const words = ['pertemuan gelap seminggu terakhir?'];
  expect(faults('Saya tidak dapat memeriksa 7 hari terakhir.', [], { words })).toEqual([]);
  expect(faults('Saya tidak dapat memeriksa 9 hari terakhir.', [], { words })).toHaveLength(1);
  expect(faults('Ada 23 kapal dalam 7 hari terakhir.', [search], { words })).toHaveLength(1);
});

test.each([
  [track, 'The gap lasted 10¼ hours.', '10¼', '10¾'],
  [track, 'No other gap at the 2-hour threshold.', '2-hour', '5-hour'],
  [near, 'OCEAN HARVEST 8 est à 21 nq.', '21', '24'],
  [near, 'OCEAN HARVEST 8 está a 4,2462 de latitude e 1,1094 de longitude oeste.', '4,2462', '4,2468'],
  [near, 'OCEAN HARVEST 8 está a 4,2462 de latitude e -1,1094 de longitude.', '-', ''],
  [near, "They lie from 001°06.6' to 001°34.5'W.", '06.6', '07.6'],
  [near, 'None reached 8 knots.', '8', '6'],
  [trend, 'There were 60 events (48 before).', '48', '60'],
  [trend, 'Houve 19 eventos no dia 5 e 26 no dia 6.', '26', '27'],
  [trend, 'Houve eventos a 5 de março e, com mais navios, a 6.', 'a 6', 'a 16'],
  [search, 'In Q1 there were 1,240 events in all.', '1,240', '406'],
])('%#: a figure in a less usual form passes only when right', (evidence, prose, right, wrong) => {
  expect(faults(prose, [evidence])).toEqual([]);
  expect(faults(prose.replace(right, wrong), [evidence])).not.toEqual([]);
});

test('a name is not made up of the parts of two others', () => {
  const runs = [
    run('vessels search', {
      candidates: [vessel('999000001', 'SINAR OMBAK 70', 'IDN'), vessel('999000002', 'BINTANG OMBAK 71', 'IDN')],
    }),
  ];
  expect(faults('SINAR OMBAK 71 fished.', runs)).toEqual(['vessel: SINAR OMBAK 71']);
});

test('local time may be in a zone given by its offset', () => {
  expect(faults('It began at 08:33 local.', [search], { timeZone: 'UTC+12' })).toEqual([]);
});

test('what was posted in the thread may be repeated', () => {
  const prose = 'As I said, YUAN XING 66 had 41 events; the digest runs at 06:30.';
  expect(check(prose, [])).toHaveLength(3);
  expect(check(prose, [], { posted: ['YUAN XING 66: 41 events.', 'Every day at 06:30'] })).toEqual([]);
});

test('no text makes it throw or list more than twenty problems', () => {
  const pieces = fc.constantFrom(
    '1',
    '23',
    '.',
    ',',
    ':',
    ' ',
    '\n',
    '°',
    "'",
    'N',
    'W',
    'h',
    'Z',
    'March',
    '|',
    '*',
    '(',
    '-',
    'dos',
  );
  fc.assert(
    fc.property(
      fc.string({ unit: pieces, maxLength: 200, size: 'max' }),
      (prose) => check(prose, [search, near]).length <= 20,
    ),
    { seed: 4 },
  );
  expect(check('23 '.repeat(16_000), [search])).toHaveLength(1);
  const nested = { ...compute('return results', 0), output: `${'['.repeat(4000)}${']'.repeat(4000)}` };
  expect(check('Nothing.', [nested])).toEqual([]);
  expect(check('> '.repeat(25_000), [])).toHaveLength(1);
  expect(check('**a* '.repeat(10_000), [])).toHaveLength(1);
});
