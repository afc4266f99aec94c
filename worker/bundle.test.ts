import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { compute } from '../agent/compute.ts';
import { createTools } from '../agent/tools.ts';
import { assetPath } from '../core/assets.ts';
import { SetupError } from '../core/settings.ts';
import { demoZones } from '../simulator/zones.ts';
import { operationsOf, RESOURCES } from '../skylight/catalog.ts';
import { flagsOf, OUT_FLAG } from '../skylight/cli/flags.ts';
import { importRegions } from '../skylight/regions/import.ts';
import { checkArgs } from '../skylight/run.ts';
import { NOW, startCli } from '../test/support/cli.ts';
import { temporaryFolder } from '../test/support/worker.ts';
import { eventTypeName, sensorName, UNMATCHED } from './answer/event-names.ts';
import { loadBundle } from './bundle.ts';
import { matchCommand } from './commands/grammar.ts';

const shipped = await loadBundle(assetPath(''));
const skills = Object.entries(shipped.skills);
const tools = createTools(undefined, undefined, shipped.skills).map(({ definition }) => definition);

const matches = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1] ?? match[2]);
const commandsIn = (text) => matches(text, /^skylight (.+)$/gm).map((line) => matches(line, /"([^"]*)"|(\S+)/g));
const scriptsIn = (text) => matches(text, /^```js\n(.*?)^```/gms);

/** Runs a skill's commands in order on the seeded world, and then its scripts on the files that they name. */
async function runExamples(text) {
  const { run, host, files } = await startCli({ seeded: true });
  await importRegions({ dataDir: host.dataDir, featureCollection: demoZones, kind: 'eez', source: 'Test zones' });
  const outcomes = [];
  for (const args of commandsIn(text)) outcomes.push(await run(...args));
  const computed = [];
  for (const script of scriptsIn(text)) {
    const inputs = /^\/\/ files: (.+)/.exec(script)[1].split(', ');
    const { text, isError } = await compute(
      script,
      inputs.map((name) => Buffer.from(files.get(name))),
    );
    expect(isError, text).toBeUndefined();
    computed.push(JSON.parse(text));
  }
  return { outcomes, computed };
}

describe('the shipped soul and skills', () => {
  test('all are versioned, and only the three long jobs need loading', () => {
    expect(skills).toHaveLength(9);
    for (const version of Object.values(shipped.versions)) expect(version).toMatch(/^[1-9]\d*\+\w{8}$/);
    const toLoad = skills.filter(([, text]) => !shipped.system.includes(text)).map(([name]) => name);
    expect(toLoad).toEqual(['custom-analysis', 'port-entry-check', 'transshipment-chains']);
    for (const name of toLoad) expect(shipped.system).toContain(`\n- ${name}: `);
  });

  test('the fixed prefix is under 20 KB, and long enough to be cached', () => {
    const bytes = Buffer.byteLength(JSON.stringify({ system: shipped.system, tools }));
    expect(bytes).toBeLessThan(20_000);
    expect(bytes).toBeGreaterThan(17_000);
  });

  test.each(skills)('every command in %s parses, and runs to a complete result', async (_, text) => {
    const commands = commandsIn(text);
    expect(commands).not.toEqual([]);
    for (const args of commands) expect(await checkArgs(args), args.join(' ')).toBeUndefined();
    const { outcomes } = await runExamples(text);
    expect(outcomes.map(({ exitCode, failure }) => failure ?? exitCode)).toEqual(commands.map(() => 0));
  });

  test('every flag and command that is named in passing exists', async () => {
    const operations = (await Promise.all(RESOURCES.map(operationsOf))).flat();
    const flags = [OUT_FLAG, ...operations.flatMap(flagsOf)].map(({ name }) => name);
    const text = [shipped.system, ...Object.values(shipped.skills)].join('\n');
    expect(flags).toEqual(expect.arrayContaining(matches(text, /(?<![\w|-])(--[a-z][a-z-]*)/g)));
    const resources = RESOURCES.map(({ name }) => name).join('|');
    expect(operations.map(({ resource, name }) => `${resource} ${name}`)).toEqual(
      expect.arrayContaining(matches(text, new RegExp(`\`((?:${resources}) [a-z]+)`, 'g'))),
    );
  });

  test('every chat command that the tools teach is one, and those for proposing can be proposed', () => {
    const { description, input_schema } = tools.find(({ name }) => name === 'propose');
    const match = (text) => matchCommand(text, { now: NOW, timeZone: 'UTC' });
    const quotedIn = (text) => matches(text, /`([^`]+)`/g);
    expect(quotedIn(description).filter((text) => !match(text))).toEqual([]);
    const proposals = quotedIn(input_schema.properties.command.description);
    expect(proposals.filter((text) => match(text)?.preview)).toEqual(proposals);
    expect(new Set(proposals.map((text) => text.split(' ')[0]))).toEqual(new Set(['digest', 'alert', 'watch']));
  });

  test("the soul's terms are those that code writes", () => {
    const terms = [
      ...['fishing', 'rendezvous', 'dark-rendezvous'].map((type) => (language) => eventTypeName(type, language)),
      (language) => UNMATCHED[language],
      (language) => sensorName('sentinel-1', language),
    ];
    for (const term of terms) expect(shipped.system).toContain(['en', 'es', 'fr', 'pt', 'id'].map(term).join(' | '));
  });

  test('the boarding list leaves out vessels of other types', async () => {
    const { outcomes } = await runExamples(shipped.skills['vessel-identity']);
    const { records } = outcomes.find(({ file }) => file === 'present-1.json');
    expect(new Set(records.map(({ vesselType }) => vesselType))).toEqual(new Set(['FISHING']));
  });

  test('the scripts of custom-analysis agree with their results', async () => {
    const { outcomes, computed } = await runExamples(shipped.skills['custom-analysis']);
    const [dark, , ghana, mixed] = outcomes;
    const [passes, , both, near] = computed;
    expect(passes.length).toBeGreaterThan(1);
    expect(passes.reduce((sum, { detections }) => sum + detections, 0)).toBe(dark.count);
    const mmsisOf = (type) =>
      new Set(ghana.records.flatMap((event) => (event.type === type ? event.vessels.map(({ mmsi }) => mmsi) : [])));
    const expected = [...mmsisOf('fishing')].filter((mmsi) => mmsisOf('rendezvous').has(mmsi));
    expect(expected).not.toEqual([]);
    expect(both.map(({ mmsi }) => mmsi).sort()).toEqual(expected.sort());
    expect(near.darkDetections).toBe(mixed.figures.darkDetections);
    expect(near.nearFishing).toBeGreaterThan(0);
    expect(near.nearFishing).toBeLessThan(near.darkDetections);
  });

  test('the hours at night of custom-analysis agree with a count by the minute', async () => {
    const { outcomes, computed } = await runExamples(shipped.skills['custom-analysis']);
    const [, { records }] = outcomes;
    const [, rows] = computed;
    expect(rows.filter(({ nightHours, totalHours }) => nightHours > 0 && nightHours < totalHours)).not.toEqual([]);
    for (const { mmsi, totalHours, nightHours } of rows) {
      const solarHours = [];
      for (const { time, end, lon } of records.filter(({ vessels }) => vessels[0].mmsi === mmsi)) {
        for (let at = Date.parse(time) + 30_000; at < Date.parse(end.time); at += 60_000)
          solarHours.push(new Date(at + lon * 240_000).getUTCHours());
      }
      expect(Math.abs(totalHours - solarHours.length / 60)).toBeLessThan(0.1);
      expect(Math.abs(nightHours - solarHours.filter((hour) => hour >= 18 || hour < 6).length / 60)).toBeLessThan(0.1);
    }
  });

  test('the script of transshipment-chains finds every partner, and no fishing after its last meeting', async () => {
    const { outcomes, computed } = await runExamples(shipped.skills['transshipment-chains']);
    const { partners } = outcomes[0].figures;
    const [chain] = computed;
    expect(chain.lookBackDays).toBe(30);
    expect(chain.partners).toHaveLength(5);
    for (const { mmsi, meetings, last } of partners) {
      const row = chain.partners.find((partner) => partner.mmsi === mmsi);
      expect(row.meetings).toBe(meetings);
      expect(Date.parse(row.lastFished.time)).toBeLessThan(Date.parse(last));
    }
  });
});

describe("an operator's own folder", () => {
  const skill = (name, more = '', body = `How to ${name}.`) =>
    `---\nname: ${name}\ndescription: About ${name}.\n${more}---\n\n${body}\n`;
  const FILES = {
    'soul/SOUL.md': 'Be brief.\n',
    'skills/moor/SKILL.md': skill('moor', 'metadata:\n  version: 1.10\n  preload: true\n'),
    'skills/sail/SKILL.md': skill('sail', 'license: MIT\n'),
  };

  async function load(changes = {}) {
    const folder = await temporaryFolder();
    for (const [path, content] of Object.entries({ ...FILES, ...changes })) {
      if (content === undefined) continue;
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), content);
    }
    return loadBundle(folder);
  }

  test('the prompt is the soul, the preloaded skills and an index of the rest', async () => {
    const bundle = await load({ 'skills/README.md': 'Ours.', 'skills/.git/HEAD': 'main' });
    expect(bundle.system).toBe('Be brief.\n\nHow to moor.\n\n# Skills to load with load_skill\n\n- sail: About sail.');
    expect(bundle.skills).toEqual({ moor: 'How to moor.', sail: 'How to sail.' });
  });

  test('an edit changes that version alone, even when its number stays', async () => {
    const { versions } = await load();
    expect(Object.values(versions).map((version) => version.split('+')[0])).toEqual(['0', '1.10', '0']);
    const edited = await load({ 'skills/sail/SKILL.md': skill('sail', 'license: MIT\n', 'Reef early.') });
    expect(edited.versions.sail).not.toBe(versions.sail);
    expect({ ...edited.versions, sail: versions.sail }).toEqual(versions);
  });

  test('files saved on Windows give the same bundle', async () => {
    const saved = Object.entries(FILES).map(([path, text]) => [path, `\ufeff${text.replaceAll('\n', '\r\n')}`]);
    expect(await load(Object.fromEntries(saved))).toEqual(await load());
  });

  const SAIL = 'skills/sail/SKILL.md';
  test.each([
    ['no soul', { 'soul/SOUL.md': undefined }, /SOUL\.md cannot be used.*no such file/s],
    ['an empty soul', { 'soul/SOUL.md': '---\nmetadata:\n  version: "2"\n---' }, /SOUL\.md.*no instructions/s],
    ['a soul in UTF-16', { 'soul/SOUL.md': Buffer.from('\ufeffBe brief.', 'utf16le') }, /SOUL\.md.*utf-8/s],
    ['no skills folder', { [SAIL]: undefined, 'skills/moor/SKILL.md': undefined }, /has no skills folder/],
    ['a folder with no skill', { 'skills/row/notes.md': 'Later.' }, /row\/SKILL\.md.*no such file/s],
    ['no front matter', { [SAIL]: 'How to sail.' }, /sail\/SKILL\.md.*between two --- lines/s],
    ['no description', { [SAIL]: '---\nname: sail\n---\nHow.' }, /at description/],
    ['broken YAML', { [SAIL]: skill('sail', 'license: a: b\n') }, /sail\/SKILL\.md.*line 3/s],
    ['a name unlike its folder', { [SAIL]: skill('row') }, /same as its folder/],
    ['a name in capitals', { 'skills/Row/SKILL.md': skill('Row') }, /lower-case/],
    ['a name that hides another version', { 'skills/model/SKILL.md': skill('model') }, /cannot be named "model"/],
    ['an unclear preload', { [SAIL]: skill('sail', 'metadata:\n  preload: ture\n') }, /metadata\.preload/],
  ])('%s is refused, with the cause', async (_, changes, message) => {
    const error = await load(changes).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(SetupError);
    expect(error.message).toMatch(message);
  });
});
