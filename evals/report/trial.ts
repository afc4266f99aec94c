import type { Label } from '../labels.ts';
import type { Recording } from '../recording.ts';
import type { Mark, Trial } from '../results.ts';
import { reaches } from '../score.ts';
import { inputTokens } from '../sums.ts';
import { type Step, stepsOf } from '../trajectory.ts';
import { figure, type Html, html, seconds, table } from './html.ts';

const folded = (title: string, text: string): Html =>
  html`<details><summary class="faint">${title}</summary><pre>${text}</pre></details>`;

function stepHtml({ source, message, extra, reasoning_content, tool_calls = [], observation }: Step): Html {
  const said = (who: string, kind: string): Html =>
    html`<div class="faint">${who}</div><pre class="${kind}">${message}</pre>`;
  if (source === 'user') return said(`${extra?.user} (${extra?.in})`, 'user');
  if (source === 'system') return folded('What the model was told', message);
  if (extra?.posted) return said(`Posted to the ${extra.visibility}`, 'posted');
  const calls = tool_calls.map(({ tool_call_id, function_name, arguments: input }) => {
    const result = observation?.results.find(({ source_call_id }) => source_call_id === tool_call_id);
    return folded(`${function_name} ${JSON.stringify(input)}`, result?.content ?? 'No result reached the model.');
  });
  const thinking = reasoning_content && folded('Thinking', reasoning_content);
  return html`${thinking}${message && said('The model wrote', 'draft')}${calls}`;
}

function markRow({ name, by, weight, guardrail, score, reason }: Mark) {
  const counts = [weight > 0 && weight, guardrail && 'guardrail'].filter(Boolean).join(', ');
  return [name, html`<b class="${reaches(score) ? 'passed' : 'failed'}">${figure(score)}</b>`, counts, by, reason];
}

export function trialHtml(trial: Trial, recording: Recording | undefined, labels: Label[] = []): Html {
  const { id, score, error, marks, agent, judge, milliseconds } = trial;
  const tokens = `${inputTokens(agent.usage)} tokens in, ${agent.usage.output} out`;
  const labelled = labels.map(
    ({ correct, by, note }) => html`<p>${by} marked this <b>${correct ? 'correct' : 'incorrect'}</b>. ${note}</p>`,
  );
  return html`<h3 id="${id}">Trial <code>${id}</code></h3>
<p class="faint">Score ${figure(score)} · ${seconds(milliseconds)} · ${tokens} · $${(agent.dollars + judge.dollars).toFixed(4)}</p>
${error && html`<p class="error">${error}</p>`}${labelled}
${marks.length > 0 && table(['Criterion', 'Score', 'Weight', 'By', 'Reason'], marks.map(markRow))}
${recording && html`<h3>Transcript</h3>${stepsOf(recording).map(stepHtml)}`}`;
}
