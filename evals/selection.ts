import { assetPath } from '../core/assets.ts';
import { SetupError } from '../core/settings.ts';
import type { Scenario } from './scenario.ts';
import { loadScenarios } from './scenario-files.ts';

export interface Selection {
  /** A file or a folder, in place of the shipped scenarios. */
  scenarios?: string;
  /** Topics, or parts of ids. */
  filter?: string[];
  commands?: boolean;
  live?: boolean;
}

/** `selection` repeats the options that made this less than the whole suite. */
export async function selectScenarios(options: Selection): Promise<{ scenarios: Scenario[]; selection: string[] }> {
  const { filter = [], commands, live } = options;
  const all = await loadScenarios(options.scenarios ?? assetPath('evals/scenarios'));
  const matches = ({ id, topic }: Scenario, word: string): boolean =>
    topic === word.toLowerCase() || id.toLowerCase().includes(word.toLowerCase());
  const idle = filter.find((word) => !all.some((scenario) => matches(scenario, word)));
  if (idle !== undefined) {
    const topics = [...new Set(all.map(({ topic }) => topic))].join(', ');
    throw new SetupError(`--filter ${idle} matches no scenario. Give part of an id, or a topic: ${topics}.`);
  }
  const scenarios = all
    .filter((scenario) => filter.length === 0 || filter.some((word) => matches(scenario, word)))
    .filter((scenario) => !(commands && scenario.model) && !(live && !scenario.live));
  if (scenarios.length === 0) throw new SetupError('Those options leave no scenario.');
  const flags = [options.scenarios && '--scenarios', commands && '--commands', live && '--live'];
  return {
    scenarios,
    selection: [...flags.flatMap((flag) => flag || []), ...filter.map((word) => `--filter ${word}`)],
  };
}
