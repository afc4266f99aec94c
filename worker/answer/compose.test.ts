import fc from 'fast-check';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { answerSchema } from '../../core/answer.ts';
import { answerText } from '../../core/answer-text.ts';
import { LANGUAGES } from '../../core/language.ts';
import { eventRecord, listWorld } from '../../simulator/list-world.ts';
import { operationsOf, RESOURCES } from '../../skylight/catalog.ts';
import { NOW, startAnswerRig } from '../../test/support/answer-rig.ts';
import { composeAnswer } from './compose.ts';
import { mappedRuns } from './map/mapped-runs.ts';
import { toolRunSchema } from './tool-run.ts';

let rig;
beforeAll(async () => {
  rig = await startAnswerRig();
});
afterEach(() => rig.simulator.intercept(undefined));
afterAll(() => rig.close());

const compose = (runs, given = {}) => composeAnswer({ runs, language: 'en', timeZone: 'UTC', now: NOW, ...given });
const textOf = (runs, given = {}) => answerText(compose(runs, given));
const blocksOf = (answer, type) => answer.blocks.filter((block) => block.type === type);
const warningsOf = (runs, given = {}) => blocksOf(compose(runs, given), 'warning').map(({ text }) => text);
const search = (region, ...more) => rig.run('events', 'search', '--region', region, ...more);
const fishing = (region) => search(region, '--type', 'fishing', '--when', 'last month');

async function whileFailing(operation, action) {
  rig.simulator.intercept((request) => (request.operation === operation ? { kind: 'error' } : undefined));
  const run = await action();
  rig.simulator.intercept(undefined);
  return run;
}

describe('an event search', () => {
  test('marks the rows that are in the buffer, and so outside the area itself', async () => {
    const run = await search('Panama', '--buffer', '20nm', '--when', 'last month');
    const { newest } = run.outcome.summary.figures;
    for (const [at, event] of newest.entries()) event.inBuffer = at === 1 || undefined;
    const [{ rows }] = blocksOf(compose([run]), 'table');
    expect(rows.filter(([, event]) => event.text.endsWith('(in the buffer)'))).toEqual([rows[1]]);
  });

  test('gives events, vessels, names, deep links, evidence and credits', async () => {
    const run = await fishing('Panama EEZ');
    const { records } = JSON.parse(rig.fileOf(run));
    const ships = new Set(records.flatMap(({ vessels }) => vessels.flatMap((v) => (v.likelyBuoy ? [] : v.mmsi))));
    const answer = compose([run], { timeZone: 'America/Panama' });
    const text = answerText(answer);

    expect(text).toContain(`: ${records.length} apparent fishing events by ${ships.size} vessels.`);
    const [{ rows }] = blocksOf(answer, 'table');
    expect(rows.map(([number, event, vessel]) => [number.text, event.url, vessel.text])).toEqual(
      records.slice(0, 5).map(({ link, vessels: [v] }, i) => [`${i + 1}`, link, `${v.name} (${v.flag}, ${v.mmsi})`]),
    );
    expect(text).toContain(`Showing 5 of ${records.length}.`);
    expect(text).toContain('(approximate zone, not an official boundary; boundary: Demo sketches)');
    expect(text).toContain(
      '1 Feb 00:00 to 1 Mar 2026 00:00 UTC (31 Jan 19:00 to 28 Feb 19:00 Panama) · apparent fishing · complete',
    );
    expect(text).toMatch(/Estimated data cut-off .+ · Queried 11 Mar 06:00 UTC \(01:00 Panama\)/);
    expect(text).toContain('Not checked: vessels without AIS');
    expect(text).toContain('Sources: Skylight (Ai2); Demo sketches');
    expect(answer).toMatchObject({ byModel: false, buttons: [] });
  });

  test('never counts unmatched detections as vessels', async () => {
    const run = await search('Indonesia', '--dark');
    const [lead] = textOf([run]).split('\n');
    expect(lead).toContain(`${run.outcome.summary.count} satellite detections not matched to AIS.`);
    expect(lead).not.toMatch(/\d vessels/);
  });

  test('keeps the four kinds of zero apart', async () => {
    const sawNone = await search('Ghana', '--matched', '--flag', 'ISL', '--when', 'last 7d');
    const didNotLook = await search('Ghana', '--dark', '--when', '1h');
    const unknown = await whileFailing('searchSatelliteFramesV2', () => search('Ghana', '--dark', '--when', '1h'));
    const failed = await whileFailing('searchEventsV2', () => search('Ghana', '--dark'));

    expect(warningsOf([sawNone])).toEqual([]);
    expect(textOf([sawNone])).toMatch(/satellites looked, and no detection fits[\s\S]+Night lights: \d+ images/);
    expect(warningsOf([didNotLook])).toEqual([expect.stringContaining('No satellite imaged this area')]);
    expect(warningsOf([unknown])).toEqual([expect.stringContaining('Satellite coverage is unknown')]);
    expect(textOf([failed])).toMatch(/^⚠ Could not check events \(Ghana\)\..+does not mean that nothing happened\.$/);
    for (const run of [didNotLook, unknown, failed]) expect(textOf([run])).not.toMatch(/\b0 |no detection|recorded no/);
  });

  test('does not say that no satellite looked when only some were asked about', async () => {
    const run = await rig.run('frames', 'coverage', '--region', 'Ghana', '--sensor', 'landsat', '--when', '1h');
    expect(warningsOf([run])).toEqual([expect.stringMatching(/^Landsat.*: no image.+Other sensors were not searched/)]);
    expect(textOf([run])).not.toContain('No satellite');
  });

  test('calls zero entries unknown coverage', async () => {
    const text = textOf([await search('Ghana', '--type', 'entry')]);
    expect(text).toMatch(/^⚠ Coverage unknown: entry/);
    expect(text).not.toContain('recorded no');
  });

  test('gives a partial result as a minimum, under a warning that prose cannot remove', async () => {
    const events = Array.from({ length: 4500 }, (_, i) =>
      eventRecord({ eventId: `e${i}`, time: new Date(NOW.getTime() - 1e6 - i * 1e4).toISOString(), lat: 6, lon: -81 }),
    );
    const crowded = await startAnswerRig({ world: listWorld(events) });
    let asked = 0;
    crowded.simulator.intercept(() => (asked++ > 0 ? { kind: 'error' } : undefined));
    const run = await crowded.run('events', 'search', '--bbox', '-82,5,-80,7', '--type', 'fishing');
    await crowded.close();

    expect(run.outcome.exitCode).toBe(5);
    expect(textOf([run])).toMatch(
      /at least [\d,]+ apparent fishing events by at least 1 vessel[\s\S]+5 of ≥ [\s\S]+· incomplete/,
    );
    expect(textOf([run], { prose: 'That is all of them.' })).toMatch(/^⚠ Incomplete: apparent fishing/);
    const empty = {
      ...run.outcome.summary,
      count: 0,
      figures: { ...run.outcome.summary.figures, byType: { fishing: 0 } },
    };
    expect(textOf([{ ...run, outcome: { ...run.outcome, summary: empty } }])).toContain('could not be checked in full');
  });
});

test('a filter on length warns of the detections that have none', async () => {
  const run = await search('Ghana', '--dark', '--min-length', '900', '--when', 'last 7d');
  const lights = JSON.parse(rig.fileOf(await search('Ghana', '--dark', '--when', 'last 7d'))).records.filter(
    (record) => !record.lengthM,
  );
  expect(warningsOf([run])).toEqual([expect.stringContaining(`${lights.length} records have no known length`)]);
});

describe('with prose', () => {
  test('the prose leads, and code adds the table and the small print', async () => {
    const compute = { tool: 'compute', script: '1', files: [], output: '1' };
    const answer = compose([await fishing('Ghana'), compute], { prose: 'Busy **month**.' });
    expect(answer.blocks[0]).toMatchObject({ type: 'paragraph', line: [{ text: 'Busy ' }, { style: 'bold' }, {}] });
    expect(answer.blocks.slice(1, 3).map(({ type }) => type)).toEqual(['note', 'table']);
    expect(answerText(answer)).toMatch(/computed by[\s\S]+Queried[\s\S]+Sources/);
    expect(answer.byModel).toBe(true);
  });

  test('without runs it stands alone', async () => {
    expect(textOf([await rig.run('--help')], { prose: 'IUU is illegal, unreported and unregulated.' })).toBe(
      'IUU is illegal, unreported and unregulated.',
    );
  });

  test('it is dropped when every data query failed, even though a boundary was found', async () => {
    const runs = [
      await rig.run('regions', 'search', 'Ghana'),
      await whileFailing('searchEventsV2', () => fishing('Ghana')),
    ];
    const answer = compose(runs, { prose: 'All quiet.' });
    expect(answerText(answer)).toMatch(/^⚠ Could not check apparent fishing \(Ghana, last month\)/);
    expect(answerText(answer)).not.toContain('quiet');
    expect(answer.byModel).toBe(false);
  });

  test('many runs still make one table and few lines', async () => {
    const runs = [];
    for (let days = 1; days <= 9; days++)
      runs.push(await search('Ghana', '--type', 'fishing', '--when', `last ${days}d`));
    for (const prose of ['Steady.', undefined]) {
      const answer = compose(runs, { prose });
      expect(blocksOf(answer, 'table')).toHaveLength(1);
      expect(answerText(answer)).toContain('And 5 more queries.');
      expect(answerText(answer).replace(/ \(https:\S+\)/g, '').length).toBeLessThan(2800);
    }
  });
});

describe('a failure', () => {
  const prose = { prose: 'Here it is.' };

  test('is not shown once a later run has mended it', async () => {
    const good = await fishing('Ghana');
    const mended = [
      await whileFailing('searchEventsV2', () =>
        rig.run('events', 'search', '--when', 'last month', '--type=fishing', '--region', 'ghana'),
      ),
      await rig.run('events', 'search', '--area', 'Ghana'),
      await rig.run('event', 'list', '--region', 'Ghana'),
      await search('Ghana', '--type', 'trawling'),
      await search('Ghana', '--when', '03/04'),
      await fishing('Ghana patrol sector'),
    ];
    for (const run of mended) {
      expect(run.outcome.type).toBe('failure');
      expect(warningsOf([run, good], prose)).toEqual([]);
    }
  });

  test('stands when the later run asked something else', async () => {
    const good = await fishing('Ghana');
    const standing = [
      await whileFailing('searchEventsV2', () => fishing('Fiji')),
      await whileFailing('searchEventsV2', () => search('Ghana', '--type', 'fishing', '--when', 'last 90d')),
      await fishing('Atlantis'),
      await search('Fiji', '--colour', 'red'),
      await search('Ghana', '--type', 'rendezvous', '--colour', 'red'),
      await search('Ghana', '--type', 'fishing', '--when', 'last 900d'),
      await rig.run('events', 'search', '--near', '95N 010W'),
      await rig.run('events', 'search', '--mmsi', '99900010'),
    ];
    for (const run of standing) {
      expect(compose([run, good], prose).blocks[0].text, run.args.join(' ')).toMatch(/^Could not check/);
    }
    const replaced = [await fishing('Senegal'), await rig.run('regions', 'search', 'Ghana'), good];
    expect(compose(replaced, prose).blocks[0].text).toMatch(/^Could not check .*Senegal/);
  });

  test('names its cause and its candidates in the language of the reader', async () => {
    const swapped = await rig.run('events', 'search', '--near', '-91.2, -0.6');
    expect(textOf([swapped], { language: 'es' })).toMatch(/la latitud va primero[\s\S]+• 00°36.0'S 091°12.0'W/);
    expect(textOf([swapped])).toContain('-91.2 cannot be a latitude');
    expect(textOf([await search('Ghana', '--when', '03/04')], { language: 'fr' })).toContain(
      '"03/04" peut se lire de deux façons',
    );
    expect(textOf([await fishing('Atlantis')], { language: 'id' })).toContain(
      'Tidak ada area yang dikenal bernama "Atlantis"',
    );
  });

  test('offers the areas that an ambiguous name could mean', async () => {
    const zone = (mrgid, territory, iso) => ({
      type: 'Feature',
      properties: { mrgid, geoname: `${territory} EEZ`, territory1: territory, iso_ter1: iso, iso_sov1: iso },
      geometry: {
        type: 'Polygon',
        coordinates: [
          [
            [9, -6],
            [11, -6],
            [11, -4],
            [9, -6],
          ],
        ],
      },
    });
    const features = [zone(1, 'Republic of the Congo', 'COG'), zone(2, 'Democratic Republic of the Congo', 'COD')];
    const congos = await startAnswerRig({ zones: JSON.stringify({ type: 'FeatureCollection', features }) });
    const [asked, chosen] = [
      await congos.run('events', 'search', '--region', 'Congo', '--type', 'fishing'),
      await congos.run('events', 'search', '--region', 'eez:2', '--type', 'fishing'),
    ];
    await congos.close();
    expect(textOf([asked], { language: 'pt' })).toMatch(/várias áreas[\s\S]+\(eez:\d\)\n• .+\(eez:\d\)/);
    expect(warningsOf([asked, chosen])).toEqual([]);
  });
});

describe('every command', () => {
  const near = ['--near', '0435.2N 00112.8W', '--radius', '40nm'];
  let cases;
  beforeAll(async () => {
    const found = await fishing('Panama');
    const { file, figures, count } = found.outcome.summary;
    const expected = [
      [
        ['events', 'search', '--region', 'Fiji', '--buffer', '20nm', '--when', 'last 7d'],
        /Inside the area: \d+\. In its buffer: \d+/,
      ],
      [['events', 'get', figures.newest[0].link, 'gone'], /1 event found[\s\S]+No record of 1/],
      [
        ['events', 'aggregate', '--region', 'Fiji', '--when', 'last week', '--compare'],
        /Period before \(23 Feb[\s\S]+Events before[\s\S]+More images/,
      ],
      [['events', 'aggregate', '--region', 'Ghana', '--when', 'last week', '--by', 'day'], /\n8 Mar 2026 \| \d+/],
      [
        ['vessels', 'get', '999000101'],
        /\(PAN, 999000101\).+Last position .+ ago\.[\s\S]+Skylight \(AIS\): name[\s\S]+Not checked: ownership/,
      ],
      [
        ['vessels', 'search', 'ocean harvest 8', '--region', 'Panama', '--region', 'Ghana'],
        /vessels match\. Which one\?/,
      ],
      [['vessels', 'positions', ...near], /vessels by last AIS position[\s\S]+\([\d.]+ nm \d{3}°T\).+ ago/],
      [['vessels', 'partners', '999000101', '--when', 'last 60d'], /\d+ rendezvous with \d+ vessels?/],
      [['tracks', 'get', '999000101'], /Track: under way/],
      [
        ['tracks', 'analyze', '999000101', '--when', 'last 60d'],
        /AIS gaps longer than 2 h\. The data cannot tell[\s\S]+Last heard/,
      ],
      [['frames', 'search', '--region', 'Fiji'], /Satellites imaged \d+%/],
      [['frames', 'coverage', '--region', 'Fiji'], /• Night lights: \d+ images?/],
      [['regions', 'search', 'Panama'], /\(eez:8423\)/],
      [['regions', 'get', 'Panama'], /\(eez:8423\)[\s\S]+approximate/],
      [
        ['regions', 'at', '7, -80.1'],
        /^07°00.0'N 080°06.0'W: inside Panamanian[\s\S]+nm inside the line[\s\S]+approximate/,
      ],
      [['geo', 'position', '0435.2N00112.8W'], /^04°35.2'N 001°12.8'W \(4.5867, -1.2133\)/],
      [
        ['geo', 'distance', '07 00N 082 00W', '07 30N 081 30W', '--speed', '18kts'],
        /42.2 nm 045°T\. 2 h 21 min at 18 kn/,
      ],
      [['links', 'event', 'abc'], /event_id\/abc/],
      [['links', 'vessel', '999000101'], /mmsi=999000101/],
      [['links', 'map', '--region', 'Fiji'], /^Open in Skylight \(https/],
      ...['csv', 'geojson', 'kml', 'gpx', 'text', 'evidence'].map((format) => [
        ['export', format, file],
        new RegExp(`^${count} records exported`),
      ]),
    ];
    cases = [];
    for (const [args, pattern] of expected) cases.push({ run: await rig.run(...args), pattern });
  });

  test('that a sandbox can run has a finding', async () => {
    const operations = (await Promise.all(RESOURCES.map(operationsOf)))
      .flat()
      .map(({ resource, name }) => `${resource} ${name}`);
    const covered = cases.map(({ run }) => run.args.slice(0, 2).join(' '));
    expect(operations.filter((command) => !covered.includes(command)).sort()).toEqual([
      'regions import',
      'regions sync',
    ]);
    for (const { run, pattern } of cases) expect(textOf([run])).toMatch(pattern);
  });

  test.each(LANGUAGES)('is written whole in %s', (language) => {
    for (const { run } of cases) {
      const text = answerText(answerSchema.parse(compose([run], { language, timeZone: 'Pacific/Fiji' })));
      expect(text).not.toMatch(/[{}]|undefined|NaN|Invalid/);
      if (language !== 'en')
        expect(text).not.toMatch(/\b(the|events?|vessels?|Not checked|Queried|Showing|ago)\b(?!_id|-history|\))/);
    }
  });

  test('survives a summary with any one value replaced', () => {
    const pathsOf = (value, path = []) =>
      value && typeof value === 'object'
        ? Object.keys(value).flatMap((key) => [[...path, key], ...pathsOf(value[key], [...path, key])])
        : [];
    const odd = fc.oneof(
      fc.jsonValue({ maxDepth: 1 }),
      fc.constantFrom('', '__proto__', 'constructor', '{n}', -1, 1e308, []),
    );
    const property = fc.property(
      fc.constantFrom(...cases),
      fc.nat(),
      odd,
      fc.constantFrom(...LANGUAGES),
      ({ run }, pick, value, language) => {
        const changed = JSON.parse(JSON.stringify(run));
        const paths = pathsOf(changed.outcome.summary);
        const path = paths[pick % paths.length];
        path.slice(0, -1).reduce((parent, key) => parent[key], changed.outcome.summary)[path.at(-1)] = value;
        fc.pre(toolRunSchema.safeParse(changed).success);
        expect(answerSchema.parse(compose([changed], { language })).blocks.length).toBeGreaterThan(0);
        expect(mappedRuns([changed]).length).toBeLessThan(2);
      },
    );
    fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
