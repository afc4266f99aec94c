import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LANGUAGES } from '../core/language.ts';
import { temporaryFolder } from '../test/support/worker.ts';
import { CHECKS } from './checks/catalog.ts';
import { exportTasks, readInstruction } from './harbor/tasks.ts';
import { loadScenarios, parseScenario } from './scenario-files.ts';
import { simulatedSeas } from './simulated-sea.ts';
import { computeTruth } from './truth.ts';

const shipped = await loadScenarios('evals/scenarios');
const manual = await readFile('docs/evaluation.md', 'utf8');

const GOOD = `title: Fishing
topic: retrieval
author: model-written
turns:
  - how many boats
truth:
  zones: [Panama]
  types: [fishing]
  from: 2026-02-01
criteria:
  event-count: 3
`;

test.each([
  ['turns:', 'turn:', /:\d: "turn" is not a field here. Did you mean "turns"/],
  ['how many boats', 'add it, reason: a tip', /:5: .*needs quotes/],
  ['how many boats', 'where is boat #2', /:5: The text is cut at "#"/],
  ['  - how', '\t- how', /:5: .*Indent with spaces/],
  ['[Panama]', '[Peru]', /:7: "zones" is not a zone. Use one of: Panama, /],
  ['[fishing]', '[trawling]', /:8: "types" must be one of: fishing, /],
  ['2026-02-01', '01/02/2026', /:9: "from" must be a date such as/],
  ['2026-02-01', '06:00', /:9: "from" must be a date such as/],
  ['2026-02-01', '2026-04-01', /:9: "from" must be before/],
  ['event-count', 'events-count', /:11: .*Did you mean "event-count"/],
  ['count: 3', 'count: 1,5', /:11: "weight" must be a number, with a point/],
  ['  types: [fishing]\n', '', /:10: "event-count" needs "types" and "from"/],
  ['event-count: 3', 'style: 1\nmodel: false', /:11: "style" needs the judge/],
  ['topic: retrieval\n', '', /:1: "topic" is missing/],
  ['title: Fishing', 'title: *Fishing*', /:1: .*quotes/],
])('writing %j as %j gets its line and the mend', (right, wrong, message) => {
  expect(() => parseScenario(GOOD.replace(right, wrong), 'a.yaml')).toThrow(message);
});

test.each([
  ['\n', '\r\n'],
  [': ', ':\u00a0'],
  ['[fishing]', 'Fishing'],
  ['count: 3', 'count: "3"'],
  ['2026-02-01', '2026-02-01 12:00+12:00'],
  ['2026-02-01', '1 Feb 2026'],
  ['2026-02-01', '2026/02/01 00:00'],
])('writing %j as %j makes no difference', (usual, other) => {
  const typed = parseScenario(GOOD.replaceAll(usual, other), 'a.yaml');
  expect({ ...typed, source: GOOD }).toEqual(parseScenario(GOOD, 'a.yaml'));
});

test('the shipped scenarios are at least 60, in five languages, and marked as model-written', () => {
  expect(shipped.filter(({ model }) => model).length).toBeGreaterThanOrEqual(60);
  expect(new Set(shipped.map(({ language }) => language))).toEqual(new Set(LANGUAGES));
  expect(new Set(shipped.map(({ author }) => author))).toEqual(new Set(['model-written']));
});

test('no shipped scenario has an empty truth, which an answer could match by finding nothing', async () => {
  const seas = simulatedSeas();
  for (const scenario of shipped.filter(({ truth, criteria }) => truth.types || criteria['longest-gap'])) {
    const sea = await seas.open(scenario);
    const { eventIds, gaps } = await computeTruth(scenario, sea).finally(() => sea.close());
    expect((scenario.truth.types ? eventIds : gaps).length, scenario.id).toBeGreaterThan(0);
  }
});

test("a Harbor task's instruction gives the whole set-up, and neither truth nor criteria", async () => {
  const out = await temporaryFolder();
  await exportTasks(shipped, out, 'shippy:test');
  for (const { id, clock, model, channel, data, turns } of shipped) {
    const instruction = await readFile(join(out, 'tasks', id, 'instruction.md'), 'utf8');
    expect(readInstruction(instruction)).toEqual({ clock, model, channel, data, turns });
    expect(instruction).not.toMatch(/^(truth|criteria):/m);
  }
  await expect(exportTasks(shipped, out, 'shippy:test')).rejects.toThrow('is not empty');
});

test("the manual's example is a valid scenario, and the manual lists every check", () => {
  expect(parseScenario(/```yaml\n(.*?)```/s.exec(manual)[1], 'example.yaml').turns).toHaveLength(1);
  expect([...CHECKS.keys()].filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
