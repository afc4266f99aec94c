import { type Box, boxPolygons } from '../../skylight/geo/polygons.ts';
import type { Region } from '../../skylight/regions/region.ts';
import type { AgentLink } from '../sandboxes/agent-link.ts';
import { createBroker } from './broker.ts';

const SEARCH = { args: ['events', 'search', '--region', 'Nowhere', '--type', 'fishing', '--when', 'last month'] };
const NOW = '2020-02-01T00:00:00.000Z';
const BOX: Box = [0, 0, 1, 1];
const region: Region = { id: 'custom:nowhere', name: 'Nowhere', kind: 'custom', source: { name: '-' }, bbox: BOX };
const start = { time: '2020-01-15T00:00:00Z', point: { lat: 0.5, lon: 0.5 } };
const event = {
  ...{ eventId: '-', eventType: 'fishing_activity_history', updatedAt: start.time, start, end: start },
  vessels: { vessel0: { mmsi: 999_000_000, name: '-', countryCode: ['PAN'] } },
};

/** By operation. With a named area and an event, the turn takes the paths of a real one. */
const ANSWERS: Record<string, unknown> = {
  search: { verdict: 'clear', chosen: [region], similar: [], stored: 1 },
  get: { region, polygons: boxPolygons(BOX) },
  searchEventsV2: { records: [event], meta: { total: 1 } },
};

/**
 * Takes a new sandbox through two turns that reach nobody, so that its code is loaded and compiled before a person
 * waits on it. That is most of the time that a first answer would otherwise take. V8 compiles a pattern at its
 * second use.
 */
export async function warmUp(agent: AgentLink, signal: AbortSignal): Promise<void> {
  await rehearse(agent, signal);
  await rehearse(agent, signal);
}

async function rehearse(agent: AgentLink, signal: AbortSignal): Promise<void> {
  const replies = [
    { content: [{ type: 'tool_use', id: 'warm', name: 'skylight', input: SEARCH }], stop_reason: 'tool_use' },
    { content: [{ type: 'text', text: 'Ready.' }], stop_reason: 'end_turn' },
  ].map((reply) => JSON.stringify(reply));
  const broker = createBroker({
    call: async (_upstream, operation) => ANSWERS[operation] ?? { records: [] },
    files: { read: async () => new Uint8Array(), write: async (name) => name },
    onTool: () => {},
    model: async () => ({ status: 200, body: replies.shift() ?? '' }),
  });
  const question = { system: '-', skills: {}, text: '-', maxSteps: replies.length };
  const surroundings = { now: NOW, timeZone: 'UTC', appUrl: 'https://warm-up.invalid' };
  await agent.run({ type: 'question', question, ...surroundings }, broker, signal);
}
