import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { lastScored, type Standing, standingOf } from '../gate.ts';
import { type Agreement, agreement, type Labels, readLabels } from '../labels.ts';
import type { Run, ScenarioResult } from '../results.ts';
import { loadRecording } from '../stored-trials.ts';
import { inputTokens, mean, meanScore, totalSpend } from '../sums.ts';
import { figure, type Html, html, seconds, table } from './html.ts';
import { STYLE } from './style.ts';
import { trialHtml } from './trial.ts';

const ORDER: Standing[] = ['error', 'failed', 'skipped', 'passed'];
const FAULTS_SHOWN = 8;

export const reportFile = (out: string, run: Run): string => join(out, run.id, 'report.html');

/** The mean change of those scenarios that were scored, unedited, both now and before. */
function changeHtml(scenarios: ScenarioResult[], earlier: Run[]): Html {
  const changes = scenarios.flatMap((scenario) => {
    const [now, before] = [meanScore([scenario]), lastScored(scenario, earlier)];
    return before && now !== undefined ? [now - Number(meanScore([before]))] : [];
  });
  if (changes.length === 0) return html`<span class="faint">–</span>`;
  const change = Number(mean(changes).toFixed(2));
  const [kind, sign] = change > 0 ? ['up', '+'] : change < 0 ? ['down', '−'] : ['faint', '±'];
  return html`<span class="${kind}">${sign}${figure(Math.abs(change))}</span>`;
}

function passedOf(scenarios: ScenarioResult[]): string {
  return `${scenarios.filter((each) => standingOf(each).standing === 'passed').length} of ${scenarios.length}`;
}

function overview(run: Run, earlier: Run[]): Html {
  const { scenarios, gate } = run;
  const trials = scenarios.flatMap((scenario) => scenario.trials);
  const spends = (['agent', 'judge'] as const).map((who) => {
    const { usage, dollars } = totalSpend(trials.map((trial) => trial[who]));
    const tokens = [usage.calls, inputTokens(usage), usage.cacheRead, usage.output];
    return [who, ...tokens.map((count) => count.toLocaleString('en')), `$${dollars.toFixed(2)}`];
  });
  const topics = [...new Set(scenarios.map(({ topic }) => topic))].sort().map((topic) => {
    const own = scenarios.filter((scenario) => scenario.topic === topic);
    return [topic, passedOf(own), figure(meanScore(own)), changeHtml(own, earlier)];
  });
  const before = earlier[0]?.versions;
  const versions = Object.entries(run.versions).map(([name, version]) => [
    name,
    version,
    before && before[name] !== version && html`<b>${before[name] ?? 'absent'}</b>`,
  ]);
  const changed = Object.keys({ ...before, ...run.versions })
    .filter((name) => before?.[name] !== run.versions[name])
    .join(', ');
  const more = gate.faults.length - FAULTS_SHOWN;
  const faults = (list: string[]): Html => html`<ul>${list.map((fault) => html`<li>${fault}</li>`)}</ul>`;
  return html`<div class="tiles">
<div><b>${passedOf(scenarios)}</b>scenarios passed</div>
<div><b>${figure(meanScore(scenarios))}</b>mean score; each needs ${run.threshold}</div>
<div><b>${changeHtml(scenarios, earlier)}</b>${earlier.length > 0 ? 'since the previous run' : 'no previous run'}</div>
<div><b>${seconds(run.milliseconds)}</b>for ${trials.length} trials</div></div>
${!gate.passed && html`<h2>Why it failed</h2>${faults(gate.faults.slice(0, FAULTS_SHOWN))}`}
${more > 0 && html`<details><summary>${more} more</summary>${faults(gate.faults.slice(FAULTS_SHOWN))}</details>`}
<h2>Topics</h2>${table(['Topic', 'Passed', 'Mean score', 'Change'], topics)}
<h2>Tokens and cost</h2>${table(['Who', 'Calls', 'Input', 'Of that, cached', 'Output', 'At the configured prices'], spends)}
<h2>Versions</h2><details><summary>${earlier.length > 0 ? `Changed since the previous run: ${changed || 'none'}` : 'Show'}</summary>
${table(['Part', 'This run', 'Previous run, if different'], versions)}</details>`;
}

function agreementHtml(runs: Run[], labels: Labels): Html {
  const row = (name: string, { labels: count, agreed, kappa, tooLenient, tooStrict }: Agreement) => [
    ...[name, `${agreed} of ${count}`, figure(kappa)],
    ...[tooLenient, tooStrict].map((ids) => ids.map((id) => html`<div><code>${id}</code></div>`)),
  ];
  const rows = [
    row(
      'The judge alone',
      agreement(runs, labels, ({ by }) => by === 'judge'),
    ),
    row(
      'Code and judge',
      agreement(runs, labels, () => true),
    ),
  ];
  const columns = ['Verdict of', 'Agrees', "Cohen's kappa", 'Passed, marked incorrect', 'Failed, marked correct'];
  const none = html`<p>Nobody has marked a response, so the judge is unchecked.</p>`;
  return html`<h2>Agreement with people</h2>${Object.keys(labels).length > 0 ? table(columns, rows) : none}
<p class="faint">To mark one: <code>shippy eval label TRIAL correct|incorrect --by NAME --out DIR</code></p>`;
}

/** One page that loads nothing and runs nothing. `runs` are all those in `out`, newest first. */
export async function writeReport(out: string, run: Run, runs: Run[]): Promise<void> {
  const earlier = runs.filter(({ id, sea }) => id < run.id && sea === run.sea);
  const labels = await readLabels(out);
  const rank = (scenario: ScenarioResult): number => ORDER.indexOf(standingOf(scenario).standing);
  const sections: Html[] = [];
  for (const scenario of run.scenarios.toSorted((a, b) => rank(a) - rank(b))) {
    const { standing, why } = standingOf(scenario);
    const trials: Html[] = [];
    for (const trial of scenario.trials) {
      trials.push(trialHtml(trial, await loadRecording(join(out, trial.id)), labels[trial.id]));
    }
    sections.push(html`<details class="scenario" id="${scenario.id}"><summary><b class="${standing}">${standing}</b>
<span>${figure(meanScore([scenario]))}</span>${changeHtml([scenario], earlier)}
<span>${scenario.title} <span class="faint">${scenario.id}</span></span></summary>
<p class="faint">Topic: ${scenario.topic} · Author: ${scenario.author}</p><p class="${standing}">${why}</p>${trials}</details>`);
  }
  const { model, 'model-server': server } = run.versions;
  const verdict = run.gate.passed ? 'passed' : 'failed';
  const partial = run.selection.length > 0 && html` · <b>Not the whole suite:</b> ${run.selection.join(' ')}`;
  const page = html`<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Shippy's evaluation ${verdict}</title><style>${STYLE}</style>
<h1>Shippy's evaluation <span class="${verdict}">${verdict}</span></h1>
<p class="faint">${run.startedAt} · ${run.sea} · ${model ? `${model} at ${server}` : 'no model'}${partial}</p>
${overview(run, earlier)}${agreementHtml(runs, labels)}
<h2>Scenarios</h2><p class="faint">Outcome, score and change. Open one for its reasons and transcripts.</p>${sections}</html>`;
  await writeFile(reportFile(out, run), page.markup);
}
