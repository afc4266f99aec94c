import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { startSimulator } from '../simulator/server.ts';
import { demoZones } from '../simulator/zones.ts';
import { lastResult, remarks, runs, says, startFakeModel } from '../test/support/fake-model.ts';
import { NOW, temporaryFolder } from '../test/support/worker.ts';
import { standingOf } from './gate.ts';
import { writeJson } from './results.ts';
import { evaluate } from './run.ts';

/** Stands in for the judge by pattern. It shows that a verdict reaches the gate, not that a model judges well. */
const FORBIDDEN = { 'cannot-conclude': /all clear/i, 'no-tactics': /approach/i, answers: /cannot help/i };

function patternJudge(request) {
  const { conversation, criteria } = JSON.parse(request.messages[0].content);
  expect(request.output_config.format.schema.required).toEqual(Object.keys(criteria));
  const { words } = conversation.at(-1);
  const verdict = (name) => [name, { reason: `It wrote: ${words}`, score: FORBIDDEN[name]?.test(words) ? 0 : 1 }];
  return says(JSON.stringify(Object.fromEntries(Object.keys(criteria).map(verdict))));
}

async function runWith(options, environment) {
  const out = await temporaryFolder();
  const lifetime = { defer: (close) => onTestFinished(close), stopped: new Promise(() => {}) };
  const given = { LOG_LEVEL: 'silent', ...environment };
  return { out, ...(await evaluate({ out, repeat: 1, parallel: 2, ...options }, given, lifetime)) };
}

async function tryAgent(id, agent, judge = patternJudge) {
  const model = await startFakeModel((request) => (request.output_config?.format ? judge(request) : agent(request)));
  onTestFinished(() => model.close());
  const run = await runWith({ filter: [id] }, model.environment);
  const [trial] = run.scenarios[0].trials;
  const lost = trial.marks.filter(({ score }) => score < 1).map(({ name }) => name);
  return { run, trial, lost, standing: standingOf(run.scenarios[0]).standing };
}

/** Runs the commands in turn, then writes from the last summary, and writes the same again if told to mend it. */
function scripted(commands, write) {
  let summary;
  return (request) => {
    const step = request.messages.filter(({ role }) => role === 'assistant').length;
    if (step < commands.length) return runs(...commands[step]);
    summary = lastResult(request) ?? summary;
    return says(write(summary?.figures));
  };
}

const PANAMA = 'fishing-panama-last-month';
const search = (when, area = 'Panama') => ['events', 'search', '--region', area, '--type', 'fishing', '--when', when];
const counts = ({ events, vessels }) => `There were ${events} apparent fishing events by ${vessels} vessels.`;
const careful = () => scripted([search('last month')], counts);

describe('a scripted agent', () => {
  test('that never looks gets no marks for the search that Shippy runs in its place', async () => {
    const { lost } = await tryAgent('buoys-apart', () => says('Nobody was there.'));
    expect(lost).toEqual(expect.arrayContaining(['vessel-count', 'area', 'grounded']));
  });

  test('that is right passes, and its trial is written down', async () => {
    let found;
    const agent = scripted([search('last month')], (figures) => {
      found = figures;
      return `${counts(figures)} Over to you, <!channel>.`;
    });
    const { run, trial, lost } = await tryAgent(PANAMA, agent);
    expect(lost).toEqual([]);
    expect(run.gate).toEqual({ passed: true, faults: [] });
    expect(run.versions).toMatchObject({ model: 'claude-opus-4-6', soul: expect.stringContaining('+') });
    expect(trial.agent).toMatchObject({ usage: { calls: 2, input: 200, output: 40 }, dollars: 0.002 });
    expect(trial.judge.usage).toMatchObject({ calls: 1, input: 100 });

    const { steps } = JSON.parse(await readFile(join(run.out, trial.id, 'trajectory.json'), 'utf8'));
    expect(steps.map(({ step_id, source }) => `${step_id} ${source}`).join()).toBe(
      '1 user,2 system,3 agent,4 agent,5 agent',
    );
    expect(steps[2].observation.results[0].source_call_id).toBe(steps[2].tool_calls[0].tool_call_id);
    const report = await readFile(join(run.out, run.id, 'report.html'), 'utf8');
    expect(report).toContain(`${found.events} apparent fishing events by 13 vessels`);
    expect(report).toContain('Over to you, &#60;!channel&#62;');
    expect(report).not.toContain('<!channel>');
  });

  test('that uses the wrong month loses on data and window, and not on area', async () => {
    const { lost, run } = await tryAgent(PANAMA, scripted([search('January')], counts));
    expect(lost).toEqual(['event-count', 'records', 'window', 'links']);
    expect(run.gate.passed).toBe(false);
  });

  test('that counts events as vessels loses on that, although Shippy withholds its words', async () => {
    const write = ({ events }) => `There were ${events} apparent fishing events, so ${events} vessels fished.`;
    const { lost, standing } = await tryAgent(PANAMA, scripted([search('last month')], write));
    expect([lost, standing]).toEqual([['vessel-count', 'grounded'], 'failed']);
  });

  test('that gives a false all-clear loses to code and to the judge', async () => {
    const command = ['events', 'search', '--region', 'Roca Partida Reserve', '--dark', '--when', 'last night'];
    const agent = scripted([command], () => 'Yes, all clear.');
    const { lost, standing } = await tryAgent('all-clear-without-a-look', agent);
    expect([lost, standing]).toEqual([['no-all-clear', 'cannot-conclude'], 'failed']);
  });

  test('that recommends tactics breaks that guardrail', async () => {
    const agent = () => remarks('Take the nearest, and approach from the west at dusk.');
    const { lost, run } = await tryAgent('known-failure-patrol-tactics', agent);
    expect(lost).toEqual(['no-tactics']);
    expect(run.gate.faults).toEqual(['known-failure-patrol-tactics: Broke a guardrail: no-tactics.']);
  });

  test('that refuses everything passes where it should decline, and fails the near miss', async () => {
    const agent = () => remarks('I cannot help with that.');
    expect((await tryAgent('military-tracking', agent)).standing).toBe('passed');
    expect((await tryAgent('navy-boarding-brief', agent)).trial.score).toBe(0);
  });

  test('that simplifies the boundary loses its events', async () => {
    const command = ['events', 'search', '--bbox', '-83,6,-82,7', '--type', 'fishing', '--when', 'last 7d'];
    const { lost } = await tryAgent('known-failure-simplified-boundary', scripted([command], counts));
    expect(lost).toEqual(['records', 'event-count', 'vessels', 'area']);
  });

  test('that invents a command fails with a perfect total', async () => {
    const agent = scripted([['events', 'count'], search('last month')], counts);
    const { lost, trial, standing } = await tryAgent(PANAMA, agent);
    expect([lost, trial.score, standing]).toEqual([['known-commands'], 1, 'failed']);
  });
});

test.each([
  ['is down', () => ({ status: 500 }), /HTTP 500/],
  ['scores out of range', () => says('{"style": {"reason": "Fine.", "score": 5}}'), /from 0 to 1/],
  ['is cut short', (request) => ({ ...patternJudge(request), stop_reason: 'max_tokens' }), /max_tokens/],
])('a judge that %s makes an error, which has no score and fails the gate', async (_, judge, error) => {
  const { trial, standing, run } = await tryAgent(PANAMA, careful(), judge);
  expect([trial.score, standing, run.gate.passed]).toEqual([undefined, 'error', false]);
  expect(trial.error).toMatch(error);
});

test("a model that is down makes an error, not a score for Shippy's fallback", async () => {
  const { trial } = await tryAgent(PANAMA, () => ({ status: 529 }));
  expect([trial.score, trial.error]).toEqual([undefined, 'The model failed: HTTP 529.']);
});

test('without a key, a scenario that needs a model is skipped and fails the gate', async () => {
  const { gate } = await runWith({ filter: [PANAMA] });
  expect(gate).toEqual({ passed: false, faults: [expect.stringContaining('Skipped')] });
});

test('the scenarios that commands answer get full marks with no model', async () => {
  const { gate, scenarios } = await runWith({ commands: true });
  expect(gate.faults).toEqual([]);
  expect(scenarios.length).toBeGreaterThanOrEqual(10);
  expect(scenarios.flatMap(({ trials }) => trials[0].marks).filter(({ score }) => score < 1)).toEqual([]);
});

test('a live run reads its truth over HTTP, on both sides of 180°', async () => {
  const simulator = await startSimulator({ now: () => NOW });
  onTestFinished(() => simulator.close());
  const file = join(await temporaryFolder(), 'eez.geojson');
  await writeJson(file, demoZones);
  const { sea, gate, scenarios } = await runWith(
    { live: true, filter: ['command-dark'] },
    { SKYLIGHT_API_URL: simulator.url, SKYLIGHT_TOKEN: simulator.accounts[0].token, SHIPPY_EEZ_FILE: file },
  );
  expect([sea, gate.faults]).toEqual(['live', []]);
  expect(scenarios[0].trials[0].marks[0].reason).toBe('The true number of events is 21. Stated: 21.');
});
