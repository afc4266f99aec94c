import { blocksOf, type ModelCall, type RecordedTurn, type Recording, textOf } from './recording.ts';
import { inputTokens, totalSpend } from './sums.ts';

export interface Step {
  source: 'user' | 'agent' | 'system';
  message: string;
  reasoning_content?: string;
  tool_calls?: { tool_call_id: string; function_name: string; arguments: unknown }[];
  observation?: { results: { source_call_id: string; content: string }[] };
  metrics?: object;
  extra?: { user?: string; in?: string; posted?: true; visibility?: string };
}

function modelStep({ reply, usage }: ModelCall, next: ModelCall | undefined): Step {
  const blocks = blocksOf(reply);
  const calls = blocks.filter((block) => block.type === 'tool_use');
  const results = (next ? blocksOf(next.prompt) : [])
    .filter((block) => block.type === 'tool_result')
    .map(({ tool_use_id, content = '' }) => ({
      source_call_id: tool_use_id,
      content: textOf({ role: 'user', content }),
    }));
  return {
    source: 'agent',
    message: textOf(reply),
    reasoning_content: blocks.map((block) => (block.type === 'thinking' ? block.thinking : '')).join('') || undefined,
    ...(calls.length > 0 && {
      tool_calls: calls.map(({ id, name, input }) => ({ tool_call_id: id, function_name: name, arguments: input })),
    }),
    ...(results.length > 0 && { observation: { results } }),
    metrics: {
      prompt_tokens: inputTokens(usage),
      completion_tokens: usage.output,
      cached_tokens: usage.cacheRead,
      extra: { cache_creation_input_tokens: usage.cacheWrite },
    },
  };
}

/** A command's runs, which code chose. */
function commandSteps({ runs }: RecordedTurn, turnNumber: number): Step[] {
  return runs.flatMap((run, at): Step[] => {
    if (run.tool !== 'skylight') return [];
    const id = `command-${turnNumber}-${at + 1}`;
    const call = { tool_call_id: id, function_name: 'skylight', arguments: { args: run.args } };
    const results = [{ source_call_id: id, content: JSON.stringify(run.outcome) }];
    return [{ source: 'agent', message: '', tool_calls: [call], observation: { results } }];
  });
}

export function stepsOf({ turns }: Recording): Step[] {
  return turns.flatMap((turn, index): Step[] => [
    { source: 'user', message: turn.said, extra: { user: turn.user, in: turn.in } },
    ...(turn.calls.length === 0 ? commandSteps(turn, index + 1) : []),
    ...turn.calls.flatMap((call, at): Step[] => {
      const told = call.prompt.role === 'user' ? textOf(call.prompt) : '';
      return [...(told ? [{ source: 'system' as const, message: told }] : []), modelStep(call, turn.calls[at + 1])];
    }),
    { source: 'agent', message: turn.posted, extra: { posted: true, visibility: turn.visibility } },
  ]);
}

/** The trial in Harbor's Agent Trajectory Interchange Format. */
export function trajectoryOf(recording: Recording, sessionId: string): object {
  const { shippy, model, ...versions } = recording.versions;
  const steps = stepsOf(recording).map((step, at) => ({ step_id: at + 1, ...step }));
  const { usage, dollars } = totalSpend(recording.turns);
  return {
    schema_version: 'ATIF-v1.6',
    session_id: sessionId,
    agent: { name: 'shippy', version: shippy, model_name: model, extra: versions },
    steps,
    final_metrics: {
      total_prompt_tokens: inputTokens(usage),
      total_completion_tokens: usage.output,
      total_cached_tokens: usage.cacheRead,
      total_cost_usd: dollars,
      total_steps: steps.length,
    },
  };
}
